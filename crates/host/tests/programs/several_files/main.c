#include <stdio.h>

#include "counter.h"
#include "counter.h"

static int calls = 100;
static int helper(int x) { return -x; }

int main(void) {
  count();
  printf("%d %d ", count(), calls);
  printf("%d %d %d ", helper(1), operations[0](1), operations[1](twice(2)));
  printf("%d\n", shared_total);
}
