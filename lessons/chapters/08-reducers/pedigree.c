// Prints the pedigree of each draw, and what it drew.
#include <cilk/cilk.h>
#include <cilk/cilk_api.h>
#include <stdio.h>

#define EXTRA 0  // slider 0..1: one more draw in the child

void print_ranks(const __cilkrts_pedigree *level) {
  if (level->parent) print_ranks(level->parent);
  printf(level->parent ? ".%d" : "%d", (int)level->rank);
}

void draw(const char *who) {
  __cilkrts_pedigree here = __cilkrts_get_pedigree();
  printf("%-13s %02d  from ", who,
         (int)(__cilkrts_get_dprand() % 100));
  print_ranks(&here);
  printf("\n");
}

void child(void) {
  draw("child");
  draw("child");
  if (EXTRA) draw("child");
}

int main(void) {
  draw("main");
  cilk_spawn child();
  draw("continuation");
  cilk_sync;
  draw("after sync");
  return 0;
}
