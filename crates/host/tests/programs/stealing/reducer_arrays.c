// Local arrays of reducers, made inside stolen continuations, whose merge does not commute.
#include <stdio.h>

typedef struct { unsigned long value, scale; } digits;

static void empty(void *view) { *(digits *)view = (digits){0, 1}; }

static void append(void *left, void *right) {
  digits *a = left, *b = right;
  *a = (digits){a->value * b->scale + b->value, a->scale * b->scale};
}

typedef digits cilk_reducer(empty, append) ordered;

static unsigned long deal(int hands) {
  ordered fixed[2][2], varying[hands];
  for (int i = 0; i < 4; i++) empty(&fixed[i / 2][i % 2]);
  for (int i = 0; i < hands; i++) empty(&varying[i]);
  cilk_for (int card = 0; card < 200; card++) {
    append(&fixed[card % 2][card / 2 % 2], &(digits){card, 211});
    append(&varying[card % hands], &(digits){card, 211});
  }
  return fixed[0][1].value ^ fixed[1][1].value ^ varying[0].value ^ 3 * varying[hands - 1].value;
}

int main(void) {
  unsigned long results[8];
  cilk_for (int i = 0; i < 8; i++) results[i] = deal(i + 1);
  for (int i = 0; i < 8; i++) printf("%lx\n", results[i]);
}
