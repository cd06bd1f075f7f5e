// Sorts N numbers, with no cut-off. The benchmark defines N.
#include "../kernels/c/kernel.h"

static void sort(uint32_t *keys, int count) {
  if (count < 2) return;
  uint32_t pivot = keys[count / 2];
  int low = 0, high = count - 1;
  while (low <= high) {
    while (keys[low] < pivot) low++;
    while (keys[high] > pivot) high--;
    if (low > high) break;
    uint32_t key = keys[low];
    keys[low++] = keys[high];
    keys[high--] = key;
  }
  cilk_spawn sort(keys, high + 1);
  sort(keys + low, count - low);
  cilk_sync;
}

int main(void) {
  uint32_t *keys = random_keys(N);
  sort(keys, N);
  return report_keys(keys, N);
}
