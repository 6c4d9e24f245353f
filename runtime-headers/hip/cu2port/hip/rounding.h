// Arithmetic in a chosen rounding mode, which HIP's default build lacks.
#ifndef CU2PORT_HIP_ROUNDING_H
#define CU2PORT_HIP_ROUNDING_H

#include "special.h"

#if defined(__cplusplus) && defined(__HIP__)
#define CU2PORT_YIELDING template <int = 0> inline
// clang-format off
#include "borrow_begin.h"
#include CU2PORT_BORROWED(cu2port/device/rounding.h)
#include "borrow_end.h"
// clang-format on

// HIP's is the hardware's approximation.
__device__ inline float __frsqrt_rn(float x) CU2PORT_CORRECTED {
    return cu2port::corrected_reciprocal_root(x, rsqrtf(x));
}

__device__ inline float __fmaf_ieee_rn(float a, float b, float c) CU2PORT_CORRECTED {
    return fmaf(a, b, c);
}
#endif
#endif
