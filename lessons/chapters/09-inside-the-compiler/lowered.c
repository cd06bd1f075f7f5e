#include <math.h>

struct shared { double *a, x, y; };

void body(void *data, long i) {
  struct shared *s = data;
  double x = s->x, y = s->y;
  s->a[i] /= sqrt(x * x + y * y);
}

// This one belongs to the runtime.
void runtime_for(void f(void *, long),
                 void *data, long n) {
  cilk_for (long i = 0; i < n; i++)
    f(data, i);
}

#define N 64  // slider 1..1024: items

void scale(double *a, double x, double y) {
  struct shared s = {a, x, y};
  runtime_for(body, &s, N);
}

double items[N];

int main(void) {
  scale(items, 3, 4);
}
