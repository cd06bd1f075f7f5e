// As in glibc, options may follow operands: `argv` is reordered so that the operands end up last.
#include <getopt.h>
#include <stdio.h>
#include <string.h>

#define COMPLAIN(...) \
  if (opterr && *letters != ':') fprintf(stderr, __VA_ARGS__)

char *optarg;
int optind = 1, opterr = 1, optopt = '?';

// The rest of a group such as `-abc`.
static char *group;

// Takes `argv[index]` by moving it in front of the operands that were passed over.
static char *take(char **argv, int index) {
  char *taken = argv[index];
  memmove(&argv[optind + 1], &argv[optind], (index - optind) * sizeof(char *));
  return argv[optind++] = taken;
}

// Where the argument after the last option that was taken now lies.
static int following;

static int short_option(int argc, char **argv, const char *letters) {
  int letter = *group++;
  const char *known = letter == ':' ? NULL : strchr(letters, letter);
  if (!known) {
    optopt = letter;
    COMPLAIN("%s: invalid option -- '%c'\n", argv[0], letter);
    return '?';
  }
  if (known[1] != ':') return letter;
  if (*group) {
    optarg = group;
  } else if (known[2] != ':' && following < argc) {
    optarg = take(argv, following);
  } else if (known[2] != ':') {
    optopt = letter;
    COMPLAIN("%s: option requires an argument -- '%c'\n", argv[0], letter);
    return *letters == ':' ? ':' : '?';
  }
  group = NULL;
  return letter;
}

// The option with this name, or else the only one whose name starts so.
static const struct option *find_long(const struct option *options, char *name, size_t length) {
  const struct option *found = NULL;
  int matches = 0;
  for (; options->name; options++) {
    if (strncmp(options->name, name, length) != 0) continue;
    if (!options->name[length]) return options;
    found = options;
    matches++;
  }
  return matches == 1 ? found : NULL;
}

static int long_option(int argc, char **argv, const char *letters, const struct option *options,
                       int *index) {
  char *name = argv[optind - 1] + 2;
  size_t length = strcspn(name, "=");
  const struct option *option = find_long(options, name, length);
  if (!option || (name[length] && option->has_arg == no_argument)) {
    optopt = option ? option->val : 0;
    COMPLAIN("%s: unrecognized option '--%s'\n", argv[0], name);
    return '?';
  }
  if (name[length]) {
    optarg = name + length + 1;
  } else if (option->has_arg == required_argument && following < argc) {
    optarg = take(argv, following);
  } else if (option->has_arg == required_argument) {
    optopt = option->val;
    COMPLAIN("%s: option '--%s' requires an argument\n", argv[0], option->name);
    return *letters == ':' ? ':' : '?';
  }
  if (index) *index = option - options;
  if (!option->flag) return option->val;
  *option->flag = option->val;
  return 0;
}

int getopt_long(int argc, char *const *arguments, const char *letters,
                const struct option *options, int *index) {
  char **argv = (char **)arguments;
  int stops_at_operand = *letters == '+';
  letters += stops_at_operand;
  optarg = NULL;
  if (optind == 0) {
    optind = 1;
    group = NULL;
  }
  if (group && *group) return short_option(argc, argv, letters);

  int next = optind;
  while (next < argc && (argv[next][0] != '-' || !argv[next][1])) next++;
  if (next >= argc || (stops_at_operand && next > optind)) return -1;
  char *word = take(argv, next);
  following = next + 1;
  if (strcmp(word, "--") == 0) return -1;
  if (options && word[1] == '-') return long_option(argc, argv, letters, options, index);
  group = word + 1;
  return short_option(argc, argv, letters);
}

int getopt(int argc, char *const *argv, const char *letters) {
  return getopt_long(argc, argv, letters, NULL, NULL);
}
