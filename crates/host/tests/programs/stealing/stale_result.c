// A thief must not write a stale copy over a child's result.
#include <cilk/cilk.h>
#include <stdio.h>

struct pair { long left; double right; };

static long slow(long value) {
  for (int i = 0; i < 20000; i++) value = (value * 31 + i) % 1000003;
  return value;
}

static struct pair both(struct pair from) {
  return (struct pair){slow(from.left), from.right * 2};
}

int main(void) {
  long total = 0;
  for (int round = 0; round < 20; round++) {
    long x = -1, y = -1;
    char narrow = 0;
    struct pair results[4], argument = {round, 0.5};
    x = cilk_spawn slow(round);
    long kept = slow(round + 1);
    y = cilk_spawn slow(kept);
    narrow = cilk_spawn slow(kept + 1);
    for (int i = 0; i < 4; i++) {
      results[i] = cilk_spawn both(argument);
      argument.left += 7;
      argument.right += 1;
    }
    kept += 5;
    cilk_sync;
    total += x + y + narrow + kept + argument.left;
    for (int i = 0; i < 4; i++) total += results[i].left + (long)results[i].right;
  }
  printf("%ld\n", total);
}
