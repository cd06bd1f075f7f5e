// An owner keeps results in registers, and a thief has them in the frame. Each must see the other's.
#include <cilk/cilk.h>
#include <stdio.h>

static unsigned (*volatile recurse)(int, unsigned);

static unsigned spin(unsigned seed) {
  while (seed % 61) seed = seed * 1664525 + 1013904223;
  return seed;
}

static unsigned walk(int depth, unsigned seed) {
  if (depth <= 0) return spin(seed);
  unsigned first = seed, second = 5, third;
  unsigned char narrow;
  if (seed & 64) first = cilk_spawn walk(depth - 1, seed + 1);
  narrow = cilk_spawn recurse(depth - 2, seed + 2);
  cilk_scope {
    third = cilk_spawn walk(depth - 2, seed * 3);
    second += spin(seed);
  }
  third += second;
  second = cilk_spawn walk(depth - 3, third);
  cilk_sync;
  for (int round = 0; round < 2; round++) {
    first = cilk_spawn walk(depth - 4, first ^ narrow);
    second = second * 7 + third;
    cilk_sync;
  }
  return first * 31 + second;
}

int main(void) {
  recurse = walk;
  printf("%u\n", walk(12, 64));
}
