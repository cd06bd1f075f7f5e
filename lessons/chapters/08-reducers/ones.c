// Adds ones to a large float.
#include <cilk/cilk.h>
#include <stdio.h>

#define BEFORE 4  // slider 0..20: ones in the child
#define AFTER 6  // slider 0..20: ones after the spawn

void zero(void *view) { *(float *)view = 0; }
void add(void *left, void *right) {
  *(float *)left += *(float *)right;
}

float cilk_reducer(zero, add) sum = 16777216;

void add_ones(int count) {
  for (int i = 0; i < count; i++) sum += 1;
}

int main(void) {
  cilk_scope {
    cilk_spawn add_ones(BEFORE);
    add_ones(AFTER);
  }
  printf("%.0f\n", sum);
  return 0;
}
