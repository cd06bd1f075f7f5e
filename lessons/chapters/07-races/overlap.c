// Acts out two workers that each run hits++ once.
// It is a serial program, so you choose the timing.
#include <stdio.h>

#define DELAY 3  // slider 0..3: steps before B starts

int hits = 5;

// Takes one worker through one step. Returns what
// it stores, or 0 if it stores nothing.
int act(int step, int *held) {
  if (step == 0) printf("load %d     ", *held = hits);
  else if (step == 1) printf("add: %d     ", ++*held);
  else if (step == 2) printf("store %d    ", *held);
  else printf("           ");
  return step == 2 ? *held : 0;
}

int main(void) {
  int a = 0, b = 0;
  printf("A          B          hits\n");
  for (int time = 0; time < 6; time++) {
    int from_a = act(time, &a);
    int from_b = act(time - DELAY, &b);
    if (from_a) hits = from_a;
    if (from_b) hits = from_b;
    printf("%d\n", hits);
  }
  return 0;
}
