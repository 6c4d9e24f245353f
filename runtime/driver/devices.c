// Results, and what a device tells of itself.
#include <stdio.h>

#include "calls.h"

static const char *name_of(CUresult result) {
    switch (result) {
#define CU2PORT_RESULT(name, value)                                                                          \
    case name:                                                                                               \
        return #name;
#include "cu2port/results.def"
#undef CU2PORT_RESULT
    }
    return NULL;
}

// The runtime API tells more kinds of bad argument apart.
CUresult cu2port_result(cudaError_t error) {
    if (error == cudaErrorInvalidDeviceFunction)
        return CUDA_ERROR_INVALID_HANDLE;
    return name_of((CUresult)error) ? (CUresult)error : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorName(CUresult result, const char **name) {
    (void)cudaGetErrorName((cudaError_t)result); // so that a fault counts as read
    return name && (*name = name_of(result)) ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult result, const char **text) {
    CUresult outcome = cuGetErrorName(result, text);
    if (!outcome && cu2port_is_error((cudaError_t)result))
        *text = cu2port_error_text((cudaError_t)result);
    return outcome;
}

CUresult cuInit(unsigned int flags) {
    return RESULT_OF(API_QUERY(flags ? cudaErrorInvalidValue : cudaSuccess));
}

CUresult cuDriverGetVersion(int *version) {
    return RESULT_OF(cudaDriverGetVersion(version));
}

CUresult cuDeviceGetCount(int *count) {
    return RESULT_OF(cudaGetDeviceCount(count));
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
    return RESULT_OF(
        API_QUERY(cu2port_device_at(ordinal) ? ANSWER(device, ordinal) : cudaErrorInvalidDevice));
}

static CUresult describe(struct cudaDeviceProp *properties, const void *answer, CUdevice device) {
    return answer ? RESULT_OF(cudaGetDeviceProperties(properties, device)) : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuDeviceGetName(char *name, int length, CUdevice device) {
    struct cudaDeviceProp properties;
    CUresult result = describe(&properties, length > 0 ? name : NULL, device);
    if (!result)
        snprintf(name, length, "%s", properties.name);
    return result;
}

CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device) {
    struct cudaDeviceProp properties;
    CUresult result = describe(&properties, uuid, device);
    if (!result)
        *uuid = properties.uuid;
    return result;
}

CUresult cuDeviceTotalMem(size_t *size, CUdevice device) {
    struct cudaDeviceProp properties;
    CUresult result = describe(&properties, size, device);
    if (!result)
        *size = properties.totalGlobalMem;
    return result;
}

CUresult cuDeviceGetPCIBusId(char *text, int length, CUdevice device) {
    return RESULT_OF(cudaDeviceGetPCIBusId(text, length, device));
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
    if (attribute == CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED)
        return RESULT_OF(API_QUERY(cu2port_device_at(device) ? ANSWER(value, 0) : cudaErrorInvalidDevice));
    return RESULT_OF(cudaDeviceGetAttribute(value, (enum cudaDeviceAttr)attribute, device));
}

CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device) {
    CUresult result = cuDeviceGetAttribute(major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
    return result ? result
                  : cuDeviceGetAttribute(minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
}

CUresult cuDeviceCanAccessPeer(int *can_access, CUdevice device, CUdevice peer) {
    return RESULT_OF(cudaDeviceCanAccessPeer(can_access, device, peer));
}
