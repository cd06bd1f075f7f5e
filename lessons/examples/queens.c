// Counts the ways to place N queens so that none
// attacks another. Each safe square spawns a search.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 4  // slider 1..10 large 13: board size

// The masks have a bit for each square of this row
// that is attacked from above, the left or the right.
int queens(int row, int above, int left, int right) {
  if (row == N) return 1;
  int found[N] = {0};
  cilk_scope {
    for (int column = 0; column < N; column++) {
      int bit = 1 << column;
      if ((above | left | right) & bit) continue;
      found[column] = cilk_spawn queens(
          row + 1, above | bit, (left | bit) << 1,
          (right | bit) >> 1);
    }
  }
  int total = 0;
  for (int column = 0; column < N; column++)
    total += found[column];
  return total;
}

int main(void) {
  wsp_getworkspan();  // the graph starts here
  int ways = queens(0, 0, 0, 0);
  wsp_getworkspan();  // and ends here
  printf("%d queens: %d ways\n", N, ways);
  return 0;
}
