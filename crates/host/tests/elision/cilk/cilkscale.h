// As in OpenCilk without the tool, nothing is measured and nothing is printed.
#pragma once
#include <stdint.h>

typedef struct wsp_t {
  int64_t work, span, bspan;
} wsp_t;

static inline wsp_t wsp_zero(void) { return (wsp_t){0, 0, 0}; }
static inline wsp_t wsp_getworkspan(void) { return wsp_zero(); }
static inline wsp_t wsp_add(wsp_t a, wsp_t b) { return wsp_zero(); }
static inline wsp_t wsp_sub(wsp_t a, wsp_t b) { return wsp_zero(); }
static inline void wsp_dump(wsp_t measure, const char *tag) {}
