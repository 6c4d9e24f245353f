// CUDA's surfaces, which hold bytes and have boundary modes. HIP's functions convert to the array's format,
// ignore the mode, and take a layer for a level of detail.
#ifndef CU2PORT_HIP_SURFACES_H
#define CU2PORT_HIP_SURFACES_H

#include "textures.h"

#if defined(__cplusplus) && defined(__HIP__)
extern "C++" {

// In AMD's device library, and not in its headers.
extern "C" __device__ int __ockl_image_width_1D(cu2port_hip::image),
    __ockl_image_width_1Da(cu2port_hip::image), __ockl_image_width_2D(cu2port_hip::image),
    __ockl_image_width_2Da(cu2port_hip::image), __ockl_image_width_3D(cu2port_hip::image),
    __ockl_image_height_2D(cu2port_hip::image), __ockl_image_height_2Da(cu2port_hip::image),
    __ockl_image_height_3D(cu2port_hip::image), __ockl_image_depth_3D(cu2port_hip::image),
    __ockl_image_array_size_1Da(cu2port_hip::image), __ockl_image_array_size_2Da(cu2port_hip::image);

namespace cu2port_hip {

typedef int place __attribute__((ext_vector_type(4)));

#define CU2PORT_HIP_SHAPE(shape, coordinates, ...)                                                           \
    struct surface_##shape {                                                                                 \
        image i;                                                                                             \
        __device__ int type() const {                                                                        \
            return __ockl_image_channel_data_type_##shape(i);                                                \
        }                                                                                                    \
        __device__ int order() const {                                                                       \
            return __ockl_image_channel_order_##shape(i);                                                    \
        }                                                                                                    \
        __device__ place extent() const {                                                                    \
            return place{__ockl_image_width_##shape(i), __VA_ARGS__, 0};                                     \
        }                                                                                                    \
        __device__ texel load(place at) const {                                                              \
            return __ockl_image_load_##shape(i, at.coordinates);                                             \
        }                                                                                                    \
        __device__ void store(place at, texel value) const {                                                 \
            __ockl_image_store_##shape(i, at.coordinates, value);                                            \
        }                                                                                                    \
    };

CU2PORT_HIP_SHAPE(1D, x, 1, 1)
CU2PORT_HIP_SHAPE(1Da, xy, __ockl_image_array_size_1Da(i), 1)
CU2PORT_HIP_SHAPE(2D, xy, __ockl_image_height_2D(i), 1)
CU2PORT_HIP_SHAPE(2Da, xyzw, __ockl_image_height_2Da(i), __ockl_image_array_size_2Da(i))
CU2PORT_HIP_SHAPE(3D, xyzw, __ockl_image_height_3D(i), __ockl_image_depth_3D(i))

#undef CU2PORT_HIP_SHAPE

// The numbers are HSA's: the formats from 8 on are signed and unsigned integers of 1, 2 and 4 bytes, and then
// floats of 2 and 4.
struct format {
    enum { FIRST_SIGNED = 8, FIRST_UNSIGNED = 11, HALF = 14, ONE_CHANNEL = 1, TWO_CHANNELS = 3 };
    int type, channel_size, size;

    __device__ format(int type, int order)
        : type(type), channel_size(type < HALF    ? 1 << (type - FIRST_SIGNED) % 3
                                   : type == HALF ? 2
                                                  : 4),
          size(channel_size * (order == ONE_CHANNEL    ? 1
                               : order == TWO_CHANNELS ? 2
                                                       : 4)) {}

    __device__ unsigned __int128 bytes_of(texel words) const {
        unsigned __int128 bytes = 0;
        for (int i = 0; i < 4; i++) {
            float word = words[i];
            unsigned bits =
                type == HALF ? __builtin_bit_cast(unsigned short, (_Float16)word) : __float_as_uint(word);
            bytes |= (unsigned __int128)(bits & ~0u >> (32 - 8 * channel_size)) << 8 * channel_size * i;
        }
        return bytes;
    }

    __device__ texel words_of(unsigned __int128 bytes) const {
        texel words;
        for (int i = 0, spare = 32 - 8 * channel_size; i < 4; i++) {
            unsigned high = (unsigned)(bytes >> 8 * channel_size * i) << spare;
            words[i] = type == HALF
                           ? (float)__builtin_bit_cast(_Float16, (unsigned short)(high >> spare))
                           : __uint_as_float(type < FIRST_UNSIGNED ? (int)high >> spare : high >> spare);
        }
        return words;
    }
};

// Whether there is anything to read or write. The x of a place counts bytes.
template <class Surface>
__device__ inline bool find_place(Surface surface, int texel_size, int size, place &at, int mode) {
    place last = surface.extent() - 1;
    last.x = (last.x + 1) * texel_size - size;
    bool is_inside = true;
    for (int axis = 0; axis < 3; axis++) {
        is_inside &= at[axis] >= 0 && at[axis] <= last[axis];
        at[axis] = at[axis] < 0 ? 0 : at[axis] > last[axis] ? last[axis] : at[axis];
    }
    if (!is_inside && mode == hipBoundaryModeTrap)
        __builtin_trap();
    return is_inside || mode == hipBoundaryModeClamp;
}

template <class T, class Surface> __device__ inline T read_surface(Surface surface, place at, int mode) {
    const format held(surface.type(), surface.order());
    unsigned __int128 bytes = 0;
    if (find_place(surface, held.size, sizeof(T), at, mode))
        for (int done = 0; done < (int)sizeof(T); done += held.size)
            bytes |= held.bytes_of(surface.load(place{(at.x + done) / held.size, at.y, at.z, 0}))
                         << 8 * (16 - held.size) >>
                     8 * (16 - held.size + at.x % held.size) << 8 * done;
    T value;
    __builtin_memcpy((void *)&value, &bytes, sizeof value);
    return value;
}

template <class T, class Surface>
__device__ inline void write_surface(T value, Surface surface, place at, int mode) {
    const format held(surface.type(), surface.order());
    unsigned __int128 bytes = 0;
    __builtin_memcpy(&bytes, (const void *)&value, sizeof value);
    if ((int)sizeof(T) < held.size) {
        printf("a surface's texel has %d bytes, and AMD's devices cannot write fewer\n", held.size);
        __builtin_trap();
    }
    if (find_place(surface, held.size, sizeof(T), at, mode))
        for (int done = 0; done < (int)sizeof(T); done += held.size)
            surface.store(place{(at.x + done) / held.size, at.y, at.z, 0}, held.words_of(bytes >> 8 * done));
}

} // namespace cu2port_hip

#define CU2PORT_HIP_SURFACE(name, shape, parameters, ...)                                                    \
    template <class T>                                                                                       \
    __device__ inline T name##read(hipSurfaceObject_t object, CU2PORT_HIP_LIST parameters,                   \
                                   int mode = hipBoundaryModeTrap) CU2PORT_CORRECTED {                       \
        return cu2port_hip::read_surface<T>(cu2port_hip::surface_##shape{(cu2port_hip::image)object},        \
                                            cu2port_hip::place{__VA_ARGS__, 0}, mode);                       \
    }                                                                                                        \
    template <class T>                                                                                       \
    __device__ inline void name##read(T *result, hipSurfaceObject_t object, CU2PORT_HIP_LIST parameters,     \
                                      int mode = hipBoundaryModeTrap) CU2PORT_CORRECTED {                    \
        *result = cu2port_hip::read_surface<T>(cu2port_hip::surface_##shape{(cu2port_hip::image)object},     \
                                               cu2port_hip::place{__VA_ARGS__, 0}, mode);                    \
    }                                                                                                        \
    template <class T>                                                                                       \
    __device__ inline void name##write(T value, hipSurfaceObject_t object, CU2PORT_HIP_LIST parameters,      \
                                       int mode = hipBoundaryModeTrap) CU2PORT_CORRECTED {                   \
        cu2port_hip::write_surface(value, cu2port_hip::surface_##shape{(cu2port_hip::image)object},          \
                                   cu2port_hip::place{__VA_ARGS__, 0}, mode);                                \
    }

