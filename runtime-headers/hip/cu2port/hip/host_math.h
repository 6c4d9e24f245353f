// Functions that CUDA gives the host too, and HIP only the device. These are templates, so that the C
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

struct __half;

namespace cu2port_hip {
template <class T, class Result = T>
using for_half = typename std::enable_if<std::is_same<T, __half>::value, Result>::type;
}

// A float holds more than twice a half's digits, so rounding twice changes none of these results.
#define CU2PORT_HIP_HALF_ARITHMETIC(operation, assignment)                                                   \
    template <class T>                                                                                       \
    __host__ inline cu2port_hip::for_half<T> operator operation(const T & a, const T & b) {                  \
        return T((float)a operation(float) b);                                                               \
    }                                                                                                        \
    template <class T> __host__ inline cu2port_hip::for_half<T> &operator assignment(T & a, const T & b) {   \
        return a = a operation b;                                                                            \
    }
#define CU2PORT_HIP_HALF_COMPARISON(operation)                                                               \
    template <class T>                                                                                       \
    __host__ inline cu2port_hip::for_half<T, bool> operator operation(const T & a, const T & b) {            \
        return (float)a operation(float) b;                                                                  \
    }

CU2PORT_HIP_HALF_ARITHMETIC(+, +=)
CU2PORT_HIP_HALF_ARITHMETIC(-, -=)
CU2PORT_HIP_HALF_ARITHMETIC(*, *=)
CU2PORT_HIP_HALF_ARITHMETIC(/, /=)
CU2PORT_HIP_HALF_COMPARISON(==)
CU2PORT_HIP_HALF_COMPARISON(!=)
CU2PORT_HIP_HALF_COMPARISON(<)
CU2PORT_HIP_HALF_COMPARISON(<=)
CU2PORT_HIP_HALF_COMPARISON(>)
CU2PORT_HIP_HALF_COMPARISON(>=)

#undef CU2PORT_HIP_HALF_ARITHMETIC
#undef CU2PORT_HIP_HALF_COMPARISON

} // extern "C++"
#endif
#endif
