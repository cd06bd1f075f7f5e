// arguments: 0x100000001 60
// longest hailstone chain starting at or below n
#include <cilk/cilk.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>

static void ll_init(void *p) { *(long long *)p = 0; }
static void ll_plus(void *a, void *b) { *(long long *)a += *(long long *)b; }

long long cilk_reducer(ll_init, ll_plus) all_steps = 0;

int chain(long v, long *peak) {
  int steps = 0;
  *peak = v;
  if (v == 1) return 0;
  do {
    v = (v & 1) ? 3*v + 1 : v / 2;
    if (v > *peak) *peak = v;
    steps++;
  } while (v != 1);
  return steps;
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fprintf(stderr, "need: first count\n");
    return 2;
  }
  char *rest;
  long first = strtol(argv[1], &rest, 0);
  int n = atoi(argv[2]);
  if (*rest != '\0' || n < 1) return 2;

  int *len = malloc((n + 1) * sizeof *len);
  long *top = malloc((n + 1) * sizeof *top);
  struct timeval t0, t1;
  gettimeofday(&t0, NULL);

#pragma cilk grainsize 16
  cilk_for (int k = 1; k <= n; k++) {
    long p;
    len[k] = chain(first + k - 1, &p);
    top[k] = p;
    all_steps += len[k];
  }

  gettimeofday(&t1, NULL);
  fprintf(stderr, "%ld us\n", (long)((t1.tv_sec - t0.tv_sec) * 1000000 + t1.tv_usec - t0.tv_usec));

  int longest = 1, highest = 1;
  for (int k = 2; k <= n; k++) {
    if (len[k] > len[longest]) longest = k;
    if (top[k] > top[highest]) highest = k;
  }
  long long steps = all_steps;
  printf("%-8s|%12ld|%6d steps\n", "longest", first + longest - 1, len[longest]);
  printf("%-8s|%12ld|%18ld\n", "highest", first + highest - 1, top[highest]);
  printf("total %lld, mean %.3f\n", steps, (double)steps / n);
  free(len); free(top);
  return 0;
}
