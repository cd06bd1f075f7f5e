// A tree of spawns with next to nothing between them. What one worker
// takes over the serial program is their cost. It prints their number.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

long spawns(int leaves) {
  if (leaves < 2) return 0;
  long left, right;
  cilk_scope {
    left = cilk_spawn spawns(leaves / 2);
    right = spawns(leaves - leaves / 2);
  }
  return left + right + 1;
}

int main(void) {
  wsp_getworkspan();
  long count = spawns(6000000);
  wsp_getworkspan();
  printf("%ld\n", count);
}