CU2PORT_HIP_SURFACE(surf1D, 1D, (int x), x, 0, 0)
CU2PORT_HIP_SURFACE(surf2D, 2D, (int x, int y), x, y, 0)
CU2PORT_HIP_SURFACE(surf3D, 3D, (int x, int y, int z), x, y, z)
CU2PORT_HIP_SURFACE(surf1DLayered, 1Da, (int x, int layer), x, layer, 0)
CU2PORT_HIP_SURFACE(surf2DLayered, 2Da, (int x, int y, int layer), x, y, layer)

#undef CU2PORT_HIP_SURFACE

// The references of CUDA before 12. Each is a device variable that holds an object.
enum {
    cu2port_SurfaceType1D = 1,
    cu2port_SurfaceType2D,
    cu2port_SurfaceType3D,
    cu2port_SurfaceType1DLayered = 0xf1,
    cu2port_SurfaceType2DLayered
};

template <class T, int Shape = cu2port_SurfaceType1D> struct cu2port_surface {
    hipSurfaceObject_t object;

    __device__ operator hipSurfaceObject_t() const {
        return object;
    }
};

template <class T, int Shape>
inline hipError_t cu2port_BindSurfaceToArray(const cu2port_surface<T, Shape> &reference,
                                             hipArray_const_t array, const hipChannelFormatDesc & = {}) {
    hipResourceDesc resource = {};
    resource.resType = hipResourceTypeArray;
    resource.res.array.array = const_cast<hipArray_t>(array);
    hipSurfaceObject_t object, earlier = nullptr;
    hipError_t error = hipDeviceSynchronize(); // kernels may still use the earlier one
    error = error ? error : hipMemcpyFromSymbol(&earlier, reference, sizeof earlier);
    error = error ? error : hipCreateSurfaceObject(&object, &resource);
    error = error ? error : hipMemcpyToSymbol(reference, &object, sizeof object);
    return error || !earlier ? error : hipDestroySurfaceObject(earlier);
}

} // extern "C++"
#endif
#endif
