#include <cilk/cilk.h>
#include <math.h>

#define N 64  // slider 1..1024: items

void scale(double *a, double x, double y) {
  cilk_for (long i = 0; i < N; i++)
    a[i] /= sqrt(x * x + y * y);
}

double items[N];

int main(void) {
  scale(items, 3, 4);
}
