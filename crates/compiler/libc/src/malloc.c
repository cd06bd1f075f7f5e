// Small blocks come from the running worker's own lists, with no lock. A worker that frees more
// than it allocates hands batches to the others. Large blocks are whole ranges of the heap.
#include <errno.h>
#include <malloc.h>
#include <spanlab/internal.h>

#define LARGEST_SMALL 16384
#define CLASSES 36
#define REGION_SIZE (8 * LARGEST_SMALL)
#define BATCH_BYTES (2 * LARGEST_SMALL)
#define QUARANTINE_BYTES (16 << 20)
#define LARGEST_REQUEST 0x7ff00000

enum state { LIVE = 0x4c495645, FREED = 0x46524545 };

// Lies just before the bytes that the program gets.
struct header {
  // In a free list, the next block. While live, the block that an aligned one was cut from, or 0.
  unsigned link;
  // Of the whole block, this header included.
  unsigned size;
  union {
    unsigned requested;
    unsigned next_batch;
  };
  unsigned state;
};

#define HEADER(address) ((struct header *)(unsigned long)(address))
#define ADDRESS(pointer) ((unsigned)(unsigned long)(pointer))

// A batch is a list of blocks of one class, about BATCH_BYTES in all. Keeping a spare one means that
// allocating and freeing by turns never reaches the lock.
struct list {
  unsigned first, bytes, spare_batch;
};

static struct cache {
  _Alignas(128) struct list lists[CLASSES];
  unsigned region, region_end;
} caches[MOST_WORKERS];

static int batches_lock;
static unsigned shared_batches[CLASSES];

// Sizes go up in steps of 16 to 128, and then in four steps to each doubling.
static unsigned step_shift(unsigned size) { return 29 - __builtin_clz((size - 1) | 64); }

static unsigned class_of(unsigned size) {
  unsigned shift = step_shift(size);
  return (shift - 4) * 4 + ((size - 1) >> shift);
}

static unsigned round_up(unsigned size, unsigned step) { return (size + step - 1) & -step; }

static void refill(struct list *list, unsigned class) {
  list->first = list->spare_batch;
  list->spare_batch = 0;
  if (!list->first && __atomic_load_n(&shared_batches[class], __ATOMIC_RELAXED)) {
    __spanlab_lock(&batches_lock, 1);
    list->first = shared_batches[class];
    if (list->first) shared_batches[class] = HEADER(list->first)->next_batch;
    __spanlab_unlock(&batches_lock);
  }
  if (list->first) list->bytes = BATCH_BYTES;
}

static unsigned take_small(unsigned size) {
  struct cache *cache = &caches[__spanlab_worker()];
  unsigned class = class_of(size);
  struct list *list = &cache->lists[class];
  if (!list->first) refill(list, class);
  unsigned block = list->first;
  if (block) {
    list->first = HEADER(block)->link;
    list->bytes = list->first ? list->bytes - size : 0;
    return block;
  }
  if (cache->region_end - cache->region < size) {
    unsigned region = __spanlab_range_take(REGION_SIZE);
    if (!region) return 0;
    cache->region = region;
    cache->region_end = region + REGION_SIZE;
  }
  cache->region += size;
  return cache->region - size;
}

static void release_small(struct header *block) {
  unsigned class = class_of(block->size);
  struct list *list = &caches[__spanlab_worker()].lists[class];
  if (list->bytes >= BATCH_BYTES) {
    if (list->spare_batch) {
      __spanlab_lock(&batches_lock, 1);
      HEADER(list->spare_batch)->next_batch = shared_batches[class];
      shared_batches[class] = list->spare_batch;
      __spanlab_unlock(&batches_lock);
    }
    list->spare_batch = list->first;
    list->first = list->bytes = 0;
  }
  block->link = list->first;
  list->first = ADDRESS(block);
  list->bytes += block->size;
}

int __spanlab_is_checked(void) { return 0; }

