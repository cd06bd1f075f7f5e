// Counts the primes below N. Change it, or paste
// a program of your own over it.
#include <cilk/cilk.h>
#include <stdio.h>

#define N 64  // slider 2..4096 large 2000000

int is_prime(int n) {
  for (int d = 2; d * d <= n; d++)
    if (n % d == 0) return 0;
  return n >= 2;
}

int count(int from, int to) {
  if (to - from <= 8) {
    int found = 0;
    for (int n = from; n < to; n++)
      found += is_prime(n);
    return found;
  }
  int middle = (from + to) / 2;
  int left = cilk_spawn count(from, middle);
  int right = count(middle, to);
  cilk_sync;
  return left + right;
}

int main(void) {
  printf("%d primes\n", count(0, N));
  return 0;
}
