// Padding. A column would fit in the cache, but when
// a row's length is a power of two, all its lines
// want one set. After, each row has PAD spare items.
#include <cilk/cilkscale.h>
#include <stdio.h>

#define AFTER 0  // slider 0..1
#define ROWS 16  // slider 2..48 large 256
#define N 32  // slider 8..64 large 512: columns
#define PAD 4  // slider 0..16 large 8: spare items
#define ROUNDS 1  // slider 1..4 large 100: repeats

_Alignas(64) long a[ROWS][AFTER ? N + PAD : N];

int main(void) {
  wsp_getworkspan();
  for (int round = 0; round < ROUNDS; round++)
    for (int j = 0; j < N; j++)
      for (int i = 0; i < ROWS; i++)
        a[i][j] += i;
  wsp_getworkspan();

  printf("%ld\n", a[ROWS - 1][N - 1]);
  return 0;
}
