// Programs that the tests paste in.

/** As tutorials write it. */
export const TUTORIAL_FIB = `#include <cilk/cilk.h>
#include <stdio.h>
#include <stdlib.h>

int fib(int n) {
  if (n < 2) return n;
  int x = cilk_spawn fib(n - 1);
  int y = fib(n - 2);
  cilk_sync;
  return x + y;
}

int main(int argc, char *argv[]) {
  int n = 10;
  if (argc > 1) n = atoi(argv[1]);
  printf("Fibonacci of %d is %d\\n", n, fib(n));
  return 0;
}
`;

export const ENDLESS = mainDoing("for (;;);");

export function printing(text: string): string {
  return mainDoing(`puts("${text}");`);
}

export function mainDoing(statements: string, before = ""): string {
  return `#include <cilk/cilk.h>\n#include <stdio.h>\n${before}\nint main(void) {\n  ${statements}\n}\n`;
}
