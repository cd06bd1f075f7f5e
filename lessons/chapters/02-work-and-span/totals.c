// Running totals, in two ways. One pass adds each
// total to the next. Doubling takes log N rounds, in
// which every item reaches twice as far back.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define DOUBLING 0  // slider 0..1: one pass, or rounds
#define N 2048  // slider 2..4096 large 1000000: items
#define GRAIN 16  // slider 1..256 large 4096

int *one_pass(int *a) {
  for (int i = 1; i < N; i++) a[i] += a[i - 1];
  return a;
}

int *doubling(int *a, int *b) {
  for (int reach = 1; reach < N; reach *= 2) {
#pragma cilk grainsize GRAIN
    cilk_for (int i = 0; i < N; i++)
      b[i] = a[i] + (i < reach ? 0 : a[i - reach]);
    int *old = a;
    a = b;
    b = old;
  }
  return a;
}

int items[N], spare[N];

int main(void) {
  for (int i = 0; i < N; i++) items[i] = i % 7;
  wsp_getworkspan();  // the graph starts here
  int *totals = DOUBLING ? doubling(items, spare)
                         : one_pass(items);
  wsp_getworkspan();  // and ends here
  printf("%d, %d\n", totals[N / 2], totals[N - 1]);
  return 0;
}
