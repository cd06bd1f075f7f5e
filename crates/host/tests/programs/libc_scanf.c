// stdin: 3 -4 0x1f 017 2.5e1 word,rest of line
// stdin: second line
// stdin: a rather long line, which needs more room than getline's first guess of one hundred and twenty bytes, so that it has to grow the buffer
// stdin: 1 2 3 x
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  int a, b, c, d, used;
  float f;
  double g;
  char word[40], rest[40], letter, *line = NULL;
  size_t capacity;
  printf("%d: ", scanf("%d%d %i %i %f %[^,],%[a-z ]", &a, &b, &c, &d, &f, word, rest));
  printf("%d %d %d %d %g %s [%s]\n", a, b, c, d, f, word, rest);
  printf("%d\n", getchar());
  ungetc('S', stdin);
  printf("[%s]", fgets(word, 5, stdin));
  printf("[%s]", fgets(word, sizeof word, stdin));
  printf("%zd ", getline(&line, &capacity, stdin));
  fputs(line, stdout);
  while (scanf("%d", &a) == 1) printf("%d,", a);
  printf("%d ", scanf(" %c", &letter));
  printf("%c %d ", letter, feof(stdin));
  printf("%d ", scanf("%d", &a));
  printf("%d\n", !!feof(stdin));

  short h;
  long l;
  unsigned char byte;
  printf("%d: ", sscanf("12345 -99999999999 300", "%2hd%*d %ld %hhu%n", &h, &l, &byte, &used));
  printf("%d %ld %d %d\n", h, l, byte, used);
  printf("%d: ", sscanf("50 % -.125e2]x", "%d%% %lf%[]x]", &a, &g, word));
  printf("%d %g %s\n", a, g, word);
  printf("%d: ", sscanf("ff abcdef", "%x %3s%2c", &a, word, rest));
  printf("%d %s %.2s\n", a, word, rest);
  printf("%d %d %d\n", sscanf("", "%d", &a), sscanf("x", "%d", &a), sscanf("1;", "%d,%d", &a, &b));
  free(line);
}
