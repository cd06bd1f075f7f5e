#pragma once
#include <stdint.h>

typedef int64_t raw_duration_t;

typedef struct wsp_t {
  raw_duration_t work, span, bspan;
} wsp_t;

// A macro, so that the mark has the caller's line.
#define wsp_getworkspan() (__spanlab_mark(), __spanlab_work_span())
wsp_t __spanlab_work_span(void);

wsp_t wsp_zero(void);
wsp_t wsp_add(wsp_t, wsp_t);
wsp_t wsp_sub(wsp_t, wsp_t);
void wsp_dump(wsp_t, const char *);
