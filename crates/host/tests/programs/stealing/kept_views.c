// Loops that keep a reducer's view in a register, and loops that must not.
#include <cilk/cilk.h>
#include <stdio.h>

typedef unsigned long word;

static void zero(void *view) { *(word *)view = 0; }
static void add(void *left, void *right) { *(word *)left += *(word *)right; }
typedef word cilk_reducer(zero, add) total;

// A polynomial hash, which shows any change of order.
typedef struct { word value, scale; unsigned char count; } hash;
static void empty(void *view) { *(hash *)view = (hash){0, 1, 0}; }
static void join(void *left_view, void *right_view) {
  hash *left = left_view, *right = right_view;
  left->value = left->value * right->scale + right->value;
  left->scale *= right->scale;
  left->count += right->count;
}

// No loop reaches this one, so it must never get a view.
static void complain(void *view) { puts("a view was made too early"); }
static word cilk_reducer(complain, add) untouched;

static hash cilk_reducer(empty, join) order = {0, 1, 0};
static total plain, rare, nested, spawned, aliased, buckets[5];

static word scramble(word x) {
  for (int i = 0; i < 20; i++) x = x * 6364136223846793005UL + i;
  return x >> 20;
}

static void note(word item) {
  order.value = order.value * 31 + item;
  order.scale *= 31;
  order.count++;
}

static void spread(int count) {
  cilk_for (int i = 0; i < count; i++) spawned += scramble(i);
}

// The two may be one reducer.
static void add_to_both(int first, int second, int count) {
  for (int i = 0; i < count; i++) {
    buckets[first] += i;
    buckets[second] += 2 * i;
  }
}

// The view is read and written through a plain pointer as well.
static word through_pointer(int count) {
  total own = 1;
  word *view = (word *)&own;
  for (int i = 0; i < count; i++) own += *view + i;
  for (int i = 0; i < count; i++) {
    own += i;
    *view *= 3;
  }
  return own;
}

static void run_loops(int round) {
  for (int i = 0; i < round % 3; i++) plain += i + round;
  for (int i = round; i < 0; i++) untouched += i;
  for (int i = 0; i < 40; i++) {
    if (i == round + 40) untouched++;
    if (i == round % 64) rare += round;
  }
  for (int i = 0; i < 9; i++) note(i + round);
  for (int i = 0; i < 9; i++) buckets[(i + round) % 5] += i;
  for (int i = 0; i < 5; i++) {
    nested += scramble(i);
    for (int j = 0; j < i; j++) buckets[i] += j, nested += j;
  }
  for (int i = 0; i < 3; i++) {
    total inner = i;
    for (int j = 0; j < 4; j++) inner += j + round;
    nested += inner;
  }
  for (int i = 0; i < 3; i++) {
    spawned += i;
    spread(4);
    note(i);
  }
  for (int i = 0; i < 3; i++) {
    note(round);
    cilk_spawn note(scramble(i));
  }
  cilk_sync;
  add_to_both(round % 2, round % 3, 6);
  aliased += through_pointer(round % 7);
}

int main(void) {
  cilk_for (int round = 0; round < 200; round++) run_loops(round);
  cilk_for (int i = 0; i < 5000; i++) note(i);
  printf("%lu %lu %lu %lu %lu\n", plain, rare, nested, spawned, aliased);
  printf("%lu %d %lu\n", order.value, order.count, untouched);
  for (int i = 0; i < 5; i++) printf("%lu\n", buckets[i]);
}
