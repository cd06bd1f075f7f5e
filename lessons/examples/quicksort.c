// Quicksort. The two sides are sorted in parallel,
// but one worker alone must partition them first.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>
#include <stdlib.h>

#define N 200  // slider 2..5000 large 1000000: keys
#define GRAIN 16  // slider 1..256 large 32

void swap(int *a, int i, int j) {
  int kept = a[i];
  a[i] = a[j];
  a[j] = kept;
}

// Moves the keys below the last one to its left.
int partition(int *a, int n) {
  int pivot = a[n - 1], below = 0;
  for (int i = 0; i < n - 1; i++)
    if (a[i] < pivot) swap(a, i, below++);
  swap(a, below, n - 1);
  return below;
}

void quicksort(int n, int *a) {
  if (n <= GRAIN) {
    for (int i = 1; i < n; i++)
      for (int j = i; j && a[j] < a[j - 1]; j--)
        swap(a, j, j - 1);
    return;
  }
  int cut = partition(a, n);
  cilk_scope {
    cilk_spawn quicksort(cut, a);
    quicksort(n - cut - 1, a + cut + 1);
  }
}

int keys[N];

int main(void) {
  for (int i = 0; i < N; i++) keys[i] = rand();

  wsp_getworkspan();  // the graph starts here
  quicksort(N, keys);
  wsp_getworkspan();  // and ends here

  int misplaced = 0;
  for (int i = 1; i < N; i++)
    misplaced += keys[i] < keys[i - 1];
  printf("%d out of order, median %d\n", misplaced,
         keys[N / 2]);
  return 0;
}
