// Every clock reads the time since the run began; the real-time clock adds the date.
#include <spanlab/internal.h>
#include <sys/time.h>
#include <unistd.h>

#define BILLION 1000000000L
#define MILLION 1000000L

static long real_time(void) { return SERVICE(StartTime) + SERVICE(Clock); }

int clock_gettime(clockid_t id, struct timespec *result) {
  long now = id == CLOCK_REALTIME ? real_time() : SERVICE(Clock);
  result->tv_sec = now / BILLION;
  result->tv_nsec = now % BILLION;
  return 0;
}

int clock_getres(clockid_t id, struct timespec *result) {
  if (result) *result = (struct timespec){0, 1};
  return 0;
}

int timespec_get(struct timespec *result, int base) {
  clock_gettime(CLOCK_REALTIME, result);
  return base;
}

clock_t clock(void) { return SERVICE(Clock) / (BILLION / CLOCKS_PER_SEC); }
double difftime(time_t end, time_t start) { return end - start; }

time_t time(time_t *result) {
  time_t now = real_time() / BILLION;
  if (result) *result = now;
  return now;
}

static long microseconds_of(const struct timeval *t) { return t->tv_sec * MILLION + t->tv_usec; }

static void set_timeval(struct timeval *t, long microseconds) {
  t->tv_usec = (microseconds % MILLION + MILLION) % MILLION;
  t->tv_sec = (microseconds - t->tv_usec) / MILLION;
}

int gettimeofday(struct timeval *result, void *zone) {
  if (result) set_timeval(result, real_time() / 1000);
  return 0;
}

void timeradd(const struct timeval *a, const struct timeval *b, struct timeval *sum) {
  set_timeval(sum, microseconds_of(a) + microseconds_of(b));
}

void timersub(const struct timeval *a, const struct timeval *b, struct timeval *difference) {
  set_timeval(difference, microseconds_of(a) - microseconds_of(b));
}

int nanosleep(const struct timespec *length, struct timespec *remaining) {
  return SERVICE(Sleep, length->tv_sec * BILLION + length->tv_nsec);
}

int usleep(useconds_t microseconds) { return SERVICE(Sleep, microseconds * 1000L); }
unsigned sleep(unsigned seconds) { return SERVICE(Sleep, seconds * BILLION); }
