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

} // extern "C++"
#endif
#endif
