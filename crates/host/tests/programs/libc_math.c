// Twelve digits, because two good libraries may differ in the last bit.
#include <float.h>
#include <math.h>
#include <stdio.h>

#define COUNT(array) (sizeof array / sizeof *array)

static void show(double x) { isnan(x) ? printf("nan ") : printf("%.12g ", x); }

int main(void) {
  double (*unary[])(double) = {sin,  cos,  tan,   asin,  acos,  atan,  sinh,  cosh,   tanh,  asinh,
                               exp,  exp2, expm1, log,   log2,  log10, log1p, acosh,  atanh, sqrt,
                               cbrt, fabs, floor, ceil,  trunc, round, rint,  tgamma, erf,   erfc};
  double (*binary[])(double, double) = {pow, atan2, hypot, fmod, remainder, fmin, fmax, fdim, copysign};
  float (*single[])(float) = {sqrtf, sinf, expf, logf, fabsf, floorf, roundf};
  double values[] = {0, 0.3, -0.5, 1, 2.5, -3.5, 20, INFINITY};
  for (int i = 0; i < COUNT(values); i++) {
    double x = values[i], whole;
    int exponent;
    for (int f = 0; f < COUNT(unary); f++) show(unary[f](x));
    for (int f = 0; f < COUNT(binary); f++) show(binary[f](x, values[(i + 3) % COUNT(values)]));
    for (int f = 0; f < COUNT(single); f++) printf("%.5g ", fmaxf(single[f](x), -9));
    show(frexp(x, &exponent));
    show(modf(x, &whole));
    printf("%d %g %d %d %d %d\n", exponent, whole, isinf(x), isfinite(x), !!signbit(x), isnormal(x));
  }
  printf("%a %a %a\n", fma(0.1, 10, -1), nextafter(1, 2) - 1 - DBL_EPSILON, ldexp(M_PI, -3));
  printf("%ld %ld %d %d\n", lround(-2.5), lrint(2.5), (int)pow(10, 9), (int)log2(1 << 29));
  printf("%a %a %a %a %a\n", FLT_MAX, FLT_MIN, FLT_EPSILON, DBL_MAX, DBL_MIN);
}
