// nvcc does not run the constructor of a __shared__ variable, and hipcc refuses one that does anything. Such
// a variable is declared as the typedef cu2port_NAME_type, and then with CU2PORT_SHARED(NAME).
#ifndef CU2PORT_HIP_SHARED_H
#define CU2PORT_HIP_SHARED_H

#include "compat.h"

#if defined(__cplusplus) && defined(__HIP__)
extern "C++" {

namespace cu2port_hip {

template <class T> union unconstructed {
    T value;

    __device__ unconstructed() {}
    __device__ ~unconstructed() {}
};

} // namespace cu2port_hip

} // extern "C++"

#define CU2PORT_SHARED(name)                                                                                 \
    alignas(cu2port_##name##_type) static __shared__ cu2port_hip::unconstructed<cu2port_##name##_type>       \
        cu2port_##name##_bytes;                                                                              \
    static constexpr auto &name = cu2port_##name##_bytes.value
#else
#define CU2PORT_SHARED(name) __shared__ cu2port_##name##_type name
#endif
#endif
