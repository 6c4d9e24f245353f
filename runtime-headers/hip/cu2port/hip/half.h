// CUDA's operations on halves that HIP lacks.
#ifndef CU2PORT_HIP_HALF_H
#define CU2PORT_HIP_HALF_H

#include "compat.h"

#if defined(__cplusplus) && defined(__HIPCC__)
#include <hip/hip_fp16.h>

extern "C++" {

// Rounding to float first would round twice; a last bit set for whatever was lost prevents that.
__host__ __device__ inline __half cu2port_double2half(double value) {
    float nearest = (float)value;
    unsigned bits;
    __builtin_memcpy(&bits, &nearest, sizeof bits);
    if (value == value && nearest != value)
        bits = (bits - ((nearest < 0 ? -nearest : nearest) > (value < 0 ? -value : value))) | 1;
    __builtin_memcpy(&nearest, &bits, sizeof bits);
    return __float2half(nearest);
}

#define CU2PORT_HIP_MASK(name, comparison)                                                                   \
    template <class Pair> __device__ inline unsigned name(Pair x, Pair y) {                                  \
        float a = __low2float(x), b = __low2float(y);                                                        \
        unsigned low = (comparison) ? 0xffffu : 0;                                                           \
        a = __high2float(x), b = __high2float(y);                                                            \
        return (comparison) ? low | 0xffff0000u : low;                                                       \
    }

CU2PORT_HIP_MASK(cu2port_heq2_mask, a == b)
CU2PORT_HIP_MASK(cu2port_hne2_mask, a < b || b < a)
CU2PORT_HIP_MASK(cu2port_hlt2_mask, a < b)
CU2PORT_HIP_MASK(cu2port_hle2_mask, a <= b)
CU2PORT_HIP_MASK(cu2port_hgt2_mask, a > b)
CU2PORT_HIP_MASK(cu2port_hge2_mask, a >= b)
CU2PORT_HIP_MASK(cu2port_hequ2_mask, !(a < b || b < a))
CU2PORT_HIP_MASK(cu2port_hneu2_mask, a != b)
CU2PORT_HIP_MASK(cu2port_hltu2_mask, !(a >= b))
CU2PORT_HIP_MASK(cu2port_hleu2_mask, !(a > b))
CU2PORT_HIP_MASK(cu2port_hgtu2_mask, !(a <= b))
CU2PORT_HIP_MASK(cu2port_hgeu2_mask, !(a < b))

#undef CU2PORT_HIP_MASK

// Takes each element from `x` where the condition holds of a and b, and otherwise from `y`.
#define CU2PORT_HIP_PICK(name, condition)                                                                    \
    template <class Pair> __device__ inline Pair name(Pair x, Pair y) {                                      \
        float a = __low2float(x), b = __low2float(y);                                                        \
        unsigned mask = (condition) ? 0xffffu : 0, first, second;                                            \
        a = __high2float(x), b = __high2float(y);                                                            \
        mask |= (condition) ? 0xffff0000u : 0;                                                               \
        __builtin_memcpy(&first, &x, sizeof first);                                                          \
        __builtin_memcpy(&second, &y, sizeof second);                                                        \
        first = (first & mask) | (second & ~mask);                                                           \
        __builtin_memcpy((void *)&x, &first, sizeof first);                                                  \
        return x;                                                                                            \
    }

CU2PORT_HIP_PICK(cu2port_hmax2, b != b || a > b || (a == b && __float_as_int(b) < 0))
CU2PORT_HIP_PICK(cu2port_hmin2, b != b || a < b || (a == b && __float_as_int(a) < 0))
CU2PORT_HIP_PICK(cu2port_hmax2_nan, a != a || a > b || (a == b && __float_as_int(b) < 0))
CU2PORT_HIP_PICK(cu2port_hmin2_nan, a != a || a < b || (a == b && __float_as_int(a) < 0))

#undef CU2PORT_HIP_PICK

#define CU2PORT_HIP_TANH(single, pair)                                                                       \
    template <class T> __device__ inline T single(T value) {                                                 \
        return T(tanhf(value));                                                                              \
    }                                                                                                        \
    template <class Pair> __device__ inline Pair pair(Pair value) {                                          \
        return Pair(tanhf(__low2float(value)), tanhf(__high2float(value)));                                  \
    }

CU2PORT_HIP_TANH(cu2port_htanh, cu2port_h2tanh)
CU2PORT_HIP_TANH(cu2port_htanh_approx, cu2port_h2tanh_approx)

#undef CU2PORT_HIP_TANH

// These serve halves, bfloat16s and pairs of either. Through memory, a result cannot be fused with its user.
#define CU2PORT_HIP_UNFUSED(name, operation)                                                                 \
    template <class T> __device__ inline T name(T a, T b) {                                                  \
        T result = a operation b;                                                                            \
        volatile unsigned char *bytes = (volatile unsigned char *)&result;                                   \
        bytes[0] = bytes[0];                                                                                 \
        return result;                                                                                       \
    }

CU2PORT_HIP_UNFUSED(cu2port_hadd_rn, +)
CU2PORT_HIP_UNFUSED(cu2port_hsub_rn, -)
CU2PORT_HIP_UNFUSED(cu2port_hmul_rn, *)
CU2PORT_HIP_UNFUSED(cu2port_hadd2_rn, +)
CU2PORT_HIP_UNFUSED(cu2port_hsub2_rn, -)
CU2PORT_HIP_UNFUSED(cu2port_hmul2_rn, *)

#undef CU2PORT_HIP_UNFUSED

} // extern "C++"
#endif
#endif
