// CUDA's conversions of bfloat16 that HIP lacks.
#ifndef CU2PORT_HIP_BFLOAT16_H
#define CU2PORT_HIP_BFLOAT16_H

#include "compat.h"

#if defined(__cplusplus) && defined(__HIPCC__)
#include <hip/hip_bf16.h>

extern "C++" {

__host__ __device__ inline __hip_bfloat162 cu2port_floats2bfloat162_rn(float low, float high) {
    return __float22bfloat162_rn(make_float2(low, high));
}

__host__ __device__ inline __hip_bfloat162 cu2port_float2bfloat162_rn(float value) {
    return cu2port_floats2bfloat162_rn(value, value);
}

__host__ __device__ inline __hip_bfloat162 cu2port_make_bfloat162(__hip_bfloat16 low, __hip_bfloat16 high) {
    return __halves2bfloat162(low, high);
}

// A bfloat16 is exactly a float, so the float's conversion is the only rounding.
#define CU2PORT_HIP_TO_INTEGER(T, name, conversion)                                                          \
    __device__ inline T name(__hip_bfloat16 value) {                                                         \
        return conversion(__bfloat162float(value));                                                          \
    }

CU2PORT_HIP_TO_INTEGER(int, cu2port_bfloat162int_rn, __float2int_rn)
CU2PORT_HIP_TO_INTEGER(int, cu2port_bfloat162int_rz, __float2int_rz)
CU2PORT_HIP_TO_INTEGER(int, cu2port_bfloat162int_rd, __float2int_rd)
CU2PORT_HIP_TO_INTEGER(int, cu2port_bfloat162int_ru, __float2int_ru)

#undef CU2PORT_HIP_TO_INTEGER

} // extern "C++"
#endif
#endif
