// Each operation is done on constants, which are folded, and again on variables.
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

#define BOTH(A, a, op, B, b) do { \
    A x = (A)(a); B y = (B)(b); \
    printf(" %lld %lld/%zu", (long long)((A)(a) op (B)(b)), (long long)(x op y), sizeof(x op y)); \
} while (0)
#define COMPOUND(A, a, op, B, b) do { A x = (A)(a); B y = (B)(b); printf(" %lld", (long long)(x op y)); } while (0)
#define ALL(A, a, B, b) do { \
    BOTH(A, a, +, B, b); BOTH(A, a, -, B, b); BOTH(A, a, *, B, b); BOTH(A, a, /, B, b); \
    BOTH(A, a, %, B, b); BOTH(A, a, &, B, b); BOTH(A, a, |, B, b); BOTH(A, a, ^, B, b); \
    BOTH(A, a, <, B, b); BOTH(A, a, >=, B, b); BOTH(A, a, ==, B, b); BOTH(A, a, >>, B, 3); \
    BOTH(A, a, <<, B, 5); COMPOUND(A, a, *=, B, b); COMPOUND(A, a, /=, B, b); \
    COMPOUND(A, a, >>=, B, 2); COMPOUND(A, a, =, B, b); puts(""); \
} while (0)
#define CAST(From, value, To) do { From x = (From)(value); printf(" %.17g %.17g", (double)(To)(From)(value), (double)(To)x); } while (0)
#define CASTS(From, value) do { \
    CAST(From, value, bool); CAST(From, value, signed char); CAST(From, value, unsigned char); \
    CAST(From, value, short); CAST(From, value, unsigned short); CAST(From, value, int); \
    CAST(From, value, unsigned); CAST(From, value, long); CAST(From, value, unsigned long); \
    CAST(From, value, float); puts(""); \
} while (0)
#define NAME(x) _Generic((x), int: "int", unsigned: "unsigned", long: "long", char: "char", \
    unsigned long: "unsigned long", long long: "long long", float: "float", double: "double", \
    long double: "long double", char *: "char *", const char *: "const char *", default: "other")

int main(void) {
    ALL(int, -77, int, 5);
    ALL(int, -77, unsigned, 5);
    ALL(unsigned, 4000000000u, long, -7);
    ALL(signed char, -100, unsigned char, 200);
    ALL(unsigned short, 60000, short, -3);
    ALL(long, -123456789012, unsigned long, 99);
    ALL(unsigned long long, ULLONG_MAX - 5, int, 1000);
    ALL(bool, 7, char, -2);
    CASTS(int, -129);
    CASTS(signed char, -1);
    CASTS(unsigned, 0xfffffff0);
    CASTS(long, 0x100000000);
    CASTS(unsigned long, 0xfedcba9876543210);
    CASTS(double, 100.9);
    CASTS(float, 0.25);

    printf("%s %s %s %s\n", NAME(2147483647), NAME(2147483648), NAME(0x80000000), NAME(1ull));
    printf("%s %s %s %s\n", NAME('a'), NAME(1.f + 1L), NAME(1.L), NAME("s"));
    printf("%s %s %s\n", NAME(1L + 1u), NAME(1LL + 1), NAME(sizeof(int)));
    printf("%d %d %d %d %d %d\n", 017, 0x1F, 0b101, '\377', '\x41', L'é');
    printf("%a %a %g %.9g\n", 0x1.8p1, 0x.1p-1070, 1e-3, 0.1f + 0.2f);

    double zero = 0, nan = zero / zero;
    printf("%g %d %d %d %d\n", -zero, nan == nan, nan != nan, !(nan < 1), nan ? 1 : 2);
    long big = 1L << 40;
    printf("%d %d %d %ld\n", !big, big && 0.5, zero || 0, big ?: 3);
    unsigned char wraps = 255;
    bool flag = false;
    float real = 1.5f;
    int whole = 7;
    wraps++, flag--, real++, whole *= 1.5;
    printf("%d %d %g %d %d %d\n", wraps, flag, real, whole, ~wraps, -whole);
    unsigned bits = 0x00f0;
    printf("%d %d %d %d\n", __builtin_popcount(bits), __builtin_clzl(big), __builtin_ctz(bits), __builtin_ffs(bits));
    printf("%x %lx %d %ld\n", __builtin_bswap32(bits), __builtin_bswap64(big), __builtin_parity(7), __builtin_expect(whole, 1));
    printf("%d %d %g\n", !!__builtin_isnan(nan), !!__builtin_isinf(1 / zero), __builtin_inff());
    return 0;
}
