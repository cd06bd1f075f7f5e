// Loop fusion. Before, three loops each sweep both
// arrays. After, one loop does all three steps while
// the line is at hand.
#include <cilk/cilkscale.h>
#include <stdio.h>

#define AFTER 0  // slider 0..1
#define N 256  // slider 16..2048 large 6000000: items

_Alignas(64) double a[N], b[N];

int main(void) {
  for (int i = 0; i < N; i++) a[i] = b[i] = i % 7;

  wsp_getworkspan();
#if AFTER
  for (int i = 0; i < N; i++) {
    a[i] += b[i];
    a[i] *= b[i];
    a[i] -= b[i];
  }
#else
  for (int i = 0; i < N; i++) a[i] += b[i];
  for (int i = 0; i < N; i++) a[i] *= b[i];
  for (int i = 0; i < N; i++) a[i] -= b[i];
#endif
  wsp_getworkspan();

  double total = 0;
  for (int i = 0; i < N; i++) total += a[i];
  printf("%.0f\n", total);
  return 0;
}
