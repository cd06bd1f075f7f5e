// Merge sort in which the merge is parallel too, so
// that no strand has to walk the whole array.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>
#include <stdlib.h>

#define N 128  // slider 2..4096 large 1000000: keys
#define GRAIN 32  // slider 1..256 large 64

// How many of the n sorted keys are below this one?
int rank(int key, int *a, int n) {
  int low = 0, high = n;
  while (low < high) {
    int mid = (low + high) / 2;
    if (a[mid] < key) low = mid + 1;
    else high = mid;
  }
  return low;
}

void merge(int n, int m, int *a, int *b, int *out) {
  if (n + m <= GRAIN) {
    int i = 0, j = 0;
    while (i < n || j < m)
      if (j == m || (i < n && a[i] <= b[j]))
        *out++ = a[i++];
      else
        *out++ = b[j++];
  } else if (n < m) {
    merge(m, n, b, a, out);
  } else {
    // The middle key of a splits both arrays in two.
    int i = n / 2, j = rank(a[i], b, m);
    out[i + j] = a[i];
    cilk_scope {
      cilk_spawn merge(i, j, a, b, out);
      merge(n - i - 1, m - j, a + i + 1, b + j,
            out + i + j + 1);
    }
  }
}

// Sorts into out. Both arrays start with the keys.
void sort(int n, int *spare, int *out) {
  if (n <= GRAIN) {
    for (int i = 0, j; i < n; i++) {
      for (j = i; j && spare[i] < out[j - 1]; j--)
        out[j] = out[j - 1];
      out[j] = spare[i];
    }
    return;
  }
  int half = n / 2;
  cilk_scope {
    cilk_spawn sort(half, out, spare);
    sort(n - half, out + half, spare + half);
  }
  merge(half, n - half, spare, spare + half, out);
}

int keys[N], spare[N];

int main(void) {
  for (int i = 0; i < N; i++)
    keys[i] = spare[i] = rand();

  wsp_getworkspan();  // the graph starts here
  sort(N, spare, keys);
  wsp_getworkspan();  // and ends here

  int misplaced = 0;
  for (int i = 1; i < N; i++)
    misplaced += keys[i] < keys[i - 1];
  printf("%d out of order, median %d\n", misplaced,
         keys[N / 2]);
  return 0;
}
