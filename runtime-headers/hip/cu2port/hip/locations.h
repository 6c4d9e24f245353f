// Since CUDA 13, these calls take a location in place of a device.
#ifndef CU2PORT_HIP_LOCATIONS_H
#define CU2PORT_HIP_LOCATIONS_H

#include "compat.h"

#ifdef CU2PORT_HAS_HIP
#include <hip/hip_runtime_api.h>

#ifdef CU2PORT_HIP_ON_OPENCL
#define cu2port_MemLocationTypeHost cudaMemLocationTypeHost
#else
// HIP 6 has no name for the host. To the calls below, it is whatever is no device.
#define cu2port_MemLocationTypeHost hipMemLocationTypeInvalid

#ifdef __cplusplus
extern "C++" {

static inline int cu2port_device_at(hipMemLocation location) {
    return location.type == hipMemLocationTypeDevice ? location.id : hipCpuDeviceId;
}

template <class = void>
inline hipError_t(hipMemPrefetchAsync)(const void *pointer, size_t size, hipMemLocation location, unsigned,
                                       hipStream_t stream = 0) {
    return hipMemPrefetchAsync(pointer, size, cu2port_device_at(location), stream);
}

template <class = void>
inline hipError_t(hipMemAdvise)(const void *pointer, size_t size, hipMemoryAdvise advice,
                                hipMemLocation location) {
    return hipMemAdvise(pointer, size, advice, cu2port_device_at(location));
}

} // extern "C++"
#endif
#endif
#endif
#endif
