// The driver API's older launches, where a function remembers its block and its arguments. HIP has none.
#ifndef CU2PORT_HIP_LAUNCH_GRID_H
#define CU2PORT_HIP_LAUNCH_GRID_H

#include "compat.h"

#ifdef CU2PORT_HAS_HIP
#include <hip/hip_runtime_api.h>
#include <stdlib.h>
#include <string.h>

typedef struct cu2port_next_launch {
    struct cu2port_next_launch *other;
    hipFunction_t function;
    unsigned block[3], shared_size;
    size_t size;
    char arguments[4096];
} cu2port_next_launch;

#ifdef __cplusplus
extern "C" {
#endif
// Weak, so that a program's files share one list.
__attribute__((weak)) cu2port_next_launch *cu2port_next_launches;
#ifdef __cplusplus
}
#endif

// Null for no function, or with no memory left.
static inline cu2port_next_launch *cu2port_next_launch_of(hipFunction_t function) {
    cu2port_next_launch *first = __atomic_load_n(&cu2port_next_launches, __ATOMIC_ACQUIRE), *launch;
    for (launch = first; launch; launch = launch->other)
        if (launch->function == function)
            return launch;
    launch = function ? (cu2port_next_launch *)calloc(1, sizeof *launch) : NULL;
    if (!launch)
        return NULL;
    launch->function = function;
    launch->other = first;
    if (__sync_bool_compare_and_swap(&cu2port_next_launches, first, launch))
        return launch;
    free(launch);
    return cu2port_next_launch_of(function);
}

static inline hipError_t cu2port_FuncSetBlockShape(hipFunction_t function, int x, int y, int z) {
    cu2port_next_launch *launch = cu2port_next_launch_of(function);
    if (!launch)
        return hipErrorInvalidHandle;
    launch->block[0] = (unsigned)x;
    launch->block[1] = (unsigned)y;
    launch->block[2] = (unsigned)z;
    return hipSuccess;
}

static inline hipError_t cu2port_FuncSetSharedSize(hipFunction_t function, unsigned size) {
    cu2port_next_launch *launch = cu2port_next_launch_of(function);
    if (!launch)
        return hipErrorInvalidHandle;
    launch->shared_size = size;
    return hipSuccess;
}

static inline hipError_t cu2port_ParamSetSize(hipFunction_t function, unsigned size) {
    cu2port_next_launch *launch = cu2port_next_launch_of(function);
    if (!launch)
        return hipErrorInvalidHandle;
    if (size > sizeof launch->arguments)
        return hipErrorInvalidValue;
    launch->size = size;
    return hipSuccess;
}

static inline hipError_t cu2port_ParamSetv(hipFunction_t function, int offset, void *bytes, unsigned size) {
    cu2port_next_launch *launch = cu2port_next_launch_of(function);
    if (!launch)
        return hipErrorInvalidHandle;
    if (offset < 0 || !bytes || (size_t)offset + size > sizeof launch->arguments)
        return hipErrorInvalidValue;
    memcpy(launch->arguments + offset, bytes, size);
    return hipSuccess;
}

static inline hipError_t cu2port_ParamSeti(hipFunction_t function, int offset, unsigned value) {
    return cu2port_ParamSetv(function, offset, &value, sizeof value);
}

static inline hipError_t cu2port_ParamSetf(hipFunction_t function, int offset, float value) {
    return cu2port_ParamSetv(function, offset, &value, sizeof value);
}

static inline hipError_t cu2port_LaunchGridAsync(hipFunction_t function, int width, int height,
                                                 hipStream_t stream) {
    cu2port_next_launch *launch = cu2port_next_launch_of(function);
    if (!launch)
        return hipErrorInvalidHandle;
    void *buffer[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, launch->arguments, HIP_LAUNCH_PARAM_BUFFER_SIZE,
                      &launch->size, HIP_LAUNCH_PARAM_END};
    return hipModuleLaunchKernel(function, (unsigned)width, (unsigned)height, 1, launch->block[0],
                                 launch->block[1], launch->block[2], launch->shared_size, stream, NULL,
                                 buffer);
}

static inline hipError_t cu2port_LaunchGrid(hipFunction_t function, int width, int height) {
    return cu2port_LaunchGridAsync(function, width, height, NULL);
}

#endif
#endif
