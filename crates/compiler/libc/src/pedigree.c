// Pedigrees, and random numbers that depend on nothing else.
#include <cilk/cilk_api.h>

static __cilkrts_pedigree of_main;
static uint64_t seed = 0x5eed;

// The back end makes this answer the running strand's.
__cilkrts_pedigree *__spanlab_pedigree(void) { return &of_main; }

__cilkrts_pedigree __cilkrts_get_pedigree(void) { return *__spanlab_pedigree(); }
void __cilkrts_bump_worker_rank(void) { __spanlab_pedigree()->rank++; }
void __cilkrts_init_dprng(void) {}
void __cilkrts_dprand_set_seed(uint64_t value) { seed = value; }

// SplitMix64's finaliser: each bit of the input flips about half of the output's.
static uint64_t mix(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

uint64_t __cilkrts_get_dprand(void) {
  uint64_t hash = mix(seed);
  for (__cilkrts_pedigree *level = __spanlab_pedigree(); level; level = level->parent)
    hash = mix(hash + 0x9e3779b97f4a7c15 * (level->rank + 1));
  __cilkrts_bump_worker_rank();
  return hash;
}
