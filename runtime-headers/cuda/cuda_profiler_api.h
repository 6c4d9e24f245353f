/* There is no profiler to start or stop, so these calls have no effect, as in CUDA when none is attached. */
#ifndef CU2PORT_CUDA_PROFILER_API_H
#define CU2PORT_CUDA_PROFILER_API_H

#include "driver_types.h"

static __inline__ cudaError_t cudaProfilerStart(void) {
    return cudaSuccess;
}

static __inline__ cudaError_t cudaProfilerStop(void) {
    return cudaSuccess;
}

#endif
