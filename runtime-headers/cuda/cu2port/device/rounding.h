// Arithmetic in a chosen rounding mode. OpenCL C rounds only to nearest, so each operation finds the sign of
// its rounding error exactly, and steps to the neighbour when the mode asks for it.
#ifndef CU2PORT_DEVICE_ROUNDING_H
#define CU2PORT_DEVICE_ROUNDING_H

#include "bits.h"
#ifndef __HIP__ // HIP output borrows the directed modes
#include "math.h"
#endif

namespace cu2port {

// OpenCL C lets a float's quotient and roots be a few units off in the last place, so these correct them.
// Tiny operands are scaled up, lest a residual vanish.

__device__ inline float corrected_quotient(float a, float b, float estimate) {
    if (estimate == 0 || !isfinite(estimate))
        return estimate;
    float scale = fabsf(a) < 1e-23f ? 281474976710656.0f : 1.0f; // 2 to the 48
    a *= scale;
    b *= scale;
    float near = estimate + fmaf(-estimate, b, a) / b;
    float residual = fmaf(-near, b, a);
    float other = float_of(bits_of(near) + ((residual > 0) == (a > 0) ? 1 : -1));
    float gain = fabsf(residual) - fabsf(fmaf(-other, b, a));
    return gain > 0 || (gain == 0 && bits_of(near) & 1) ? other : near;
}

// Tuckerman's test: the root is right if `a` lies between its products with its two neighbours.
__device__ inline float corrected_root(float a, float estimate) {
    if (estimate == 0 || !isfinite(estimate))
        return estimate;
    bool is_tiny = a < 1e-20f;
    float scale = is_tiny ? 68719476736.0f : 1.0f; // 2 to the 36
    a = a * scale * scale;
    estimate *= scale;
    float near = estimate + fmaf(-estimate, estimate, a) / (2 * estimate);
    float below = float_of(bits_of(near) - 1), above = float_of(bits_of(near) + 1);
    near = fmaf(-near, above, a) > 0 ? above : fmaf(-near, below, a) <= 0 ? below : near;
    return near * (is_tiny ? 1 / 68719476736.0f : 1.0f);
}

// In integers, a * midpoint^2 is close to 2 to the 73, so its low 64 bits tell on which side it lies.
__device__ inline float corrected_reciprocal_root(float a, float estimate) {
    if (estimate == 0 || !isfinite(estimate))
        return estimate;
    int exponent;
    frexpf(a, &exponent);
    int half = (exponent - 1) >> 1;
    unsigned long long scaled = (unsigned)ldexpf(a, 23 - 2 * half);
    unsigned long long root = (unsigned)ldexpf(estimate, 24 + half);
    while ((long long)(scaled * (2 * root + 1) * (2 * root + 1)) < 0)
        root++;
    while ((long long)(scaled * (2 * root - 1) * (2 * root - 1)) > 0)
        root--;
    return ldexpf((float)(unsigned)root, -24 - half);
}

__device__ inline float nearest_quotient(float a, float b) {
    return corrected_quotient(a, b, a / b);
}
__device__ inline double nearest_quotient(double a, double b) {
    return a / b;
}
__device__ inline float nearest_root(float a) {
    return corrected_root(a, sqrtf(a));
}
__device__ inline double nearest_root(double a) {
    return sqrt(a);
}

// `excess` has the sign of the exact value minus `nearest`; NaN stands for none.
template <class Real> __device__ inline Real redirect(Real nearest, Real excess, rounding mode) {
    if (excess > 0 && (mode == round_up || (mode == round_to_zero && nearest < 0)))
        return nextafter(nearest, (Real)__builtin_inff());
    if (excess < 0 && (mode == round_down || (mode == round_to_zero && nearest > 0)))
        return nextafter(nearest, -(Real)__builtin_inff());
    return nearest;
}

template <class Real> __device__ inline Real directed_add(Real a, Real b, rounding mode) {
    CU2PORT_UNFUSED
    Real sum = a + b;
    if (sum == 0 && mode == round_down)
        return signbit(a) || signbit(b) ? -(Real)0 : (Real)0;
    return redirect(sum, excess_of_sum(a, b, sum), mode);
}

// The residuals are taken between fractions, where they can neither overflow nor vanish.
template <class Real> __device__ inline Real directed_multiply(Real a, Real b, rounding mode) {
    int a_exponent, b_exponent;
    Real product = a * b;
    Real a_fraction = frexp(a, &a_exponent), b_fraction = frexp(b, &b_exponent);
    return redirect(product, fma(a_fraction, b_fraction, -ldexp(product, -a_exponent - b_exponent)), mode);
}

template <class Real> __device__ inline Real directed_divide(Real a, Real b, rounding mode) {
    int a_exponent, b_exponent;
    Real quotient = nearest_quotient(a, b);
    Real a_fraction = frexp(a, &a_exponent), b_fraction = frexp(b, &b_exponent);
    Real residual = fma(-ldexp(quotient, b_exponent - a_exponent), b_fraction, a_fraction);
    return redirect(quotient, b < 0 ? -residual : residual, mode);
}

template <class Real> __device__ inline Real directed_root(Real a, rounding mode) {
    int exponent;
    Real root = nearest_root(a);
    Real fraction = frexp(root, &exponent);
    return redirect(root, fma(-fraction, fraction, ldexp(a, -2 * exponent)), mode);
}

// Boldo and Muller, "Exact and approximated error of the FMA" (2011), on scaled operands.
template <class Real> __device__ inline Real excess_of_fma(Real a, Real b, Real c, Real nearest) {
    CU2PORT_UNFUSED
    const int far = sizeof(Real) == 4 ? 56 : 114;
    int a_exponent, b_exponent, c_exponent;
    a = frexp(a, &a_exponent);
    b = frexp(b, &b_exponent);
    c = frexp(c, &c_exponent);
    Real product = a * b;
    int gap = c_exponent - a_exponent - b_exponent;
    if (c != 0 && gap > far)
        return product;
    c = ldexp(c, max(gap, -far));
    nearest = ldexp(nearest, -a_exponent - b_exponent);
    Real product_excess = fma(a, b, -product);
    Real low = c + product_excess;
    Real high = product + low;
    Real excess = (high - nearest) + excess_of_sum(product, low, high);
    return excess + excess_of_sum(c, product_excess, low);
}

template <class Real> __device__ inline Real directed_fma(Real a, Real b, Real c, rounding mode) {
    Real nearest = fma(a, b, c);
    if (!isfinite(a) || !isfinite(b) || !isfinite(c))
        return nearest;
    Real excess = a == 0 || b == 0 ? 0 : excess_of_fma(a, b, c, nearest);
    if (nearest == 0 && excess == 0 && mode == round_down)
        return -fma(-a, b, -c);
    return redirect(nearest, excess, mode);
}

} // namespace cu2port

