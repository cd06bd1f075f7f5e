#include <errno.h>
#include <pthread.h>
#include <spanlab/internal.h>

static int this_owner(void) { return __spanlab_worker() + 1; }

static int owner_of(pthread_mutex_t *mutex) {
  return __atomic_load_n(&mutex->__owner, __ATOMIC_RELAXED);
}

static int acquired(pthread_mutex_t *mutex) {
  if (mutex->__depth++ == 0) __spanlab_note(Note_Lock, 0, (long)mutex);
  return 0;
}

// The mutex that each worker has been waiting for, if it has waited for long.
static pthread_mutex_t *awaited[MOST_WORKERS + 1];

static pthread_mutex_t *awaited_by(int owner) {
  return (unsigned)owner <= MOST_WORKERS ? __atomic_load_n(&awaited[owner], __ATOMIC_SEQ_CST) : 0;
}

// Whether waiting for this mutex closes a ring of workers that each wait for the next.
static int is_deadlocked(pthread_mutex_t *mutex) {
  pthread_mutex_t *ring[MOST_WORKERS];
  int owners[MOST_WORKERS], last = 0;
  for (;; last++) {
    if (!mutex || last == MOST_WORKERS) return 0;
    ring[last] = mutex;
    owners[last] = owner_of(mutex);
    if (owners[last] == this_owner()) break;
    mutex = awaited_by(owners[last]);
  }
  // Those reads may be stale. Backwards, each worker found waiting is stuck, and so keeps its locks.
  for (int link = last - 1; link >= 0; link--) {
    if (awaited_by(owners[link]) != ring[link + 1] || owner_of(ring[link]) != owners[link]) return 0;
  }
  return 1;
}

static void wait_for(pthread_mutex_t *mutex) {
  if (__spanlab_spin_for(&mutex->__owner, this_owner())) return;
  __atomic_store_n(&awaited[this_owner()], mutex, __ATOMIC_SEQ_CST);
  do {
    if (is_deadlocked(mutex)) {
      SERVICE(Fail, "deadlock: workers each wait for a mutex that another of them holds; "
                    "take mutexes in the same order everywhere");
    }
    SERVICE(Sleep, LOCK_NAP_NANOSECONDS);
  } while (!__spanlab_spin_for(&mutex->__owner, this_owner()));
  __atomic_store_n(&awaited[this_owner()], 0, __ATOMIC_SEQ_CST);
}

int pthread_mutex_init(pthread_mutex_t *mutex, const pthread_mutexattr_t *attributes) {
  mutex->__owner = mutex->__depth = 0;
  mutex->__type = attributes ? attributes->__type : PTHREAD_MUTEX_DEFAULT;
  return 0;
}

int pthread_spin_init(pthread_spinlock_t *lock, int is_shared) {
  return pthread_mutex_init(lock, NULL);
}

int pthread_mutex_destroy(pthread_mutex_t *mutex) { return owner_of(mutex) ? EBUSY : 0; }

int pthread_mutex_trylock(pthread_mutex_t *mutex) {
  int is_reentry = mutex->__type == PTHREAD_MUTEX_RECURSIVE && owner_of(mutex) == this_owner();
  return is_reentry || __spanlab_try_lock(&mutex->__owner, this_owner()) ? acquired(mutex) : EBUSY;
}

int pthread_mutex_lock(pthread_mutex_t *mutex) {
  if (pthread_mutex_trylock(mutex) == 0) return 0;
  int owner = owner_of(mutex);
  if (owner == this_owner()) {
    if (mutex->__type == PTHREAD_MUTEX_ERRORCHECK) return EDEADLK;
    SERVICE(Fail, "deadlock: this mutex is already locked, and nothing can unlock it");
  }
  if ((unsigned)owner > SERVICE(Workers)) SERVICE(Fail, "this mutex was never initialised");
  wait_for(mutex);
  return acquired(mutex);
}

int pthread_mutex_unlock(pthread_mutex_t *mutex) {
  int owner = owner_of(mutex);
  if (owner != this_owner()) {
    if (mutex->__type != PTHREAD_MUTEX_NORMAL) return EPERM;
    if (owner == 0) SERVICE(Fail, "this mutex is unlocked without being locked");
    SERVICE(Fail, "another worker locked this mutex; a lock cannot be held across a spawn or sync");
  }
  if (--mutex->__depth == 0) {
    __spanlab_note(Note_Unlock, 0, (long)mutex);
    __spanlab_unlock(&mutex->__owner);
  }
  return 0;
}

int pthread_mutexattr_init(pthread_mutexattr_t *attributes) {
  return pthread_mutexattr_settype(attributes, PTHREAD_MUTEX_DEFAULT);
}

int pthread_mutexattr_destroy(pthread_mutexattr_t *attributes) { return 0; }

int pthread_mutexattr_settype(pthread_mutexattr_t *attributes, int type) {
  if (type < PTHREAD_MUTEX_NORMAL || type > PTHREAD_MUTEX_ERRORCHECK) return EINVAL;
  attributes->__type = type;
  return 0;
}
