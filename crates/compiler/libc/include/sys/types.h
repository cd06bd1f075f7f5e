#pragma once
#include <spanlab/signed_types.h>
#include <spanlab/types.h>

typedef long ssize_t, off_t, time_t, clock_t;
typedef int pid_t;
typedef unsigned short ushort;
typedef unsigned uint, useconds_t;
typedef unsigned long ulong;
