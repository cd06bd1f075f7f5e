// Prints each size of working set, and the GB/s of two loops over it: STREAM's triad, a = b + s c,
// and the update a = a + s b. Both count two loads and a store. A cache reads a line before it is
// written, which costs the triad a transfer that is not counted, so the update is often faster.
#include "probe.h"
#include "sizes.h"

// The benchmark also tries the native compiler's wider vectors.
#ifndef VECTOR_BYTES
#define VECTOR_BYTES 16
#endif
typedef double Vector __attribute__((vector_size(VECTOR_BYTES)));

enum { UNROLLED = 4, BATCH_VECTORS = (2 << 20) / sizeof(Vector), SAMPLES = 2 };

volatile double scale = 0.5;
static int size;
// Where each lane stopped. Going on from there leaves nothing of a large array in the caches.
static struct { int next; char padding[124]; } cursors[MOST_WORKERS];

static void multiply_add(Vector *a, const Vector *b, const Vector *c, int count) {
  Vector zero = {0}, s = zero + scale;
  for (Vector *end = a + count; a < end; a += UNROLLED, b += UNROLLED, c += UNROLLED) {
    a[0] = b[0] + s * c[0];
    a[1] = b[1] + s * c[1];
    a[2] = b[2] + s * c[2];
    a[3] = b[3] + s * c[3];
  }
}

// The last of the arrays is c, and the one before it is b. With two arrays, b is a itself.
static double stream(int lane, int arrays) {
  int length = size / arrays / sizeof(Vector) / UNROLLED * UNROLLED;
  Vector *a = (Vector *)room_of(lane), *b = a + (arrays - 2) * length, *c = b + length;
  int next = cursors[lane].next;
  for (int left = BATCH_VECTORS, count; left > 0; left -= count, next += count) {
    if (next >= length) next = 0;
    count = length - next < left ? length - next : left;
    multiply_add(a + next, b + next, c + next, count);
  }
  cursors[lane].next = next;
  return 3.0 * sizeof(Vector) * BATCH_VECTORS;
}

static double triad(int lane) { return stream(lane, 3); }
static double update(int lane) { return stream(lane, 2); }

// An untimed pass first leaves the caches as any later pass would find them.
static double rate_of(Batch *batch) {
#pragma cilk grainsize 1
  cilk_for (int lane = 0; lane < lane_count(); lane++) {
    cursors[lane].next = 0;
    for (double moved = 0; moved < 1.5 * size;) moved += batch(lane);
  }
  // The largest size gives the roof of memory, so it gets more tries.
  return best_rate(batch, next_size(size) > lane_bytes ? 6 * SAMPLES : SAMPLES);
}

int main(void) {
  take_room();
  // A page that was never written is not real memory yet.
#pragma cilk grainsize 1
  cilk_for (int lane = 0; lane < lane_count(); lane++) {
    double *values = (double *)room_of(lane);
    for (int i = 0; i < lane_bytes / (int)sizeof *values; i++) values[i] = 1;
  }
  size = SMALLEST_SIZE;
  warm_up(triad);
  warm_up(update);
  for (; size <= lane_bytes; size = next_size(size)) {
    double triad_rate = rate_of(triad), update_rate = rate_of(update);
    printf("%d %.4g %.4g\n", size, triad_rate, update_rate);
  }
  return 0;
}
