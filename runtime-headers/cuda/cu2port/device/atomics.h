// Atomic operations.
#ifndef CU2PORT_DEVICE_ATOMICS_H
#define CU2PORT_DEVICE_ATOMICS_H

#include "conversions.h"

#include <stddef.h>

#define CU2PORT_ATOMIC(name, operation)                                                                      \
    __device__ int name(int *, int) CU2PORT_BUILTIN(atomic_##operation, ipii);                               \
    __device__ unsigned name(unsigned *, unsigned) CU2PORT_BUILTIN(atomic_##operation, IpII);
#define CU2PORT_ATOMIC_UNSIGNED_64(name, operation)                                                          \
    __device__ unsigned long long name(unsigned long long *, unsigned long long)                             \
        CU2PORT_BUILTIN(atom_##operation, LpLL);
#define CU2PORT_ATOMIC_ALL(name, operation)                                                                  \
    CU2PORT_ATOMIC(name, operation)                                                                          \
    CU2PORT_ATOMIC_UNSIGNED_64(name, operation)                                                              \
    __device__ long long name(long long *, long long) CU2PORT_BUILTIN(atom_##operation, lpll);

CU2PORT_ATOMIC(atomicAdd, add)
CU2PORT_ATOMIC(atomicSub, sub)
CU2PORT_ATOMIC(atomicExch, xchg)
CU2PORT_ATOMIC_UNSIGNED_64(atomicAdd, add)
CU2PORT_ATOMIC_UNSIGNED_64(atomicExch, xchg)
CU2PORT_ATOMIC_ALL(atomicMin, min)
CU2PORT_ATOMIC_ALL(atomicMax, max)
CU2PORT_ATOMIC_ALL(atomicAnd, and)
CU2PORT_ATOMIC_ALL(atomicOr, or)
CU2PORT_ATOMIC_ALL(atomicXor, xor)

#undef CU2PORT_ATOMIC
#undef CU2PORT_ATOMIC_UNSIGNED_64
#undef CU2PORT_ATOMIC_ALL

__device__ float atomicExch(float *, float) CU2PORT_BUILTIN(atomic_xchg, fpff);
__device__ int atomicCAS(int *, int, int) CU2PORT_BUILTIN(atomic_cmpxchg, ipiii);
__device__ unsigned atomicCAS(unsigned *, unsigned, unsigned) CU2PORT_BUILTIN(atomic_cmpxchg, IpIII);
__device__ unsigned long long atomicCAS(unsigned long long *, unsigned long long, unsigned long long)
    CU2PORT_BUILTIN(atom_cmpxchg, LpLLL);

namespace cu2port {

// Compare-and-swap of one or two bytes, through the little-endian word that holds them.
template <class Narrow>
__device__ inline Narrow narrow_compare_and_swap(Narrow *address, Narrow compare, Narrow value) {
    unsigned offset = (unsigned)((size_t)address & 3);
    unsigned *word = (unsigned *)((char *)address - offset);
    unsigned seen = atomicCAS(word, 0u, 0u);
    while ((Narrow)(seen >> 8 * offset) == compare) {
        unsigned expected = seen;
        seen = atomicCAS(word, expected, expected ^ (unsigned)(compare ^ value) << 8 * offset);
        if (seen == expected)
            break;
    }
    return (Narrow)(seen >> 8 * offset);
}

} // namespace cu2port

CU2PORT_YIELDING __device__ unsigned short atomicCAS(unsigned short *address, unsigned short compare,
                                                     unsigned short value) {
    return cu2port::narrow_compare_and_swap(address, compare, value);
}

namespace cu2port {
__device__ float atomic_add(float *, float) CU2PORT_BUILTIN(cu_atomic_add_real, fpff);
__device__ double atomic_add(double *, double) CU2PORT_BUILTIN(cu_atomic_add_real_64, dpdd);
} // namespace cu2port

CU2PORT_YIELDING __device__ float atomicAdd(float *address, float value) {
    return cu2port::atomic_add(address, value);
}

CU2PORT_YIELDING __device__ double atomicAdd(double *address, double value) {
    return cu2port::atomic_add(address, value);
}

// As in CUDA, each component is atomic and the vector is not.
CU2PORT_YIELDING __device__ float2 atomicAdd(float2 *address, float2 value) {
    float2 old = {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)};
    return old;
}

CU2PORT_YIELDING __device__ float4 atomicAdd(float4 *address, float4 value) {
    float4 old = {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y),
                  atomicAdd(&address->z, value.z), atomicAdd(&address->w, value.w)};
    return old;
}

__device__ unsigned atomicInc(unsigned *, unsigned limit) CU2PORT_BUILTIN(cu_atomic_count_up, IpII);
__device__ unsigned atomicDec(unsigned *, unsigned limit) CU2PORT_BUILTIN(cu_atomic_count_down, IpII);

// OpenCL 1.2 has one scope, the device.
#define CU2PORT_SCOPED(name, scope)                                                                          \
    template <class T>                                                                                       \
    __device__ inline T name##scope(T *address, typename cu2port::identity<T>::type value) {                 \
        return name(address, value);                                                                         \
    }
#define CU2PORT_SCOPE(scope)                                                                                 \
    CU2PORT_SCOPED(atomicAdd, scope)                                                                         \
    CU2PORT_SCOPED(atomicSub, scope)                                                                         \
    CU2PORT_SCOPED(atomicExch, scope)                                                                        \
    CU2PORT_SCOPED(atomicMin, scope)                                                                         \
    CU2PORT_SCOPED(atomicMax, scope)                                                                         \
    CU2PORT_SCOPED(atomicAnd, scope)                                                                         \
    CU2PORT_SCOPED(atomicOr, scope)                                                                          \
    CU2PORT_SCOPED(atomicXor, scope)                                                                         \
    CU2PORT_SCOPED(atomicInc, scope)                                                                         \
    CU2PORT_SCOPED(atomicDec, scope)                                                                         \
    template <class T>                                                                                       \
    __device__ inline T atomicCAS##scope(T *address, typename cu2port::identity<T>::type compare,            \
                                         typename cu2port::identity<T>::type value) {                        \
        return atomicCAS(address, compare, value);                                                           \
    }

CU2PORT_SCOPE(_block)
CU2PORT_SCOPE(_system)

#undef CU2PORT_SCOPED
#undef CU2PORT_SCOPE

#endif
