// Deals N cards into N places.
#include <cilk/cilk.h>

#define N 35  // slider 2..400: cards
#define STRIDE 1  // slider 1..16

int place[N];

int main(void) {
  cilk_for (int card = 0; card < N; card++)
    place[card * STRIDE % N] = card;
  return 0;
}
