#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  int key, order, padding;
} item;

static int by_key(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static void first_handler(void) { puts("registered first"); }
static void second_handler(void) { puts("registered second"); }

static void integers(void) {
  const char *texts[] = {"  -12x", "0x", "0X1fg", "077", "+", "zz", "9223372036854775808",
                         "-9223372036854775808", "-1", "99999999999999999999"};
  int bases[] = {0, 2, 10, 16, 36};
  for (int i = 0; i < 50; i++) {
    char *end;
    errno = 0;
    long value = strtol(texts[i / 5], &end, bases[i % 5]);
    printf("%ld [%s] %d ", value, end, errno);
    printf("%lu\n", strtoul(texts[i / 5], NULL, bases[i % 5]));
  }
  printf("%d %ld %d %d\n", abs(-3), labs(-4), div(-7, 2).quot, div(-7, 2).rem);
}

static void floats(void) {
  const char *texts[] = {" 1.5e3x", "-.5", "5.", "1e", "1e+", ".", "0x1.8p1", "0x", "-inf", "nan",
                         "INFINITY!", "1e999", "1e-999", "0e9", "0.1", "16777217.0000001"};
  for (int i = 0; i < 16; i++) {
    char *end;
    errno = 0;
    double value = strtod(texts[i], &end);
    printf("%a [%s] %d ", value, end, errno);
    printf("%a\n", strtof(texts[i], NULL));
  }
}

static void random_numbers(void) {
  unsigned seeds[] = {0, 42, 4000000000}, state = 7;
  printf("%d %f\n", rand(), drand48());
  for (int i = 0; i < 3; i++) {
    srand(seeds[i]);
    srand48(seeds[i]);
    for (int j = 0; j < 100; j++) rand();
    printf("%d ", rand());
    printf("%ld %d %a ", random(), rand_r(&state), drand48());
    printf("%ld ", lrand48());
    printf("%ld\n", mrand48());
  }
}

static void sorting(void) {
  item items[60];
  int numbers[101], wanted = 50;
  for (int i = 0; i < 60; i++) items[i] = (item){rand() % 7, i};
  qsort(items, 60, sizeof(item), by_key);
  for (int i = 0; i < 60; i++) printf("%d:%d ", items[i].key, items[i].order);
  for (int i = 0; i < 101; i++) numbers[i] = i * 37 % 101;
  qsort(numbers, 101, sizeof(int), by_key);
  printf("%td\n", (int *)bsearch(&wanted, numbers, 101, sizeof(int), by_key) - numbers);
  printf("%p\n", bsearch(&wanted, numbers, 50, sizeof(int), by_key));
}

int main(void) {
  atexit(first_handler);
  atexit(second_handler);
  integers();
  floats();
  random_numbers();
  sorting();
  return 3;
}
