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

// One step of Newton's method, on a sum of squares that keeps its rounding errors.
template <class Real> __host__ __device__ inline Real reciprocal_norm(int count, const Real *values) {
    int top = 0;
    for (int i = 1; i < count; i++)
        if (fabs(values[i]) > fabs(values[top]) || values[top] != values[top])
            top = i;
    Real largest = count > 0 ? fabs(values[top]) : 0;
    if (!(largest > 0 && largest < INFINITY))
        return 1 / euclidean_norm(count, values);
    int exponent = ilogb(largest);
    largest = ldexp(largest, -exponent);
    Real sum = fma(largest, largest, Real(0)), lost = fma(largest, largest, -sum);
    for (int i = 0; i < count; i++) {
        Real value = i == top ? 0 : ldexp(values[i], -exponent), before = sum;
        sum = fma(value, value, before);
        lost += fma(value, value, before - sum);
    }
    Real root = 1 / sqrt(sum), square = fma(root, root, Real(0));
    Real error = fma(-sum, square, Real(1)) - sum * fma(root, root, -square) - lost * square;
    return ldexp(fma(root / 2, error, root), -exponent);
}

// As host_sinpi, by Taylor's series. OpenCL's own may be four units off, where CUDA's are one.
__host__ __device__ inline float narrow_sinpi(float x, int quarters) {
    float reduced = x - 2 * rintf(x / 2), nearest = rintf(2 * reduced);
    float r = reduced - nearest / 2, s = r * r;
    int quadrant = ((int)nearest + quarters) & 3;
    float odd = fmaf(fmaf(fmaf(0.0821458866f, s, -0.599264529f), s, 2.55016404f), s, -5.16771278f);
    float even = fmaf(fmaf(fmaf(-0.0258068914f, s, 0.235330630f), s, -1.33526277f), s, 4.05871213f);
    float value = quadrant & 1 ? fmaf(fmaf(even, s, -4.93480220f), s, 1.0f)
                               : fmaf(r, 3.14159274f, r * fmaf(odd, s, -8.74227766e-8f));
    if (value == 0)
        return quarters ? 0.0f : copysignf(0.0f, x);
    return quadrant & 2 ? -value : value;
}

} // namespace cu2port

CU2PORT_DEVICE_SIDE(__device__ double rsqrt(double) CU2PORT_BUILTIN(rsqrt, dd);
                    __device__ float rsqrt(float) CU2PORT_BUILTIN(rsqrt, ff);
                    __device__ float rsqrtf(float) CU2PORT_BUILTIN(rsqrt, ff);)
CU2PORT_YIELDING double rsqrt(double x) {
    return 1 / sqrt(x);
}
CU2PORT_YIELDING float rsqrt(float x) {
    return (float)rsqrt((double)x);
}
CU2PORT_YIELDING float rsqrtf(float x) {
    return (float)rsqrt((double)x);
}

#define CU2PORT_IN_TURNS(name, quarters)                                                                     \
    CU2PORT_DEVICE_SIDE(__device__ double name(double) CU2PORT_BUILTIN(name, dd);)                           \
    CU2PORT_YIELDING double name(double x) {                                                                 \
        return cu2port::host_sinpi(x, quarters);                                                             \
    }                                                                                                        \
    CU2PORT_YIELDING __host__ __device__ float name(float x) {                                               \
        return cu2port::narrow_sinpi(x, quarters);                                                           \
    }                                                                                                        \
    CU2PORT_YIELDING __host__ __device__ float name##f(float x) {                                            \
        return cu2port::narrow_sinpi(x, quarters);                                                           \
    }

CU2PORT_IN_TURNS(sinpi, 0)
CU2PORT_IN_TURNS(cospi, 1)

#undef CU2PORT_IN_TURNS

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
        Real values[] = {x, y};                                                                              \
        return cu2port::reciprocal_norm(2, values);                                                          \
    }                                                                                                        \
    CU2PORT_YIELDING __host__ __device__ Real norm3d##f(Real x, Real y, Real z) {                            \
        return hypot(hypot(x, y), z);                                                                        \
    }                                                                                                        \
    CU2PORT_YIELDING __host__ __device__ Real rnorm3d##f(Real x, Real y, Real z) {                           \
        Real values[] = {x, y, z};                                                                           \
        return cu2port::reciprocal_norm(3, values);                                                          \
    }                                                                                                        \
    CU2PORT_YIELDING __host__ __device__ Real norm4d##f(Real x, Real y, Real z, Real w) {                    \
        return hypot(hypot(x, y), hypot(z, w));                                                              \
    }                                                                                                        \
    CU2PORT_YIELDING __host__ __device__ Real rnorm4d##f(Real x, Real y, Real z, Real w) {                   \
        Real values[] = {x, y, z, w};                                                                        \
        return cu2port::reciprocal_norm(4, values);                                                          \
    }                                                                                                        \
    CU2PORT_YIELDING __host__ __device__ Real norm##f(int count, const Real *values) {                       \
        return cu2port::euclidean_norm(count, values);                                                       \
    }                                                                                                        \
    CU2PORT_YIELDING __host__ __device__ Real rnorm##f(int count, const Real *values) {                      \
        return cu2port::reciprocal_norm(count, values);                                                      \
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
