// A five-point heat stencil, with a parallel loop over the rows in each time step.
#include "kernel.h"

#define N 512
#define STEPS 200

static double *random_grid(void) {
  double *grid = malloc(N * N * sizeof *grid);
  for (int i = 0; i < N * N; i++) grid[i] = mix(i) % 100;
  return grid;
}

static void relax_row(const double *above, const double *row, const double *below, double *out) {
  for (int j = 1; j < N - 1; j++)
    out[j] = 0.2 * (row[j - 1] + row[j] + row[j + 1] + above[j] + below[j]);
}

int main(void) {
  double *grid = random_grid(), *next = random_grid();
  wsp_getworkspan();
  for (int step = 0; step < STEPS; step++) {
#pragma cilk grainsize 16
    cilk_for (int i = 1; i < N - 1; i++)
      relax_row(grid + (i - 1) * N, grid + i * N, grid + (i + 1) * N, next + i * N);
    double *old = grid;
    grid = next;
    next = old;
  }
  wsp_getworkspan();
  return report_doubles(grid, N * N);
}
