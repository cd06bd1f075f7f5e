#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void say(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments);
  va_end(arguments);
}

static void random_format(char *format, const char *length, const char *letters, int count) {
  *format++ = '%';
  for (const char *flag = "-+ #0"; *flag; flag++) {
    if (rand() % 4 == 0) *format++ = *flag;
  }
  if (rand() % 2) format += sprintf(format, "%d", 1 + rand() % 24);
  if (rand() % 2) format += sprintf(format, ".%d", rand() % 18);
  sprintf(format, "%s%c|\n", length, letters[rand() % count]);
}

int main(void) {
  char format[32], small[5];
  double values[] = {0, -0.0, 0.5, 1.5, 2.5, 1e-5, 1e-4, 1e5, 1e6, 0.1, DBL_MAX, 5e-324, INFINITY};
  const char *lengths[] = {"hh", "h", "", "l", "ll", "z"};
  for (int i = 0; i < 600; i++) {
    random_format(format, "", "feEgGaA", 7);
    double value = rand() - RAND_MAX / 2;
    value = i % 2 ? values[rand() % 13] : ldexp(value, rand() % 80 - 60);
    printf("%.*s ", 12, format);
    printf(format, value);
    random_format(format, lengths[rand() % 6], "diuoxX", 6);
    long bits = rand() * 0x9e3779b97f4a7c15;
    printf(format, i % 9 ? bits >> rand() % 64 : 0);
  }
  printf("[%5s] [%-5s] [%.2s] [%*d] [%.*f] [%c%3c]\n", "ab", "cd", "efg", -4, 1, -1, 2.0, 'x', 'y');
  printf("%d %ld %" PRIu64 " %" PRIx8 " %p\n", INT_MIN, LONG_MIN, UINT64_MAX, 255, NULL);
  printf("%f %5.1F %.40f %g 100%% %y\n", NAN, -INFINITY, 0.1, 999999.5);
  int needed = snprintf(small, sizeof small, "%d", 1234567), so_far;
  printf("%d %s %d%n\n", needed, small, snprintf(NULL, 0, "%s", "abc"), &so_far);
  say("%d %s %.1f\n", so_far, "through a va_list", 2.25f);
  fprintf(stderr, "not compared\n");
}
