// arguments: 9 33
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <cilk/cilk.h>

#define FAR 9999

// Floyd-Warshall, in place
void relax_all(int n, int d[n][n]) {
  for (int k = 0; k < n; ++k) {
    cilk_for (int i = 0; i < n; ++i) {
      cilk_for (int j = n - 1; j >= 0; --j) {
        int via = d[i][k] + d[k][j];
        if (via < d[i][j])
          d[i][j] = via;
      }
    }
  }
}

int main(int argc, char* argv[]) {
  int n = argc > 1 ? atoi(argv[1]) : 8;
  int limit = argc > 2 ? atoi(argv[2]) : 30;
  int dist[n][n];

  srand(n);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      if (i == j) dist[i][j] = 0;
      else if (j == (i + 1) % n || rand() % 5 == 0) dist[i][j] = 1 + rand() % 20;
      else dist[i][j] = FAR;
    }

  relax_all(n, dist);

  for (int i = 0; i < n; i++) {
    assert(dist[i][i] == 0);
    for (int j = 0; j < n; j++) printf("%4d", dist[i][j]);
    putchar('\n');
  }

  int a, b = 0;
  for (a = 0; a < n; a++)
    for (b = 0; b < n; b++)
      if (dist[a][b] > limit) goto found;
  printf("everything is within %d\n", limit);
  goto done;
found:
  printf("first long trip: %d -> %d\n", a, b);
done:
  printf("table: %zu bytes, row: %zu\n", sizeof dist, sizeof dist[0]);
  return 0;
}
