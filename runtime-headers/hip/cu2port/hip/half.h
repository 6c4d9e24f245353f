// HIP's halves, with CUDA's operations where HIP's are missing or give other results.
#ifndef CU2PORT_HIP_HALF_H
#define CU2PORT_HIP_HALF_H

#include "conversions.h"

#ifdef CU2PORT_HAS_HIP
#if defined(__cplusplus) && defined(__HIP__) && HIP_VERSION_MAJOR < 6
#include "half_before_6.h"
#else
#include <hip/hip_fp16.h>
#endif

#if defined(__cplusplus) && defined(__HIPCC__)
extern "C++" {

#ifdef __HIP__
#define CU2PORT_HIP_ONE __half
#define CU2PORT_HIP_TWO __half2
#define CU2PORT_HIP_NAME(head, tail) head##half##tail
#ifndef __HIP_NO_HALF_OPERATORS__
#define CU2PORT_HIP_OPERATORS
#endif
#include "float16.h"

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#endif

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
#endif
