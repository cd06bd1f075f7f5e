#pragma once
#include <time.h>

typedef long suseconds_t;

struct timeval {
  time_t tv_sec;
  suseconds_t tv_usec;
};

struct timezone {
  int tz_minuteswest, tz_dsttime;
};

int gettimeofday(struct timeval *, void *);
void timersub(const struct timeval *, const struct timeval *, struct timeval *);
void timeradd(const struct timeval *, const struct timeval *, struct timeval *);
