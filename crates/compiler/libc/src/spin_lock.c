#include <spanlab/internal.h>

int __spanlab_try_lock(int *lock, int owner) {
  int expected = 0;
  return __atomic_compare_exchange_n(lock, &expected, owner, 0, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
}

int __spanlab_spin_for(int *lock, int owner) {
  for (int spins = 0; spins < 2000; spins++) {
    if (!__atomic_load_n(lock, __ATOMIC_RELAXED) && __spanlab_try_lock(lock, owner)) return 1;
  }
  return 0;
}

void __spanlab_lock(int *lock, int owner) {
  while (!__spanlab_spin_for(lock, owner)) SERVICE(Sleep, LOCK_NAP_NANOSECONDS);
}

void __spanlab_unlock(int *lock) { __atomic_store_n(lock, 0, __ATOMIC_RELEASE); }
