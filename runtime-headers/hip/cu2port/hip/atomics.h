// The overloads of CUDA's atomics that some or all releases of HIP lack. These are templates, so that an
// overload of HIP's or of the program's is still preferred.
#ifndef CU2PORT_HIP_ATOMICS_H
#define CU2PORT_HIP_ATOMICS_H

#include "compat.h"

#if defined(__cplusplus) && defined(__HIP__)
extern "C++" {

#include <type_traits>

namespace cu2port_hip {

template <class T, class Wanted>
using exactly = typename std::enable_if<std::is_same<T, Wanted>::value, T>::type;
// Halves, bfloat16s and pairs of them.
template <class T>
using narrow_number = typename std::enable_if<std::is_class<T>::value && sizeof(T) <= 4, T>::type;

template <class T, class Change> __device__ inline T update_atomically(T *address, Change change) {
    typedef typename std::conditional<sizeof(T) == 2, unsigned short, unsigned>::type Bits;
    Bits seen = __hip_atomic_load((Bits *)address, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT), wanted;
    T old;
    do {
        __builtin_memcpy((void *)&old, &seen, sizeof old);
        T changed = change(old);
        __builtin_memcpy(&wanted, &changed, sizeof wanted);
    } while (!__hip_atomic_compare_exchange_strong((Bits *)address, &seen, wanted, __ATOMIC_RELAXED,
                                                   __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT));
    return old;
}

} // namespace cu2port_hip

#define CU2PORT_HIP_SIGNED(name, operation)                                                                  \
    template <class T>                                                                                       \
    __device__ inline cu2port_hip::exactly<T, long long> name(T *address, long long value) {                 \
        return __hip_atomic_fetch_##operation(address, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);   \
    }                                                                                                        \
    template <class T>                                                                                       \
    __device__ inline cu2port_hip::exactly<T, long long> name##_system(T *address, long long value) {        \
        return __hip_atomic_fetch_##operation(address, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM);  \
    }

CU2PORT_HIP_SIGNED(atomicMin, min)
CU2PORT_HIP_SIGNED(atomicMax, max)
CU2PORT_HIP_SIGNED(atomicAnd, and)
CU2PORT_HIP_SIGNED(atomicOr, or)
CU2PORT_HIP_SIGNED(atomicXor, xor)

#undef CU2PORT_HIP_SIGNED

// Each element is atomic by itself.
#define CU2PORT_HIP_VECTOR_SUM(name)                                                                         \
    template <unsigned Rank>                                                                                 \
    __device__ inline HIP_vector_type<float, Rank> name(HIP_vector_type<float, Rank> *address,               \
                                                        HIP_vector_type<float, Rank> value) {                \
        for (unsigned i = 0; i < Rank; i++)                                                                  \
            ((float *)&value)[i] = name((float *)address + i, ((float *)&value)[i]);                         \
        return value;                                                                                        \
    }

CU2PORT_HIP_VECTOR_SUM(atomicAdd)
CU2PORT_HIP_VECTOR_SUM(atomicAdd_system)

#undef CU2PORT_HIP_VECTOR_SUM

template <class T>
__device__ inline cu2port_hip::exactly<T, unsigned short> atomicCAS(T *address, unsigned short expected,
                                                                    unsigned short value) {
    return cu2port_hip::update_atomically(address, [=](T old) { return old == expected ? value : old; });
}

template <class T> __device__ inline T atomicAdd(T *address, cu2port_hip::narrow_number<T> value) {
    return cu2port_hip::update_atomically(address, [=](T old) { return old + value; });
}

} // extern "C++"
#endif
#endif
