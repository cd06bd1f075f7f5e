//! What to suggest for a name that means nothing: a header, a replacement, or another spelling.

const HEADERS: &[(&str, &str)] = &[
    (
        "stdio.h",
        "printf fprintf sprintf snprintf vprintf vfprintf vsnprintf scanf fscanf sscanf puts fputs \
         putchar putc fputc getchar getc fgetc fgets getline fopen fclose fflush fread fwrite \
         perror FILE EOF stdin stdout stderr",
    ),
    (
        "stdlib.h",
        "malloc calloc realloc free aligned_alloc posix_memalign exit abort atoi atol atoll atof \
         strtol strtoul strtoll strtoull strtod rand srand rand_r random srandom drand48 qsort \
         bsearch abs labs llabs getenv RAND_MAX EXIT_SUCCESS EXIT_FAILURE",
    ),
    (
        "string.h",
        "memcpy memmove memset memcmp memchr strlen strcpy strncpy strcat strncat strcmp strncmp \
         strchr strrchr strstr strdup strtok strerror",
    ),
    (
        "math.h",
        "sqrt sqrtf cbrt pow powf exp expf log logf log2 log10 sin cos tan asin acos atan atan2 \
         tanh fabs fabsf floor ceil round trunc fmod fmin fmax hypot isnan isinf M_PI INFINITY NAN",
    ),
    ("ctype.h", "isalpha isdigit isalnum isspace isupper islower ispunct toupper tolower"),
    ("stddef.h", "NULL size_t ptrdiff_t offsetof"),
    ("stdbool.h", "bool true false"),
    (
        "stdint.h",
        "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t uintptr_t \
         INT32_MAX INT64_MAX UINT32_MAX UINT64_MAX SIZE_MAX",
    ),
    ("inttypes.h", "PRId32 PRId64 PRIu32 PRIu64 PRIx64"),
    ("limits.h", "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN ULONG_MAX LLONG_MAX CHAR_BIT"),
    ("float.h", "DBL_MAX DBL_MIN DBL_EPSILON FLT_MAX FLT_MIN FLT_EPSILON"),
    ("assert.h", "assert static_assert"),
    ("errno.h", "errno"),
    ("stdarg.h", "va_list va_start va_arg va_end va_copy"),
    ("alloca.h", "alloca"),
    ("time.h", "time clock clock_gettime time_t clock_t CLOCKS_PER_SEC CLOCK_MONOTONIC"),
    ("sys/time.h", "gettimeofday"),
    ("unistd.h", "getopt optarg optind sleep usleep"),
    ("stdatomic.h", "atomic_int atomic_long atomic_load atomic_store atomic_fetch_add"),
    ("pthread.h", "pthread_mutex_t pthread_mutex_init pthread_mutex_lock pthread_mutex_unlock"),
    (
        "cilk/cilk_api.h",
        "__cilkrts_get_nworkers __cilkrts_get_worker_number __cilkrts_get_dprand \
         __cilkrts_set_param __cilkrts_init __cilkrts_end_cilk",
    ),
    ("cilk/cilkscale.h", "wsp_t wsp_getworkspan wsp_add wsp_sub wsp_dump"),
    ("ctimer.h", "ctimer_t ctimer_start ctimer_stop ctimer_measure ctimer_print"),
];

const CPP_WORDS: &str = "class namespace template typename using std cout cin cerr endl new delete \
                         nullptr constexpr static_cast reinterpret_cast virtual";

/// Beginnings of names, what they stand for, and what to write instead.
const UNSUPPORTED: &[(&[&str], &str, &str)] = &[
    (
        &["omp_"],
        "OpenMP is not supported",
        "use `cilk_for` for a parallel loop, and `cilk_spawn` for a task",
    ),
    (
        &["setjmp", "longjmp", "sigsetjmp", "siglongjmp", "jmp_buf"],
        "`setjmp` and `longjmp` are not supported",
        "return an error code, or use `goto` within one function",
    ),
    (
        &["pthread_create", "pthread_join", "thrd_create"],
        "starting threads is not supported",
        "use `cilk_spawn` to start a task, and `cilk_sync` to wait for it",
    ),
    (
        &["_mm_", "_mm256_", "_mm512_", "__m128", "__m256", "__m512"],
        "processor-specific vector types and intrinsics are not supported",
        "write a plain loop",
    ),
    (
        &["__sec_reduce", "__sec_implicit"],
        "Cilk Plus array notation is not supported",
        "write a `for` or a `cilk_for` loop",
    ),
    (&["__builtin_"], "this builtin is not supported", "write it in plain C"),
];

pub fn header_of(name: &str) -> Option<&'static str> {
    HEADERS.iter().find(|(_, names)| has_word(names, name)).map(|&(header, _)| header)
}

pub fn is_cpp(name: &str) -> bool {
    has_word(CPP_WORDS, name)
}

/// A message and a help line, if the name belongs to something that is not supported.
pub fn unsupported(name: &str) -> Option<(String, &'static str)> {
    if is_cpp(name) {
        let help = "use `struct` for classes, `malloc` and `free` for `new` and `delete`, `NULL` \
                    for `nullptr`, and `printf` for `cout`";
        return Some((format!("`{name}` is C++, and only C is supported"), help));
    }
    let matches = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    let &(_, message, help) = UNSUPPORTED.iter().find(|(prefixes, ..)| matches(prefixes))?;
    Some((message.to_string(), help))
}

pub fn common_keywords<'a>() -> impl Iterator<Item = &'a str> {
    "break case char const continue default double else float int long return short sizeof static \
     struct switch typedef unsigned void while cilk_for cilk_spawn cilk_sync cilk_scope cilk_reducer"
        .split(' ')
}

/// The candidate that `name` is most likely a slip for.
pub fn closest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 64;
    let allowed = (name.len() / 3).min(3);
    candidates
        .filter(|it| it.len() <= LONGEST && it.len().abs_diff(name.len()) <= allowed)
        .map(|candidate| (edit_distance(name.as_bytes(), candidate.as_bytes()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Ignores case, and counts swapping two neighbours as one edit.
fn edit_distance(left: &[u8], right: &[u8]) -> usize {
    let mut rows = vec![(0..=right.len()).collect::<Vec<_>>()];
    for (i, a) in left.iter().enumerate() {
        let mut row = vec![i + 1];
        for (j, b) in right.iter().enumerate() {
            let replace = rows[i][j] + usize::from(!a.eq_ignore_ascii_case(b));
            let mut best = replace.min(rows[i][j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && *a == right[j - 1] && left[i - 1] == *b {
                best = best.min(rows[i - 1][j - 1] + 1);
            }
            row.push(best);
        }
        rows.push(row);
    }
    rows[left.len()][right.len()]
}

fn has_word(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|it| it == word)
}
