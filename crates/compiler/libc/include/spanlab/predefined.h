// Read before every translation unit.
#define __STDC__ 1
#define __STDC_VERSION__ 201112L
#define __STDC_HOSTED__ 1
#define __STDC_NO_COMPLEX__ 1
#define __STDC_NO_THREADS__ 1
#define __SPANLAB__ 1

// Programs should take the branches that they take with OpenCilk on a course's machines.
#define __cilk 300
#define __GNUC__ 4
#define __GNUC_MINOR__ 2
#define __VERSION__ "Spanlab"
#define __linux__ 1
#define __unix__ 1
#define __LP64__ 1
#define _LP64 1

#define cilk_spawn _Cilk_spawn
#define cilk_sync _Cilk_sync
#define cilk_scope _Cilk_scope
#define cilk_for _Cilk_for
#define cilk_reducer _Hyperobject

// The compiler reads no clock.
#define __DATE__ "Jan  1 1970"
#define __TIME__ "00:00:00"

#define __CHAR_BIT__ 8
#define __INT_MAX__ 2147483647
#define __LONG_MAX__ 9223372036854775807L
#define __SIZEOF_INT__ 4
#define __SIZEOF_LONG__ 8
#define __SIZEOF_POINTER__ 8
#define __SIZE_TYPE__ unsigned long
#define __PTRDIFF_TYPE__ long
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__

#define __ATOMIC_RELAXED 0
#define __ATOMIC_CONSUME 1
#define __ATOMIC_ACQUIRE 2
#define __ATOMIC_RELEASE 3
#define __ATOMIC_ACQ_REL 4
#define __ATOMIC_SEQ_CST 5

#define __has_attribute(name) 0
#define __has_builtin(name) 0
#define __has_extension(name) 0
#define __has_feature(name) 0
