// HIP's quotient and magnitude of complex numbers square their operands, which overflows where CUDA's do not.
#ifndef CU2PORT_HIP_COMPLEX_H
#define CU2PORT_HIP_COMPLEX_H

#include "compat.h"

#ifdef CU2PORT_HAS_HIP
#include <hip/hip_complex.h>
#include <math.h>

#define CU2PORT_HIP_COMPLEX(Complex, Real, f)                                                                \
    static inline __host__ __device__ Real cu2port_Cabs##f(Complex z) {                                      \
        return hypot##f(z.x, z.y);                                                                           \
    }                                                                                                        \
    static inline __host__ __device__ Complex cu2port_Cdiv##f(Complex a, Complex b) {                        \
        Real scale = fabs##f(b.x) + fabs##f(b.y);                                                            \
        return hipCdiv##f(make_##Complex(a.x / scale, a.y / scale),                                          \
                          make_##Complex(b.x / scale, b.y / scale));                                         \
    }

CU2PORT_HIP_COMPLEX(hipFloatComplex, float, f)
CU2PORT_HIP_COMPLEX(hipDoubleComplex, double, )

#undef CU2PORT_HIP_COMPLEX

#endif
#endif
