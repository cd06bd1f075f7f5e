// Quicksort with Hoare's partition, which stops spawning below a cut-off.
#include "kernel.h"

#define N 1000000
#define CUT_OFF 4096

// Returns the size of the lower part.
static int partition(uint32_t *keys, int count) {
  uint32_t pivot = keys[(count - 1) / 2];
  for (int low = 0, high = count - 1;; low++, high--) {
    while (keys[low] < pivot) low++;
    while (keys[high] > pivot) high--;
    if (low >= high) return high + 1;
    uint32_t key = keys[low];
    keys[low] = keys[high];
    keys[high] = key;
  }
}

void sort(uint32_t *keys, int count) {
  if (count <= INSERTION_SORT_SIZE) {
    insertion_sort(keys, count);
    return;
  }
  int lower = partition(keys, count);
  if (count <= CUT_OFF) {
    sort(keys, lower);
  } else {
    cilk_spawn sort(keys, lower);
  }
  sort(keys + lower, count - lower);
}

int main(void) {
  uint32_t *keys = random_keys(N);
  wsp_getworkspan();
  sort(keys, N);
  wsp_getworkspan();
  return report_keys(keys, N);
}
