// What generated code calls: reducer views, and `alloca` where a thief may run it.
//
// A stolen segment keeps its views in a hash table, keyed by the reducer's address. The leftmost
// segment has no table, because there each reducer is its own view.
#include <spanlab/internal.h>
#include <stdlib.h>

typedef void identity_function(void *view);
typedef void reduce_function(void *left, void *right);

// An entry keeps its key when its view goes, so that searches still pass over it.
struct entry {
  void *key, *view;
  reduce_function *reduce;
};

struct views {
  unsigned mask, used;
  struct entry *entries;
};

// Most segments touch no reducer, so they share this table of one empty entry.
static struct entry no_entries[1];

static void *allocate(size_t size) {
  void *memory = malloc(size);
  if (!memory) SERVICE(Fail, "out of memory: the program has reached its memory limit");
  return memory;
}

// The entry with this key, or else the empty one where it belongs.
static struct entry *find(struct views *views, void *key) {
  unsigned index = (unsigned)(unsigned long)key * 2654435769u >> 8;
  for (;; index++) {
    struct entry *entry = &views->entries[index & views->mask];
    if (entry->key == key || !entry->key) return entry;
  }
}

static void rebuild(struct views *views) {
  struct views old = *views;
  unsigned live = 0, capacity = 8;
  for (unsigned i = 0; i <= old.mask; i++) live += old.entries[i].view != NULL;
  while (capacity < 4 * live) capacity *= 2;
  views->entries = allocate(capacity * sizeof(struct entry));
  __builtin_memset(views->entries, 0, capacity * sizeof(struct entry));
  views->mask = capacity - 1;
  views->used = live;
  for (unsigned i = 0; i <= old.mask; i++) {
    if (old.entries[i].view) *find(views, old.entries[i].key) = old.entries[i];
  }
  if (old.entries != no_entries) free(old.entries);
}

static void put(struct views *views, void *key, void *view, reduce_function *reduce) {
  if (2 * views->used >= views->mask) rebuild(views);
  struct entry *entry = find(views, key);
  views->used += !entry->key;
  entry->key = key;
  entry->view = view;
  entry->reduce = reduce;
}

static void *new_view(void *key, int size, identity_function *identity, reduce_function *reduce) {
  void *view = allocate(size);
  identity(view);
  put(__spanlab_views(), key, view, reduce);
  return view;
}

void *__spanlab_view(void *key, int size, identity_function *identity, reduce_function *reduce) {
  struct views *views = __spanlab_views();
  if (!views) return key;
  void *view = find(views, key)->view;
  return view ? view : new_view(key, size, identity, reduce);
}

// A reducer that is born in a stolen segment is its own view there.
void __spanlab_reducer_begin(void *key, int size, reduce_function *reduce) {
  struct views *views = __spanlab_views();
  if (views) put(views, key, key, reduce);
}

void __spanlab_reducer_end(void *key) {
  struct views *views = __spanlab_views();
  if (!views) return;
  struct entry *entry = find(views, key);
  if (!entry->view) return;
  if (entry->view != key) free(entry->view);
  entry->view = NULL;
}

void __spanlab_reducers_begin(char *array, int bytes, int size, reduce_function *reduce) {
  for (int at = 0; at < bytes; at += size) __spanlab_reducer_begin(array + at, size, reduce);
}

void __spanlab_reducers_end(char *array, int bytes, int size) {
  for (int at = 0; at < bytes; at += size) __spanlab_reducer_end(array + at);
}

void *__spanlab_views_new(void) {
  struct views *views = allocate(sizeof(struct views));
  views->mask = views->used = 0;
  views->entries = no_entries;
  return views;
}

static void merge_entry(struct entry *right) {
  struct views *views = __spanlab_views();
  void *left = views ? find(views, right->key)->view : right->key;
  if (left && right->view != right->key) {
    right->reduce(left, right->view);
    free(right->view);
  } else if (views) {
    put(views, right->key, right->view, right->reduce);
  }
}

void __spanlab_views_merge(void *segment) {
  struct views *right = segment;
  if (!right) return;
  for (unsigned i = 0; i <= right->mask; i++) {
    if (right->entries[i].view) merge_entry(&right->entries[i]);
  }
  if (right->entries != no_entries) free(right->entries);
  free(right);
}

// The race detector runs serially, but gives every continuation views of its own, as a steal would.
struct fork {
  struct fork *earlier;
  struct views *views;
};

void *__spanlab_views_fork(void *chain) {
  struct fork *fork = allocate(sizeof(struct fork));
  *fork = (struct fork){chain, __spanlab_views()};
  __spanlab_set_views(__spanlab_views_new());
  return fork;
}

void __spanlab_views_join(void *chain) {
  if (!chain) return;
  // Turned round, so that the views merge from the left, each into a result that only grows.
  struct fork *first = NULL, *earlier;
  for (struct fork *fork = chain; fork; fork = earlier) {
    earlier = fork->earlier;
    fork->earlier = first;
    first = fork;
  }
  void *last = __spanlab_views();
  __spanlab_set_views(first->views);
  for (struct fork *fork = first, *later; fork; fork = later) {
    later = fork->earlier;
    __spanlab_views_merge(later ? later->views : last);
    free(fork);
  }
}

void *__spanlab_alloca_push(void *chain, int size) {
  void **block = allocate((size_t)(unsigned)size + 16);
  *block = chain;
  return block;
}

void __spanlab_alloca_pop(void *chain, void *mark) {
  while (chain && chain != mark) {
    void *next = *(void **)chain;
    free(chain);
    chain = next;
  }
}
