// CUDA's overloads of min and max. HIP has none for mixed types, and only the one for int on the host, so
// min(-3, 5u) or a host's max(0.5f, 0.25f) would quietly convert to int. These are templates, so that an
// overload of HIP's or of the program's is still preferred.
#ifndef CU2PORT_HIP_MIN_MAX_H
#define CU2PORT_HIP_MIN_MAX_H

#include "compat.h"

#if defined(__cplusplus) && defined(__HIP__)
extern "C++" {

#include <type_traits>
#include <utility>

namespace cu2port_hip {

template <class T> using promoted = decltype(+std::declval<T>());

template <class A, class B>
using common_number =
    typename std::enable_if<std::is_arithmetic<promoted<A>>::value && std::is_arithmetic<promoted<B>>::value,
                            decltype(promoted<A>() + promoted<B>())>::type;

} // namespace cu2port_hip

// A NaN loses to a number, as in fmin and fmax. The parentheses keep a macro named min or max away.
template <class A, class B>
__host__ __device__ inline cu2port_hip::common_number<A, B>(min)(A a, B b) CU2PORT_CORRECTED {
    cu2port_hip::common_number<A, B> x = a, y = b;
    return y < x || x != x ? y : x;
}

template <class A, class B>
__host__ __device__ inline cu2port_hip::common_number<A, B>(max)(A a, B b) CU2PORT_CORRECTED {
    cu2port_hip::common_number<A, B> x = a, y = b;
    return x < y || x != x ? y : x;
}

} // extern "C++"
#endif
#endif
