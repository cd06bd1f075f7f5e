#include <cilk/cilk.h>

#define N 4096  // slider 16..16384: items
#define GRAIN 64  // slider 1..2048

int a[N];

int main(void) {
#pragma cilk grainsize GRAIN
  cilk_for (long i = 0; i < N; i++)
    a[i] *= 2;
}
