#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#define VECTOR(lane, name) typedef lane name __attribute__((vector_size(16)))
VECTOR(signed char, i8); VECTOR(unsigned char, u8); VECTOR(short, i16); VECTOR(unsigned short, u16);
VECTOR(int, i32); VECTOR(unsigned, u32); VECTOR(long, i64); VECTOR(unsigned long long, u64);
VECTOR(float, f32); VECTOR(double, f64);
typedef float loose __attribute__((vector_size(4 * sizeof(float)), aligned(4), may_alias));

static void show(const char *label, u8 bytes) {
  printf("%s", label);
  for (int i = 0; i < 16; i++) printf(" %02x", bytes[i]);
  printf("\n");
}
#define SHOW(value) show(#value, (u8)(value))

#define NUMBERS(type, seed)                                                      \
  type a, b;                                                                     \
  for (unsigned i = 0; i < sizeof a / sizeof a[0]; i++)                          \
    a[i] = seed * ((int)i * 37 % 11 * 2 - 9), b[i] = i % 3 ? 7 - (int)i * 2 : a[i];  \
  SHOW(a + b); SHOW(a - b); SHOW(a * b); SHOW(a / b); SHOW(-a); SHOW(+a);        \
  SHOW(a == b); SHOW(a != b); SHOW(a < b); SHOW(a <= b); SHOW(a > b); SHOW(a >= b); \
  SHOW(a * 3); SHOW(100 - a); SHOW(a > 2); SHOW(a += b); SHOW(a /= 2)
#define INTEGERS(type, seed) {                                                   \
  NUMBERS(type, seed);                                                           \
  SHOW(a % b); SHOW(a & b); SHOW(a | b); SHOW(a ^ b); SHOW(~a); SHOW(a << 3); SHOW(a >> 2); \
  SHOW(a << (b & 7)); SHOW(a >> (b & 7)); SHOW(1 << (b & 3)); SHOW(a++); SHOW(--a); \
  SHOW(a & (a < b)); printf("%ld\n", (long)a[1] + (long)(a - b)[0]); }

struct particle { char tag; f32 position; loose speed; };
union lanes { i32 whole; int part[4]; short halves[8]; };
static const f32 ones = {1, 1, 1, 1};
static i32 table[3] = {{1, 2}, {3, 4, 5, 6}, (i32){7}};
static struct particle origin = {'o', {1.5f}, {0, 2.5f}};

static f32 scaled(f32 value, float by) { return value * by; }
static struct particle moved(struct particle it) { it.position += it.speed; return it; }
static f64 total(int count, ...) {
  va_list list;
  va_start(list, count);
  f64 sum = {0};
  while (count--) sum += va_arg(list, f64);
  va_end(list);
  return sum;
}

int main(int argc, char **argv) {
  INTEGERS(i8, 13) INTEGERS(u8, 13) INTEGERS(i16, 1234) INTEGERS(u16, 1234)
  INTEGERS(i32, 123456) INTEGERS(u32, 123456) INTEGERS(i64, 12345678901) INTEGERS(u64, 12345678901)
  { NUMBERS(f32, 0.3f); }
  { NUMBERS(f64, 0.3); }

  f32 x = {1, 2, 3}, y = (f32){argc, 0.5f, -argc, 8};
  x[3] = 9, x[0] += x[1], y[2]++;
  SHOW(x); SHOW(y); SHOW(argc ? x : y); SHOW(scaled(x + ones, 1.5f));
  SHOW((f32)(((i32)x & (x > y)) | ((i32)y & ~(x > y))));
  printf("%g %g %g\n", scaled(y, 2)[3], (x * y)[argc], ones[argc + 1]);

  float row[9] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  *(loose *)(row + 5) += *(loose *)(row + 1);
  memcpy(&x, row + 3, sizeof x);
  SHOW(x); SHOW(*(loose *)&row[5]);

  SHOW(table[0] + table[argc] + table[2]); SHOW(moved(origin).position);
  union lanes both = {{1, -2, 3, 4}};
  both.part[2] = 77, both.halves[1] = -1;
  SHOW(both.whole); printf("%d\n", both.halves[2]);
  i32 sums[2][3] = {0}, flat[2] = {1, 2, 3, 4, 5};
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 3; j++) sums[i][j] += flat[i] * j;
  SHOW(sums[0][2] + sums[1][1]); SHOW(total(2, (f64){1, 2}, (f64){0.25, 0.5}));
  printf("%zu %zu %zu %zu\n", sizeof(struct particle), offsetof(struct particle, speed),
         _Alignof(f32), _Alignof(loose));

  i32 mask = {argc, 7, 12, -1};
  SHOW(__builtin_shuffle(x, (i32){3, 2, 5, 0})); SHOW(__builtin_shuffle(x, y, (u32){0, 4, 1, 13}));
  SHOW(__builtin_shuffle(x, mask)); SHOW(__builtin_shuffle(x, y, mask));
  SHOW(__builtin_shufflevector(x, y, 7, 0, 2, 2));
  SHOW(__builtin_convertvector(y * 2.6f, i32)); SHOW(__builtin_convertvector((u32)mask, f32));
}
