// Edit this, or send any program here from the Lab.
// A slider named AFTER makes it a before-and-after pair.
#include <cilk/cilkscale.h>

#define N 512  // slider 16..4096 large 16000000: items
#define STRIDE 1  // slider 1..32

_Alignas(64) int a[N];

int main(void) {
  wsp_getworkspan();  // counting starts here
  for (int first = 0; first < STRIDE; first++)
    for (int i = first; i < N; i += STRIDE)
      a[i] = i;
  wsp_getworkspan();  // and ends here
  return 0;
}
