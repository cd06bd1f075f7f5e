// Times a kernel's region of interest under gcc, and writes the milliseconds to standard error.
#pragma once
#include <stdio.h>
#include <time.h>

static void wsp_getworkspan(void) {
  static struct timespec start;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  if (start.tv_sec || start.tv_nsec)
    fprintf(stderr, "%f\n", (now.tv_sec - start.tv_sec) * 1e3 + (now.tv_nsec - start.tv_nsec) / 1e6);
  start = now;
}
