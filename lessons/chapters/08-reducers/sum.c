// Adds up 1 to N, on top of an opening balance.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 8  // slider 1..64: numbers
#define OPENING 0  // slider 0..500
#define IDENTITY 0  // slider 0..500

void start(void *view) { *(long *)view = IDENTITY; }
void add(void *left, void *right) {
  *(long *)left += *(long *)right;
}

long cilk_reducer(start, add) sum = OPENING;

int main(void) {
  wsp_getworkspan();  // the graph starts here
#pragma cilk grainsize 1
  cilk_for (int i = 1; i <= N; i++)
    sum += i;
  wsp_getworkspan();  // and ends here
  printf("%ld\n", sum);
  return 0;
}
