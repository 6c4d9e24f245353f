// Fetches from texture objects, and reads and writes of surface objects.
#ifndef CU2PORT_DEVICE_TEXTURES_H
#define CU2PORT_DEVICE_TEXTURES_H

#include "../../channel_descriptor.h"
#include "sampling.h"

namespace cu2port {
namespace sampling {

template <class Channel> __device__ inline Channel channel_as(unsigned bits) {
    return (Channel)bits;
}
template <> __device__ inline float channel_as<float>(unsigned bits) {
    return __uint_as_float(bits);
}

template <class T> __device__ inline T texel_as(Texel texel) {
    typedef typename texel_traits<T>::channel Channel;
    static_assert(texel_traits<T>::count > 0, "a texture cannot hold this type");
    T result;
    for (int i = 0; i < texel_traits<T>::count; i++)
        ((Channel *)&result)[i] = channel_as<Channel>(texel.channels[i]);
    return result;
}

template <int Channels> __device__ inline Texel fetch(const cu2port_texture *texture, int index) {
    Texel zero = {{0, 0, 0, 0}};
    return (unsigned)index < (unsigned)texture->extent[0] ? read_texel<Channels>(texture, index, 0, 0) : zero;
}

// The offset of `size` bytes in a surface, whose x counts bytes; -1 if they are outside.
__device__ inline long long surface_offset(const cu2port_texture *surface, int size, int x, int y, int z,
                                           int mode) {
    int starts = surface->extent[0] * (int)surface->strides[0] - size + 1;
    int inside_x = clamp_index(x, starts);
    int inside_y = clamp_index(y, surface->extent[1]), inside_z = clamp_index(z, surface->extent[2]);
    if (mode == cudaBoundaryModeClamp || (x == inside_x && y == inside_y && z == inside_z))
        return inside_x + inside_y * surface->strides[1] + inside_z * surface->strides[2];
    if (mode == cudaBoundaryModeTrap)
        primitive::fault(cudaErrorIllegalAddress);
    return -1;
}

template <class T>
__device__ inline T surface_read(const cu2port_texture *surface, int x, int y, int z, int mode) {
    long long offset = surface_offset(surface, (int)sizeof(T), x, y, z, mode);
    if (offset < 0)
        return T();
    return *(const T *)(surface->data + offset);
}

template <class T>
__device__ inline void surface_write(T value, const cu2port_texture *surface, int x, int y, int z, int mode) {
    long long offset = surface_offset(surface, (int)sizeof(T), x, y, z, mode);
    if (offset >= 0)
        *(T *)(surface->data + offset) = value;
}

} // namespace sampling
} // namespace cu2port

#define CU2PORT_LIST(...) __VA_ARGS__

// Each fetch has a form that returns the texel and one that stores it.
#define CU2PORT_FETCH(name, parameters, arguments, ...)                                                      \
    template <class T> __device__ inline T name(cudaTextureObject_t object, CU2PORT_LIST parameters) {       \
        const cu2port_texture *texture = cu2port::sampling::descriptor(object);                              \
        return cu2port::sampling::texel_as<T>(cu2port::sampling::__VA_ARGS__);                               \
    }                                                                                                        \
    template <class T>                                                                                       \
    __device__ inline void name(T *result, cudaTextureObject_t object, CU2PORT_LIST parameters) {            \
        *result = name<T>(object, CU2PORT_LIST arguments);                                                   \
    }
#define CU2PORT_N cu2port::texel_traits<T>::count

// clang-format off
CU2PORT_FETCH(tex1Dfetch, (int x), (x), fetch<CU2PORT_N>(texture, x))
CU2PORT_FETCH(tex1D, (float x), (x), sample<CU2PORT_N, 1>(texture, x, 0, 0, 0))
CU2PORT_FETCH(tex2D, (float x, float y), (x, y), sample<CU2PORT_N, 2>(texture, x, y, 0, 0))
CU2PORT_FETCH(tex3D, (float x, float y, float z), (x, y, z), sample<CU2PORT_N, 3>(texture, x, y, z, 0))
CU2PORT_FETCH(tex1DLayered, (float x, int layer), (x, layer), sample<CU2PORT_N, 1>(texture, x, 0, 0, layer))
CU2PORT_FETCH(tex2DLayered, (float x, float y, int layer), (x, y, layer),
              sample<CU2PORT_N, 2>(texture, x, y, 0, layer))
CU2PORT_FETCH(texCubemap, (float x, float y, float z), (x, y, z), sample_cube<CU2PORT_N>(texture, x, y, z, 0))
CU2PORT_FETCH(texCubemapLayered, (float x, float y, float z, int layer), (x, y, z, layer),
              sample_cube<CU2PORT_N>(texture, x, y, z, layer))
CU2PORT_FETCH(tex2Dgather, (float x, float y, int channel = 0), (x, y, channel), gather(texture, x, y, channel))
CU2PORT_FETCH(tex1DLod, (float x, float level), (x, level), sample_level<CU2PORT_N, 1>(texture, x, 0, 0, level))
CU2PORT_FETCH(tex2DLod, (float x, float y, float level), (x, y, level),
              sample_level<CU2PORT_N, 2>(texture, x, y, 0, level))
CU2PORT_FETCH(tex3DLod, (float x, float y, float z, float level), (x, y, z, level),
              sample_level<CU2PORT_N, 3>(texture, x, y, z, level))
// clang-format on

#undef CU2PORT_FETCH
#undef CU2PORT_N

#define CU2PORT_SURFACE(name, parameters, ...)                                                               \
    template <class T>                                                                                       \
    __device__ inline T name##read(cudaSurfaceObject_t object, CU2PORT_LIST parameters,                      \
                                   cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                    \
        return cu2port::sampling::surface_read<T>(cu2port::sampling::descriptor(object), __VA_ARGS__, mode); \
    }                                                                                                        \
    template <class T>                                                                                       \
    __device__ inline void name##read(T *result, cudaSurfaceObject_t object, CU2PORT_LIST parameters,        \
                                      cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                 \
        *result =                                                                                            \
            cu2port::sampling::surface_read<T>(cu2port::sampling::descriptor(object), __VA_ARGS__, mode);    \
    }                                                                                                        \
    template <class T>                                                                                       \
    __device__ inline void name##write(T value, cudaSurfaceObject_t object, CU2PORT_LIST parameters,         \
                                       cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                \
        cu2port::sampling::surface_write<T>(value, cu2port::sampling::descriptor(object), __VA_ARGS__,       \
                                            mode);                                                           \
    }

CU2PORT_SURFACE(surf1D, (int x), x, 0, 0)
CU2PORT_SURFACE(surf2D, (int x, int y), x, y, 0)
CU2PORT_SURFACE(surf3D, (int x, int y, int z), x, y, z)
CU2PORT_SURFACE(surf1DLayered, (int x, int layer), x, 0, layer)
CU2PORT_SURFACE(surf2DLayered, (int x, int y, int layer), x, y, layer)
CU2PORT_SURFACE(surfCubemap, (int x, int y, int face), x, y, face)

#undef CU2PORT_SURFACE

#endif
