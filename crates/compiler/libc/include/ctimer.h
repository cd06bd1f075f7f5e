// A stopwatch with the interface of the `ctimer.h` that OpenCilk's tutorials use.
#pragma once
#include <stdio.h>
#include <time.h>

typedef struct {
  struct timespec start, end, elapsed;
} ctimer_t;

static inline long timespec_nsec(struct timespec t) { return t.tv_sec * 1000000000 + t.tv_nsec; }
static inline long timespec_usec(struct timespec t) { return timespec_nsec(t) / 1000; }
static inline long timespec_msec(struct timespec t) { return timespec_nsec(t) / 1000000; }
static inline double timespec_sec(struct timespec t) { return timespec_nsec(t) / 1e9; }

static inline void __timespec_set(struct timespec *t, long nanoseconds) {
  t->tv_sec = nanoseconds / 1000000000;
  t->tv_nsec = nanoseconds % 1000000000;
}

static inline void timespec_add(struct timespec *sum, struct timespec a, struct timespec b) {
  __timespec_set(sum, timespec_nsec(a) + timespec_nsec(b));
}

static inline void timespec_sub(struct timespec *gap, struct timespec end, struct timespec start) {
  __timespec_set(gap, timespec_nsec(end) - timespec_nsec(start));
}

static inline void ctimer_measure(ctimer_t *t) { timespec_sub(&t->elapsed, t->end, t->start); }

// Adds the time from start to stop to what has been measured so far.
static inline void ctimer_lap(ctimer_t *t) {
  struct timespec lap;
  timespec_sub(&lap, t->end, t->start);
  timespec_add(&t->elapsed, t->elapsed, lap);
}

static inline void ctimer_reset(ctimer_t *t) { __timespec_set(&t->elapsed, 0); }
static inline void ctimer_start(ctimer_t *t) { clock_gettime(CLOCK_MONOTONIC, &t->start); }

static inline void ctimer_stop(ctimer_t *t) {
  clock_gettime(CLOCK_MONOTONIC, &t->end);
#ifdef CTIMER_MEASURE_ON_STOP
  ctimer_measure(t);
#endif
}

static inline void ctimer_print(ctimer_t t, const char *label) {
  if (label && *label)
    printf("Time(%s) = %ld.%09ld sec\n", label, t.elapsed.tv_sec, t.elapsed.tv_nsec);
  else
    printf("Time = %ld.%09ld sec\n", t.elapsed.tv_sec, t.elapsed.tv_nsec);
}
