// What CUB's device-wide functions share. They take their memory from the stream's pool, and ask the caller
// for one byte.
#ifndef CU2PORT_CUB_DEVICE_CUH
#define CU2PORT_CUB_DEVICE_CUH
#pragma GCC system_header

#include "../../cu2port/parallel/folds.h"
#include "basics.cuh"

// The parameters with which every device-wide function begins and ends, and its body.
#define CU2PORT_CUB_STORAGE void *storage, size_t &storage_bytes
#define CU2PORT_CUB_STREAM cudaStream_t stream = 0, bool = false
#define CU2PORT_CUB_RUN(...)                                                                                 \
    cudaError_t status = cudaSuccess;                                                                        \
    detail::engine::in_kernels runner = {stream, false, &status, nullptr};                                   \
    if (storage) {                                                                                           \
        __VA_ARGS__;                                                                                         \
    } else {                                                                                                 \
        storage_bytes = 1;                                                                                   \
    }                                                                                                        \
    return status

// The forms that work in place have a count where the others have an output.
#define CU2PORT_CUB_IF_ITERATOR(Type) class = typename std::iterator_traits<Type>::iterator_category

#endif
