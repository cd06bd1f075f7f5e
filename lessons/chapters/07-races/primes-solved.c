// Counts the primes below N.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 64  // slider 1..256: numbers

int is_prime(int n) {
  for (int d = 2; d * d <= n; d++)
    if (n % d == 0) return 0;
  return n >= 2;
}

int count(int from, int to) {
  if (to - from == 1) return is_prime(from);
  int middle = (from + to) / 2;
  int low = 0;
  low = cilk_spawn count(from, middle);
  int high = count(middle, to);
  cilk_sync;
  return low + high;
}

int main(void) {
  wsp_getworkspan();  // the graph starts here
  int primes = count(0, N);
  wsp_getworkspan();  // and ends here
  printf("%d primes below %d\n", primes, N);
  return 0;
}
