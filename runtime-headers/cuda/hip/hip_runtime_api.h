/* HIP's runtime API over CUDA's, so that HIP programs go through the OpenCL path too. */
#ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
#define HIP_INCLUDE_HIP_HIP_RUNTIME_API_H

#include "../cuda_runtime.h"
#include "names.h"

#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif
#define CU2PORT_HIP_ON_OPENCL 1 /* the types and rules are CUDA's, so most helpers have nothing to do */
#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 3
#define HIP_VERSION_PATCH 0
#define HIP_VERSION 60300000

#ifdef __cplusplus
extern "C++" template <class T> cudaError_t hipHostMalloc(T **pointer, size_t size, unsigned flags = 0) {
    return cudaHostAlloc((void **)pointer, size, flags);
}
#else
#define hipHostMalloc cudaHostAlloc
#endif

#define HIP_SYMBOL(symbol) symbol
#define maxSharedMemoryPerMultiProcessor sharedMemPerMultiprocessor
#define gcnArchName name

#endif
