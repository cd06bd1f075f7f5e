#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static atomic_long total = ATOMIC_VAR_INIT(5);
static atomic_flag flag = ATOMIC_FLAG_INIT;

int main(void) {
  int locked_total = 0;
  cilk_for (int i = 0; i < 100; i++) {
    atomic_fetch_add_explicit(&total, i, memory_order_relaxed);
    pthread_mutex_lock(&mutex);
    locked_total += i;
    pthread_mutex_unlock(&mutex);
  }
  long expected = 1;
  bool first = atomic_compare_exchange_strong(&total, &expected, 2);
  bool second = atomic_compare_exchange_strong(&total, &expected, 3);
  printf("%d %d %d %ld %ld\n", locked_total, first, second, expected, atomic_load(&total));
  for (int i = 0; i < 3; i++) {
    printf("%d", atomic_flag_test_and_set(&flag));
    if (i == 1) atomic_flag_clear(&flag);
  }

  for (int type = PTHREAD_MUTEX_NORMAL; type <= PTHREAD_MUTEX_ERRORCHECK; type++) {
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, type);
    pthread_mutex_init(&mutex, &attributes);
    pthread_mutex_lock(&mutex);
    int again = pthread_mutex_trylock(&mutex);
    if (again == 0) pthread_mutex_unlock(&mutex);
    pthread_mutex_unlock(&mutex);
    printf(" %d %d", again == EBUSY, pthread_mutex_destroy(&mutex));
  }

  struct timeval start, end, gap;
  gettimeofday(&start, NULL);
  usleep(2000);
  gettimeofday(&end, NULL);
  timersub(&end, &start, &gap);
  printf(" %d %d\n", gap.tv_sec > 0 || gap.tv_usec >= 2000, time(NULL) > 1700000000);
}
