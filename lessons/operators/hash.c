// Each step needs the result of the one before.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 1024

unsigned x[N];

int main(void) {
  for (int i = 0; i < N; i++) x[i] = i;

  wsp_getworkspan();
  unsigned hash = 0;
  for (int i = 0; i < N; i++)
    hash = (hash ^ x[i]) * 16777619;
  wsp_getworkspan();

  printf("%u\n", hash);
  return 0;
}
