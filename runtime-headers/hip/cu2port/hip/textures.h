// The fetches that HIP's headers get wrong, and what texture references need beyond HIP's.
#ifndef CU2PORT_HIP_TEXTURES_H
#define CU2PORT_HIP_TEXTURES_H

#include "samplers.h"

#if defined(__cplusplus) && defined(__HIP__)
extern "C++" {

namespace cu2port_hip {

typedef unsigned __attribute__((address_space(4))) * image;
typedef float texel __attribute__((ext_vector_type(4)));

// The library gives four words, whatever the format.
template <class T> struct channels_of {
    typedef T channel;
};
template <class T, unsigned Count> struct channels_of<HIP_vector_type<T, Count>> {
    typedef T channel;
};

template <class T> __device__ inline T texel_as(texel words) {
    typedef typename channels_of<T>::channel Channel;
    T result;
    for (unsigned i = 0; i < sizeof(T) / sizeof(Channel); i++) {
        float word = words[i];
        __builtin_memcpy((Channel *)&result + i, &word, sizeof(Channel));
    }
    return result;
}

} // namespace cu2port_hip

#define CU2PORT_HIP_LIST(...) __VA_ARGS__
#define CU2PORT_HIP_STORING_FETCH(name, parameters, ...)                                                     \
    template <class T>                                                                                       \
    __device__ inline void name(T *result, hipTextureObject_t object, CU2PORT_HIP_LIST parameters)           \
        CU2PORT_CORRECTED {                                                                                  \
        *result = name<T>(object, __VA_ARGS__);                                                              \
    }
#define CU2PORT_HIP_IMAGE                                                                                    \
    (cu2port_hip::image) object, (cu2port_hip::image)object + HIP_SAMPLER_OBJECT_OFFSET_DWORD

// HIP's counts the channels from 1.
template <class T>
__device__ inline T tex2Dgather(hipTextureObject_t object, float x, float y,
                                int channel = 0) CU2PORT_CORRECTED {
    auto at = cu2port_hip::texel{x, y}.xy;
    return cu2port_hip::texel_as<T>(channel == 1   ? __ockl_image_gather4g_2D(CU2PORT_HIP_IMAGE, at)
                                    : channel == 2 ? __ockl_image_gather4b_2D(CU2PORT_HIP_IMAGE, at)
                                    : channel == 3 ? __ockl_image_gather4a_2D(CU2PORT_HIP_IMAGE, at)
                                                   : __ockl_image_gather4r_2D(CU2PORT_HIP_IMAGE, at));
}

// HIP's call the wrong function.
CU2PORT_HIP_STORING_FETCH(tex2Dgather, (float x, float y, int channel = 0), x, y, channel)
CU2PORT_HIP_STORING_FETCH(tex2DLayered, (float x, float y, int layer), x, y, layer)

#undef CU2PORT_HIP_IMAGE
#undef CU2PORT_HIP_STORING_FETCH

// CUDA reads a reference's settings at each launch, and HIP when it is bound.
template <class T, int Shape, hipTextureReadMode Mode>
inline void cu2port_bind_again(texture<T, Shape, Mode> &reference) {
    hipResourceDesc bound;
    if (!reference.textureObject ||
        hipGetTextureObjectResourceDesc(&bound, reference.textureObject) != hipSuccess)
        return;
    size_t offset;
    const auto &linear = bound.res.linear;
    const auto &pitched = bound.res.pitch2D;
    if (bound.resType == hipResourceTypeArray)
        (void)hipBindTextureToArray(reference, bound.res.array.array, reference.channelDesc);
    else if (bound.resType == hipResourceTypeLinear)
        (void)hipBindTexture(&offset, reference, linear.devPtr, linear.desc, linear.sizeInBytes);
    else if (bound.resType == hipResourceTypePitch2D)
        (void)hipBindTexture2D(&offset, reference, pitched.devPtr, pitched.desc, pitched.width,
                               pitched.height, pitched.pitchInBytes);
    else
        (void)hipBindTextureToMipmappedArray(reference, bound.res.mipmap.mipmap, reference.channelDesc);
}

} // extern "C++"
#else
#define cu2port_bind_again(reference) (void)0
#endif
#endif
