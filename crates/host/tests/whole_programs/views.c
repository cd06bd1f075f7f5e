// Plays random trees of steals over reducers that do not commute, and compares with plain updates.
#include <assert.h>

#define REDUCERS 40

typedef struct {
  unsigned scale, shift;
} affine;

static void identity(void *view) { *(affine *)view = (affine){1, 0}; }

static void compose(void *left, void *right) {
  affine *f = left, *g = right;
  *f = (affine){f->scale * g->scale, f->shift * g->scale + g->shift};
}

static affine *view_of(affine *key) { return __spanlab_view(key, sizeof *key, identity, compose); }

static affine reducers[REDUCERS], expected[REDUCERS];

static void update(affine *reducer, affine *plain) {
  affine step = {rand() | 1, rand()};
  compose(view_of(reducer), &step);
  compose(plain, &step);
}

static void play(int depth, affine *outer, affine *outer_plain) {
  for (int steps = rand() % 4; steps > 0; steps--) {
    int i = rand() % REDUCERS;
    update(&reducers[i], &expected[i]);
  }
  if (rand() % 2) update(outer, outer_plain);
  if (depth == 0) return;

  play(depth - 1, outer, outer_plain);
  void *left = current;
  current = __spanlab_views_new();

  // This one is born in the stolen segment, and outlives it.
  affine local = {3, 4}, local_plain = local;
  __spanlab_reducer_begin(&local, sizeof local, compose);
  play(depth - 1, outer, outer_plain);
  play(depth - 1, &local, &local_plain);

  void *right = current;
  current = left;
  __spanlab_views_merge(right);
  assert(view_of(&local) == &local);
  assert(local.scale == local_plain.scale && local.shift == local_plain.shift);
  __spanlab_reducer_end(&local);
}

int main(void) {
  for (int i = 0; i < REDUCERS; i++) reducers[i] = expected[i] = (affine){5, i};
  play(6, &reducers[0], &expected[0]);
  for (int i = 0; i < REDUCERS; i++) {
    assert(reducers[i].scale == expected[i].scale && reducers[i].shift == expected[i].shift);
  }
}
