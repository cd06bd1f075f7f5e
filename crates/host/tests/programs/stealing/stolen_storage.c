// What a stolen continuation allocates on the stack must outlive the thief's visit.
#include <alloca.h>
#include <cilk/cilk.h>
#include <stdio.h>

static void fill(int *cells, int count, int value) {
  int scratch[64];
  for (int i = 0; i < 6400; i++) scratch[i % 64] = value + i;
  for (int i = 0; i < count; i++) cells[i] = scratch[i % 64];
}

static long with_alloca(int rows) {
  int *kept[16];
  for (int row = 0; row < rows; row++) {
    kept[row] = alloca((row + 1) * sizeof(int));
    cilk_spawn fill(kept[row], row + 1, row);
  }
  cilk_sync;
  int later[rows];
  fill(later, rows, 1000);
  long sum = 0;
  for (int row = 0; row < rows; row++) sum += kept[row][row] * later[row];
  return sum;
}

static long with_arrays(int rounds) {
  long sum = 0;
  int first[1];
  cilk_spawn fill(first, 1, 9);
  for (int round = 1; round <= rounds; round++) {
    int left[round], right[round];
    cilk_scope {
      cilk_spawn fill(left, round, 1);
      fill(right, round, 2);
    }
    sum += left[round - 1] * right[0];
  }
  cilk_sync;
  return sum + first[0];
}

int main(void) {
  long sums[12];
  cilk_for (int i = 0; i < 12; i++) {
    int own[i + 1];
    fill(own, i + 1, i);
    sums[i] = with_alloca(i + 2) + with_arrays(i) + own[i];
  }
  for (int i = 0; i < 12; i++) printf("%ld\n", sums[i]);
}
