#include <cilk/cilk.h>
#include <stdio.h>

int square(int n) { return n * n; }

int main(void) {
  int a = 0;
  a = cilk_spawn square(3);
  int b = square(4);
  int sum = a + b;
  cilk_sync;
  printf("sum is %d\n", sum);
  return 0;
}
