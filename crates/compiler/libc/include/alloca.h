#pragma once
#include <spanlab/types.h>

#define alloca(size) __builtin_alloca(size)
