#include <errno.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  int is_missing = fopen("missing.txt", "r") == NULL;
  printf("%d %s\n", is_missing, strerror(errno));

  int numbers[] = {1, 2, 3}, copy[4], first;
  FILE *file = fopen("scratch.txt", "w");
  fprintf(file, "%d apples\n", 12);
  printf("%zu\n", fwrite(numbers, sizeof(int), 3, file));
  fclose(file);

  file = fopen("scratch.txt", "a");
  fputc('!', file);
  fclose(file);

  file = fopen("scratch.txt", "r+");
  fseek(file, 0, SEEK_END);
  printf("%ld\n", ftell(file));
  rewind(file);
  fputs("34", file);
  rewind(file);
  fscanf(file, "%d %*s%*c", &first);
  size_t count = fread(copy, sizeof(int), 4, file);
  printf("%d %zu %d %d\n", first, count, copy[2], !!feof(file));
  fseek(file, -1, SEEK_END);
  printf("%d ", feof(file));
  printf("%c\n", fgetc(file));
  fclose(file);
  printf("%d ", remove("scratch.txt"));
  printf("%d\n", remove("scratch.txt"));
}
