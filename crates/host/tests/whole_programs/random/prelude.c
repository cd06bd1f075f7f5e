#include <stdio.h>
#include <string.h>

struct record {
  signed char tiny;
  long wide;
  unsigned bits : 5;
  int signed_bits : 11;
  unsigned short row[3];
  float real;
};

static unsigned long checksum;
// Each call and goto burns some, so every program ends.
static int fuel;

static void mix(unsigned long value) { checksum = (checksum ^ value ^ checksum >> 29) * 1099511628211u; }

// The sign of a NaN or of zero is left out: gcc's folding changes both.
static void mix_real(double value) {
  unsigned long bits = 0;
  if (value == value && value != 0) memcpy(&bits, &value, sizeof bits);
  mix(bits);
}

static void mix_record(struct record it) {
  mix(it.tiny), mix(it.wide), mix(it.bits), mix(it.signed_bits), mix_real(it.real);
  for (int i = 0; i < 3; i++) mix(it.row[i]);
}

static long whole(double value) { return value > -9e18 && value < 9e18 ? (long)value : 7; }
static unsigned char byte(float value) { return value > -1 && value < 256 ? value : 3; }
static unsigned long natural(double value) { return value >= 0 && value < 1.8e19 ? value : 5; }
static double damped(double top, double bottom) { return top / (bottom * bottom + 1); }

static short larger(short a, unsigned char b) {
  if (a < b) a = b;
  return a;
}

static unsigned digits(unsigned long value) {
  unsigned count = 0;
  while (value /= 1000) count++;
  return count;
}

static struct record changed(struct record it, int by) {
  it.bits = by, it.row[by & 1] ^= by;
  return it;
}
