// An inner scope or a cilk_for waits for its own children, whoever entered it.
#include <cilk/cilk.h>
#include <stdio.h>

static long slow(long value) {
  for (int i = 0; i < 5000; i++) value = (value * 13 + i) % 100003;
  return value;
}

static long nest(int depth) {
  if (depth == 0) return slow(1);
  long outer[3], sum = 0;
  for (int i = 0; i < 3; i++) {
    outer[i] = cilk_spawn nest(depth - 1);
    long first, second, cells[5];
    cilk_scope {
      first = cilk_spawn slow(i + sum);
      second = slow(depth);
    }
    cilk_for (int k = 0; k < 5; k++) cells[k] = slow(first + k);
    sum += first + second + cells[0] + cells[4];
  }
  cilk_sync;
  return (sum + outer[0] + 2 * outer[1] + 3 * outer[2]) % 1000003;
}

int main(void) {
  printf("%ld\n", nest(3));
}
