#pragma once
#include <stddef.h>

unsigned __cilkrts_get_nworkers(void);
unsigned __cilkrts_get_worker_number(void);
int __cilkrts_is_initialized(void);
int __cilkrts_running_on_workers(void);

// For reducers on the heap. Variables need no registering.
void __cilkrts_reducer_register(void *, size_t, void (*)(void *), void (*)(void *, void *));
void __cilkrts_reducer_unregister(void *);
