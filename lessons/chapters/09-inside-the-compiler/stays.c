#include <cilk/cilk.h>

void mix(int *out, int *in, int n, int k) {
  cilk_for (int i = 0; i < n; i++) {
    int square = k * k;
    int first = in[0];
    int share = 1000 / k;
    int step = i * k;
    out[i] = square + first + share + step;
  }
}

int from[8], to[8];

int main(void) {
  mix(to, from, 8, 3);
  return 0;
}
