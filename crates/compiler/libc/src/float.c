// Classifying, rounding and taking apart floating-point numbers.
#include <float.h>
#include <math.h>
#include <spanlab/internal.h>

union bits {
  double value;
  long word;
};

int __spanlab_classify(double x, int is_float) {
  double size = __builtin_fabs(x);
  if (x != x) return FP_NAN;
  if (size > DBL_MAX) return FP_INFINITE;
  if (size == 0) return FP_ZERO;
  return size < (is_float ? FLT_MIN : DBL_MIN) ? FP_SUBNORMAL : FP_NORMAL;
}

int isnan(double x) { return x != x; }
int isinf(double x) { return (x > DBL_MAX) - (x < -DBL_MAX); }
int signbit(double x) { return (union bits){x}.word < 0; }
double nan(const char *payload) { return NAN; }

double fmin(double x, double y) { return x < y || y != y ? x : y; }
double fmax(double x, double y) { return x > y || y != y ? x : y; }
double fdim(double x, double y) { return x <= y ? 0 : x - y; }
float fminf(float x, float y) { return x < y || y != y ? x : y; }
float fmaxf(float x, float y) { return x > y || y != y ? x : y; }
float fdimf(float x, float y) { return x <= y ? 0 : x - y; }

double nearbyint(double x) { return __builtin_rint(x); }
float nearbyintf(float x) { return __builtin_rintf(x); }
long lrint(double x) { return __builtin_rint(x); }
long lrintf(float x) { return __builtin_rintf(x); }
long long llrint(double x) { return __builtin_rint(x); }
long lround(double x) { return round(x); }
long lroundf(float x) { return round(x); }
long long llround(double x) { return round(x); }

double fma(double x, double y, double z) {
  union bits a = {x}, b = {y}, c = {z}, result;
  SERVICE(FusedMultiplyAdd, a.word, b.word, c.word, &result);
  return result.value;
}

float fmaf(float x, float y, float z) { return (double)x * y + z; }

double nextafter(double x, double y) { return __spanlab_math(Math_Nextafter, x, y); }
int ilogb(double x) { return __spanlab_math(Math_Ilogb, x, 0); }
double ldexp(double x, int exponent) { return __spanlab_math(Math_Ldexp, x, exponent); }
double scalbn(double x, int exponent) { return ldexp(x, exponent); }
float ldexpf(float x, int exponent) { return ldexp(x, exponent); }

double frexp(double x, int *exponent) {
  *exponent = x != 0 && isfinite(x) ? ilogb(x) + 1 : 0;
  return ldexp(x, -*exponent);
}

float frexpf(float x, int *exponent) { return frexp(x, exponent); }

double modf(double x, double *whole) {
  *whole = __builtin_trunc(x);
  return copysign(isinf(x) ? 0 : x - *whole, x);
}

float modff(float x, float *whole) {
  double wide;
  float fraction = modf(x, &wide);
  *whole = wide;
  return fraction;
}
