/* IEEE half precision, singly and in pairs. C sees only the plain forms. */
#ifndef __CUDA_FP16_H__ /* programs test for this name */
#define __CUDA_FP16_H__

#include "cuda_runtime.h"

typedef struct __align__(2) {
    unsigned short x;
} __half_raw;

typedef struct __align__(4) {
    unsigned short x, y;
} __half2_raw;

#ifdef __cplusplus
#pragma GCC system_header
#define __CUDA_FP16_TYPES_EXIST__

#include "cu2port/device/narrow.h"

#define CU2PORT_ONE __half
#define CU2PORT_TWO __half2
#define CU2PORT_ONE_RAW __half_raw
#define CU2PORT_TWO_RAW __half2_raw
#define CU2PORT_NAME(head, tail) head##half##tail

#ifdef __CUDA_NO_HALF_CONVERSIONS__
#define CU2PORT_IMPLICIT 0
#else
#define CU2PORT_IMPLICIT 1
#endif
#ifdef __CUDA_NO_HALF_OPERATORS__
#define CU2PORT_ONE_OPERATORS 0
#else
#define CU2PORT_ONE_OPERATORS 1
#endif
#ifdef __CUDA_NO_HALF2_OPERATORS__
#define CU2PORT_TWO_OPERATORS 0
#else
#define CU2PORT_TWO_OPERATORS 1
#endif

#include "cu2port/device/float16_types.h"

__host__ __device__ inline __half2 __half2half2(__half a) {
    return __half2(a, a);
}

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)

#endif
#endif
