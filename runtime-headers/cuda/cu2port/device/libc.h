// The device twins of the C library's functions. They must be declared before any standard header is read:
// libstdc++ copies ::sin into std when it meets it, and clang makes a constexpr function __host__ __device__
// unless a __device__ twin from a system header came first.
#ifndef CU2PORT_DEVICE_LIBC_H
#define CU2PORT_DEVICE_LIBC_H
#pragma GCC system_header

#include "binding.h"

#ifdef __CUDA__

extern "C" {
__device__ int printf(const char *format, ...);
__device__ void *memcpy(void *to, const void *from, __SIZE_TYPE__ size);
__device__ void *memset(void *to, int byte, __SIZE_TYPE__ size);
__device__ void *malloc(__SIZE_TYPE__ size);
__device__ void free(void *pointer);
}

// What assert() expands to in glibc and musl.
__device__ void __assert_fail(const char *text, const char *file, unsigned line, const char *function)
    CU2PORT_BUILTIN(cu_fail_assertion, vpcpcIpc);

// Each row declares name(double), name(float) and namef(float). For integer and mixed arguments the standard
// library's own templates promote and then call these.
#define CU2PORT_UNARY(name, builtin)                                                                         \
    __device__ double name(double) CU2PORT_BUILTIN(builtin, dd);                                             \
    __device__ float name(float) CU2PORT_BUILTIN(builtin, ff);                                               \
    __device__ float name##f(float) CU2PORT_BUILTIN(builtin, ff);
#define CU2PORT_BINARY(name)                                                                                 \
    __device__ double name(double, double) CU2PORT_BUILTIN(name, ddd);                                       \
    __device__ float name(float, float) CU2PORT_BUILTIN(name, fff);                                          \
    __device__ float name##f(float, float) CU2PORT_BUILTIN(name, fff);
