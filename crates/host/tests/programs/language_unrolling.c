// Short loops over small local arrays, which the timed flavours write out and keep in registers.
#include <stdio.h>
#include <string.h>

typedef float floats __attribute__((vector_size(16), aligned(4), may_alias));
enum { N = 24, ROWS = 4, COLUMNS = 3 };
static float a[N][N], b[N][N], c[N][N];

static void tile(int i, int j) {
  floats sums[ROWS][COLUMNS] = {0};
  for (int k = 0; k < N; k++)
    for (int r = 0; r < ROWS; r++)
      for (int s = 0; s < COLUMNS; s++) sums[r][s] += a[i + r][k] * *(floats *)&b[k][j + 4 * s];
  for (int r = 0; r < ROWS; r++)
    for (int s = 0; s < COLUMNS; s++) memcpy(&c[i + r][j + 4 * s], &sums[r][s], sizeof(floats));
}

// The second load must see the store through the other pointer.
static float overlapping(floats *first, floats *second) {
  floats before = *first;
  *second = before + 1;
  floats both = before * *first;
  float total = 0;
  for (int lane = 3; lane >= 0; lane--) total = total * 2 + both[lane];
  return total;
}

static void swap(int *left, int *right) { int old = *left; *left = *right; *right = old; }

static int shuffled(int seed) {
  int small[5], last = 7, previous = seed, i;
  for (i = 0; i < 5; i++) small[i] = seed * i - 3;
  for (i = 0; i < 4; i++) {
    if (i == 1) continue;
    swap(&small[i], &small[i + 1]);
    swap(&last, &previous);
    if (i == 2) break;
  }
  int total = i + 3 * last + previous;
  for (int j = 0; j < 5; j++)
    for (int k = 0; k <= j; k++) total = total * 3 + small[k];
  for (int j = 0; j < 5 && small[j] < 10; j++) total += j;
  return total;
}

int main(int argc, char **argv) {
  for (int i = 0; i < N * N; i++) a[i / N][i % N] = i % 7, b[i / N][i % N] = i % 5 - argc;
  for (int i = 0; i < N; i += ROWS)
    for (int j = 0; j < N; j += 4 * COLUMNS) tile(i, j);
  unsigned checksum = 0;
  for (int i = 0; i < N * N; i++) checksum = checksum * 31 + (int)c[i / N][i % N];
  printf("%u %g\n", checksum, overlapping((floats *)&c[0][argc], (floats *)&c[0][2]));
  printf("%d %d\n", shuffled(argc), shuffled(argc + 5));
}
