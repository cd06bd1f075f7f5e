// The product of two B x B tiles.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define B 12  // slider 1..128: rows of a tile
// Roofline: ideal

float left[B][B], right[B][B], product[B][B];

int main(void) {
  for (int i = 0; i < B; i++)
    for (int j = 0; j < B; j++) {
      left[i][j] = (i + j) % 5;
      right[i][j] = (i * j) % 7;
    }

  wsp_getworkspan();
  for (int i = 0; i < B; i++)
    for (int j = 0; j < B; j++) {
      float sum = 0;
      for (int k = 0; k < B; k++)
        sum += left[i][k] * right[k][j];
      product[i][j] = sum;
    }
  wsp_getworkspan();

  printf("%.0f\n", product[B - 1][B - 1]);
  return 0;
}
