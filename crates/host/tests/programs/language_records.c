#include <stdalign.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { float x, y; } Point;
typedef struct { char tag; double weight; Point corners[3]; } Shape;
struct node { struct node *next; int value; };
union word { unsigned whole; unsigned char bytes[4]; float real; };
struct flags { unsigned a : 3; int b : 5; char c; unsigned : 0; unsigned long d : 40; _Bool e : 1; unsigned f : 32; };
struct __attribute__((packed)) tight { char c; int i; unsigned bits : 12; short s; };
struct padded { char c; alignas(32) int i; } __attribute__((aligned(64)));
struct variant { int kind; union { long number; struct { short low, high; }; }; };
struct vector { size_t length; int items[]; };
enum colour { RED, GREEN = 5, BLUE, BELOW = -1 };

static Point flip(Point p) { p = (Point){p.y, p.x}; return p; }
static Shape grow(Shape s, double by) { s.weight *= by; s.corners[2].x += by; return s; }
static Point (*choose(int which))(Point) { return which ? flip : NULL; }

int main(void) {
    printf("%zu %zu %zu %zu %zu\n", sizeof(Shape), sizeof(struct flags), sizeof(struct tight), sizeof(struct padded), sizeof(struct vector));
    printf("%zu %zu %zu %zu\n", offsetof(Shape, corners[1].y), offsetof(struct flags, c), offsetof(struct variant, high), alignof(struct padded));
    static size_t offset = (size_t)&((struct tight *)0)->s;
    printf("%zu %d %d %zu\n", offset, BLUE, (enum colour)BELOW < 0, sizeof(enum colour));

    Shape a = {'a', 2, {{1, 2}, {3, 4}, {5, 6}}}, b, c;
    c = b = grow(grow(a, 2), 3);
    printf("%g %g %g %g\n", a.weight, b.weight, c.corners[2].x, grow(a, 4).corners[2].x);
    Point p = choose(1)(a.corners[0]), q = (**flip)(p);
    printf("%g %g %g\n", p.x, (p.x > q.x ? p : q).y, (0, q).x);

    struct flags f = {9, -3, 'c', 0x123456789a, 4, -1};
    printf("%d %d %c %lx %d %u\n", f.a, f.b, f.c, (unsigned long)f.d, f.e, f.f);
    int stored = (f.b = 17), stepped = (f.a += 7);
    f.d++;
    printf("%d %d %d %lx %c\n", stored, stepped, f.a - 1 < 0, (unsigned long)f.d, f.c);
    static struct flags fixed = {.b = -9, .a = 5, .d = 1UL << 39};
    printf("%d %d %lx\n", fixed.a, fixed.b, (unsigned long)fixed.d);
    struct tight t = {1, -2, 0xabc, 4};
    t.bits ^= 0xfff;
    printf("%d %x %d\n", t.i, t.bits, t.s);

    union word w = {.real = 1};
    struct variant v = {.high = 2, .kind = 1};
    printf("%x %d %ld\n", w.whole, w.bytes[3], (long)v.high);

    struct vector *list = malloc(sizeof *list + 3 * sizeof(int));
    for (list->length = 0; list->length < 3; list->length++) list->items[list->length] = 10 * list->length;
    struct node last = {NULL, 2}, first = {&last, 1};
    struct node *holder = (struct node *)((char *)&first.next->value - offsetof(struct node, value));
    printf("%d %d %td %d\n", 2[list->items], holder == &last, &a.corners[2] - a.corners, (&a)->corners->y == 2);
    struct padded aligned;
    printf("%d\n", (int)((size_t)&aligned % 16));
    return 0;
}
