// Toast and coffee do not depend on each other.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

void spend(int minutes, const char *job);

void lay_table(void) { spend(1, "table"); }
void make_toast(void) { spend(4, "toast"); }
void make_coffee(void) { spend(3, "coffee"); }
void serve(void) { spend(1, "serve"); }

void breakfast(void) {
  lay_table();
  cilk_scope {
    cilk_spawn make_toast();
    make_coffee();
  }
  serve();
}

int main(void) {
  wsp_getworkspan();  // the graph starts here
  breakfast();
  wsp_getworkspan();  // and ends here
  return 0;
}

// Keeps a worker busy, then says what it has done.
void spend(int minutes, const char *job) {
  for (volatile int i = 0; i < 1000 * minutes; i++) {}
  printf("%s ", job);
}
