// The heap's large-scale bookkeeping: a list of free ranges in address order, under one lock.
// Neighbours are joined, so freed memory can serve a request of any size.
#include <spanlab/internal.h>

// Lies at the start of the range, and leaves alone the last word of a freed block's header.
struct range {
  unsigned next, size;
};

#define RANGE(address) ((struct range *)(unsigned long)(address))

static int lock;
static unsigned first_range, heap_end;

static void join_with_next(unsigned address) {
  struct range *range = RANGE(address);
  if (address + range->size == range->next) {
    struct range *next = RANGE(range->next);
    range->size += next->size;
    range->next = next->next;
  }
}

static void insert(unsigned address, unsigned size) {
  unsigned previous = 0, *link = &first_range;
  while (*link && *link < address) {
    previous = *link;
    link = &RANGE(previous)->next;
  }
  RANGE(address)->next = *link;
  RANGE(address)->size = size;
  *link = address;
  join_with_next(address);
  if (previous) join_with_next(previous);
}

static unsigned take_first_fit(unsigned size) {
  for (;;) {
    unsigned free_at_end = 0;
    for (unsigned *link = &first_range; *link; link = &RANGE(*link)->next) {
      unsigned address = *link;
      struct range range = *RANGE(address);
      if (range.size >= size) {
        range.size -= size;
        *link = range.size ? address + size : range.next;
        if (range.size) *RANGE(address + size) = range;
        return address;
      }
      if (address + range.size == heap_end) free_at_end = range.size;
    }
    unsigned missing = size - free_at_end, fresh = SERVICE(GrowHeap, missing);
    if (!fresh) return 0;
    heap_end = fresh + missing;
    insert(fresh, missing);
  }
}

unsigned __spanlab_range_take(unsigned size) {
  __spanlab_lock(&lock, 1);
  unsigned address = take_first_fit(size);
  __spanlab_unlock(&lock);
  return address;
}

void __spanlab_range_release(unsigned address, unsigned size) {
  __spanlab_lock(&lock, 1);
  insert(address, size);
  __spanlab_unlock(&lock);
}
