// C = A B in five ways, each a step up the Roofline.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define RUNG 5  // slider 1..5: which way
#define N 192  // slider 8..256 large 720: rows
#define TILE 64  // slider 8..128: rows of a tile
// Roofline: L2

// Both sizes are rounded up to a multiple of 8.
enum { M = (N + 7) / 8 * 8, T = (TILE + 7) / 8 * 8 };
_Alignas(64) float a[M][M], b[M][M], c[M][M];

int end(int from) {
  return from + T < M ? from + T : M;
}

// RUNG 1: Naive
// Walking down a column of B takes a whole cache line
// for each float.
void naive(void) {
  for (int i = 0; i < M; i++)
    for (int j = 0; j < M; j++) {
      float sum = 0;
      for (int k = 0; k < M; k++)
        sum += a[i][k] * b[k][j];
      c[i][j] = sum;
    }
}

// RUNG 2: Interchanged
// The inner loop now walks along rows.
void interchanged(void) {
  for (int i = 0; i < M; i++)
    for (int k = 0; k < M; k++) {
      float x = a[i][k];
      for (int j = 0; j < M; j++)
        c[i][j] += x * b[k][j];
    }
}

// RUNG 3: Blocked
// A tile of B stays in the cache for many rows of C.
// Each pass along a row takes four rows of the tile.
void blocked_tile(int top, int left) {
  int bottom = end(top), right = end(left);
  for (int from = 0; from < M; from += T)
    for (int i = top; i < bottom; i++)
      for (int k = from; k < end(from); k += 4) {
        float w = a[i][k], x = a[i][k + 1];
        float y = a[i][k + 2], z = a[i][k + 3];
        for (int j = left; j < right; j++)
          c[i][j] += w * b[k][j] + x * b[k + 1][j] +
                     y * b[k + 2][j] + z * b[k + 3][j];
      }
}

// RUNG 4: Vectorised
// A 4 x 8 patch of C stays in eight vector registers.
typedef float vector __attribute__((vector_size(16)));
#define LO(row) (*(vector *)&row[j])
#define HI(row) (*(vector *)&row[j + 4])

void patch(int i, int j, int from, int to) {
  vector l0 = LO(c[i]), h0 = HI(c[i]);
  vector l1 = LO(c[i + 1]), h1 = HI(c[i + 1]);
  vector l2 = LO(c[i + 2]), h2 = HI(c[i + 2]);
  vector l3 = LO(c[i + 3]), h3 = HI(c[i + 3]);
  for (int k = from; k < to; k++) {
    vector lo = LO(b[k]), hi = HI(b[k]);
    float w = a[i][k], x = a[i + 1][k];
    float y = a[i + 2][k], z = a[i + 3][k];
    l0 += w * lo, h0 += w * hi;
    l1 += x * lo, h1 += x * hi;
    l2 += y * lo, h2 += y * hi;
    l3 += z * lo, h3 += z * hi;
  }
  LO(c[i]) = l0, HI(c[i]) = h0;
  LO(c[i + 1]) = l1, HI(c[i + 1]) = h1;
  LO(c[i + 2]) = l2, HI(c[i + 2]) = h2;
  LO(c[i + 3]) = l3, HI(c[i + 3]) = h3;
}

void vector_tile(int top, int left) {
  for (int from = 0; from < M; from += T)
    for (int i = top; i < end(top); i += 4)
      for (int j = left; j < end(left); j += 8)
        patch(i, j, from, end(from));
}

// RUNG 5: Parallel
// No tile of C depends on another.
void parallel(void) {
  int tiles = (M + T - 1) / T;
#pragma cilk grainsize 1
  cilk_for (int t = 0; t < tiles * tiles; t++)
    vector_tile(t / tiles * T, t % tiles * T);
}

void serial(void tile(int top, int left)) {
  for (int top = 0; top < M; top += T)
    for (int left = 0; left < M; left += T)
      tile(top, left);
}

int main(void) {
  for (int i = 0; i < M; i++)
    for (int j = 0; j < M; j++) {
      a[i][j] = (i + j) % 5;
      b[i][j] = (i * j) % 7;
      c[i][j] = 0;
    }

  wsp_getworkspan();  // the graph starts here
  if (RUNG == 1) naive();
  if (RUNG == 2) interchanged();
  if (RUNG == 3) serial(blocked_tile);
  if (RUNG == 4) serial(vector_tile);
  if (RUNG == 5) parallel();
  wsp_getworkspan();  // and ends here

  double total = 0;
  for (int i = 0; i < M; i++)
    for (int j = 0; j < M; j++)
      total += c[i][j] * (1 + (i + 2 * j) % 3);
  printf("checksum of C: %.0f\n", total);
  return 0;
}
