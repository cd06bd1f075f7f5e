#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int sign(int x) { return (x > 0) - (x < 0); }
static long offset(const char *found, const char *text) { return found ? found - text : -1; }

int main(void) {
  const char *texts[] = {"", "a", "abc", "abd", "ABC", "cabcab", "\xe9t\xe9"};
  for (int i = 0; i < 49; i++) {
    const char *a = texts[i / 7], *b = texts[i % 7];
    printf("%d %d %d ", sign(strcmp(a, b)), sign(strncmp(a, b, 2)), sign(strcasecmp(a, b)));
    printf("%d %zu %zu %zu ", sign(memcmp(a, b, 1)), strspn(a, b), strcspn(a, b), strnlen(a, 2));
    printf("%ld %ld ", offset(strstr(a, b), a), offset(strpbrk(a, b), a));
    printf("%ld %ld ", offset(strchr(a, *b), a), offset(strrchr(a, *b), a));
    printf("%ld\n", offset(memchr(a, *b, strlen(a)), a));
  }

  char text[32];
  memset(text, '#', sizeof text);
  strncpy(text, "ab", 4);
  printf("%d %c\n", text[3], text[4]);
  strncat(strcat(strcpy(text, ",one,"), ",two;"), "three and more", 5);
  memmove(text + 1, text, strlen(text) + 1);
  char *copy = strdup(text), *rest = copy;
  for (char *word = strtok(text, ",;"); word; word = strtok(NULL, ",;")) printf("[%s]", word);
  for (char *word; (word = strsep(&rest, ","));) printf("<%s>", word);
  puts(strndup("truncated", 5));
  free(copy);

  int (*tests[])(int) = {isalnum, isalpha, isblank, iscntrl, isdigit, isgraph,
                         islower, isprint, ispunct, isspace, isupper, isxdigit};
  for (int c = EOF; c < 256; c++) {
    for (int i = 0; i < 12; i++) putchar(tests[i](c) ? '1' : '0');
    printf(" %d %d\n", tolower(c), toupper(c));
  }
}
