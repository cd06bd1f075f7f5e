// Independent jobs, started a batch at a time.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define BATCHES 3  // slider 1..6
#define SIZE 2  // slider 1..6: jobs in a batch
#define N (BATCHES * SIZE)

unsigned result[N];

void job(int i) {
  unsigned x = i;
  for (int step = 0; step < 400; step++)
    x = x * 1664525 + 1013904223;
  result[i] = x;
}

void start_batch(int first) {
  for (int i = 0; i < SIZE; i++)
    cilk_spawn job(first + i);
}

void run_all(void) {
  for (int b = 0; b < BATCHES; b++)
    start_batch(b * SIZE);
  cilk_sync;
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
