/* Eight-bit floating point, as a storage format: E4M3, which has no infinity, and E5M2. */
#ifndef __CUDA_FP8_H__ /* programs test for this name */
#define __CUDA_FP8_H__

#include "cuda_bf16.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

#ifdef __cplusplus
#pragma GCC system_header
#define __CUDA_FP8_TYPES_EXIST__

namespace cu2port {

template <class Real>
__host__ __device__ inline unsigned char to_fp8(Real x, __nv_saturation_t saturation,
                                                __nv_fp8_interpretation_t kind) {
    if (x != x)
        return 0x7f;
    unsigned sign = (unsigned)(bits_of(x) >> (8 * sizeof x - 8)) & 0x80;
    Real size = fabs(x);
    if (kind == __NV_E5M2) {
        unsigned bits = narrow_format<5, 2>::from(size, round_to_nearest);
        return (unsigned char)(sign | (bits > 0x7b && saturation == __NV_SATFINITE ? 0x7b : bits));
    }
    if (size > 464) // halfway from the largest value to the next step
        return (unsigned char)(sign | (saturation == __NV_SATFINITE ? 0x7e : 0x7f));
    // E4M3 uses its top exponent for numbers, so the last binade is rounded one lower.
    typedef narrow_format<4, 3> format;
    return (unsigned char)(sign | (size < 128 ? format::from(size, round_to_nearest)
                                              : format::from(size / 4, round_to_nearest) + 16));
}

__host__ __device__ inline float from_fp8(unsigned bits, __nv_fp8_interpretation_t kind) {
    if (kind == __NV_E5M2)
        return narrow_format<5, 2>::value(bits & 0xff);
    return (bits & 0x7f) == 0x7f ? float_of(0x7fffffff) : narrow_format<4, 3>::finite_value(bits & 0xff);
}

} // namespace cu2port

#define CU2PORT_TO_FP8(one, One, two, Two, wide)                                                             \
    __host__ __device__ inline __nv_fp8_storage_t __nv_cvt_##one##_to_fp8(                                   \
        One x, __nv_saturation_t saturation, __nv_fp8_interpretation_t kind) {                               \
        return cu2port::to_fp8(wide, saturation, kind);                                                      \
    }                                                                                                        \
    __host__ __device__ inline __nv_fp8x2_storage_t __nv_cvt_##two##_to_fp8x2(                               \
        Two pair, __nv_saturation_t saturation, __nv_fp8_interpretation_t kind) {                            \
        One low = {pair.x}, high = {pair.y};                                                                 \
        return (__nv_fp8x2_storage_t)(__nv_cvt_##one##_to_fp8(high, saturation, kind) << 8 |                 \
                                      __nv_cvt_##one##_to_fp8(low, saturation, kind));                       \
    }

CU2PORT_TO_FP8(float, float, float2, float2, x)
CU2PORT_TO_FP8(double, double, double2, double2, x)
CU2PORT_TO_FP8(halfraw, __half_raw, halfraw2, __half2_raw, cu2port::widen_half(x.x))
CU2PORT_TO_FP8(bfloat16raw, __nv_bfloat16_raw, bfloat16raw2, __nv_bfloat162_raw, cu2port::widen_bfloat16(x.x))

#undef CU2PORT_TO_FP8

__host__ __device__ inline __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x,
                                                              __nv_fp8_interpretation_t kind) {
    __half_raw raw = {cu2port::nearest_half(cu2port::from_fp8(x, kind))};
    return raw;
}

__host__ __device__ inline __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t x,
                                                                  __nv_fp8_interpretation_t kind) {
    __half2_raw raw = {cu2port::nearest_half(cu2port::from_fp8(x, kind)),
                       cu2port::nearest_half(cu2port::from_fp8(x >> 8, kind))};
    return raw;
}

#define CU2PORT_FP8_TYPES(One, Two, Four, kind)                                                              \
    struct One {                                                                                             \
        __nv_fp8_storage_t __x;                                                                              \
        One() = default;                                                                                     \
        __host__ __device__ explicit One(double x) : __x(cu2port::to_fp8(x, __NV_SATFINITE, kind)) {}        \
        template <class T>                                                                                   \
        __host__ __device__ explicit One(T x) : __x(cu2port::to_fp8((float)x, __NV_SATFINITE, kind)) {}      \
        __host__ __device__ explicit operator float() const {                                                \
            return cu2port::from_fp8(__x, kind);                                                             \
        }                                                                                                    \
        __host__ __device__ explicit operator double() const {                                               \
            return cu2port::from_fp8(__x, kind);                                                             \
        }                                                                                                    \
        __host__ __device__ explicit operator int() const {                                                  \
            return cu2port::narrow_to_integer<int>(cu2port::from_fp8(__x, kind), cu2port::round_to_zero);    \
        }                                                                                                    \
        __host__ __device__ explicit operator __half() const {                                               \
            return __float2half(cu2port::from_fp8(__x, kind));                                               \
        }                                                                                                    \
        __host__ __device__ explicit operator __nv_bfloat16() const {                                        \
            return __float2bfloat16(cu2port::from_fp8(__x, kind));                                           \
        }                                                                                                    \
    };                                                                                                       \
    struct Two {                                                                                             \
        __nv_fp8x2_storage_t __x;                                                                            \
        Two() = default;                                                                                     \
        __host__ __device__ explicit Two(float2 x)                                                           \
            : __x(__nv_cvt_float2_to_fp8x2(x, __NV_SATFINITE, kind)) {}                                      \
        __host__ __device__ explicit Two(double2 x)                                                          \
            : __x(__nv_cvt_double2_to_fp8x2(x, __NV_SATFINITE, kind)) {}                                     \
        __host__ __device__ explicit Two(__half2 x)                                                          \
            : __x(__nv_cvt_halfraw2_to_fp8x2(x, __NV_SATFINITE, kind)) {}                                    \
        __host__ __device__ explicit Two(__nv_bfloat162 x)                                                   \
            : __x(__nv_cvt_bfloat16raw2_to_fp8x2(x, __NV_SATFINITE, kind)) {}                                \
        __host__ __device__ explicit operator __half2() const {                                              \
            return __nv_cvt_fp8x2_to_halfraw2(__x, kind);                                                    \
        }                                                                                                    \
        __host__ __device__ explicit operator float2() const {                                               \
            return make_float2(cu2port::from_fp8(__x, kind), cu2port::from_fp8(__x >> 8, kind));             \
        }                                                                                                    \
    };                                                                                                       \
    struct Four {                                                                                            \
        __nv_fp8x4_storage_t __x;                                                                            \
        Four() = default;                                                                                    \
        template <class Pair>                                                                                \
        __host__ __device__ explicit Four(Pair low, Pair high)                                               \
            : __x((unsigned)Two(high).__x << 16 | Two(low).__x) {}                                           \
        __host__ __device__ explicit Four(float4 x)                                                          \
            : __x((unsigned)Two(make_float2(x.z, x.w)).__x << 16 | Two(make_float2(x.x, x.y)).__x) {}        \
        __host__ __device__ explicit operator float4() const {                                               \
            return make_float4(cu2port::from_fp8(__x, kind), cu2port::from_fp8(__x >> 8, kind),              \
                               cu2port::from_fp8(__x >> 16, kind), cu2port::from_fp8(__x >> 24, kind));      \
        }                                                                                                    \
    };

CU2PORT_FP8_TYPES(__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3, __NV_E4M3)
CU2PORT_FP8_TYPES(__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2, __NV_E5M2)

#undef CU2PORT_FP8_TYPES

#endif
#endif
