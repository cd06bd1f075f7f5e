#include <spanlab/internal.h>
#include <stdlib.h>

typedef int comparison(const void *, const void *);

struct sort {
  size_t size;
  comparison *compare;
  char *scratch;
};

static void copy_item(char *to, const char *from, size_t size) {
  if (size == sizeof(int))
    *(int *)to = *(const int *)from;
  else if (size == sizeof(long))
    *(long *)to = *(const long *)from;
  else
    __builtin_memcpy(to, from, size);
}

static void merge_sort(const struct sort *sort, char *items, size_t count) {
  if (count < 2) return;
  size_t size = sort->size;
  char *middle = items + count / 2 * size, *end = items + count * size;
  merge_sort(sort, items, count / 2);
  merge_sort(sort, middle, count - count / 2);

  char *left = sort->scratch, *left_end = left + (middle - items), *right = middle;
  __builtin_memcpy(left, items, middle - items);
  for (; left < left_end && right < end; items += size) {
    if (sort->compare(left, right) <= 0) {
      copy_item(items, left, size);
      left += size;
    } else {
      copy_item(items, right, size);
      right += size;
    }
  }
  __builtin_memcpy(items, left, left_end - left);
}

// Stable, as glibc's is, so that equal items come out in the same order as there.
void qsort(void *items, size_t count, size_t size, comparison *compare) {
  if (count < 2) return;
  struct sort sort = {size, compare, malloc(count / 2 * size)};
  if (!sort.scratch) SERVICE(Fail, "out of memory: qsort needs room for half of the array");
  merge_sort(&sort, items, count);
  free(sort.scratch);
}

void *bsearch(const void *key, const void *items, size_t count, size_t size, comparison *compare) {
  for (size_t low = 0, high = count; low < high;) {
    size_t middle = (low + high) / 2;
    char *item = (char *)items + middle * size;
    int order = compare(key, item);
    if (order == 0) return item;
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return NULL;
}
