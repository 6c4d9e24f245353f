// Texture and surface references, which CUDA had until version 12. A program that uses the names `texture` or
// `surface` for something else at file scope can define CU2PORT_NO_TEXTURE_REFERENCES.
#ifndef CU2PORT_DEVICE_REFERENCES_H
#define CU2PORT_DEVICE_REFERENCES_H

#include "textures.h"

#ifndef CU2PORT_NO_TEXTURE_REFERENCES

// With this attribute, clang lets kernels name a variable that is not marked __device__.
#ifdef __CUDA__
#define CU2PORT_REFERENCE(kind) __attribute__((device_builtin_##kind##_type))
#else
#define CU2PORT_REFERENCE(kind)
#endif

template <class T, int Shape = cudaTextureType1D, cudaTextureReadMode Mode = cudaReadModeElementType>
struct CU2PORT_REFERENCE(texture) texture {
    CU2PORT_REFERENCE_MEMBERS

    texture(int is_normalized = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
            cudaTextureAddressMode address = cudaAddressModeClamp)
        : cu2port_object(0), cu2port_read_mode(Mode), normalized(is_normalized), filterMode(filter),
          channelDesc(cudaCreateChannelDesc<T>()), sRGB(0) {
        addressMode[0] = addressMode[1] = addressMode[2] = address;
    }
};

template <class T, int Shape = cudaSurfaceType1D> struct CU2PORT_REFERENCE(surface) surface {
    CU2PORT_REFERENCE_MEMBERS
};

#undef CU2PORT_REFERENCE

namespace cu2port {

template <class T, cudaTextureReadMode Mode> struct fetched {
    typedef T type;
};
template <class T> struct fetched<T, cudaReadModeNormalizedFloat> {
    typedef typename texel_traits<T>::floats type;
};

// clang gives a reference no members in device code.
template <class Reference> __device__ inline cudaTextureObject_t object_of(const Reference &reference) {
    return *(const cudaTextureObject_t *)&reference;
}

} // namespace cu2port

#define CU2PORT_TEXTURE_TEMPLATE template <class T, int Shape, cudaTextureReadMode Mode>
#define CU2PORT_FETCH(name, parameters, ...)                                                                 \
    CU2PORT_TEXTURE_TEMPLATE __device__ inline typename cu2port::fetched<T, Mode>::type name(                \
        const texture<T, Shape, Mode> &reference, CU2PORT_LIST parameters) {                                 \
        return name<typename cu2port::fetched<T, Mode>::type>(cu2port::object_of(reference), __VA_ARGS__);   \
    }

CU2PORT_FETCH(tex1Dfetch, (int x), x)
CU2PORT_FETCH(tex1D, (float x), x)
CU2PORT_FETCH(tex2D, (float x, float y), x, y)
CU2PORT_FETCH(tex3D, (float x, float y, float z), x, y, z)
CU2PORT_FETCH(tex1DLayered, (float x, int layer), x, layer)
CU2PORT_FETCH(tex2DLayered, (float x, float y, int layer), x, y, layer)
CU2PORT_FETCH(texCubemap, (float x, float y, float z), x, y, z)

#define CU2PORT_SURFACE(name, parameters, ...)                                                               \
    template <class T, int Shape>                                                                            \
    __device__ inline T name##read(const surface<void, Shape> &reference, CU2PORT_LIST parameters,           \
                                   cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                    \
        return name##read<T>(cu2port::object_of(reference), __VA_ARGS__, mode);                              \
    }                                                                                                        \
    template <class T, int Shape>                                                                            \
    __device__ inline void name##read(T *result, const surface<void, Shape> &reference,                      \
                                      CU2PORT_LIST parameters,                                               \
                                      cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                 \
        *result = name##read<T>(cu2port::object_of(reference), __VA_ARGS__, mode);                           \
    }                                                                                                        \
    template <class T, int Shape>                                                                            \
    __device__ inline void name##write(T value, const surface<void, Shape> &reference,                       \
                                       CU2PORT_LIST parameters,                                              \
                                       cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                \
        name##write<T>(value, cu2port::object_of(reference), __VA_ARGS__, mode);                             \
    }

