#include <math.h>

// What a compiler that lowers first makes of scale.
struct shared { double *a, x, y; };
void runtime_for(void (*)(void *, long), void *, long);

void body(void *data, long i) {
  struct shared *s = data;
  s->a[i] /= sqrt(s->x * s->x + s->y * s->y);
}

void scale(double *a, long n, double x, double y) {
  struct shared s = {a, x, y};
  runtime_for(body, &s, n);
}

// The rest would be in the runtime library.
void runtime_for(void (*f)(void *, long), void *data, long n) {
  cilk_for (long i = 0; i < n; i++) f(data, i);
}

double items[64];

int main(void) {
  scale(items, 64, 3, 4);
  return 0;
}
