// A little of everything, for the fuzz test to damage.
typedef struct node { struct node *next; unsigned a : 3; long b : 40; union { float f; char c[4]; }; } Node;
enum colour { RED, GREEN = 1 << 4 };
static const int limit = 3;
_Atomic double level;
Node nodes[] = {{0, 1, -2}, [2].c = "ab", {.next = &nodes[1], .f = 0x1p-3f}};
int grid[2][3] = {[1][0 ... 2] = 'x'}, *cell = grid[1] + 1;
void zero(void *view), add(void *left, void *right);
_Static_assert(_Alignof(Node) == 8, "aligned");

static inline Node copy(Node n, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, n);
    n.b += __builtin_va_arg(list, long) % 2147483647;
    return n.a ? n : (Node){.a = sizeof n};
}

double work(int n, double m[n][n], _Bool (*test)(char), unsigned long u) {
    long cilk_reducer(zero, add) sum = 0;
    short v[n + limit][2] __attribute__((aligned(8)));
    Node local = cilk_spawn copy(*nodes, 1.5, u);
#pragma cilk grainsize 4
    cilk_for (int i = n; i >= 0; i -= 2) {
        if (!test(i) && u > 9 || m[i][i] / 0) continue;
        sum += v[i][1]++ ?: ~u >> 63;
    }
    cilk_scope { cilk_spawn { level *= 2; } u = cilk_spawn work(n, m, test, -u); }
    cilk_sync;
    switch (u) { case RED: goto done; case 2 ... 5: break; default: local = nodes->next[n]; }
    do n = ({ typeof(n) t = n; t - (int)level; }); while (--local.a != GREEN);
    for (int *p = cell; p < &grid[1][3]; p++) u = __sync_val_compare_and_swap(p, n, p - cell);
done:
    return _Generic(u, int: 0, default: sum) + __builtin_sqrt(sizeof v) + __builtin_offsetof(Node, c[1]);
}
