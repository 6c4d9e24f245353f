/* CUDA's vector types, with its sizes and alignments, and dim3. */
#ifndef CU2PORT_VECTOR_TYPES_H
#define CU2PORT_VECTOR_TYPES_H

#include "host_defines.h"

/* clang-format off */
#define CU2PORT_VECTOR_TYPES(name, element, align2, align4)                         \
    typedef struct name##1 { element x; } name##1;                                  \
    typedef struct __align__(align2) name##2 { element x, y; } name##2;             \
    typedef struct name##3 { element x, y, z; } name##3;                            \
    typedef struct __align__(align4) name##4 { element x, y, z, w; } name##4;
/* clang-format on */

CU2PORT_VECTOR_TYPES(char, signed char, 2, 4)
CU2PORT_VECTOR_TYPES(uchar, unsigned char, 2, 4)
CU2PORT_VECTOR_TYPES(short, short, 4, 8)
CU2PORT_VECTOR_TYPES(ushort, unsigned short, 4, 8)
CU2PORT_VECTOR_TYPES(int, int, 8, 16)
CU2PORT_VECTOR_TYPES(uint, unsigned int, 8, 16)
CU2PORT_VECTOR_TYPES(long, long, 16, 16)
CU2PORT_VECTOR_TYPES(ulong, unsigned long, 16, 16)
CU2PORT_VECTOR_TYPES(longlong, long long, 16, 16)
CU2PORT_VECTOR_TYPES(ulonglong, unsigned long long, 16, 16)
CU2PORT_VECTOR_TYPES(float, float, 8, 16)
CU2PORT_VECTOR_TYPES(double, double, 16, 16)
#undef CU2PORT_VECTOR_TYPES

#if defined(__cplusplus) && __cplusplus >= 201103L
#define CU2PORT_CONSTEXPR constexpr
#else
#define CU2PORT_CONSTEXPR
#endif

typedef struct dim3 {
    unsigned int x, y, z;
#ifdef __cplusplus
    __host__ __device__ CU2PORT_CONSTEXPR dim3(unsigned int width = 1, unsigned int height = 1,
                                               unsigned int depth = 1)
        : x(width), y(height), z(depth) {}
    __host__ __device__ CU2PORT_CONSTEXPR dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
    __host__ __device__ operator uint3() const {
        uint3 size = {x, y, z};
        return size;
    }
#endif
} dim3;

#endif
