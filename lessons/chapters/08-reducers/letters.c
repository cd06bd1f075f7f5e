// Spells out the alphabet in parallel.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>
#include <string.h>

#define N 8  // slider 1..26: letters
#define BRACKETS 0  // slider 0..1: show each merge

typedef struct { char text[128]; } Text;

void empty(void *view) { ((Text *)view)->text[0] = 0; }

void join(void *left, void *right) {
  Text *l = left, *r = right, both;
  sprintf(both.text, BRACKETS ? "(%s %s)" : "%s%s",
          l->text, r->text);
  *l = both;
}

Text cilk_reducer(empty, join) word;

int main(void) {
  wsp_getworkspan();  // the graph starts here
#pragma cilk grainsize 1
  cilk_for (int i = 0; i < N; i++) {
    char letter[2] = {'a' + i};
    strcat(word.text, letter);
  }
  wsp_getworkspan();  // and ends here
  puts(word.text);
  return 0;
}
