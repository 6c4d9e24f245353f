/* bfloat16, the top half of a float, singly and in pairs. C sees only the plain forms. */
#ifndef __CUDA_BF16_H__ /* programs test for this name */
#define __CUDA_BF16_H__

#include "cuda_fp16.h"

typedef struct __align__(2) {
    unsigned short x;
} __nv_bfloat16_raw;

typedef struct __align__(4) {
    unsigned short x, y;
} __nv_bfloat162_raw;

#ifdef __cplusplus
#pragma GCC system_header
#define __CUDA_BF16_TYPES_EXIST__

#include "cu2port/device/narrow.h"

#define CU2PORT_ONE __nv_bfloat16
#define CU2PORT_TWO __nv_bfloat162
#define CU2PORT_ONE_RAW __nv_bfloat16_raw
#define CU2PORT_TWO_RAW __nv_bfloat162_raw
#define CU2PORT_NAME(head, tail) head##bfloat16##tail

#ifdef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define CU2PORT_IMPLICIT 0
#else
#define CU2PORT_IMPLICIT 1
#endif
#ifdef __CUDA_NO_BFLOAT16_OPERATORS__
#define CU2PORT_ONE_OPERATORS 0
#else
#define CU2PORT_ONE_OPERATORS 1
#endif
#ifdef __CUDA_NO_BFLOAT162_OPERATORS__
#define CU2PORT_TWO_OPERATORS 0
#else
#define CU2PORT_TWO_OPERATORS 1
#endif

#include "cu2port/device/float16_types.h"

__host__ __device__ inline __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 a) {
    return __nv_bfloat162(a, a);
}

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)

#endif
#endif
