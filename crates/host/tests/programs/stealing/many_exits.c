// The owner must leave by whichever sync the thief reached, with the thief's variables.
#include <cilk/cilk.h>
#include <stdio.h>

static void fill(long *into, long value) {
  for (int i = 0; i < 10000; i++) value = (value * 17 + i) % 999983;
  *into = value;
}

static double leave(int how, long *cells) {
  double weight = 1.5;
  long count = 0;
  for (int round = 0; round < 3; round++) {
    cilk_scope {
      for (int i = 0; i < 4; i++) {
        cilk_spawn fill(&cells[round * 4 + i], how + i);
        weight += 0.25;
        count += 1L << 33;
        if (how == 0 && i == 2) return weight;
        if (how == 1 && i == 1) goto out;
      }
      if (how == 2) break;
      if (how == 3) continue;
      weight *= 2;
    }
    count += cells[round * 4];
  }
  weight += 100;
out:
  return weight + count;
}

// The spawn comes before the loop, and its sync lies inside it.
static long sync_in_loop(long *cells) {
  long sum = 0;
  cilk_spawn fill(&cells[0], 3);
  for (int i = 1; i < 9; i++) {
    sum += i;
    if (i % 3 == 0) {
      cilk_sync;
      sum += cells[i - 3] + cells[i - 1];
    }
    cilk_spawn fill(&cells[i], sum);
  }
  return sum;
}

int main(void) {
  for (int how = 0; how < 5; how++) {
    long cells[12] = {0}, sum = 0;
    double result = leave(how, cells);
    for (int i = 0; i < 12; i++) sum += cells[i];
    printf("%d: %.2f %ld\n", how, result, sum);
  }
  long cells[9];
  printf("%ld\n", sync_in_loop(cells));
}
