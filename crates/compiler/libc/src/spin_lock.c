#include <spanlab/internal.h>

int __spanlab_try_lock(int *lock, int owner) {
  int expected = 0;
  return __atomic_compare_exchange_n(lock, &expected, owner, 0, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
}

void __spanlab_lock(int *lock, int owner) {
  while (!__spanlab_try_lock(lock, owner)) {
    for (int spins = 0; __atomic_load_n(lock, __ATOMIC_RELAXED); spins++) {
      // The holder may need this core. If it has faulted instead, the call ends this worker too.
      if (spins >= 2000) SERVICE(Sleep, 20000);
    }
  }
}

void __spanlab_unlock(int *lock) { __atomic_store_n(lock, 0, __ATOMIC_RELEASE); }
