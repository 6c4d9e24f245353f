// CUDA's vector types are plain aggregates. HIP's are classes, whose constructor repeats a lone value.
#ifndef CU2PORT_HIP_VECTORS_H
#define CU2PORT_HIP_VECTORS_H

#include "compat.h"

#ifdef __cplusplus
#ifdef CU2PORT_HAS_HIP
#include <hip/hip_runtime_api.h>
#endif

extern "C++" {

#include <type_traits>

#if !defined(CU2PORT_HAS_HIP) || defined(CU2PORT_HIP_ON_OPENCL)
template <class T, class... Values> constexpr T cu2port_braced(Values... values) {
    return T{values...};
}
#else
namespace cu2port_hip {

template <class T, class... Values> struct braced {
    __host__ __device__ static constexpr T of(Values &&...values) {
        return T{static_cast<Values &&>(values)...};
    }
};
template <class T, class Value> struct braced<T, Value> {
    __host__ __device__ static constexpr Value &&of(Value &&value) {
        return static_cast<Value &&>(value);
    }
};

template <class T, unsigned Rank> struct zero_filled {
    template <class... Values>
    __host__ __device__ static constexpr
        typename std::enable_if<sizeof...(Values) == Rank, HIP_vector_type<T, Rank>>::type
        of(Values... values) {
        return HIP_vector_type<T, Rank>(values...);
    }
    template <class... Values>
    __host__ __device__ static constexpr
        typename std::enable_if<(sizeof...(Values) < Rank), HIP_vector_type<T, Rank>>::type
        of(Values... values) {
        return of(values..., T());
    }
};

template <class T, class... Values> braced<T, Values...> choose_braced(T *, long);
template <class, class First, class..., class T, unsigned Rank>
typename std::enable_if<std::is_convertible<First, T>::value, zero_filled<T, Rank>>::type
choose_braced(HIP_vector_type<T, Rank> *, int);

template <class T, class... Values> using braced_for = decltype(choose_braced<T, Values...>((T *)nullptr, 0));

} // namespace cu2port_hip

// What stands between the braces of `T{...}`: a vector with zeros for the missing elements, where T is one.
template <class T, class... Values,
          class Plain = typename std::remove_cv<typename std::remove_reference<T>::type>::type>
__host__ __device__ constexpr auto cu2port_braced(Values &&...values)
    -> decltype(cu2port_hip::braced_for<Plain, Values...>::of(static_cast<Values &&>(values)...)) {
    return cu2port_hip::braced_for<Plain, Values...>::of(static_cast<Values &&>(values)...);
}

#if HIP_VERSION_MAJOR < 6
// Their assignment is written out there, but only copies.
namespace std {
template <class T, unsigned Rank> struct is_trivially_copyable<HIP_vector_type<T, Rank>> : true_type {};
} // namespace std
#endif
#endif

} // extern "C++"
#endif
#endif
