#include <cilk/cilk.h>
#include <math.h>

void scale(double *a, long n, double x, double y) {
  cilk_for (long i = 0; i < n; i++)
    a[i] /= sqrt(x * x + y * y);
}

#define N 64  // slider 1..1024: items
double items[N];

int main(void) {
  scale(items, N, 3, 4);
  return 0;
}
