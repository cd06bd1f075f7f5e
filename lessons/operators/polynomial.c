// Much arithmetic for each byte: degree 16, by Horner's rule.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 1024
#define TERM(p) ((p) * v + 0.5f)
#define FOUR(p) TERM(TERM(TERM(TERM(p))))

float x[N], y[N];

int main(void) {
  for (int i = 0; i < N; i++) x[i] = i % 7 / 8.0f;

  wsp_getworkspan();
  cilk_for (int i = 0; i < N; i++) {
    float v = x[i];
    y[i] = FOUR(FOUR(FOUR(FOUR(v))));
  }
  wsp_getworkspan();

  double total = 0;
  for (int i = 0; i < N; i++) total += y[i];
  printf("%.3f\n", total);
  return 0;
}
