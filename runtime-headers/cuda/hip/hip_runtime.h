/* HIP's kernel language. Its warp functions span the wavefront, whose width `--warp-size` sets. */
#ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_H
#define HIP_INCLUDE_HIP_HIP_RUNTIME_H

#include "hip_runtime_api.h"

#if defined(__CUDACC__) && defined(__cplusplus)
#define __HIPCC__ 1
#ifdef __CUDA_ARCH__
#define __HIP_DEVICE_COMPILE__ 1
#endif

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#ifdef __CUDA__
#define hipLaunchKernelGGL(kernel, grid, block, shared_size, stream, ...)                                    \
    kernel<<<grid, block, shared_size, stream>>>(__VA_ARGS__)
#else
#define hipLaunchKernelGGL(kernel, grid, block, shared_size, stream, ...)                                    \
    (cu2port::configure(grid, block, shared_size, stream), kernel(__VA_ARGS__))
#endif

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

#define __lane_id cu2port::lane_id
#define __builtin_amdgcn_fence(order, scope) __threadfence_block()
#define __builtin_amdgcn_wave_barrier() cu2port::primitive::warp_sync(cu2port::converged_lanes)
#endif

#endif
