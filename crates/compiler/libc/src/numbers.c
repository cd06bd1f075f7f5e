// Numbers from text, and integer arithmetic.
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <spanlab/internal.h>
#include <stdlib.h>

struct integer {
  unsigned long magnitude;
  int is_negative, overflows;
};

static int digit_value(char letter) {
  if (isdigit(letter)) return letter - '0';
  return isalpha(letter) ? tolower(letter) - 'a' + 10 : INT_MAX;
}

static struct integer parse_integer(const char *text, char **end, int base) {
  struct integer result = {0, 0, 0};
  const char *next = text;
  while (isspace(*next)) next++;
  if (*next == '+' || *next == '-') result.is_negative = *next++ == '-';
  int is_hexadecimal = next[0] == '0' && tolower(next[1]) == 'x' && isxdigit(next[2]);
  if (base == 0) base = is_hexadecimal ? 16 : *next == '0' ? 8 : 10;
  if (base == 16 && is_hexadecimal) next += 2;
  if (base < 2 || base > 36) {
    errno = EINVAL;
    base = 0;
  }

  const char *first_digit = next;
  for (int digit; (digit = digit_value(*next)) < base; next++) {
    result.overflows |= result.magnitude > (ULONG_MAX - digit) / base;
    result.magnitude = result.magnitude * base + digit;
  }
  if (end) *end = (char *)(next == first_digit ? text : next);
  return result;
}

unsigned long strtoul(const char *text, char **end, int base) {
  struct integer number = parse_integer(text, end, base);
  if (!number.overflows) return number.is_negative ? -number.magnitude : number.magnitude;
  errno = ERANGE;
  return ULONG_MAX;
}

long strtol(const char *text, char **end, int base) {
  struct integer number = parse_integer(text, end, base);
  if (!number.overflows && number.magnitude <= (unsigned long)LONG_MAX + number.is_negative) {
    return number.is_negative ? -number.magnitude : number.magnitude;
  }
  errno = ERANGE;
  return number.is_negative ? LONG_MIN : LONG_MAX;
}

long long strtoll(const char *text, char **end, int base) { return strtol(text, end, base); }
intmax_t strtoimax(const char *text, char **end, int base) { return strtol(text, end, base); }
uintmax_t strtoumax(const char *text, char **end, int base) { return strtoul(text, end, base); }

unsigned long long strtoull(const char *text, char **end, int base) {
  return strtoul(text, end, base);
}

int atoi(const char *text) { return strtol(text, NULL, 10); }
long atol(const char *text) { return strtol(text, NULL, 10); }
long long atoll(const char *text) { return strtol(text, NULL, 10); }

static double parse_float(const char *text, char **end, int is_float) {
  struct {
    double value;
    long is_out_of_range;
  } result;
  long length = SERVICE(ParseFloat, text, is_float, &result);
  if (end) *end = (char *)text + length;
  if (result.is_out_of_range) errno = ERANGE;
  return result.value;
}

float strtof(const char *text, char **end) { return parse_float(text, end, 1); }
double strtod(const char *text, char **end) { return parse_float(text, end, 0); }
long double strtold(const char *text, char **end) { return parse_float(text, end, 0); }
double atof(const char *text) { return parse_float(text, NULL, 0); }

int abs(int x) { return x < 0 ? -x : x; }
long labs(long x) { return x < 0 ? -x : x; }
long long llabs(long long x) { return labs(x); }
intmax_t imaxabs(intmax_t x) { return labs(x); }
div_t div(int x, int y) { return (div_t){x / y, x % y}; }
ldiv_t ldiv(long x, long y) { return (ldiv_t){x / y, x % y}; }
lldiv_t lldiv(long long x, long long y) { return (lldiv_t){x / y, x % y}; }
