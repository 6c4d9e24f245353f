// hipLaunchHostFunc for HIP before 5.3, which declares it but does not have it.
#ifndef CU2PORT_HIP_HOST_FUNCTION_H
#define CU2PORT_HIP_HOST_FUNCTION_H

#include "compat.h"

#include <hip/hip_runtime_api.h>

#if HIP_VERSION < 50300000
#include <stdlib.h>

typedef struct {
    hipHostFn_t function;
    void *data;
} cu2port_host_call;

static inline void cu2port_make_host_call(hipStream_t stream, hipError_t status, void *pending) {
    cu2port_host_call call = *(cu2port_host_call *)pending;
    (void)stream;
    free(pending);
    if (status == hipSuccess)
        call.function(call.data);
}

static inline hipError_t cu2port_LaunchHostFunc(hipStream_t stream, hipHostFn_t function, void *data) {
    cu2port_host_call *call = (cu2port_host_call *)malloc(sizeof *call);
    if (!call)
        return hipErrorOutOfMemory;
    call->function = function;
    call->data = data;
    hipError_t error = hipStreamAddCallback(stream, cu2port_make_host_call, call, 0);
    if (error != hipSuccess)
        free(call);
    return error;
}

#undef hipLaunchHostFunc
#define hipLaunchHostFunc cu2port_LaunchHostFunc
#endif
#endif
