// Finds the best score among N candidates.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 128  // slider 1..256: candidates
#define SEED 1  // slider 1..99: which ones

unsigned score(unsigned x) {
  for (int i = 0; i < 4; i++) x = x * 69069 + SEED;
  return x % 100003;
}

// The best of the candidates from..to-1.
unsigned best(int from, int to) {
  if (to - from == 1) return score(from);
  unsigned rest, last;
  cilk_scope {
    rest = cilk_spawn best(from, to - 1);
    last = score(to - 1);
  }
  return rest > last ? rest : last;
}

int main(void) {
  wsp_getworkspan();  // the graph starts here
  unsigned winner = best(0, N);
  wsp_getworkspan();  // and ends here
  printf("best score %u\n", winner);
  return 0;
}
