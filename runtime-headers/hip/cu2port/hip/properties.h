// Tells the host the warp size and the compute capability that kernels see.
#ifndef CU2PORT_HIP_PROPERTIES_H
#define CU2PORT_HIP_PROPERTIES_H

#include "compat.h"

#include <hip/hip_runtime_api.h>

static inline hipError_t cu2port_GetDeviceProperties(hipDeviceProp_t *properties, int device) {
    hipError_t error = hipGetDeviceProperties(properties, device);
    if (error == hipSuccess) {
        properties->warpSize = 32;
        properties->major = CU2PORT_ARCH / 100;
        properties->minor = CU2PORT_ARCH % 100 / 10;
    }
    return error;
}

static inline hipError_t cu2port_DeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device) {
    hipError_t error = hipDeviceGetAttribute(value, attribute, device);
    if (error == hipSuccess && attribute == hipDeviceAttributeWarpSize)
        *value = 32;
    if (error == hipSuccess && attribute == hipDeviceAttributeComputeCapabilityMajor)
        *value = CU2PORT_ARCH / 100;
    if (error == hipSuccess && attribute == hipDeviceAttributeComputeCapabilityMinor)
        *value = CU2PORT_ARCH % 100 / 10;
    return error;
}

#endif
