// Function objects for both sides, which Thrust, CUB and cuda::std each offer under their own names.
#ifndef CU2PORT_FUNCTORS_H
#define CU2PORT_FUNCTORS_H
#pragma GCC system_header

#ifndef __HIP__ // HIP output borrows this header
#include "../host_defines.h"
#endif

#include <stddef.h>
#include <type_traits>

#define CU2PORT_BOTH __host__ __device__

namespace cu2port {

template <class T> using decayed = typename std::decay<T>::type;
template <bool Condition, class T = void> using only_if = typename std::enable_if<Condition, T>::type;
template <bool Condition, class Then, class Else>
using choose = typename std::conditional<Condition, Then, Else>::type;
template <bool Value> using truth = std::integral_constant<bool, Value>;

template <class T> CU2PORT_BOTH T some();

template <size_t... Index> struct indices {};
template <size_t Count, size_t... Later> struct count_down : count_down<Count - 1, Count - 1, Later...> {};
template <size_t... All> struct count_down<0, All...> {
    typedef indices<All...> type;
};
template <size_t Count> using indices_below = typename count_down<Count>::type;

template <class...> struct always {
    typedef void type;
};
template <class... T> using if_valid = typename always<T...>::type;

// At class scope, where clang lets a __device__ function be named as well as a __host__ one.
template <class Valid, class Function, class... Arguments> struct attempted_call {};
template <class Function, class... Arguments>
struct attempted_call<if_valid<decltype(some<Function &>()(some<Arguments>()...))>, Function, Arguments...> {
    typedef decltype(some<Function &>()(some<Arguments>()...)) type;
};
template <class Function, class... Arguments>
using call_result = attempted_call<void, Function, Arguments...>;

template <class Function, class... Arguments>
using result_of = decayed<typename call_result<Function, Arguments...>::type>;

namespace functors {

#define CU2PORT_BINARY(name, Result, value)                                                                  \
    template <class T = void> struct name {                                                                  \
        typedef T first_argument_type, second_argument_type;                                                 \
        typedef Result result_type;                                                                          \
        CU2PORT_BOTH constexpr Result operator()(const T &a, const T &b) const {                             \
            return value;                                                                                    \
        }                                                                                                    \
    };                                                                                                       \
    template <> struct name<void> {                                                                          \
        typedef void is_transparent;                                                                         \
        template <class A, class B>                                                                          \
        CU2PORT_BOTH constexpr auto operator()(const A &a, const B &b) const -> decayed<decltype(value)> {   \
            return value;                                                                                    \
        }                                                                                                    \
    };
#define CU2PORT_UNARY(name, Result, value)                                                                   \
    template <class T = void> struct name {                                                                  \
        typedef T argument_type;                                                                             \
        typedef Result result_type;                                                                          \
        CU2PORT_BOTH constexpr Result operator()(const T &a) const {                                         \
            return value;                                                                                    \
        }                                                                                                    \
    };                                                                                                       \
    template <> struct name<void> {                                                                          \
        typedef void is_transparent;                                                                         \
        template <class A>                                                                                   \
        CU2PORT_BOTH constexpr auto operator()(const A &a) const -> decayed<decltype(value)> {               \
            return value;                                                                                    \
        }                                                                                                    \
    };

CU2PORT_BINARY(plus, T, a + b)
CU2PORT_BINARY(minus, T, a - b)
CU2PORT_BINARY(multiplies, T, (a * b))
CU2PORT_BINARY(divides, T, a / b)
CU2PORT_BINARY(modulus, T, a % b)
CU2PORT_BINARY(bit_and, T, (a & b))
CU2PORT_BINARY(bit_or, T, a | b)
CU2PORT_BINARY(bit_xor, T, a ^ b)
CU2PORT_BINARY(minimum, T, b < a ? b : a)
CU2PORT_BINARY(maximum, T, a < b ? b : a)
CU2PORT_BINARY(equal_to, bool, a == b)
CU2PORT_BINARY(not_equal_to, bool, a != b)
CU2PORT_BINARY(less, bool, a < b)
CU2PORT_BINARY(less_equal, bool, a <= b)
CU2PORT_BINARY(greater, bool, a > b)
CU2PORT_BINARY(greater_equal, bool, a >= b)
CU2PORT_BINARY(logical_and, bool, (a && b))
CU2PORT_BINARY(logical_or, bool, a || b)
CU2PORT_UNARY(negate, T, -a)
CU2PORT_UNARY(bit_not, T, ~a)
CU2PORT_UNARY(logical_not, bool, !a)
CU2PORT_UNARY(square, T, (a * a))
CU2PORT_UNARY(identity, T, a)

#undef CU2PORT_BINARY
#undef CU2PORT_UNARY

template <class Predicate> struct negation {
    mutable Predicate predicate;

    CU2PORT_BOTH explicit negation(Predicate negated) : predicate(negated) {}
    template <class... Arguments> CU2PORT_BOTH bool operator()(const Arguments &...arguments) const {
        return !predicate(arguments...);
    }
};

} // namespace functors
} // namespace cu2port

#endif