#define CU2PORT_WITH_INT(name, builtin, Type, letters)                                                       \
    __device__ double name(double, Type) CU2PORT_BUILTIN(builtin, dd##letters);                              \
    __device__ float name(float, Type) CU2PORT_BUILTIN(builtin, ff##letters);                                \
    __device__ float name##f(float, Type) CU2PORT_BUILTIN(builtin, ff##letters);
#define CU2PORT_TEST(name)                                                                                   \
    __device__ bool name(double) CU2PORT_BUILTIN(name, id);                                                  \
    __device__ bool name(float) CU2PORT_BUILTIN(name, if);
#define CU2PORT_TO_INTEGER(Result, name, rounding)                                                           \
    __device__ inline Result name(double x) {                                                                \
        return (Result)rounding(x);                                                                          \
    }                                                                                                        \
    __device__ inline Result name(float x) {                                                                 \
        return (Result)rounding(x);                                                                          \
    }                                                                                                        \
    __device__ inline Result name##f(float x) {                                                              \
        return (Result)rounding(x);                                                                          \
    }

CU2PORT_UNARY(acos, acos)
CU2PORT_UNARY(acosh, acosh)
CU2PORT_UNARY(asin, asin)
CU2PORT_UNARY(asinh, asinh)
CU2PORT_UNARY(atan, atan)
CU2PORT_UNARY(atanh, atanh)
CU2PORT_UNARY(cbrt, cbrt)
CU2PORT_UNARY(ceil, ceil)
CU2PORT_UNARY(cos, cos)
CU2PORT_UNARY(cosh, cosh)
CU2PORT_UNARY(erf, erf)
CU2PORT_UNARY(erfc, erfc)
CU2PORT_UNARY(exp, exp)
CU2PORT_UNARY(exp2, exp2)
CU2PORT_UNARY(expm1, expm1)
CU2PORT_UNARY(fabs, fabs)
CU2PORT_UNARY(floor, floor)
CU2PORT_UNARY(lgamma, lgamma)
CU2PORT_UNARY(log, log)
CU2PORT_UNARY(log10, log10)
CU2PORT_UNARY(log1p, log1p)
CU2PORT_UNARY(log2, log2)
CU2PORT_UNARY(logb, logb)
CU2PORT_UNARY(nearbyint, rint)
CU2PORT_UNARY(rint, rint)
CU2PORT_UNARY(round, round)
CU2PORT_UNARY(sin, sin)
CU2PORT_UNARY(sinh, sinh)
CU2PORT_UNARY(sqrt, sqrt)
CU2PORT_UNARY(tan, tan)
CU2PORT_UNARY(tanh, tanh)
CU2PORT_UNARY(tgamma, tgamma)
CU2PORT_UNARY(trunc, trunc)
CU2PORT_BINARY(atan2)
CU2PORT_BINARY(copysign)
CU2PORT_BINARY(fdim)
CU2PORT_BINARY(fmax)
CU2PORT_BINARY(fmin)
CU2PORT_BINARY(fmod)
CU2PORT_BINARY(hypot)
CU2PORT_BINARY(nextafter)
CU2PORT_BINARY(pow)
CU2PORT_BINARY(remainder)
CU2PORT_WITH_INT(frexp, frexp, int *, pi)
CU2PORT_WITH_INT(ldexp, ldexp, int, i)
CU2PORT_WITH_INT(scalbn, ldexp, int, i)
CU2PORT_TEST(isfinite)
CU2PORT_TEST(isinf)
CU2PORT_TEST(isnan)
CU2PORT_TEST(signbit)
CU2PORT_TO_INTEGER(long, lrint, rint)
CU2PORT_TO_INTEGER(long, lround, round)
CU2PORT_TO_INTEGER(long long, llrint, rint)
CU2PORT_TO_INTEGER(long long, llround, round)

#undef CU2PORT_UNARY
#undef CU2PORT_BINARY
#undef CU2PORT_WITH_INT
#undef CU2PORT_TEST
#undef CU2PORT_TO_INTEGER

__device__ double exp10(double) CU2PORT_BUILTIN(exp10, dd);
__device__ float exp10f(float) CU2PORT_BUILTIN(exp10, ff);
__device__ double fma(double, double, double) CU2PORT_BUILTIN(fma, dddd);
__device__ float fma(float, float, float) CU2PORT_BUILTIN(fma, ffff);
__device__ float fmaf(float, float, float) CU2PORT_BUILTIN(fma, ffff);
__device__ double modf(double, double *) CU2PORT_BUILTIN(modf, ddpd);
__device__ float modf(float, float *) CU2PORT_BUILTIN(modf, ffpf);
__device__ float modff(float, float *) CU2PORT_BUILTIN(modf, ffpf);
__device__ double remquo(double, double, int *) CU2PORT_BUILTIN(remquo, dddpi);
__device__ float remquo(float, float, int *) CU2PORT_BUILTIN(remquo, fffpi);
__device__ float remquof(float, float, int *) CU2PORT_BUILTIN(remquo, fffpi);

__device__ int abs(int) CU2PORT_BUILTIN(abs, Ii);
__device__ long abs(long) CU2PORT_BUILTIN(abs, Ll);
__device__ long long abs(long long) CU2PORT_BUILTIN(abs, Ll);
__device__ float abs(float) CU2PORT_BUILTIN(fabs, ff);
__device__ double abs(double) CU2PORT_BUILTIN(fabs, dd);
__device__ long labs(long) CU2PORT_BUILTIN(abs, Ll);
__device__ long long llabs(long long) CU2PORT_BUILTIN(abs, Ll);

namespace cu2port {

__device__ int exponent_of(float) CU2PORT_BUILTIN(ilogb, if);
__device__ int exponent_of(double) CU2PORT_BUILTIN(ilogb, id);

// OpenCL lets each device choose what zero and NaN give.
template <class Real> __device__ inline int checked_exponent_of(Real x) {
    return x == 0 || isnan(x) ? -__INT_MAX__ - 1 : exponent_of(x);
}

__device__ inline int clamp_exponent(long exponent) {
    return exponent > 4096 ? 4096 : exponent < -4096 ? -4096 : (int)exponent;
}

} // namespace cu2port

__device__ inline int ilogb(double x) {
    return cu2port::checked_exponent_of(x);
}
__device__ inline int ilogb(float x) {
    return cu2port::checked_exponent_of(x);
}
__device__ inline int ilogbf(float x) {
    return cu2port::checked_exponent_of(x);
}
__device__ inline double scalbln(double x, long exponent) {
    return ldexp(x, cu2port::clamp_exponent(exponent));
}
__device__ inline float scalbln(float x, long exponent) {
    return ldexp(x, cu2port::clamp_exponent(exponent));
}
__device__ inline float scalblnf(float x, long exponent) {
    return ldexp(x, cu2port::clamp_exponent(exponent));
}
__device__ inline double nan(const char *) {
    return __builtin_nan("");
}
__device__ inline float nanf(const char *) {
    return __builtin_nanf("");
}

__device__ inline void sincos(double x, double *sine, double *cosine) {
    *sine = sin(x);
    *cosine = cos(x);
}

__device__ inline void sincosf(float x, float *sine, float *cosine) {
    *sine = sinf(x);
    *cosine = cosf(x);
}

// <cmath> defines these in std without first copying the global ones.
namespace std {
using ::isfinite;
using ::isinf;
using ::isnan;
using ::signbit;
} // namespace std

#endif
#endif
