// Views merge left to right, also when the owner helped with other segments while it waited.
#include <cilk/cilk.h>
#include <stdio.h>

// A polynomial hash: associative, and far from commutative.
typedef struct { unsigned long value, scale; } hash;

static void empty(void *view) { *(hash *)view = (hash){0, 1}; }

static void join(void *left_view, void *right_view) {
  hash *left = left_view, *right = right_view;
  left->value = left->value * right->scale + right->value;
  left->scale *= right->scale;
}

static hash cilk_reducer(empty, join) visits = {0, 1};

static void add(hash *to, unsigned long item) {
  for (int i = 0; i < 2000; i++) item = item * 6364136223846793005UL + i;
  join(to, &(hash){item, 1000003});
}

static unsigned long walk(int depth, int path) {
  hash cilk_reducer(empty, join) own = {0, 1};
  add(&visits, path);
  if (depth == 0) return path;
  unsigned long left = cilk_spawn walk(depth - 1, path * 2);
  add(&visits, -path);
  cilk_for (int i = 0; i < 3; i++) add(&own, path + i);
  unsigned long right = walk(depth - 1, path * 2 + 1);
  cilk_sync;
  add(&visits, 7);
  return left * 3 + right + own.value;
}

int main(void) {
  unsigned long result = walk(6, 1);
  printf("%lu %lu\n", result, visits.value);
}
