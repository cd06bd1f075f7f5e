#include <stdarg.h>
#include <stdio.h>

#define MAX(a, b) ({ typeof(a) left = (a), right = (b); left > right ? left : right; })
_Static_assert(sizeof(long) == 8 && sizeof(void *) == 8, "LP64");

typedef int number;
struct pair { int a; double b; };
int old_style();

static int trace(int x) { printf("<%d>", x); return x; }

static const char *classify(long x) {
    switch (x) {
    case -1: return "minus one";
    default: return "other";
    case 0: case 1: x++; __attribute__((fallthrough));
    case 10 ... 19: { if (x == 2) break; return "small"; }
    case 1L << 40: return "large";
    }
    return "was one";
}

static void duff(char *to, const char *from, int count) {
    int rounds = (count + 3) / 4;
    switch (count % 4) {
    case 0: do { *to++ = *from++;
    case 3:      *to++ = *from++;
    case 2:      *to++ = *from++;
    case 1:      *to++ = *from++;
            } while (--rounds > 0);
    }
}

static double total(const char *kinds, ...) {
    va_list list, again;
    va_start(list, kinds);
    va_copy(again, list);
    double sum = va_arg(again, int);
    for (; *kinds; kinds++) {
        if (*kinds == 'i') sum += va_arg(list, int);
        else if (*kinds == 'l') sum += va_arg(list, long);
        else if (*kinds == 'd') sum += va_arg(list, double);
        else if (*kinds == 'p') sum += *va_arg(list, int *);
        else sum += va_arg(list, struct pair).b;
    }
    va_end(list);
    return sum;
}

static int early(int x) { return 1 + ({ if (x) return -1; 5; }); }

int main(void) {
    long samples[] = {-1, 0, 1, 15, 20, 1L << 40};
    for (int i = 0; i < 6; i++) puts(classify(samples[i]));
    switch (0xffffffffu + 0 * trace(1)) case -1: puts("unsigned");
    char copy[12] = "";
    duff(copy, "hello, world", 10);
    puts(copy);

    printf(" %d\n", trace(0) && trace(1) || !trace(2) || trace(3) && trace(4));
    trace(1) ? (void)trace(5) : (void)trace(6);
    int i = 0, n = 0;
    goto middle;
    while (i < 10) {
        if (++i % 2) continue;
    middle:
        switch (i) { case 4: continue; case 8: goto out; }
        n += i;
    }
out:
    do { if (++i < 11) continue; break; } while (1);
    for (;;) { number number = 3; if ((n += number) > 20) break; }
    printf("%d %d %g", n, MAX(i++, MAX(2, 3)), MAX(1.5, 0.5));
    printf(" %d\n", i);
    printf("%s\n", n < 0 ? "negative" : n < 10 ? "small" : n < 100 ? "medium" : "large");
    printf("%g\n", total("ildsp", (char)1, 1L << 33, 0.5f, (struct pair){1, 0.25}, &n));
    printf("%d %d %d\n", early(0), early(1), old_style(2, 1.5f));
    return n;
}

int old_style(int a, double b) { return a * b; }
