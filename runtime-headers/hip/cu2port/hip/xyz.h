// CUDA converts among uint3, dim3 and the built-in indices, and HIP does not. cu2port_xyz(v) does.
#ifndef CU2PORT_HIP_XYZ_H
#define CU2PORT_HIP_XYZ_H

#include "compat.h"

#if defined(__cplusplus) && defined(__HIP__)
extern "C++" {

namespace cu2port_hip {

struct xyz : uint3 {
    __host__ __device__ xyz(unsigned x, unsigned y, unsigned z) : uint3(x, y, z) {}
    __host__ __device__ operator dim3() const {
        return dim3(x, y, z);
    }
};

} // namespace cu2port_hip

template <class T> __host__ __device__ inline cu2port_hip::xyz cu2port_xyz(const T &value) {
    return cu2port_hip::xyz(value.x, value.y, value.z);
}

} // extern "C++"
#else
#define cu2port_xyz(value) (value)
#endif
#endif
