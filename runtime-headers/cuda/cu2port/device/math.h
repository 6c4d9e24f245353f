// What CUDA adds to <math.h>, on the host as on the device: min, max, reciprocal roots, norms, sinpi.
#ifndef CU2PORT_DEVICE_MATH_H
#define CU2PORT_DEVICE_MATH_H

#include "libc.h"

#include <math.h>
#include <stdlib.h>

// Arguments of mixed signedness compare as unsigned, and mixed precision as double.
#define CU2PORT_INTEGER_EXTREMES(prefix, Result, Left, Right, signature)                                     \
    CU2PORT_DEVICE_SIDE(__device__ Result prefix##min(Left, Right) CU2PORT_BUILTIN(min, signature);          \
                        __device__ Result prefix##max(Left, Right) CU2PORT_BUILTIN(max, signature);)         \
    CU2PORT_YIELDING Result prefix##min(Left a, Right b) {                                                   \
        return (Result)a < (Result)b ? (Result)a : (Result)b;                                                \
    }                                                                                                        \
    CU2PORT_YIELDING Result prefix##max(Left a, Right b) {                                                   \
        return (Result)a < (Result)b ? (Result)b : (Result)a;                                                \
    }
#define CU2PORT_REAL_EXTREMES(Result, Left, Right, signature)                                                \
    CU2PORT_DEVICE_SIDE(__device__ Result min(Left, Right) CU2PORT_BUILTIN(fmin, signature);                 \
                        __device__ Result max(Left, Right) CU2PORT_BUILTIN(fmax, signature);)                \
    CU2PORT_YIELDING Result min(Left a, Right b) {                                                           \
        return fmin((Result)a, (Result)b);                                                                   \
    }                                                                                                        \
    CU2PORT_YIELDING Result max(Left a, Right b) {                                                           \
        return fmax((Result)a, (Result)b);                                                                   \
    }

CU2PORT_INTEGER_EXTREMES(, int, int, int, iii)
CU2PORT_INTEGER_EXTREMES(, unsigned, unsigned, unsigned, III)
CU2PORT_INTEGER_EXTREMES(, long, long, long, lll)
CU2PORT_INTEGER_EXTREMES(, unsigned long, unsigned long, unsigned long, LLL)
CU2PORT_INTEGER_EXTREMES(, long long, long long, long long, lll)
CU2PORT_INTEGER_EXTREMES(, unsigned long long, unsigned long long, unsigned long long, LLL)
CU2PORT_INTEGER_EXTREMES(, unsigned, int, unsigned, III)
CU2PORT_INTEGER_EXTREMES(, unsigned, unsigned, int, III)
CU2PORT_INTEGER_EXTREMES(, unsigned long, long, unsigned long, LLL)
CU2PORT_INTEGER_EXTREMES(, unsigned long, unsigned long, long, LLL)
CU2PORT_INTEGER_EXTREMES(, unsigned long long, long long, unsigned long long, LLL)
CU2PORT_INTEGER_EXTREMES(, unsigned long long, unsigned long long, long long, LLL)
CU2PORT_INTEGER_EXTREMES(u, unsigned, unsigned, unsigned, III)
CU2PORT_INTEGER_EXTREMES(ll, long long, long long, long long, lll)
CU2PORT_INTEGER_EXTREMES(ull, unsigned long long, unsigned long long, unsigned long long, LLL)
CU2PORT_REAL_EXTREMES(float, float, float, fff)
CU2PORT_REAL_EXTREMES(double, double, double, ddd)

#undef CU2PORT_INTEGER_EXTREMES
#undef CU2PORT_REAL_EXTREMES

CU2PORT_YIELDING __host__ __device__ double min(float a, double b) {
    return fmin((double)a, b);
}
CU2PORT_YIELDING __host__ __device__ double min(double a, float b) {
    return fmin(a, (double)b);
}
CU2PORT_YIELDING __host__ __device__ double max(float a, double b) {
    return fmax((double)a, b);
}
CU2PORT_YIELDING __host__ __device__ double max(double a, float b) {
    return fmax(a, (double)b);
}

namespace cu2port {

// The host's sin(pi * (x + quarters / 2)). The reduction is exact, so whole and half turns are too.
inline double host_sinpi(double x, int quarters) {
    if (!std::isfinite(x))
        return x - x;
    double reduced = fmod(x, 2.0);
    double nearest = rint(2 * reduced);
    double angle = (reduced - nearest / 2) * 3.14159265358979323846;
    int quadrant = ((int)nearest + quarters) & 3;
    double value = quadrant & 1 ? cos(angle) : sin(angle);
    return quadrant & 2 ? 0 - value : value;
}

template <class Real> __host__ __device__ inline Real euclidean_norm(int count, const Real *values) {
    Real length = 0;
    for (int i = 0; i < count; i++)
        length = hypot(length, values[i]);
    return length;
}

} // namespace cu2port

#define CU2PORT_EXTRA(name, on_host)                                                                         \
    CU2PORT_DEVICE_SIDE(__device__ double name(double) CU2PORT_BUILTIN(name, dd);                            \
                        __device__ float name(float) CU2PORT_BUILTIN(name, ff);                              \
                        __device__ float name##f(float) CU2PORT_BUILTIN(name, ff);)                          \
    CU2PORT_YIELDING double name(double x) {                                                                 \
        return on_host;                                                                                      \
    }                                                                                                        \
    CU2PORT_YIELDING float name(float x) {                                                                   \
        return (float)name((double)x);                                                                       \
    }                                                                                                        \
    CU2PORT_YIELDING float name##f(float x) {                                                                \
        return (float)name((double)x);                                                                       \
    }

