// The same sequences as glibc, so that a program prints here what it prints on Linux.
#include <spanlab/internal.h>
#include <stdlib.h>

// An additive generator: each word is the sum of those 31 and 3 before it.
#define LONG_LAG 31
#define SHORT_LAG 3

static int lock, is_seeded;
static unsigned words[LONG_LAG], front, rear;

static unsigned next_word(void) {
  unsigned word = words[front] += words[rear];
  if (++front == LONG_LAG) front = 0;
  if (++rear == LONG_LAG) rear = 0;
  return word;
}

static void seed_words(unsigned seed) {
  words[0] = seed ? seed : 1;
  for (int i = 1; i < LONG_LAG; i++) {
    long word = 16807L * (int)words[i - 1] % RAND_MAX;
    words[i] = word < 0 ? word + RAND_MAX : word;
  }
  front = SHORT_LAG;
  rear = 0;
  for (int i = 0; i < 10 * LONG_LAG; i++) next_word();
  is_seeded = 1;
}

void srand(unsigned seed) {
  __spanlab_lock(&lock, 1);
  seed_words(seed);
  __spanlab_unlock(&lock);
}

int rand(void) {
  __spanlab_lock(&lock, 1);
  if (!is_seeded) seed_words(1);
  int result = next_word() >> 1;
  __spanlab_unlock(&lock);
  return result;
}

void srandom(unsigned seed) { srand(seed); }
long random(void) { return rand(); }

static unsigned next_bits(unsigned *state, int count) {
  *state = *state * 1103515245 + 12345;
  return *state >> 16 & ((1 << count) - 1);
}

int rand_r(unsigned *state) {
  unsigned result = next_bits(state, 11);
  result = result << 10 | next_bits(state, 10);
  return result << 10 | next_bits(state, 10);
}

static unsigned short state48[3];

static unsigned long next48(unsigned short state[3]) {
  unsigned long x = state[0] | (unsigned long)state[1] << 16 | (unsigned long)state[2] << 32;
  x = (x * 0x5deece66d + 11) & 0xffffffffffff;
  for (int i = 0; i < 3; i++) state[i] = x >> 16 * i;
  return x;
}

void srand48(long seed) {
  state48[0] = 0x330e;
  state48[1] = seed;
  state48[2] = seed >> 16;
}

double erand48(unsigned short state[3]) { return next48(state) / (double)(1L << 48); }
long nrand48(unsigned short state[3]) { return next48(state) >> 17; }
double drand48(void) { return erand48(state48); }
long lrand48(void) { return nrand48(state48); }
long mrand48(void) { return (int)(next48(state48) >> 16); }
