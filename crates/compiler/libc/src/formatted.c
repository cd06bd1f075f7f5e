// The printf and scanf families. The host does the formatting and the scanning.
#include <spanlab/internal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// The body of a variadic function whose last named parameter is `format`.
#define FORWARD(function, ...) \
  va_list arguments; \
  va_start(arguments, format); \
  return function(__VA_ARGS__, arguments)

int vfprintf(FILE *file, const char *format, va_list arguments) {
  return SERVICE(Print, fileno(file), format, arguments);
}

int vsnprintf(char *buffer, size_t size, const char *format, va_list arguments) {
  return SERVICE(PrintToString, buffer, size, format, arguments);
}

int vprintf(const char *format, va_list arguments) { return vfprintf(stdout, format, arguments); }

int vsprintf(char *buffer, const char *format, va_list arguments) {
  return vsnprintf(buffer, INT32_MAX, format, arguments);
}

static int print_to_heap(char **result, const char *format, va_list arguments) {
  *result = malloc(vsnprintf(NULL, 0, format, arguments) + 1);
  return *result ? vsprintf(*result, format, arguments) : -1;
}

int printf(const char *format, ...) { FORWARD(vfprintf, stdout, format); }
int fprintf(FILE *file, const char *format, ...) { FORWARD(vfprintf, file, format); }
int sprintf(char *buffer, const char *format, ...) { FORWARD(vsprintf, buffer, format); }
int asprintf(char **result, const char *format, ...) { FORWARD(print_to_heap, result, format); }

int snprintf(char *buffer, size_t size, const char *format, ...) {
  FORWARD(vsnprintf, buffer, size, format);
}

int vfscanf(FILE *file, const char *format, va_list arguments) {
  return SERVICE(Scan, fileno(file), format, arguments);
}

int vsscanf(const char *text, const char *format, va_list arguments) {
  return SERVICE(ScanString, text, format, arguments);
}

int vscanf(const char *format, va_list arguments) { return vfscanf(stdin, format, arguments); }
int scanf(const char *format, ...) { FORWARD(vfscanf, stdin, format); }
int fscanf(FILE *file, const char *format, ...) { FORWARD(vfscanf, file, format); }
int sscanf(const char *text, const char *format, ...) { FORWARD(vsscanf, text, format); }