CU2PORT_EXTRA(rsqrt, 1 / sqrt(x))
CU2PORT_EXTRA(sinpi, cu2port::host_sinpi(x, 0))
CU2PORT_EXTRA(cospi, cu2port::host_sinpi(x, 1))

#undef CU2PORT_EXTRA

CU2PORT_YIELDING __host__ __device__ float exp10(float x) {
    return exp10f(x);
}
CU2PORT_YIELDING __host__ __device__ void sincos(float x, float *sine, float *cosine) {
    sincosf(x, sine, cosine);
}

#define CU2PORT_DERIVED(Real, f)                                                                             \
    CU2PORT_YIELDING __host__ __device__ void sincospi##f(Real x, Real *sine, Real *cosine) {                \
        *sine = sinpi(x);                                                                                    \
        *cosine = cospi(x);                                                                                  \
    }                                                                                                        \
    CU2PORT_YIELDING __host__ __device__ Real rcbrt##f(Real x) {                                             \
        return 1 / cbrt(x);                                                                                  \
    }                                                                                                        \
    CU2PORT_YIELDING __host__ __device__ Real rhypot##f(Real x, Real y) {                                    \
        return 1 / hypot(x, y);                                                                              \
    }                                                                                                        \
    CU2PORT_YIELDING __host__ __device__ Real norm3d##f(Real x, Real y, Real z) {                            \
        return hypot(hypot(x, y), z);                                                                        \
    }                                                                                                        \
    CU2PORT_YIELDING __host__ __device__ Real rnorm3d##f(Real x, Real y, Real z) {                           \
        return 1 / norm3d##f(x, y, z);                                                                       \
    }                                                                                                        \
    CU2PORT_YIELDING __host__ __device__ Real norm4d##f(Real x, Real y, Real z, Real w) {                    \
        return hypot(hypot(x, y), hypot(z, w));                                                              \
    }                                                                                                        \
    CU2PORT_YIELDING __host__ __device__ Real rnorm4d##f(Real x, Real y, Real z, Real w) {                   \
        return 1 / norm4d##f(x, y, z, w);                                                                    \
    }                                                                                                        \
    CU2PORT_YIELDING __host__ __device__ Real norm##f(int count, const Real *values) {                       \
        return cu2port::euclidean_norm(count, values);                                                       \
    }                                                                                                        \
    CU2PORT_YIELDING __host__ __device__ Real rnorm##f(int count, const Real *values) {                      \
        return 1 / cu2port::euclidean_norm(count, values);                                                   \
    }

CU2PORT_DERIVED(double, )
CU2PORT_DERIVED(float, f)

#undef CU2PORT_DERIVED

CU2PORT_YIELDING __host__ __device__ float rcbrt(float x) {
    return rcbrtf(x);
}
CU2PORT_YIELDING __host__ __device__ void sincospi(float x, float *sine, float *cosine) {
    sincospif(x, sine, cosine);
}
CU2PORT_YIELDING __host__ __device__ float fdividef(float x, float y) {
    return x / y;
}
CU2PORT_YIELDING __host__ __device__ double fdivide(double x, double y) {
    return x / y;
}

// The fast forms. glibc declares most of these names for the host, as its internal aliases.
#ifdef __CUDA__
__device__ float __cosf(float) CU2PORT_BUILTIN(native_cos, ff);
__device__ float __exp10f(float) CU2PORT_BUILTIN(native_exp10, ff);
__device__ float __expf(float) CU2PORT_BUILTIN(native_exp, ff);
__device__ float __log10f(float) CU2PORT_BUILTIN(native_log10, ff);
__device__ float __log2f(float) CU2PORT_BUILTIN(native_log2, ff);
__device__ float __logf(float) CU2PORT_BUILTIN(native_log, ff);
// As CUDA defines it. PoCL's native_powr is the exact one, and several times slower.
__device__ inline float __powf(float x, float y) {
    return exp2f(y * __log2f(x));
}
__device__ float __sinf(float) CU2PORT_BUILTIN(native_sin, ff);
__device__ float __tanf(float) CU2PORT_BUILTIN(native_tan, ff);
__device__ float __tanhf(float) CU2PORT_BUILTIN(tanh, ff);
__device__ int __finite(double) CU2PORT_BUILTIN(isfinite, id);
__device__ int __finitef(float) CU2PORT_BUILTIN(isfinite, if);
__device__ int __isinf(double) CU2PORT_BUILTIN(isinf, id);
__device__ int __isinff(float) CU2PORT_BUILTIN(isinf, if);
__device__ int __isnan(double) CU2PORT_BUILTIN(isnan, id);
__device__ int __isnanf(float) CU2PORT_BUILTIN(isnan, if);
__device__ int __signbit(double) CU2PORT_BUILTIN(signbit, id);
__device__ int __signbitf(float) CU2PORT_BUILTIN(signbit, if);

__device__ inline void __sincosf(float x, float *sine, float *cosine) {
    *sine = __sinf(x);
    *cosine = __cosf(x);
}
#endif

__device__ float __fdividef(float, float) CU2PORT_BUILTIN(native_divide, fff);

__device__ inline float __saturatef(float x) {
    return fminf(fmaxf(x, 0.0f), 1.0f);
}

#endif
