// Fibonacci with no cut-off: nothing but the cost of a spawn.
#include "kernel.h"

#define N 34

long fib(int n) {
  if (n < 2) return n;
  long a = cilk_spawn fib(n - 1);
  long b = fib(n - 2);
  cilk_sync;
  return a + b;
}

int main(void) {
  wsp_getworkspan();
  long result = fib(N);
  wsp_getworkspan();
  return report(result);
}
