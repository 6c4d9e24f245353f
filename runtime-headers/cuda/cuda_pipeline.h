// A thread's asynchronous copies to shared memory. They are done at once, so there is nothing to wait for.
#ifndef CU2PORT_CUDA_PIPELINE_H
#define CU2PORT_CUDA_PIPELINE_H

#ifndef __HIP__ // HIP output borrows this header
#include "cuda_runtime.h"
#endif

#if defined(__cplusplus) && (defined(__CUDACC__) || defined(__HIP__))

__device__ inline void __pipeline_memcpy_async(void *to, const void *from, size_t bytes, size_t zeros = 0) {
    memcpy(to, from, bytes - zeros);
    memset((char *)to + bytes - zeros, 0, zeros);
}
__device__ inline void __pipeline_commit() {}
__device__ inline void __pipeline_wait_prior(size_t) {}

#endif
#endif
