// arguments: first -ab -n5 second -n 6 -z --size=7 --verb third --size 8 -o -- -a
#include <getopt.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
  int verbose = 0, letter;
  struct option options[] = {
      {"size", required_argument, NULL, 's'}, {"verbose", no_argument, &verbose, 9}, {0}};
  while ((letter = getopt_long(argc, argv, "abn:o::", options, NULL)) != -1) {
    printf("%d %s %c\n", letter, optarg ? optarg : "none", letter == '?' ? optopt : '.');
  }
  printf("%d %d\n", verbose, optind);
  for (int i = 1; i < argc; i++) puts(argv[i]);

  char *missing[] = {"program", "-n", NULL};
  optind = 0;
  printf("%c\n", getopt(2, missing, ":n:"));
}
