// HIP's bfloat16s, with CUDA's operations where HIP's are missing or give other results.
#ifndef CU2PORT_HIP_BFLOAT16_H
#define CU2PORT_HIP_BFLOAT16_H

#include "half.h"

#ifdef CU2PORT_HAS_HIP
// A unit includes this for code that may be switched off, and HIP 5 has no bfloat16.
#if defined(__cplusplus) && defined(__HIP__) && HIP_VERSION_MAJOR >= 6
#include <algorithm> // these may say `protected` too
#include <cmath>

// HIP's class rounds a double or an integer twice, takes no half or wide integer, and lets its own casts
// overflow. Better members go in where it first says `protected`, which then has its meaning back.
#define CU2PORT_HIP_FROM(Type, Exact)                                                                        \
    __host__ __device__ __hip_bfloat16(Type value) CU2PORT_CORRECTED                                         \
        : __hip_bfloat16(cu2port_hip::to_odd((Exact)value)) {}                                               \
    __host__ __device__ __hip_bfloat16 &operator=(Type value) CU2PORT_CORRECTED {                            \
        return *this = __hip_bfloat16(value);                                                                \
    }
#define CU2PORT_HIP_BOTH_WAYS(Type, Exact)                                                                   \
    CU2PORT_HIP_FROM(Type, Exact)                                                                            \
    __host__ __device__ operator Type() const CU2PORT_CORRECTED {                                            \
        return cu2port_hip::to_integer<Type>(operator float(), cu2port_hip::rz);                             \
    }
#define CU2PORT_HIP_RESTORE _Pragma("pop_macro(\"protected\")")
#pragma push_macro("protected")
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wkeyword-macro"
#define protected                                                                                            \
  public:                                                                                                    \
    CU2PORT_HIP_FROM(double, double)                                                                         \
    __host__ __device__ explicit __hip_bfloat16(__half value) : __hip_bfloat16(__half2float(value)) {}       \
    __host__ __device__ operator _Float16() const { /* for a cast to __half */                               \
        return (_Float16)operator float();                                                                   \
    }                                                                                                        \
    CU2PORT_HIP_BOTH_WAYS(short, double)                                                                     \
    CU2PORT_HIP_BOTH_WAYS(unsigned short, double)                                                            \
    CU2PORT_HIP_BOTH_WAYS(int, double)                                                                       \
    CU2PORT_HIP_BOTH_WAYS(unsigned, double)                                                                  \
    CU2PORT_HIP_BOTH_WAYS(long, long long)                                                                   \
    CU2PORT_HIP_BOTH_WAYS(unsigned long, unsigned long long)                                                 \
    CU2PORT_HIP_BOTH_WAYS(long long, long long)                                                              \
    CU2PORT_HIP_BOTH_WAYS(unsigned long long, unsigned long long)                                            \
  protected                                                                                                  \
    CU2PORT_HIP_RESTORE
#pragma clang diagnostic pop
#endif
#if __has_include(<hip/hip_bf16.h>)
#include <hip/hip_bf16.h>
#endif
#undef protected
#undef CU2PORT_HIP_FROM
#undef CU2PORT_HIP_BOTH_WAYS
#undef CU2PORT_HIP_RESTORE

#if defined(__cplusplus) && defined(__HIP__) && __has_include(<hip/hip_bf16.h>)
extern "C++" {

__host__ __device__ inline __hip_bfloat162 __floats2bfloat162_rn(float low, float high) CU2PORT_CORRECTED {
    return __hip_bfloat162(__float2bfloat16(low), __float2bfloat16(high));
}

__host__ __device__ inline __hip_bfloat162 __float2bfloat162_rn(float value) CU2PORT_CORRECTED {
    return __floats2bfloat162_rn(value, value);
}

__host__ __device__ inline __hip_bfloat162 make_bfloat162(__hip_bfloat16 low,
                                                          __hip_bfloat16 high) CU2PORT_CORRECTED {
    return __hip_bfloat162(low, high);
}

// HIP's rounds twice. Here the first rounding is to odd, which the second cannot mistake for a tie.
__device__ inline __hip_bfloat16 __hfma(__hip_bfloat16 a, __hip_bfloat16 b,
                                        __hip_bfloat16 c) CU2PORT_CORRECTED {
    double product = (double)__bfloat162float(a) * __bfloat162float(b), addend = __bfloat162float(c);
    float nearest = __builtin_fmaf(__bfloat162float(a), __bfloat162float(b), __bfloat162float(c));
    bool product_is_larger = __builtin_fabs(product) > __builtin_fabs(addend);
    double lost = product_is_larger ? product - nearest + addend : addend - nearest + product;
    int truncated = cu2port_hip::same_bits<int>(cu2port_hip::redirect(nearest, lost, cu2port_hip::rz));
    return __float2bfloat16(cu2port_hip::same_bits<float>(truncated | (lost < 0 || lost > 0)));
}

__device__ inline __hip_bfloat162 __hfma2(__hip_bfloat162 a, __hip_bfloat162 b,
                                          __hip_bfloat162 c) CU2PORT_CORRECTED {
    return __hip_bfloat162(__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y));
}

#define CU2PORT_HIP_ONE __hip_bfloat16
#define CU2PORT_HIP_TWO __hip_bfloat162
#define CU2PORT_HIP_NAME(head, tail) head##bfloat16##tail
#define CU2PORT_HIP_OPERATORS
#include "float16.h"

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)

} // extern "C++"
#endif
#endif
#endif
