// The part of <getopt.h> that <unistd.h> has too.
#pragma once

extern char *optarg;
extern int optind, opterr, optopt;

int getopt(int, char *const *, const char *);
