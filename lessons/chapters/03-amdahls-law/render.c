// Loading a scene is serial, and takes as long as
// drawing LOAD rows. The rows are independent.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define LOAD 8  // slider 1..16: rows' worth of loading
#define ROWS 32  // slider 8..512: rows to draw

unsigned churn(unsigned x) {
  for (int step = 0; step < 200; step++)
    x = x * 1664525 + 1013904223;
  return x;
}

unsigned picture[ROWS];

int main(void) {
  unsigned scene = 1;

  wsp_getworkspan();  // the graph starts here
  for (int part = 0; part < LOAD; part++)
    scene = churn(scene);
#pragma cilk grainsize 1
  cilk_for (int row = 0; row < ROWS; row++)
    picture[row] = churn(scene + row);
  wsp_getworkspan();  // and ends here

  unsigned checksum = 0;
  for (int row = 0; row < ROWS; row++)
    checksum += picture[row];
  printf("checksum %u\n", checksum);
  return 0;
}
