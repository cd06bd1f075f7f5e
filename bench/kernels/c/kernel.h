// What the kernels share. Each prints one checksum, which its Rayon twin in ../src must match.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// SplitMix64's finaliser: the source of every input.
static inline uint64_t mix(uint64_t x) {
  x += 0x9e3779b97f4a7c15u;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9u;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebu;
  return x ^ (x >> 31);
}

// Adds a value to a checksum that depends on order.
static inline uint64_t fold(uint64_t checksum, uint64_t value) { return checksum * 31 + value; }

static inline int report(uint64_t checksum) {
  printf("%llu\n", (unsigned long long)checksum);
  return 0;
}

static inline uint32_t *random_keys(int count) {
  uint32_t *keys = malloc(count * sizeof *keys);
  for (int i = 0; i < count; i++) keys[i] = (uint32_t)mix(i);
  return keys;
}

static inline int report_keys(const uint32_t *keys, int count) {
  uint64_t checksum = 0;
  for (int i = 0; i < count; i++) checksum = fold(checksum, keys[i]);
  return report(checksum);
}

static inline int report_doubles(const double *values, int count) {
  uint64_t checksum = 0;
  for (int i = 0; i < count; i++) checksum = fold(checksum, (uint64_t)(values[i] * 1024));
  return report(checksum);
}

enum { INSERTION_SORT_SIZE = 16 };

static inline void insertion_sort(uint32_t *keys, int count) {
  for (int i = 1; i < count; i++) {
    uint32_t key = keys[i];
    int place = i;
    for (; place > 0 && keys[place - 1] > key; place--) keys[place] = keys[place - 1];
    keys[place] = key;
  }
}
