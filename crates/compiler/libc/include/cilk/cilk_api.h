#pragma once
#include <stddef.h>
#include <stdint.h>

unsigned __cilkrts_get_nworkers(void);
unsigned __cilkrts_get_worker_number(void);
int __cilkrts_is_initialized(void);
int __cilkrts_running_on_workers(void);

// From Cilk Plus, which many courses used. The first three do nothing.
int __cilkrts_set_param(const char *, const char *);
void __cilkrts_init(void);
void __cilkrts_end_cilk(void);
int __cilkrts_get_total_workers(void);
#define __CILKRTS_SET_PARAM_SUCCESS 0

// A strand's place in the program's tree of spawns, which is the same under every schedule.
typedef struct __cilkrts_pedigree {
  uint64_t rank;
  struct __cilkrts_pedigree *parent;
} __cilkrts_pedigree;

__cilkrts_pedigree __cilkrts_get_pedigree(void);
void __cilkrts_bump_worker_rank(void);
void __cilkrts_init_dprng(void);
void __cilkrts_dprand_set_seed(uint64_t);
uint64_t __cilkrts_get_dprand(void);

// For reducers on the heap. Variables need no registering.
void __cilkrts_reducer_register(void *, size_t, void (*)(void *), void (*)(void *, void *));
void __cilkrts_reducer_unregister(void *);
