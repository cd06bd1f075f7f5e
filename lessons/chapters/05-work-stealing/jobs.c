// Spawns N independent jobs, one after another.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 12  // slider 1..1000: jobs

unsigned result[N];

void job(int i) {
  unsigned x = i;
  for (int k = 0; k < 40; k++) x = x * 69069 + 1;
  result[i] = x;
}

int main(void) {
  wsp_getworkspan();  // the graph starts here
  cilk_scope {
    for (int i = 0; i < N; i++)
      cilk_spawn job(i);
  }
  wsp_getworkspan();  // and ends here

  unsigned checksum = 0;
  for (int i = 0; i < N; i++)
    checksum = checksum * 31 + result[i];
  printf("checksum %u\n", checksum);
  return 0;
}