static struct header *take(size_t room) {
  if (room > LARGEST_REQUEST) return NULL;
  unsigned size = room + sizeof(struct header);
  int is_small = size <= LARGEST_SMALL;
  size = round_up(size, is_small ? 1 << step_shift(size) : 64);
  struct header *block = HEADER(is_small ? take_small(size) : __spanlab_range_take(size));
  if (block) {
    block->link = 0;
    block->size = size;
  }
  return block;
}

static void *hand_out(struct header *block, size_t requested) {
  if (!block) {
    errno = ENOMEM;
    return NULL;
  }
  block->requested = requested;
  block->state = LIVE;
  __spanlab_note(Note_Allocate, requested, (long)(block + 1));
  return block + 1;
}

static struct header *live_header(void *pointer) {
  struct header *block = (struct header *)pointer - 1;
  if (block->state == FREED) SERVICE(Fail, "double free: this memory has already been freed");
  if (block->state != LIVE) {
    SERVICE(Fail, "bad free: the pointer did not come from malloc, or an overrun damaged its block");
  }
  return block;
}

static void release(struct header *block) {
  if (block->size <= LARGEST_SMALL)
    release_small(block);
  else
    __spanlab_range_release(ADDRESS(block), block->size);
}

// While memory is checked, freed blocks queue up before they are reused, so that a late use of one
// is not mistaken for a use of its successor.
static void quarantine(struct header *block) {
  static struct header *oldest, *newest;
  static unsigned bytes;
  if (oldest) newest->next_batch = ADDRESS(block);
  else oldest = block;
  newest = block;
  bytes += block->size;
  while (bytes > QUARANTINE_BYTES) {
    struct header *leaving = oldest;
    oldest = leaving == newest ? NULL : HEADER(leaving->next_batch);
    bytes -= leaving->size;
    release(leaving);
  }
}

void *malloc(size_t size) { return hand_out(take(size), size); }

void free(void *pointer) {
  if (!pointer) return;
  struct header *block = live_header(pointer);
  __spanlab_note(Note_Free, block->requested, (long)pointer);
  block->state = FREED;
  if (block->link) block = HEADER(block->link);
  if (__spanlab_is_checked())
    quarantine(block);
  else
    release(block);
}

void *calloc(size_t count, size_t size) {
  int overflows = size && count > LARGEST_REQUEST / size;
  void *pointer = hand_out(overflows ? NULL : take(count * size), count * size);
  if (pointer) __builtin_memset(pointer, 0, count * size);
  return pointer;
}

void *realloc(void *pointer, size_t size) {
  if (!pointer) return malloc(size);
  struct header *old = live_header(pointer);
  if (size == 0) {
    free(pointer);
    return NULL;
  }
  size_t room = old->size - sizeof(struct header);
  if (size <= room && size >= room / 2) {
    __spanlab_note(Note_Free, old->requested, (long)pointer);
    return hand_out(old, size);
  }
  // Room to spare keeps an array that grows by one element at a time from being copied each time.
  struct header *block = size > room && size < room + room / 4 ? take(room + room / 4) : NULL;
  void *moved = hand_out(block ? block : take(size), size);
  if (moved) {
    __builtin_memcpy(moved, pointer, size < old->requested ? size : old->requested);
    free(pointer);
  }
  return moved;
}

void *aligned_alloc(size_t alignment, size_t size) {
  if (alignment & (alignment - 1)) {
    errno = EINVAL;
    return NULL;
  }
  if (alignment <= sizeof(struct header) || size > LARGEST_REQUEST) return malloc(size);
  struct header *outer = take(size + alignment);
  if (!outer) return hand_out(NULL, size);
  struct header *block = HEADER(round_up(ADDRESS(outer + 2), alignment)) - 1;
  block->link = ADDRESS(outer);
  block->size = size + sizeof(struct header);
  return hand_out(block, size);
}

void *memalign(size_t alignment, size_t size) { return aligned_alloc(alignment, size); }

int posix_memalign(void **result, size_t alignment, size_t size) {
  if (alignment < sizeof(void *)) return EINVAL;
  void *pointer = aligned_alloc(alignment, size);
  if (!pointer) return errno;
  *result = pointer;
  return 0;
}
