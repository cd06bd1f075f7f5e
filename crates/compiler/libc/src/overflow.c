// The tests behind `__builtin_add_overflow` and its family. A sign and a size hold any operand.

typedef unsigned long word;

struct number {
  int is_negative;
  word size;
};

static struct number number(word value, int is_signed) {
  int is_negative = is_signed && (long)value < 0;
  return (struct number){is_negative, is_negative ? -value : value};
}

static int is_outside(int is_negative, word size, int bits, int is_signed) {
  word largest = ~0ul >> (64 - bits + is_signed);
  return size > (!is_negative ? largest : is_signed ? largest + 1 : 0);
}

static int sum_is_outside(struct number a, struct number b, int bits, int is_signed) {
  if (a.is_negative == b.is_negative)
    return a.size + b.size < a.size || is_outside(a.is_negative, a.size + b.size, bits, is_signed);
  if (a.size < b.size) return is_outside(b.is_negative, b.size - a.size, bits, is_signed);
  return is_outside(a.is_negative, a.size - b.size, bits, is_signed);
}

int __spanlab_add_overflows(word a, int a_signed, word b, int b_signed, int bits, int is_signed) {
  return sum_is_outside(number(a, a_signed), number(b, b_signed), bits, is_signed);
}

int __spanlab_sub_overflows(word a, int a_signed, word b, int b_signed, int bits, int is_signed) {
  struct number negated = number(b, b_signed);
  negated.is_negative = !negated.is_negative;
  return sum_is_outside(number(a, a_signed), negated, bits, is_signed);
}

int __spanlab_mul_overflows(word a, int a_signed, word b, int b_signed, int bits, int is_signed) {
  struct number x = number(a, a_signed), y = number(b, b_signed);
  return (x.size && y.size > ~0ul / x.size) ||
         is_outside(x.is_negative != y.is_negative, x.size * y.size, bits, is_signed);
}
