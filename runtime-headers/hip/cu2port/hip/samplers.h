// Before HIP 7, every axis of a texture gets the address mode of the first. So modes that differ stop the
// program.
#ifndef CU2PORT_HIP_SAMPLERS_H
#define CU2PORT_HIP_SAMPLERS_H

#include "compat.h"

#ifdef CU2PORT_HAS_HIP
#include <hip/hip_runtime_api.h>

#if HIP_VERSION_MAJOR < 7 && !defined(CU2PORT_HIP_ON_OPENCL)
#include <stdio.h>
#include <stdlib.h>

// Wrapping and mirroring need normalized coordinates.
static inline int cu2port_address_mode(int mode, int is_normalized) {
    return is_normalized || mode == hipAddressModeBorder ? mode : hipAddressModeClamp;
}

static inline void cu2port_check_address_modes(const enum hipTextureAddressMode *modes, int is_normalized,
                                               int axes) {
    for (int axis = 1; axis < axes; axis++) {
        if (cu2port_address_mode(modes[axis], is_normalized) == cu2port_address_mode(modes[0], is_normalized))
            continue;
        fputs("cu2port: error: this HIP has one address mode for all axes of a texture. Make them alike, or "
              "use HIP 7\n",
              stderr);
        abort();
    }
}

static inline int cu2port_axes(const hipResourceDesc *resource) {
    if (resource->resType != hipResourceTypeArray)
        return resource->resType == hipResourceTypePitch2D ? 2 : 1;
    hipArray_t array = resource->res.array.array;
#if HIP_VERSION_MAJOR < 6
    hipExtent extent = {array->width, array->height, array->depth};
    unsigned flags = array->type;
#else
    hipChannelFormatDesc format;
    hipExtent extent = {0, 0, 0};
    unsigned flags = 0;
    (void)hipArrayGetInfo(&format, &extent, &flags, array);
#endif
    return flags & hipArrayCubemap || !extent.height ? 1 : flags & hipArrayLayered || !extent.depth ? 2 : 3;
}

static inline hipError_t cu2port_CreateTextureObject(hipTextureObject_t *object,
                                                     const hipResourceDesc *resource,
                                                     const hipTextureDesc *sampler,
                                                     const struct hipResourceViewDesc *view) {
    if (resource && sampler && resource->res.array.array)
        cu2port_check_address_modes(sampler->addressMode, sampler->normalizedCoords, cu2port_axes(resource));
    return hipCreateTextureObject(object, resource, sampler, view);
}

#undef hipCreateTextureObject
#define hipCreateTextureObject cu2port_CreateTextureObject

#if defined(__cplusplus) && defined(__HIP__)
extern "C++" {

// The low bits of a shape count its axes.
template <class T, int Shape, hipTextureReadMode Mode>
inline const texture<T, Shape, Mode> &cu2port_checked(const texture<T, Shape, Mode> &reference) {
    cu2port_check_address_modes(reference.addressMode, reference.normalized, Shape & 3);
    return reference;
}

inline const textureReference *cu2port_checked(const textureReference *reference) {
    return reference;
}

template <class Reference, class... Rest>
inline hipError_t cu2port_BindTextureToArray(const Reference &reference, Rest... rest) {
    return hipBindTextureToArray(cu2port_checked(reference), rest...);
}

template <class Reference, class... Rest>
inline hipError_t cu2port_BindTexture2D(size_t *offset, const Reference &reference, Rest... rest) {
    return hipBindTexture2D(offset, cu2port_checked(reference), rest...);
}

} // extern "C++"

#undef hipBindTextureToArray
#define hipBindTextureToArray cu2port_BindTextureToArray
#undef hipBindTexture2D
#define hipBindTexture2D cu2port_BindTexture2D
#endif
#endif
#endif
#endif
