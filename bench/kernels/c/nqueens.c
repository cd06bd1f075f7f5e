// Counts the ways to place N queens, with a spawn for every queen placed.
#include "kernel.h"

#define N 13
#define ALL_COLUMNS ((1u << N) - 1)

// The masks hold the squares of this row that are attacked; `untried` those still to try.
long count(unsigned columns, unsigned left, unsigned right, unsigned untried) {
  if (untried == 0) return columns == ALL_COLUMNS;
  unsigned queen = untried & -untried;
  unsigned next_columns = columns | queen;
  unsigned next_left = (left | queen) << 1, next_right = (right | queen) >> 1;
  unsigned safe = ALL_COLUMNS & ~(next_columns | next_left | next_right);
  long with = cilk_spawn count(next_columns, next_left, next_right, safe);
  long without = count(columns, left, right, untried ^ queen);
  cilk_sync;
  return with + without;
}

int main(void) {
  wsp_getworkspan();
  long solutions = count(0, 0, 0, ALL_COLUMNS);
  wsp_getworkspan();
  return report(solutions);
}
