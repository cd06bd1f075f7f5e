// Takes each of N cells through ROUNDS updates.
// A cell depends only on its own earlier value.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 128  // slider 1..256: cells
#define ROUNDS 10  // slider 1..100: updates of each

unsigned result[N];

int main(void) {
  wsp_getworkspan();  // the graph starts here
  for (int round = 0; round < ROUNDS; round++)
    cilk_for (int i = 0; i < N; i++)
      result[i] = result[i] * 69069 + i + round;
  wsp_getworkspan();  // and ends here

  unsigned checksum = 0;
  for (int i = 0; i < N; i++)
    checksum = checksum * 31 + result[i];
  printf("checksum %u\n", checksum);
  return 0;
}
