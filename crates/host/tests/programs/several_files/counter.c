#include "counter.h"

static int calls;
static int helper(int x) { return x + STEP; }

int (*const operations[2])(int) = {helper, twice};

int count(void) {
  shared_total += STEP;
  return ++calls;
}
