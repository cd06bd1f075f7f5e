// Unbalanced tree search: counts a tree in which a node's hash decides how many children it has.
#include "kernel.h"

#define DEPTH 20
#define ROOT_CHILDREN 16

static const int CHILDREN[8] = {0, 0, 0, 0, 1, 2, 4, 7};

// The nodes at and below the first `children` children of `parent`.
long count(uint64_t parent, int children, int depth) {
  if (children == 0 || depth == 0) return 0;
  uint64_t child = mix(parent + children);
  long below = cilk_spawn count(child, CHILDREN[child % 8], depth - 1);
  long beside = count(parent, children - 1, depth);
  cilk_sync;
  return 1 + below + beside;
}

int main(void) {
  wsp_getworkspan();
  long nodes = count(0, ROOT_CHILDREN, DEPTH);
  wsp_getworkspan();
  return report(nodes);
}
