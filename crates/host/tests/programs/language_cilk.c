#include <cilk/cilk.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct { long sum; char name[12]; } Result;

static void zero(void *view) { *(long *)view = 0; }
static void add(void *left, void *right) { *(long *)left += *(long *)right; }
long cilk_reducer(zero, add) total = 100;

static int square(int x) { return x * x; }
static Result renamed(Result r, char initial) { r.name[0] = initial; r.sum++; return r; }
static void add_to_total(int x) { total += x; }
static void put(int *cell, int x) { *cell = x; }

static int leave_scope(int how, int *cell) {
    for (;;) cilk_scope {
        cilk_spawn put(cell, how);
        if (how == 1) return 10;
        if (how == 2) break;
        goto out;
    }
    return 20;
out:
    return 30;
}

#define LOOP(...) do { \
    long cilk_reducer(zero, add) sum = 0; \
    cilk_for (__VA_ARGS__) sum += 1000 + (long)i; \
    printf(" %ld", sum); \
} while (0)

int main(int argc, char **argv) {
    int cells[6] = {0}, (*function)(int) = square, extra = 1;
    struct { unsigned bits : 4; } packed = {0};
    Result start = {1, "start"};
    double converted = cilk_spawn square(3), other = 2;
    const Result result = cilk_spawn renamed(start, 'c');
    for (int i = 0; i < 4; i++) cells[i] = _Cilk_spawn function(i + 1);
    packed.bits = cilk_spawn square(5);
    cilk_spawn extra += square(4);
    cilk_spawn { int local[argc]; cilk_spawn put(local, 7); cilk_sync; cells[4] = local[0]; }
    cilk_spawn memset(&cells[5], 1, 1);
    cilk_sync;
    printf("%g %g %s %ld %d %d\n", converted, other, result.name, result.sum, packed.bits, extra);
    for (int i = 0; i < 6; i++) printf(" %d", cells[i]);
    for (int how = 1; how <= 3; how++) { int r = leave_scope(how, &extra); printf(" %d/%d", r, extra); }
    puts("");

    int n = 9 + argc, step = 2 + argc, back = -step;
    LOOP(int i = 0; i < n; i++); LOOP(int i = -5; i <= n; i += 4); LOOP(int i = n; i > 0; --i);
    LOOP(long i = n; i >= -n; i -= step); LOOP(unsigned i = n; i != 0; i--); LOOP(int i = 0; n > i; i = i + step);
    LOOP(int i = n; i < 0; i++); LOOP(size_t i = 1; i != n; i += 3); LOOP(int i = n; i > 0; i += back);
    LOOP(char i = 'a'; i <= 'e'; i++); LOOP(int i = 0, end = 4; i < end; i++); LOOP(int i = 0; i < sqrt(n); i++);
    LOOP(int i = -2000000000; i < 1500000000; i += 1000000000); LOOP(int i = n; i >= 0; i += -2);
    puts("");

    int i;
    cilk_for (i = 0; i < 5; i += 2) cells[i] = i;
    cilk_for (int *p = cells + 5; p > cells; p -= 2) *p = -1;
#pragma cilk grainsize 2
    cilk_for (int row = 0; row < 6; row++) {
        if (row == 2) continue;
        for (int k = 0; k < 9; k++) { if (k == 3) break; total += cells[row]; }
        cilk_for (int column = 0; column < row; column++) cilk_spawn add_to_total(column);
    }
    printf("%d %ld %zu\n", i, total, sizeof total);
    return 0;
}
