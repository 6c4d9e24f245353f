// Arithmetic in a chosen rounding mode. OpenCL C rounds only to nearest, so each operation finds the sign of
// its rounding error exactly, and steps to the neighbour when the mode asks for it.
#ifndef CU2PORT_DEVICE_ROUNDING_H
#define CU2PORT_DEVICE_ROUNDING_H

#include "bits.h"
#include "math.h"

namespace cu2port {

// `excess` has the sign of the exact value minus `nearest`; NaN stands for none.
template <class Real> __device__ inline Real redirect(Real nearest, Real excess, rounding mode) {
    if (excess > 0 && (mode == round_up || (mode == round_to_zero && nearest < 0)))
        return nextafter(nearest, (Real)__builtin_inff());
    if (excess < 0 && (mode == round_down || (mode == round_to_zero && nearest > 0)))
        return nextafter(nearest, -(Real)__builtin_inff());
    return nearest;
}

template <class Real> __device__ inline Real directed_add(Real a, Real b, rounding mode) {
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
    Real quotient = a / b;
    Real a_fraction = frexp(a, &a_exponent), b_fraction = frexp(b, &b_exponent);
    Real residual = fma(-ldexp(quotient, b_exponent - a_exponent), b_fraction, a_fraction);
    return redirect(quotient, b < 0 ? -residual : residual, mode);
}

template <class Real> __device__ inline Real directed_root(Real a, rounding mode) {
    int exponent;
    Real root = sqrt(a);
    Real fraction = frexp(root, &exponent);
    return redirect(root, fma(-fraction, fraction, ldexp(a, -2 * exponent)), mode);
}

// Boldo and Muller, "Exact and approximated error of the FMA" (2011), on scaled operands.
template <class Real> __device__ inline Real excess_of_fma(Real a, Real b, Real c, Real nearest) {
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

// A function of its own keeps each operation from being fused with its neighbours.
#define CU2PORT_NEAREST(Real, prefix)                                                                        \
    __device__ inline Real prefix##add_rn(Real a, Real b) {                                                  \
        return a + b;                                                                                        \
    }                                                                                                        \
    __device__ inline Real prefix##sub_rn(Real a, Real b) {                                                  \
        return a - b;                                                                                        \
    }                                                                                                        \
    __device__ inline Real prefix##mul_rn(Real a, Real b) {                                                  \
        return a * b;                                                                                        \
    }                                                                                                        \
    __device__ inline Real prefix##div_rn(Real a, Real b) {                                                  \
        return a / b;                                                                                        \
    }                                                                                                        \
    __device__ inline Real prefix##rcp_rn(Real a) {                                                          \
        return 1 / a;                                                                                        \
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

CU2PORT_NEAREST(float, __f)
CU2PORT_NEAREST(double, __d)
CU2PORT_DIRECTED(float, __f, __fmaf, _rz, round_to_zero)
CU2PORT_DIRECTED(float, __f, __fmaf, _ru, round_up)
CU2PORT_DIRECTED(float, __f, __fmaf, _rd, round_down)
CU2PORT_DIRECTED(double, __d, __fma, _rz, round_to_zero)
CU2PORT_DIRECTED(double, __d, __fma, _ru, round_up)
CU2PORT_DIRECTED(double, __d, __fma, _rd, round_down)

#undef CU2PORT_NEAREST
#undef CU2PORT_DIRECTED

__device__ float __fsqrt_rn(float) CU2PORT_BUILTIN(sqrt, ff);
__device__ double __dsqrt_rn(double) CU2PORT_BUILTIN(sqrt, dd);
__device__ float __frsqrt_rn(float) CU2PORT_BUILTIN(rsqrt, ff);
__device__ float __fmaf_rn(float, float, float) CU2PORT_BUILTIN(fma, ffff);
__device__ double __fma_rn(double, double, double) CU2PORT_BUILTIN(fma, dddd);
__device__ float __fmaf_ieee_rn(float, float, float) CU2PORT_BUILTIN(fma, ffff);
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
