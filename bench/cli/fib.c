// Nothing but calls and spawns. The benchmark defines N.
#include <cilk/cilk.h>
#include <stdio.h>

long fib(int n) {
  if (n < 2) return n;
  long a = cilk_spawn fib(n - 1);
  long b = fib(n - 2);
  cilk_sync;
  return a + b;
}

int main(void) { printf("%ld\n", fib(N)); }
