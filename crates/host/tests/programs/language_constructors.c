#include <stdio.h>
#include <stdlib.h>

#define WORD "outer"
#pragma push_macro("WORD")
#undef WORD
#define WORD "inner"
__attribute__((constructor)) static void plain(void) { puts(WORD); }
#pragma pop_macro("WORD")

static void early(void) __attribute__((constructor(101)));
static void early(void) { puts("early " WORD); }

__attribute__((destructor)) void first_out(void) { puts("first out"); }
__attribute__((destructor(200))) static void last_out(void) { puts("last out"); }

static void handler(void) { puts("handler"); }

int main(void) {
  atexit(handler);
  puts("main");
  return 3;
}
