// Functions that are one instruction, and those that the host computes.
#include <math.h>
#include <spanlab/services.h>

#define INSTRUCTION(name, float_name) \
  double name(double x) { return __builtin_##name(x); } \
  float float_name(float x) { return __builtin_##float_name(x); }

#define UNARY(name, float_name, function) \
  double name(double x) { return __spanlab_math(function, x, 0); } \
  float float_name(float x) { return __spanlab_math(function, x, 0); }

#define BINARY(name, float_name, function) \
  double name(double x, double y) { return __spanlab_math(function, x, y); } \
  float float_name(float x, float y) { return __spanlab_math(function, x, y); }

INSTRUCTION(sqrt, sqrtf)
INSTRUCTION(fabs, fabsf)
INSTRUCTION(floor, floorf)
INSTRUCTION(ceil, ceilf)
INSTRUCTION(trunc, truncf)
INSTRUCTION(rint, rintf)

UNARY(sin, sinf, Math_Sin)
UNARY(cos, cosf, Math_Cos)
UNARY(tan, tanf, Math_Tan)
UNARY(asin, asinf, Math_Asin)
UNARY(acos, acosf, Math_Acos)
UNARY(atan, atanf, Math_Atan)
UNARY(sinh, sinhf, Math_Sinh)
UNARY(cosh, coshf, Math_Cosh)
UNARY(tanh, tanhf, Math_Tanh)
UNARY(asinh, asinhf, Math_Asinh)
UNARY(acosh, acoshf, Math_Acosh)
UNARY(atanh, atanhf, Math_Atanh)
UNARY(exp, expf, Math_Exp)
UNARY(exp2, exp2f, Math_Exp2)
UNARY(expm1, expm1f, Math_Expm1)
UNARY(log, logf, Math_Log)
UNARY(log2, log2f, Math_Log2)
UNARY(log10, log10f, Math_Log10)
UNARY(log1p, log1pf, Math_Log1p)
UNARY(cbrt, cbrtf, Math_Cbrt)
UNARY(round, roundf, Math_Round)
UNARY(erf, erff, Math_Erf)
UNARY(erfc, erfcf, Math_Erfc)
UNARY(tgamma, tgammaf, Math_Tgamma)
UNARY(lgamma, lgammaf, Math_Lgamma)

BINARY(atan2, atan2f, Math_Atan2)
BINARY(pow, powf, Math_Pow)
BINARY(hypot, hypotf, Math_Hypot)
BINARY(fmod, fmodf, Math_Fmod)
BINARY(remainder, remainderf, Math_Remainder)
BINARY(copysign, copysignf, Math_Copysign)
