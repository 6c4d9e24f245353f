// Launches with attributes, and the hints that only tune NVIDIA's caches and streams, which have no effect.
#ifndef CU2PORT_HIP_LAUNCH_H
#define CU2PORT_HIP_LAUNCH_H

#include "compat.h"

#ifdef CU2PORT_HAS_HIP
#include <hip/hip_runtime_api.h>

typedef enum cu2port_LaunchAttributeID {
    cu2port_LaunchAttributeIgnore = 0,
    cu2port_LaunchAttributeAccessPolicyWindow = 1,
    cu2port_LaunchAttributeCooperative = 2,
    cu2port_LaunchAttributeProgrammaticStreamSerialization = 6,
    cu2port_LaunchAttributePriority = 8,
    cu2port_LaunchAttributePreferredSharedMemoryCarveout = 14
} cu2port_LaunchAttributeID;

typedef union cu2port_LaunchAttributeValue {
    hipAccessPolicyWindow accessPolicyWindow;
    int cooperative, programmaticStreamSerializationAllowed, priority;
    unsigned sharedMemCarveout;
} cu2port_LaunchAttributeValue;

typedef struct cu2port_LaunchAttribute {
    cu2port_LaunchAttributeID id;
    cu2port_LaunchAttributeValue val;
} cu2port_LaunchAttribute;

typedef struct cu2port_LaunchConfig {
    dim3 gridDim, blockDim;
    size_t dynamicSmemBytes;
    hipStream_t stream;
    cu2port_LaunchAttribute *attrs;
    unsigned numAttrs;
} cu2port_LaunchConfig;

static inline hipError_t cu2port_LaunchKernelExC(const cu2port_LaunchConfig *config, const void *kernel,
                                                 void **arguments) {
    for (unsigned i = 0; i < config->numAttrs; i++)
        if (config->attrs[i].id == cu2port_LaunchAttributeCooperative && config->attrs[i].val.cooperative)
            return hipLaunchCooperativeKernel(kernel, config->gridDim, config->blockDim, arguments,
                                              (unsigned)config->dynamicSmemBytes, config->stream);
    return hipLaunchKernel(kernel, config->gridDim, config->blockDim, arguments, config->dynamicSmemBytes,
                           config->stream);
}

static inline hipError_t cu2port_StreamSetAttribute(hipStream_t stream, cu2port_LaunchAttributeID id,
                                                    const cu2port_LaunchAttributeValue *value) {
    (void)stream, (void)id;
    return value ? hipSuccess : hipErrorInvalidValue;
}

static inline hipError_t cu2port_CtxResetPersistingL2Cache(void) {
    return hipSuccess;
}

typedef enum cu2port_SharedCarveout {
    cu2port_SharedmemCarveoutDefault = -1,
    cu2port_SharedmemCarveoutMaxL1 = 0,
    cu2port_SharedmemCarveoutMaxShared = 100
} cu2port_SharedCarveout;

// HIP's always fail. CUDA's do nothing unless its profiler is attached.
static inline hipError_t cu2port_ProfilerStart(void) {
    return hipSuccess;
}

static inline hipError_t cu2port_ProfilerStop(void) {
    return hipSuccess;
}

#ifndef __cplusplus
#define cu2port_LimitPrintfFifoSize hipLimitPrintfFifoSize
#else
extern "C++" {

// HIP's printf has no buffer that could fill, and asking about one fails.
enum cu2port_printf_limit { cu2port_LimitPrintfFifoSize };

inline size_t &cu2port_printf_size() {
    static size_t size = 1 << 20;
    return size;
}

template <class = void> inline hipError_t(hipDeviceSetLimit)(cu2port_printf_limit, size_t size) {
    cu2port_printf_size() = size;
    return hipSuccess;
}

template <class = void> inline hipError_t(hipDeviceGetLimit)(size_t *size, cu2port_printf_limit) {
    *size = cu2port_printf_size();
    return hipSuccess;
}

template <class... Parameters, class... Arguments>
inline hipError_t cu2port_LaunchKernelEx(const cu2port_LaunchConfig *config, void (*kernel)(Parameters...),
                                         Arguments &&...arguments) {
    return [&](Parameters... converted) {
        void *addresses[] = {(void *)&converted..., nullptr};
        return cu2port_LaunchKernelExC(config, (const void *)kernel, addresses);
    }(static_cast<Arguments &&>(arguments)...);
}

enum cu2port_cache_limit { cu2port_LimitPersistingL2CacheSize };

template <class = void> inline hipError_t(hipDeviceSetLimit)(cu2port_cache_limit, size_t) {
    return hipSuccess;
}

template <class = void> inline hipError_t(hipDeviceGetLimit)(size_t *size, cu2port_cache_limit) {
    *size = 0;
    return hipSuccess;
}

#ifdef __HIPCC__
// A stream's kernels run one after the other, so there is nothing to wait for or to let start.
__device__ inline void cu2port_GridDependencySynchronize() {}
__device__ inline void cu2port_TriggerProgrammaticLaunchCompletion() {}
#endif

} // extern "C++"
#endif
#endif
#endif
