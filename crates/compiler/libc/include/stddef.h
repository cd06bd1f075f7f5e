#pragma once
#include <spanlab/types.h>

typedef long ptrdiff_t;
typedef int wchar_t;
typedef struct {
  _Alignas(16) char __bytes[32];
} max_align_t;

#define offsetof __builtin_offsetof
