// Where a thread is, block barriers, fences, traps, and loads and stores with cache hints.
#ifndef CU2PORT_DEVICE_THREADS_H
#define CU2PORT_DEVICE_THREADS_H

#include "binding.h"

#include <stddef.h>

extern const __device__ uint3 threadIdx;
extern const __device__ uint3 blockIdx;
extern const __device__ dim3 blockDim;
extern const __device__ dim3 gridDim;
constexpr int warpSize = CU2PORT_WARP_SIZE;

namespace cu2port {

__device__ inline unsigned thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__device__ inline unsigned block_size() {
    return blockDim.x * blockDim.y * blockDim.z;
}

} // namespace cu2port

__device__ void __syncthreads() CU2PORT_BUILTIN(cu_block_sync, v);
__device__ int __syncthreads_count(int predicate) CU2PORT_BUILTIN(cu_block_count, ii);
__device__ inline int __syncthreads_and(int predicate) {
    return __syncthreads_count(!predicate) == 0;
}
__device__ inline int __syncthreads_or(int predicate) {
    return __syncthreads_count(predicate) != 0;
}

__device__ void __threadfence_block() CU2PORT_BUILTIN(cu_block_fence, v);
__device__ void __threadfence() CU2PORT_BUILTIN(cu_fence, v);
__device__ void __threadfence_system() CU2PORT_BUILTIN(cu_system_fence, v);

__device__ inline void __trap() {
    cu2port::primitive::trap(719); // cudaErrorLaunchFailure
}
__device__ inline void __brkpt() {
    __trap();
}

// CUDA allows any sleep from none to twice the time asked for.
__device__ inline void __nanosleep(unsigned) {}

__device__ inline unsigned __isGlobal(const void *pointer) {
    return cu2port::primitive::space_of(pointer) == 0;
}
__device__ inline unsigned __isShared(const void *pointer) {
    return cu2port::primitive::space_of(pointer) == 1;
}
__device__ inline unsigned __isLocal(const void *pointer) {
    return cu2port::primitive::space_of(pointer) == 2;
}

__device__ inline size_t __cvta_generic_to_global(const void *pointer) {
    return (size_t)pointer;
}
__device__ inline void *__cvta_global_to_generic(size_t address) {
    return (void *)address;
}

// Programs cut a shared address to 32 bits, which OpenCL's do not survive. So it is counted from a page near
// one more shared variable.
namespace cu2port {
enum { SHARED_PAGE = 4096, SHARED_REACH = 1 << 24, ERROR_INVALID_ADDRESS_SPACE = 717 };
__device__ inline char *shared_landmark() {
    __shared__ char landmark[1];
    return landmark;
}
__device__ inline size_t shared_origin() {
    return primitive::address_of(shared_landmark()) / SHARED_PAGE * SHARED_PAGE - SHARED_REACH;
}
} // namespace cu2port

__device__ inline size_t __cvta_generic_to_shared(const void *pointer) {
    size_t address = cu2port::primitive::address_of(pointer) - cu2port::shared_origin();
    if (address >= 2 * cu2port::SHARED_REACH)
        cu2port::primitive::fault(cu2port::ERROR_INVALID_ADDRESS_SPACE);
    return address % (2 * cu2port::SHARED_REACH);
}
__device__ inline void *__cvta_shared_to_generic(size_t address) {
    return cu2port::primitive::shared_at(cu2port::shared_landmark(),
                                         cu2port::shared_origin() + (unsigned)address);
}

#define CU2PORT_LOAD(name)                                                                                   \
    template <class T> __device__ inline T name(const T *address) {                                          \
        return *address;                                                                                     \
    }
#define CU2PORT_STORE(name)                                                                                  \
    template <class T> __device__ inline void name(T *address, typename cu2port::identity<T>::type value) {  \
        *address = value;                                                                                    \
    }

CU2PORT_LOAD(__ldg)
CU2PORT_LOAD(__ldca)
CU2PORT_LOAD(__ldcg)
CU2PORT_LOAD(__ldcs)
CU2PORT_LOAD(__ldlu)
CU2PORT_STORE(__stwb)
CU2PORT_STORE(__stcg)
CU2PORT_STORE(__stcs)
CU2PORT_STORE(__stwt)

#undef CU2PORT_LOAD
#undef CU2PORT_STORE

// This one fetches again each time, so a loop may poll with it.
template <class T> __device__ inline T __ldcv(const T *address) {
    __threadfence();
    return *address;
}

#endif