#define CU2PORT_NEAREST(Real, prefix, signature)                                                             \
    __device__ Real prefix##add_rn(Real, Real) CU2PORT_BUILTIN(cu_rounded_add, signature);                   \
    __device__ Real prefix##mul_rn(Real, Real) CU2PORT_BUILTIN(cu_rounded_multiply, signature);              \
    __device__ inline Real prefix##sub_rn(Real a, Real b) {                                                  \
        return prefix##add_rn(a, -b);                                                                        \
    }                                                                                                        \
    __device__ inline Real prefix##div_rn(Real a, Real b) {                                                  \
        return cu2port::nearest_quotient(a, b);                                                              \
    }                                                                                                        \
    __device__ inline Real prefix##rcp_rn(Real a) {                                                          \
        return cu2port::nearest_quotient((Real)1, a);                                                        \
    }                                                                                                        \
    __device__ inline Real prefix##sqrt_rn(Real a) {                                                         \
        return cu2port::nearest_root(a);                                                                     \
    }
#define CU2PORT_DIRECTED(Real, prefix, fused, suffix, mode)                                                  \
    CU2PORT_YIELDING __device__ Real prefix##add##suffix(Real a, Real b) {                                   \
        return cu2port::directed_add(a, b, cu2port::mode);                                                   \
    }                                                                                                        \
    CU2PORT_YIELDING __device__ Real prefix##sub##suffix(Real a, Real b) {                                   \
        return cu2port::directed_add(a, -b, cu2port::mode);                                                  \
    }                                                                                                        \
    CU2PORT_YIELDING __device__ Real prefix##mul##suffix(Real a, Real b) {                                   \
        return cu2port::directed_multiply(a, b, cu2port::mode);                                              \
    }                                                                                                        \
    CU2PORT_YIELDING __device__ Real prefix##div##suffix(Real a, Real b) {                                   \
        return cu2port::directed_divide(a, b, cu2port::mode);                                                \
    }                                                                                                        \
    CU2PORT_YIELDING __device__ Real prefix##rcp##suffix(Real a) {                                           \
        return cu2port::directed_divide((Real)1, a, cu2port::mode);                                          \
    }                                                                                                        \
    CU2PORT_YIELDING __device__ Real prefix##sqrt##suffix(Real a) {                                          \
        return cu2port::directed_root(a, cu2port::mode);                                                     \
    }                                                                                                        \
    CU2PORT_YIELDING __device__ Real fused##suffix(Real a, Real b, Real c) {                                 \
        return cu2port::directed_fma(a, b, c, cu2port::mode);                                                \
    }

CU2PORT_DIRECTED(float, __f, __fmaf, _rz, round_to_zero)
CU2PORT_DIRECTED(float, __f, __fmaf, _ru, round_up)
CU2PORT_DIRECTED(float, __f, __fmaf, _rd, round_down)
CU2PORT_DIRECTED(double, __d, __fma, _rz, round_to_zero)
CU2PORT_DIRECTED(double, __d, __fma, _ru, round_up)
CU2PORT_DIRECTED(double, __d, __fma, _rd, round_down)

#ifndef __HIP__
CU2PORT_NEAREST(float, __f, fff)
CU2PORT_NEAREST(double, __d, ddd)

__device__ inline float __frsqrt_rn(float a) {
    return cu2port::corrected_reciprocal_root(a, rsqrtf(a));
}
__device__ float __fmaf_rn(float, float, float) CU2PORT_BUILTIN(fma, ffff);
__device__ double __fma_rn(double, double, double) CU2PORT_BUILTIN(fma, dddd);
__device__ float __fmaf_ieee_rn(float, float, float) CU2PORT_BUILTIN(fma, ffff);
#endif

#undef CU2PORT_NEAREST
#undef CU2PORT_DIRECTED

CU2PORT_YIELDING __device__ float __fmaf_ieee_rz(float a, float b, float c) {
    return __fmaf_rz(a, b, c);
}
CU2PORT_YIELDING __device__ float __fmaf_ieee_ru(float a, float b, float c) {
    return __fmaf_ru(a, b, c);
}
CU2PORT_YIELDING __device__ float __fmaf_ieee_rd(float a, float b, float c) {
    return __fmaf_rd(a, b, c);
}

#endif
