// Blends each sample with the one after it.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 64  // slider 1..256: samples
#define SEED 1  // slider 1..99: which ones

int level[N + 1];

void smooth(void) {
  cilk_for (int i = 0; i < N; i++)
    level[i] = (level[i] + level[i + 1]) / 2;
}

int main(void) {
  for (int i = 0; i <= N; i++)
    level[i] = (i + SEED) * (i + 7) % 101;
  wsp_getworkspan();  // the graph starts here
  smooth();
  wsp_getworkspan();  // and ends here
  unsigned check = 0;
  for (int i = 0; i <= N; i++)
    check = check * 31 + level[i];
  printf("checksum %u\n", check);
  return 0;
}
