// glibc's <stdlib.h> and <sys/types.h> have these too, and programs rely on it.
#pragma once

typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;
