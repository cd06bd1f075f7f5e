// Ending the program, and what it can learn of its surroundings.
#include <assert.h>
#include <errno.h>
#include <spanlab/internal.h>
#include <stdlib.h>
#include <unistd.h>

#define MOST_EXIT_HANDLERS 32

static void (*exit_handlers[MOST_EXIT_HANDLERS])(void);
static int exit_handler_count;

int atexit(void (*handler)(void)) {
  if (exit_handler_count == MOST_EXIT_HANDLERS) return -1;
  exit_handlers[exit_handler_count++] = handler;
  return 0;
}

// The linker makes `main` call this too, if the program uses `atexit`.
void __spanlab_run_exit_handlers(void) {
  while (exit_handler_count > 0) exit_handlers[--exit_handler_count]();
}

void _Exit(int status) {
  SERVICE(Exit, status);
  __builtin_unreachable();
}

void _exit(int status) { _Exit(status); }

void exit(int status) {
  __spanlab_run_exit_handlers();
  _Exit(status);
}

void __spanlab_fail(const char *message, unsigned location) {
  SERVICE(Fail, message, location);
  __builtin_unreachable();
}

void abort(void) { __spanlab_fail("the program called abort", 0); }

char *getenv(const char *name) { return NULL; }
pid_t getpid(void) { return 1; }

long sysconf(int name) {
  if (name == _SC_NPROCESSORS_ONLN || name == _SC_NPROCESSORS_CONF) return SERVICE(Workers);
  if (name == _SC_PAGESIZE) return 4096;
  errno = EINVAL;
  return -1;
}
