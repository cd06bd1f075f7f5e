// Random requests of every size. Each block is filled, and checked before it goes.
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SLOTS 300

static unsigned char *blocks[SLOTS];
static size_t sizes[SLOTS];

static void check(unsigned char *block, size_t size, unsigned char byte) {
  for (size_t i = 0; i < size; i += 1 + i / 8) assert(block[i] == byte);
  assert(size == 0 || block[size - 1] == byte);
}

int main(void) {
  size_t total = 0;
  for (int step = 0; step < 6000; step++) {
    int slot = rand() % SLOTS, action = rand() % 4, bits = rand() % 19;
    size_t size = 1 + rand() % (1 << bits), alignment = 16;
    check(blocks[slot], sizes[slot], slot);
    if (action == 0) {
      blocks[slot] = realloc(blocks[slot], size);
      check(blocks[slot], size < sizes[slot] ? size : sizes[slot], slot);
    } else {
      free(blocks[slot]);
      if (action == 1) blocks[slot] = malloc(size);
      if (action == 2) check(blocks[slot] = calloc(size, 1), size, 0);
      if (action == 3) posix_memalign((void **)&blocks[slot], alignment <<= rand() % 9, size);
    }
    assert((uintptr_t)blocks[slot] % alignment == 0);
    memset(blocks[slot], slot, size);
    total += sizes[slot] = size;
  }
  printf("%zu %p\n", total, calloc(1L << 40, 1L << 40));
  exit(0);
}