CU2PORT_SURFACE(surf1D, (int x), x)
CU2PORT_SURFACE(surf2D, (int x, int y), x, y)
CU2PORT_SURFACE(surf3D, (int x, int y, int z), x, y, z)

CU2PORT_TEXTURE_TEMPLATE cudaError_t cudaBindTexture(size_t *offset, const texture<T, Shape, Mode> &reference,
                                                     const void *pointer, const cudaChannelFormatDesc &format,
                                                     size_t size = UINT_MAX) {
    return ::cudaBindTexture(offset, (const textureReference *)&reference, pointer, &format, size);
}
CU2PORT_TEXTURE_TEMPLATE cudaError_t cudaBindTexture(size_t *offset, const texture<T, Shape, Mode> &reference,
                                                     const void *pointer, size_t size = UINT_MAX) {
    return cudaBindTexture(offset, reference, pointer, reference.channelDesc, size);
}
CU2PORT_TEXTURE_TEMPLATE cudaError_t cudaBindTexture(size_t *offset, const texture<T, Shape, Mode> *reference,
                                                     const void *pointer, const cudaChannelFormatDesc *format,
                                                     size_t size = UINT_MAX) {
    return ::cudaBindTexture(offset, (const textureReference *)reference, pointer, format, size);
}
CU2PORT_TEXTURE_TEMPLATE cudaError_t cudaBindTexture2D(size_t *offset,
                                                       const texture<T, Shape, Mode> *reference,
                                                       const void *pointer,
                                                       const cudaChannelFormatDesc *format, size_t width,
                                                       size_t height, size_t pitch) {
    return ::cudaBindTexture2D(offset, (const textureReference *)reference, pointer, format, width, height,
                               pitch);
}
CU2PORT_TEXTURE_TEMPLATE cudaError_t cudaBindTexture2D(size_t *offset,
                                                       const texture<T, Shape, Mode> &reference,
                                                       const void *pointer,
                                                       const cudaChannelFormatDesc &format, size_t width,
                                                       size_t height, size_t pitch) {
    return cudaBindTexture2D(offset, &reference, pointer, &format, width, height, pitch);
}
CU2PORT_TEXTURE_TEMPLATE cudaError_t cudaBindTexture2D(size_t *offset,
                                                       const texture<T, Shape, Mode> &reference,
                                                       const void *pointer, size_t width, size_t height,
                                                       size_t pitch) {
    return cudaBindTexture2D(offset, &reference, pointer, &reference.channelDesc, width, height, pitch);
}
CU2PORT_TEXTURE_TEMPLATE cudaError_t cudaBindTextureToArray(const texture<T, Shape, Mode> *reference,
                                                            cudaArray_const_t array,
                                                            const cudaChannelFormatDesc *format) {
    return ::cudaBindTextureToArray((const textureReference *)reference, array, format);
}
CU2PORT_TEXTURE_TEMPLATE cudaError_t
cudaBindTextureToArray(const texture<T, Shape, Mode> &reference, cudaArray_const_t array,
                       const cudaChannelFormatDesc &format = cudaChannelFormatDesc()) {
    return cudaBindTextureToArray(&reference, array, &format);
}
CU2PORT_TEXTURE_TEMPLATE cudaError_t cudaUnbindTexture(const texture<T, Shape, Mode> *reference) {
    return ::cudaUnbindTexture((const textureReference *)reference);
}
CU2PORT_TEXTURE_TEMPLATE cudaError_t cudaUnbindTexture(const texture<T, Shape, Mode> &reference) {
    return cudaUnbindTexture(&reference);
}
template <class T, int Shape>
cudaError_t cudaBindSurfaceToArray(const surface<T, Shape> &reference, cudaArray_const_t array,
                                   const cudaChannelFormatDesc &format = cudaChannelFormatDesc()) {
    return ::cudaBindTextureToArray((const textureReference *)&reference, array, &format);
}

#undef CU2PORT_TEXTURE_TEMPLATE
#undef CU2PORT_FETCH
#undef CU2PORT_SURFACE

#endif
#undef CU2PORT_LIST
#endif
