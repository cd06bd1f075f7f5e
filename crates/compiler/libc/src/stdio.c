// Streams. The host holds their contents and positions, so nothing is buffered here.
#include <errno.h>
#include <spanlab/internal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct __spanlab_file {
  int number;
};

static FILE standard_files[] = {{STDIN_FILENO}, {STDOUT_FILENO}, {STDERR_FILENO}};
FILE *stdin = &standard_files[0], *stdout = &standard_files[1], *stderr = &standard_files[2];

int fileno(FILE *file) {
  if (!file) SERVICE(Fail, "null pointer: the FILE is NULL; did fopen fail?");
  return file->number;
}

FILE *fopen(const char *path, const char *mode) {
  int number = SERVICE(Open, path, mode);
  if (number < 0) {
    errno = ENOENT;
    return NULL;
  }
  FILE *file = malloc(sizeof(FILE));
  if (file) file->number = number;
  return file;
}

int fclose(FILE *file) {
  int number = fileno(file);
  if (number > STDERR_FILENO) free(file);
  return SERVICE(Close, number);
}

int remove(const char *path) { return SERVICE(Remove, path); }
int fflush(FILE *file) { return 0; }
void setbuf(FILE *file, char *buffer) {}
int setvbuf(FILE *file, char *buffer, int mode, size_t size) { return 0; }

int fseek(FILE *file, long offset, int whence) {
  return SERVICE(Seek, fileno(file), offset, whence) < 0 ? -1 : 0;
}

long ftell(FILE *file) { return SERVICE(Tell, fileno(file)); }
void rewind(FILE *file) { fseek(file, 0, SEEK_SET); }
int feof(FILE *file) { return SERVICE(AtEnd, fileno(file)) > 0; }
int ferror(FILE *file) { return 0; }
void clearerr(FILE *file) { fseek(file, 0, SEEK_CUR); }

int fputc(int byte, FILE *file) {
  return SERVICE(WriteByte, fileno(file), byte) < 0 ? EOF : (unsigned char)byte;
}

int putc(int byte, FILE *file) { return fputc(byte, file); }
int putchar(int byte) { return fputc(byte, stdout); }
int fputs(const char *text, FILE *file) { return SERVICE(WriteString, fileno(file), text, 0); }
int puts(const char *text) { return SERVICE(WriteString, fileno(stdout), text, 1); }
ssize_t write(int file, const void *bytes, size_t size) { return SERVICE(Write, file, bytes, size); }

size_t fwrite(const void *items, size_t size, size_t count, FILE *file) {
  return write(fileno(file), items, size * count) > 0 ? count : 0;
}

void perror(const char *prefix) {
  int has_prefix = prefix && *prefix;
  fprintf(stderr, "%s%s%s\n", has_prefix ? prefix : "", has_prefix ? ": " : "", strerror(errno));
}

int fgetc(FILE *file) { return SERVICE(ReadByte, fileno(file)); }
int getc(FILE *file) { return fgetc(file); }
int getchar(void) { return fgetc(stdin); }
ssize_t read(int file, void *bytes, size_t size) { return SERVICE(Read, file, bytes, size); }

int ungetc(int byte, FILE *file) {
  return byte == EOF ? EOF : SERVICE(UnreadByte, fileno(file), byte);
}

size_t fread(void *items, size_t size, size_t count, FILE *file) {
  ssize_t bytes = read(fileno(file), items, size * count);
  return bytes > 0 ? bytes / size : 0;
}

char *fgets(char *line, int size, FILE *file) {
  if (size <= 0) return NULL;
  long length = SERVICE(ReadUntil, fileno(file), line, size - 1, '\n');
  if (length < 0 || (length == 0 && size > 1)) return NULL;
  line[length] = '\0';
  return line;
}

ssize_t getdelim(char **line, size_t *capacity, int delimiter, FILE *file) {
  if (!*line) *capacity = 0;
  for (size_t length = 0;;) {
    if (length + 2 > *capacity) {
      size_t larger = *capacity < 60 ? 120 : 2 * *capacity;
      char *moved = realloc(*line, larger);
      if (!moved) return -1;
      *line = moved;
      *capacity = larger;
    }
    long more = SERVICE(ReadUntil, fileno(file), *line + length, *capacity - length - 1, delimiter);
    if (more <= 0) return length ? (ssize_t)length : -1;
    length += more;
    (*line)[length] = '\0';
    if ((*line)[length - 1] == (char)delimiter) return length;
  }
}

ssize_t getline(char **line, size_t *capacity, FILE *file) {
  return getdelim(line, capacity, '\n', file);
}
