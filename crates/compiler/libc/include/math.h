#pragma once

#define INFINITY ((float)__builtin_inf())
#define NAN ((float)__builtin_nan(""))
#define HUGE_VAL __builtin_inf()
#define HUGE_VALF INFINITY

#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440

#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4

#define fpclassify(x) __spanlab_classify(x, sizeof(x) == sizeof(float))
#define isnormal(x) (fpclassify(x) == FP_NORMAL)
#define isfinite(x) (__spanlab_classify(x, 0) > FP_INFINITE)
int __spanlab_classify(double, int);
int isnan(double), isinf(double), signbit(double);

double sqrt(double);
double fabs(double);
double floor(double);
double ceil(double);
double trunc(double);
double rint(double);
double nearbyint(double);
double sin(double);
double cos(double);
double tan(double);
double asin(double);
double acos(double);
double atan(double);
double sinh(double);
double cosh(double);
double tanh(double);
double asinh(double);
double acosh(double);
double atanh(double);
double exp(double);
double exp2(double);
double expm1(double);
double log(double);
double log2(double);
double log10(double);
double log1p(double);
double cbrt(double);
double round(double);
double erf(double);
double erfc(double);
double tgamma(double);
double lgamma(double);
double atan2(double, double);
double pow(double, double);
double hypot(double, double);
double fmod(double, double);
double remainder(double, double);
double copysign(double, double);
double fmin(double, double);
double fmax(double, double);
double fdim(double, double);
double nextafter(double, double);
double fma(double, double, double);
double ldexp(double, int);
double scalbn(double, int);
double frexp(double, int *);
double modf(double, double *);
double nan(const char *);
int ilogb(double);
long lround(double);
long lrint(double);
long long llround(double);
long long llrint(double);

float sqrtf(float);
float fabsf(float);
float floorf(float);
float ceilf(float);
float truncf(float);
float rintf(float);
float nearbyintf(float);
float sinf(float);
float cosf(float);
float tanf(float);
float asinf(float);
float acosf(float);
float atanf(float);
float sinhf(float);
float coshf(float);
float tanhf(float);
float asinhf(float);
float acoshf(float);
float atanhf(float);
float expf(float);
float exp2f(float);
float expm1f(float);
float logf(float);
float log2f(float);
float log10f(float);
float log1pf(float);
float cbrtf(float);
float roundf(float);
float erff(float);
float erfcf(float);
float tgammaf(float);
float lgammaf(float);
float atan2f(float, float);
float powf(float, float);
float hypotf(float, float);
float fmodf(float, float);
float remainderf(float, float);
float copysignf(float, float);
float fminf(float, float);
float fmaxf(float, float);
float fdimf(float, float);
float fmaf(float, float, float);
float ldexpf(float, int);
float frexpf(float, int *);
float modff(float, float *);
long lroundf(float);
long lrintf(float);

// A long double has the precision of a double.
#define sqrtl sqrt
#define fabsl fabs
#define floorl floor
#define ceill ceil
#define truncl trunc
#define roundl round
#define sinl sin
#define cosl cos
#define tanl tan
#define atanl atan
#define atan2l atan2
#define expl exp
#define logl log
#define log2l log2
#define log10l log10
#define powl pow
#define fmodl fmod
#define fminl fmin
#define fmaxl fmax
