// Functions that CUDA has and HIP lacks, most of them only on the host. These are templates, so that the C
// library's or the program's own is still preferred.
#ifndef CU2PORT_HIP_HOST_MATH_H
#define CU2PORT_HIP_HOST_MATH_H

#include "compat.h"

#if defined(__cplusplus) && defined(__HIP__)
extern "C++" {

#include <cmath>
#include <type_traits>

#define CU2PORT_HIP_HOST_MATH(name, float_name, expression)                                                  \
    template <class T, class = typename std::enable_if<std::is_arithmetic<T>::value>::type>                  \
    __host__ inline typename std::conditional<std::is_same<T, float>::value, float, double>::type name(      \
        T value) {                                                                                           \
        double x = value;                                                                                    \
        return expression;                                                                                   \
    }                                                                                                        \
    template <class = void> __host__ inline float float_name(float value) {                                  \
        double x = value;                                                                                    \
        return (float)(expression);                                                                          \
    }

CU2PORT_HIP_HOST_MATH(rsqrt, rsqrtf, 1 / std::sqrt(x))
CU2PORT_HIP_HOST_MATH(rcbrt, rcbrtf, 1 / std::cbrt(x))
CU2PORT_HIP_HOST_MATH(normcdf, normcdff, std::erfc(-x / std::sqrt(2.0)) / 2)

#undef CU2PORT_HIP_HOST_MATH

template <class = void> __host__ __device__ inline void sincos(float x, float *sine, float *cosine) {
    sincosf(x, sine, cosine);
}

template <class = void> __device__ inline void sincospi(float x, float *sine, float *cosine) {
    sincospif(x, sine, cosine);
}

template <class = void> __host__ __device__ inline double fdivide(double x, double y) {
    return x / y;
}

} // extern "C++"
#endif
#endif
