#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void *memmove(void *to, const void *from, size_t size) {
  __builtin_memmove(to, from, size);
  return to;
}

void *memcpy(void *to, const void *from, size_t size) {
  __builtin_memcpy(to, from, size);
  return to;
}

void *memset(void *to, int byte, size_t size) {
  __builtin_memset(to, byte, size);
  return to;
}

void bzero(void *to, size_t size) { __builtin_memset(to, 0, size); }
int ffs(int bits) { return bits ? __builtin_ctz(bits) + 1 : 0; }

int memcmp(const void *first, const void *second, size_t size) {
  const unsigned char *a = first, *b = second;
  for (; size > 0; size--, a++, b++) {
    if (*a != *b) return *a - *b;
  }
  return 0;
}

void *memchr(const void *bytes, int byte, size_t size) {
  for (const char *next = bytes; size > 0; size--, next++) {
    if (*next == (char)byte) return (void *)next;
  }
  return NULL;
}

size_t strlen(const char *text) {
  const char *end = text;
  while (*end) end++;
  return end - text;
}

size_t strnlen(const char *text, size_t most) {
  size_t length = 0;
  while (length < most && text[length]) length++;
  return length;
}

int strcmp(const char *a, const char *b) {
  while (*a && *a == *b) a++, b++;
  return (unsigned char)*a - (unsigned char)*b;
}

int strncmp(const char *a, const char *b, size_t most) {
  for (; most > 0; most--, a++, b++) {
    if (*a != *b || !*a) return (unsigned char)*a - (unsigned char)*b;
  }
  return 0;
}

int strncasecmp(const char *a, const char *b, size_t most) {
  for (; most > 0; most--, a++, b++) {
    int difference = tolower((unsigned char)*a) - tolower((unsigned char)*b);
    if (difference || !*a) return difference;
  }
  return 0;
}

int strcasecmp(const char *a, const char *b) { return strncasecmp(a, b, SIZE_MAX); }
int strcoll(const char *a, const char *b) { return strcmp(a, b); }

char *stpcpy(char *to, const char *from) {
  while ((*to = *from++)) to++;
  return to;
}

char *strcpy(char *to, const char *from) {
  stpcpy(to, from);
  return to;
}

char *strncpy(char *to, const char *from, size_t size) {
  size_t length = strnlen(from, size);
  memset(to + length, 0, size - length);
  return memcpy(to, from, length);
}

char *strcat(char *to, const char *from) {
  stpcpy(to + strlen(to), from);
  return to;
}

char *strncat(char *to, const char *from, size_t most) {
  size_t length = strnlen(from, most);
  char *end = memcpy(to + strlen(to), from, length);
  end[length] = '\0';
  return to;
}

char *strndup(const char *text, size_t most) {
  size_t length = strnlen(text, most);
  char *copy = malloc(length + 1);
  if (!copy) return NULL;
  copy[length] = '\0';
  return memcpy(copy, text, length);
}

char *strdup(const char *text) { return strndup(text, SIZE_MAX); }

char *strchr(const char *text, int letter) {
  for (; *text != (char)letter; text++) {
    if (!*text) return NULL;
  }
  return (char *)text;
}

char *strrchr(const char *text, int letter) {
  const char *last = NULL;
  do {
    if (*text == (char)letter) last = text;
  } while (*text++);
  return (char *)last;
}

char *strstr(const char *text, const char *wanted) {
  size_t length = strlen(wanted);
  for (; strncmp(text, wanted, length) != 0; text++) {
    if (!*text) return NULL;
  }
  return (char *)text;
}

size_t strspn(const char *text, const char *accepted) {
  size_t length = 0;
  while (text[length] && strchr(accepted, text[length])) length++;
  return length;
}

size_t strcspn(const char *text, const char *rejected) {
  size_t length = 0;
  while (!strchr(rejected, text[length])) length++;
  return length;
}

char *strpbrk(const char *text, const char *wanted) {
  text += strcspn(text, wanted);
  return *text ? (char *)text : NULL;
}

char *strsep(char **rest, const char *separators) {
  char *field = *rest;
  if (!field) return NULL;
  char *end = strpbrk(field, separators);
  if (end) *end++ = '\0';
  *rest = end;
  return field;
}

char *strtok_r(char *text, const char *separators, char **rest) {
  if (text) *rest = text;
  if (!*rest) return NULL;
  *rest += strspn(*rest, separators);
  return **rest ? strsep(rest, separators) : NULL;
}

char *strtok(char *text, const char *separators) {
  static char *rest;
  return strtok_r(text, separators, &rest);
}
