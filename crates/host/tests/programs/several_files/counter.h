#pragma once

#define STEP 3

int shared_total;
extern int (*const operations[2])(int);

int count(void);
static inline int twice(int x) { return 2 * x; }
