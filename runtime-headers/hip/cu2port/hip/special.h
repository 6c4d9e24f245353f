// Mathematical functions whose results in HIP are not CUDA's.
#ifndef CU2PORT_HIP_SPECIAL_H
#define CU2PORT_HIP_SPECIAL_H

#include "compat.h"

#if defined(__cplusplus) && defined(__HIP__)
extern "C++" {

namespace cu2port_hip {

__device__ inline double bessel_upwards(int order, double x, double zeroth, double first) {
    for (int k = 1; k < order && !isinf(first); k++) {
        double next = 2 * k / x * first - zeroth;
        zeroth = first;
        first = next;
    }
    return order < 0 ? __builtin_nan("") : order ? first : zeroth;
}

} // namespace cu2port_hip

// HIP's only recurs upwards, which is unstable past x. From there on, the ratios are found downwards.
__device__ inline double jn(int order, double x) CU2PORT_CORRECTED {
    int stable = fabs(x) < order ? (int)fabs(x) : order;
    double value = cu2port_hip::bessel_upwards(stable, x, j0(x), j1(x)), ratio = 0;
    for (int k = stable < order ? order + 20 + (int)sqrt(160.0 * order) : stable; k > stable; k--) {
        ratio = x / (2 * k - x * ratio);
        value *= k <= order ? ratio : 1;
    }
    return value;
}

__device__ inline double yn(int order, double x) CU2PORT_CORRECTED {
    return cu2port_hip::bessel_upwards(order, x, y0(x), y1(x));
}

__device__ inline float jnf(int order, float x) CU2PORT_CORRECTED {
    return (float)jn(order, (double)x);
}

__device__ inline float ynf(int order, float x) CU2PORT_CORRECTED {
    return (float)yn(order, (double)x);
}

// HIP's gives a NaN for a large negative number.
__device__ inline double cyl_bessel_i1(double x) CU2PORT_CORRECTED {
    return copysign(__ocml_i1_f64(fabs(x)), x);
}

// HIP's pass CUDA's bounds on the error: these two for small numbers, and erfcx for large ones.
__device__ inline float tgammaf(float x) CU2PORT_CORRECTED {
    return (float)__ocml_tgamma_f64(x);
}

__device__ inline float tgamma(float x) CU2PORT_CORRECTED {
    return tgammaf(x);
}

__device__ inline double expm1(double x) CU2PORT_CORRECTED {
    if (!(fabs(x) < 1) || x == 0)
        return __ocml_expm1_f64(x);
    double rest = 1, half = x / 2, square = half * x, sum = x + square;
    for (int k = 20; k > 3; k--)
        rest = fma(rest, x * (1.0 / k), 1.0);
    return sum + fma(square * (x / 3), rest, x - sum + square + fma(half, x, -square));
}

__device__ inline double erfcx(double x) CU2PORT_CORRECTED {
    if (!(x > 16))
        return __ocml_erfcx_f64(x);
    double series = 1, step = -0.5 / x / x;
    for (int k = 21; k > 0; k -= 2)
        series = fma(series, k * step, 1.0);
    return 0.56418958354775628695 / x * series;
}

// For a NaN, HIP's gives the largest int.
__device__ inline int ilogb(double x) CU2PORT_CORRECTED {
    return x != x ? -__INT_MAX__ - 1 : __ocml_ilogb_f64(x);
}

__device__ inline int ilogb(float x) CU2PORT_CORRECTED {
    return x != x ? -__INT_MAX__ - 1 : __ocml_ilogb_f32(x);
}

__device__ inline int ilogbf(float x) CU2PORT_CORRECTED {
    return ilogb(x);
}

#if HIP_VERSION_MAJOR < 6
// HIP's lose the sign of a zero, and cut an exponent to 32 bits.
#define CU2PORT_HIP_STEPS(Real, f, bits)                                                                     \
    __device__ inline Real nextafter##f(Real x, Real towards) CU2PORT_CORRECTED {                            \
        Real next = __ocml_nextafter_f##bits(x, towards);                                                    \
        return x == 0 ? next : __builtin_copysign(next, x);                                                  \
    }                                                                                                        \
    __device__ inline Real scalbln##f(Real x, long exponent) CU2PORT_CORRECTED {                             \
        return __ocml_scalbn_f##bits(x, (int)(exponent < -9999  ? -9999                                      \
                                              : exponent > 9999 ? 9999                                       \
                                                                : exponent));                                \
    }

CU2PORT_HIP_STEPS(double, , 64)
CU2PORT_HIP_STEPS(float, , 32)
CU2PORT_HIP_STEPS(float, f, 32)

#undef CU2PORT_HIP_STEPS
#endif

} // extern "C++"
#endif
#endif
