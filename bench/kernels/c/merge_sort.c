// Merge sort with a parallel merge, which stops spawning below a cut-off.
#include "kernel.h"

#define N 1000000
#define CUT_OFF 4096

static void merge_serially(const uint32_t *a, int a_count, const uint32_t *b, int b_count,
                           uint32_t *out) {
  int i = 0, j = 0;
  while (i < a_count && j < b_count) *out++ = a[i] <= b[j] ? a[i++] : b[j++];
  while (i < a_count) *out++ = a[i++];
  while (j < b_count) *out++ = b[j++];
}

static int count_below(const uint32_t *keys, int count, uint32_t key) {
  int low = 0, high = count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (keys[middle] < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

void merge(const uint32_t *a, int a_count, const uint32_t *b, int b_count, uint32_t *out) {
  if (a_count + b_count <= CUT_OFF) {
    merge_serially(a, a_count, b, b_count, out);
  } else if (a_count < b_count) {
    merge(b, b_count, a, a_count, out);
  } else {
    int i = a_count / 2, j = count_below(b, b_count, a[i]);
    cilk_spawn merge(a, i, b, j, out);
    merge(a + i, a_count - i, b + j, b_count - j, out + i + j);
  }
}

// Both arrays hold the same keys at first. `keys` ends up sorted.
void sort(uint32_t *keys, uint32_t *spare, int count) {
  if (count <= INSERTION_SORT_SIZE) {
    insertion_sort(keys, count);
    return;
  }
  int half = count / 2;
  if (count <= CUT_OFF) {
    sort(spare, keys, half);
  } else {
    cilk_spawn sort(spare, keys, half);
  }
  sort(spare + half, keys + half, count - half);
  cilk_sync;
  merge(spare, half, spare + half, count - half, keys);
}

int main(void) {
  uint32_t *keys = random_keys(N), *spare = random_keys(N);
  wsp_getworkspan();
  sort(keys, spare, N);
  wsp_getworkspan();
  return report_keys(keys, N);
}
