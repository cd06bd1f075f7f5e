// Fibonacci numbers. The two calls do not depend on
// each other, so they may run at the same time.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 5  // slider 1..25 large 36: which number

long fib(int n) {
  if (n < 2) return n;
  long x, y;
  cilk_scope {
    x = cilk_spawn fib(n - 1);
    y = fib(n - 2);
  }
  return x + y;
}

int main(void) {
  wsp_getworkspan();  // the graph starts here
  long result = fib(N);
  wsp_getworkspan();  // and ends here
  printf("fib(%d) = %ld\n", N, result);
  return 0;
}
