// What the probes share: a way to find how fast all the workers together can repeat something.
#include <cilk/cilk.h>
#include <cilk/cilk_api.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_WORKERS = 32 };

// Long enough to hide a worker's waking, and short enough that some sample goes undisturbed.
static const double SAMPLE_SECONDS = 0.008;

// Does some work for one lane, and returns how much. A browser swaps its first, slow code for good
// code only between calls, so a batch is short and is never inlined. It still takes far longer than
// the microsecond that reading the clock does.
typedef double Batch(int lane);

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

static int lane_count(void) {
  int workers = __cilkrts_get_nworkers();
  return workers < MOST_WORKERS ? workers : MOST_WORKERS;
}

// Every lane works until the same deadline, so fast and slow cores each give what they have.
static double sample(Batch *batch) {
  int lanes = lane_count();
  double done[MOST_WORKERS], ended[MOST_WORKERS];
  // A coarse clock is exact only as it ticks.
  double before = now(), start = before;
  while (start == before) start = now();
#pragma cilk grainsize 1
  cilk_for (int lane = 0; lane < lanes; lane++) {
    double amount = 0, time;
    while ((time = now()) < start + SAMPLE_SECONDS) amount += batch(lane);
    done[lane] = amount;
    ended[lane] = time;
  }
  double total = 0, end = start;
  for (int lane = 0; lane < lanes; lane++) {
    total += done[lane];
    if (ended[lane] > end) end = ended[lane];
  }
  return total / (end - start);
}

// In billions a second. A disturbance can only slow a sample down, so the best is the truest.
static double best_rate(Batch *batch, int samples) {
  double best = 0;
  for (int taken = 0; taken < samples || best == 0; taken++) {
    double rate = sample(batch);
    if (rate > best) best = rate;
  }
  return best / 1e9;
}

// Gives the browser a reason to optimise the batch, and the time to.
static void warm_up(Batch *batch) { best_rate(batch, 3); }
