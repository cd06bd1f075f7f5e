#include <cilk/cilk_api.h>
#include <cilk/cilkscale.h>
#include <spanlab/internal.h>

extern void __spanlab_reducer_begin(void *, int, void (*)(void *, void *));
extern void __spanlab_reducer_end(void *);

unsigned __cilkrts_get_nworkers(void) { return SERVICE(Workers); }
unsigned __cilkrts_get_worker_number(void) { return __spanlab_worker(); }
int __cilkrts_is_initialized(void) { return 1; }
int __cilkrts_running_on_workers(void) { return 1; }

int __cilkrts_set_param(const char *name, const char *value) { return 0; }
void __cilkrts_init(void) {}
void __cilkrts_end_cilk(void) {}
int __cilkrts_get_total_workers(void) { return __cilkrts_get_nworkers(); }

void __cilkrts_reducer_register(void *key, size_t size, void (*identity)(void *),
                                void (*reduce)(void *, void *)) {
  __spanlab_reducer_begin(key, size, reduce);
}

void __cilkrts_reducer_unregister(void *key) { __spanlab_reducer_end(key); }

wsp_t __spanlab_work_span(void) {
  wsp_t measure;
  SERVICE(WorkSpan, &measure);
  return measure;
}

wsp_t wsp_zero(void) { return (wsp_t){0, 0, 0}; }

wsp_t wsp_add(wsp_t a, wsp_t b) {
  return (wsp_t){a.work + b.work, a.span + b.span, a.bspan + b.bspan};
}

wsp_t wsp_sub(wsp_t a, wsp_t b) {
  return (wsp_t){a.work - b.work, a.span - b.span, a.bspan - b.bspan};
}

void wsp_dump(wsp_t measure, const char *tag) { SERVICE(DumpWorkSpan, &measure, tag); }
