#include <cilk/cilk.h>

void visit(int depth) {
  if (depth == 0) return;
  cilk_spawn visit(depth - 1);
  cilk_spawn visit(depth - 1);
  cilk_sync;
}

#define DEPTH 2  // slider 1..10: levels

int main(void) {
  visit(DEPTH);
  return 0;
}
