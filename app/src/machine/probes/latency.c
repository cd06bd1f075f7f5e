// Prints each size of working set, and the nanoseconds that one load from it takes. The loads follow
// a random cycle through its cache lines, so each waits for the last and none can be prefetched.
#include "probe.h"
#include "sizes.h"

enum { LINE = 64, BATCH_LOADS = 32768, SAMPLES = 3 };

// A line starts with the offset of the next line in the cycle.
#define NEXT(lines, offset) (*(uint32_t *)((lines) + (offset)))

static struct {
  uint64_t random;
  uint32_t at, bytes, sum;
  char padding[108];
} cycles[MOST_WORKERS];

static double chase(int lane) {
  char *lines = room_of(lane);
  uint32_t at = cycles[lane].at;
  for (int load = 0; load < BATCH_LOADS; load++) at = NEXT(lines, at);
  cycles[lane].at = at;
  return BATCH_LOADS;
}

// Putting each new line after a random old one keeps it one cycle, and any cycle equally likely.
static void grow(int lane, uint32_t size) {
  char *lines = room_of(lane);
  uint64_t random = cycles[lane].random;
  for (uint32_t added = cycles[lane].bytes; added < size; added += LINE) {
    random = random * 6364136223846793005u + 1442695040888963407u;
    uint32_t old = (uint32_t)((random >> 32) * (added / LINE) >> 32) * LINE;
    NEXT(lines, added) = added ? NEXT(lines, old) : 0;
    NEXT(lines, old) = added;
  }
  cycles[lane].random = random;
  cycles[lane].bytes = size;
  // Reading the lines in order brings in all that fit, much sooner than the cycle would.
  uint32_t sum = 0;
  for (uint32_t offset = 0; offset < size; offset += LINE) sum += NEXT(lines, offset);
  cycles[lane].sum = sum;
}

int main(void) {
  take_room();
  for (int size = SMALLEST_SIZE; size <= lane_bytes; size = next_size(size)) {
#pragma cilk grainsize 1
    cilk_for (int lane = 0; lane < lane_count(); lane++) grow(lane, size);
    if (size == SMALLEST_SIZE) warm_up(chase);
    printf("%d %.4g\n", size, lane_count() / best_rate(chase, SAMPLES));
  }
  return 0;
}
