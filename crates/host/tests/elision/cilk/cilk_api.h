#pragma once

static inline unsigned __cilkrts_get_nworkers(void) { return 1; }
static inline unsigned __cilkrts_get_worker_number(void) { return 0; }

#define __cilkrts_reducer_register(key, size, identity, reduce) ((void)0)
#define __cilkrts_reducer_unregister(key) ((void)0)
