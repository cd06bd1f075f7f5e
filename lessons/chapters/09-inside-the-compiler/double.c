#include <cilk/cilk.h>

#define N 4096  // slider 16..16384: items
#define GRAIN 64  // slider 1..2048

void twice(int *a, long n) {
#pragma cilk grainsize GRAIN
  cilk_for (long i = 0; i < n; i++)
    a[i] *= 2;
}

int items[N];

int main(void) {
  twice(items, N);
  return 0;
}
