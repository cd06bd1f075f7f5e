// Independent jobs, spawned by the function that
// waits for them.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 4  // slider 1..16: jobs

unsigned result[N];

void job(int i) {
  unsigned x = i;
  for (int step = 0; step < 400; step++)
    x = x * 1664525 + 1013904223;
  result[i] = x;
}

void run_all(void) {
  cilk_scope {
    for (int i = 0; i < N; i++)
      cilk_spawn job(i);
  }
}

int main(void) {
  wsp_getworkspan();  // the graph starts here
  run_all();
  wsp_getworkspan();  // and ends here

  unsigned checksum = 0;
  for (int i = 0; i < N; i++)
    checksum = 31 * checksum + result[i];
  printf("checksum %u\n", checksum);
  return 0;
}
