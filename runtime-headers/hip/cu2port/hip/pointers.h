// CUDA's answers about a pointer, for HIP before 6. That has no kinds for managed and unregistered memory, so
// two that CUDA's runtime lacks stand for them.
#ifndef CU2PORT_HIP_POINTERS_H
#define CU2PORT_HIP_POINTERS_H

#include "compat.h"

#ifdef CU2PORT_HAS_HIP
#include <hip/hip_runtime_api.h>

#if HIP_VERSION_MAJOR < 6
#define hipMemoryTypeUnregistered hipMemoryTypeArray
#define hipMemoryTypeManaged hipMemoryTypeUnified

typedef struct cu2port_pointer_attributes {
    hipMemoryType type, memoryType;
    int device, isManaged;
    void *devicePointer, *hostPointer;
} cu2port_pointer_attributes;

static inline hipError_t cu2port_PointerGetAttributes(cu2port_pointer_attributes *out, const void *pointer) {
    hipPointerAttribute_t known;
    hipError_t error = (hipPointerGetAttributes)(&known, pointer);
    if (error == hipErrorInvalidValue && out) {
        cu2port_pointer_attributes unknown = {
            hipMemoryTypeUnregistered, hipMemoryTypeHost, -2, 0, 0, (void *)pointer};
        int device;
        *out = unknown;
        return hipGetDevice(&device); // a call that succeeds wipes the error
    }
    if (error == hipSuccess) {
        cu2port_pointer_attributes found = {known.isManaged ? hipMemoryTypeManaged : known.memoryType,
                                            known.memoryType,
                                            known.device,
                                            known.isManaged,
                                            known.devicePointer,
                                            known.hostPointer};
        *out = found;
    }
    return error;
}

#undef hipPointerGetAttributes
#define hipPointerGetAttributes cu2port_PointerGetAttributes
#define hipPointerAttribute_t cu2port_pointer_attributes
#endif
#endif
#endif
