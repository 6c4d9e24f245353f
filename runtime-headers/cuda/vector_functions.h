/* make_float4 and its kin. */
#ifndef CU2PORT_VECTOR_FUNCTIONS_H
#define CU2PORT_VECTOR_FUNCTIONS_H

#include "vector_types.h"

#define CU2PORT_MAKER(type, parameters, ...)                                                                 \
    static __inline__ __host__ __device__ type make_##type parameters {                                      \
        type vector = {__VA_ARGS__};                                                                         \
        return vector;                                                                                       \
    }
#define CU2PORT_MAKERS(name, element)                                                                        \
    CU2PORT_MAKER(name##1, (element x), x)                                                                   \
    CU2PORT_MAKER(name##2, (element x, element y), x, y)                                                     \
    CU2PORT_MAKER(name##3, (element x, element y, element z), x, y, z)                                       \
    CU2PORT_MAKER(name##4, (element x, element y, element z, element w), x, y, z, w)

CU2PORT_MAKERS(char, signed char)
CU2PORT_MAKERS(uchar, unsigned char)
CU2PORT_MAKERS(short, short)
CU2PORT_MAKERS(ushort, unsigned short)
CU2PORT_MAKERS(int, int)
CU2PORT_MAKERS(uint, unsigned int)
CU2PORT_MAKERS(long, long)
CU2PORT_MAKERS(ulong, unsigned long)
CU2PORT_MAKERS(longlong, long long)
CU2PORT_MAKERS(ulonglong, unsigned long long)
CU2PORT_MAKERS(float, float)
CU2PORT_MAKERS(double, double)
#undef CU2PORT_MAKERS
#undef CU2PORT_MAKER

#endif
