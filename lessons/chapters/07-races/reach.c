#include <cilk/cilk.h>

#define STEP 1  // slider 1..4
#define REACH 0  // slider 0..16

int a[32];

int main(void) {
  cilk_for (int i = 0; i < 12; i += STEP)
    a[i] = a[i + REACH] + 1;
  return 0;
}
