// What libc's own files share.
#pragma once
#include <spanlab/services.h>

#define MOST_WORKERS 32

#define SERVICE(...) SERVICE_PADDED(__VA_ARGS__, 0, 0, 0, 0)
#define SERVICE_PADDED(name, a, b, c, d, ...) \
  __spanlab_call(Service_##name, (long)(a), (long)(b), (long)(c), (long)(d))

// Spin locks, which hold 0 when free. `owner` is any other value.
int __spanlab_try_lock(int *lock, int owner);
// Tries for a few microseconds.
int __spanlab_spin_for(int *lock, int owner);
void __spanlab_lock(int *lock, int owner);
void __spanlab_unlock(int *lock);

// The holder of a lock may need this core. If it has faulted instead, the nap ends this worker too.
#define LOCK_NAP_NANOSECONDS 20000

// Whole ranges of the heap, in multiples of 64 bytes. Addresses fit in 32 bits.
unsigned __spanlab_range_take(unsigned size);
void __spanlab_range_release(unsigned address, unsigned size);
