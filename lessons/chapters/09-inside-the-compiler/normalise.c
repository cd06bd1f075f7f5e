// Scales a vector to length 1.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <math.h>
#include <stdio.h>

#define N 64  // slider 1..128: its dimensions

double in[N], out[N];

double length(void) {
  double sum = 0;
  for (int i = 0; i < N; i++) sum += in[i] * in[i];
  return sqrt(sum);
}

void normalise(void) {
  cilk_for (int i = 0; i < N; i++)
    out[i] = in[i] / length();
}

int main(void) {
  for (int i = 0; i < N; i++) in[i] = i % 7 + 1;
  wsp_getworkspan();  // the graph starts here
  normalise();
  wsp_getworkspan();  // and ends here
  double check = 0;
  for (int i = 0; i < N; i++) check += (i + 1) * out[i];
  printf("checksum %.6f\n", check);
  return 0;
}
