#pragma once
#include <omp.h>

#define __cilkrts_get_nworkers omp_get_max_threads
