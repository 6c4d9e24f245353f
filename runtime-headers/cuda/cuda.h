/* The driver API is not provided. Most programs include this name only for CUDA_VERSION. */
#ifndef CU2PORT_CUDA_H
#define CU2PORT_CUDA_H

#include "cuda_runtime_api.h"

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 12000

/* The little that programs written for the runtime API borrow. The two APIs number their errors alike. */
typedef enum cudaError_enum {
    CUDA_SUCCESS = 0,
    CUDA_ERROR_INVALID_VALUE = 1,
    CUDA_ERROR_UNKNOWN = 999
} CUresult;

static inline CUresult cuMemGetInfo(size_t *unused, size_t *total) {
    return (CUresult)cudaMemGetInfo(unused, total);
}

#endif
