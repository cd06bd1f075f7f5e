#include <stdio.h>
#include <string.h>

struct pair { int key; const char *name; };
struct nest { int a; struct { int b[2], c; } inner[2]; char text[4]; };

static int twice(int x) { return 2 * x; }
int table[] = {1, [4] = 5, 6, [2] = 3};
int grid[2][3] = {1, 2, 3, {4}};
int *inside = &grid[1][0] + 1, *start = table, tentative, tentative;
struct pair pairs[] = {{1, "one"}, [2].name = "th" "ree" + 1, 4, "four"};
struct pair *literal = &(struct pair){7, "seven"};
int (*const functions[])(int) = {twice, &twice};
char words[][6] = {"hello", "hi", {'a', 'b'}}, exact[3] = "abc", braced[] = {"xy"};
int range[10] = {[2 ... 5] = 9, 1};
const int limit = 3;
double mixed[] = {1, 2.5f, 1 / 3.0, limit * 2, -'a'};
void *self = &self;
extern int later[];

static void dump(const void *object, size_t size) {
    for (size_t i = 0; i < size / sizeof(int); i++) printf(" %d", ((const int *)object)[i]);
    puts("");
}

static int count(void) { static int calls = 10; return calls++; }

int main(void) {
    dump(table, sizeof table), dump(grid, sizeof grid), dump(range, sizeof range), dump(later, 8);
    printf("%d %d %d %d\n", inside[-1], *start, functions[1](4), self == &self);
    printf("%zu %s %s %s\n", sizeof pairs / sizeof *pairs, pairs[2].name, pairs[3].name, literal->name);
    printf("%s %s %s %.3s %zu %g %g\n", words[0], words[1], words[2], exact, sizeof braced, mixed[3], mixed[4]);

    for (int round = 1; round <= 2; round++) {
        struct nest full = {round, 2, 3, 4, {{5}, 6}, "ok"}, sparse = {.inner[1].b[1] = round, 8, "z"}, empty = {};
        int many[40] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18}, scalar = {round};
        struct { int x, y, z; } small = {.y = round};
        char text[12] = "a\tb\0c\u00e9";
        int *numbers = (int[]){round, count(), scalar};
        dump(&full, sizeof full), dump(&sparse, sizeof sparse), dump(&empty, sizeof empty);
        dump(many, sizeof many), dump(&small, sizeof small), dump(text, sizeof text), dump(numbers, 12);
        memset(&sparse, 1, sizeof sparse), memset(many, 1, sizeof many), memset(text, 1, sizeof text);
        small.x = small.z = empty.a = 5;
    }
    struct pair copies[] = {pairs[0], *literal, 3};
    int wide[] = L"añ";
    printf("%s %d %zu %d %s %zu\n", copies[1].name, copies[2].key, sizeof wide, wide[1], __func__, sizeof (int[]){1, 2});
    return 0;
}

int later[2] = {8, 9};
