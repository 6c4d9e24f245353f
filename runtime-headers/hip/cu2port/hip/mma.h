// nvcuda::wmma by plain arithmetic, on warps of 32 lanes. It does not use AMD's matrix cores.
#ifndef CU2PORT_HIP_MMA_H
#define CU2PORT_HIP_MMA_H

#include "bfloat16.h"
#include "tensor.h"

#if defined(__cplusplus) && defined(__HIP__)
#if !__has_include(<hip/hip_bf16.h>)
struct __hip_bfloat16 {};
__device__ float __bfloat162float(__hip_bfloat16);
__device__ unsigned short __bfloat16_as_ushort(__hip_bfloat16);
#endif

#define __nv_bfloat16 __hip_bfloat16
#define CU2PORT_APART inline
// clang-format off
#include "borrow_begin.h"
#include CU2PORT_BORROWED(mma.h)
#include "borrow_end.h"
// clang-format on
#undef __nv_bfloat16
#elif defined(CU2PORT_HIP_ON_OPENCL)
#include <mma.h>
#endif
#endif
