#pragma once
#include <spanlab/getopt_short.h>
#include <sys/types.h>

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define _SC_PAGESIZE 30
#define _SC_NPROCESSORS_CONF 83
#define _SC_NPROCESSORS_ONLN 84

unsigned sleep(unsigned);
int usleep(useconds_t);
ssize_t read(int, void *, size_t);
ssize_t write(int, const void *, size_t);
long sysconf(int);
pid_t getpid(void);
_Noreturn void _exit(int);
