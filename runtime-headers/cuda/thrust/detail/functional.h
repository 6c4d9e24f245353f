// Thrust's function objects, and the placeholders with which `2 * _1 + _2` makes one.
#ifndef CU2PORT_THRUST_FUNCTIONAL_H
#define CU2PORT_THRUST_FUNCTIONAL_H
#pragma GCC system_header

#include "tuple.h"

#include <limits>

namespace thrust {

using cu2port::functors::bit_and;
using cu2port::functors::bit_or;
using cu2port::functors::bit_xor;
using cu2port::functors::divides;
using cu2port::functors::equal_to;
using cu2port::functors::greater;
using cu2port::functors::greater_equal;
using cu2port::functors::identity;
using cu2port::functors::less;
using cu2port::functors::less_equal;
using cu2port::functors::logical_and;
using cu2port::functors::logical_not;
using cu2port::functors::logical_or;
using cu2port::functors::maximum;
using cu2port::functors::minimum;
using cu2port::functors::minus;
using cu2port::functors::modulus;
using cu2port::functors::multiplies;
using cu2port::functors::negate;
using cu2port::functors::not_equal_to;
using cu2port::functors::plus;
using cu2port::functors::square;
using std::numeric_limits;

template <class Argument, class Result> struct unary_function {
    typedef Argument argument_type;
    typedef Result result_type;
};

template <class First, class Second, class Result> struct binary_function {
    typedef First first_argument_type;
    typedef Second second_argument_type;
    typedef Result result_type;
};

template <class First = void, class Second = void> struct project1st {
    template <class A, class B> CU2PORT_BOTH A operator()(const A &a, const B &) const {
        return a;
    }
};

template <class First = void, class Second = void> struct project2nd {
    template <class A, class B> CU2PORT_BOTH B operator()(const A &, const B &b) const {
        return b;
    }
};

template <class Predicate>
CU2PORT_BOTH auto not_fn(Predicate predicate) -> decltype(cu2port::functors::negation<Predicate>(predicate)) {
    return cu2port::functors::negation<Predicate>(predicate);
}
template <class Predicate>
CU2PORT_BOTH auto not1(Predicate predicate) -> decltype(thrust::not_fn(predicate)) {
    return thrust::not_fn(predicate);
}
template <class Predicate>
CU2PORT_BOTH auto not2(Predicate predicate) -> decltype(thrust::not_fn(predicate)) {
    return thrust::not_fn(predicate);
}

template <class T, class Less> CU2PORT_BOTH T min(const T &a, const T &b, Less less) {
    return less(b, a) ? b : a;
}
template <class T, class Less> CU2PORT_BOTH T max(const T &a, const T &b, Less less) {
    return less(a, b) ? b : a;
}
template <class T> CU2PORT_BOTH T min(const T &a, const T &b) {
    return b < a ? b : a;
}
template <class T> CU2PORT_BOTH T max(const T &a, const T &b) {
    return a < b ? b : a;
}

// Calls a function with the elements of a tuple.
template <class Function> struct zip_function {
    mutable Function function;

    CU2PORT_BOTH zip_function(Function unzipped) : function(unzipped) {}
    template <class Tuple, size_t... Index>
    CU2PORT_BOTH auto apply(Tuple &arguments, cu2port::indices<Index...>) const
        -> decltype(function(thrust::get<Index>(arguments)...)) {
        return function(thrust::get<Index>(arguments)...);
    }
    template <class... T>
    CU2PORT_BOTH auto operator()(tuple<T...> arguments) const
        -> cu2port::decayed<decltype(apply(arguments, cu2port::indices_below<sizeof...(T)>()))> {
        return apply(arguments, cu2port::indices_below<sizeof...(T)>());
    }
};

template <class Function> CU2PORT_BOTH zip_function<Function> make_zip_function(Function function) {
    return function;
}

namespace placeholders {

template <class Node> struct expression;

struct first_argument {
    template <class A, class B> CU2PORT_BOTH A &operator()(A &a, B &) const {
        return a;
    }
};

struct second_argument {
    template <class A, class B> CU2PORT_BOTH B &operator()(A &, B &b) const {
        return b;
    }
};

template <class T> struct literal {
    T value;
    template <class A, class B> CU2PORT_BOTH T operator()(A &, B &) const {
        return value;
    }
};

template <class Node> CU2PORT_BOTH constexpr Node node_of(expression<Node> operand) {
    return operand.node;
}
template <class T> CU2PORT_BOTH constexpr literal<T> node_of(T value) {
    return {value};
}
template <class T> using node_type = decltype(placeholders::node_of(cu2port::some<T>()));

template <class T> struct is_expression : std::false_type {};
template <class Node> struct is_expression<expression<Node>> : std::true_type {};

#define CU2PORT_NODE(name, symbol)                                                                           \
    template <class Left, class Right> struct name {                                                         \
        Left left;                                                                                           \
        Right right;                                                                                         \
        template <class A, class B>                                                                          \
        CU2PORT_BOTH auto operator()(A &a, B &b) const                                                       \
            -> cu2port::decayed<decltype(left(a, b) symbol right(a, b))> {                                   \
            return left(a, b) symbol right(a, b);                                                            \
        }                                                                                                    \
    };
#define CU2PORT_INFIX(name, symbol)                                                                          \
    CU2PORT_NODE(name, symbol)                                                                               \
    template <class Left, class Right,                                                                       \
              class = cu2port::only_if<is_expression<Left>::value || is_expression<Right>::value>>           \
    CU2PORT_BOTH constexpr expression<name<node_type<Left>, node_type<Right>>> operator symbol(              \
        Left left, Right right) {                                                                            \
        return {{placeholders::node_of(left), placeholders::node_of(right)}};                                \
    }
#define CU2PORT_PREFIX(name, symbol)                                                                         \
    template <class Operand> struct name {                                                                   \
        Operand operand;                                                                                     \
        template <class A, class B>                                                                          \
        CU2PORT_BOTH auto operator()(A &a, B &b) const -> cu2port::decayed<decltype(symbol operand(a, b))> { \
            return symbol operand(a, b);                                                                     \
        }                                                                                                    \
    };                                                                                                       \
    template <class Node>                                                                                    \
    CU2PORT_BOTH constexpr expression<name<Node>> operator symbol(expression<Node> operand) {                \
        return {{operand.node}};                                                                             \
    }

// clang-format off
CU2PORT_INFIX(sum_node, +) CU2PORT_INFIX(difference_node, -) CU2PORT_INFIX(product_node, *)
CU2PORT_INFIX(quotient_node, /) CU2PORT_INFIX(remainder_node, %)
CU2PORT_INFIX(bit_and_node, &) CU2PORT_INFIX(bit_or_node, |) CU2PORT_INFIX(bit_xor_node, ^)
CU2PORT_INFIX(left_shift_node, <<) CU2PORT_INFIX(right_shift_node, >>)
CU2PORT_INFIX(equal_node, ==) CU2PORT_INFIX(unequal_node, !=) CU2PORT_INFIX(less_node, <)
CU2PORT_INFIX(greater_node, >) CU2PORT_INFIX(at_most_node, <=) CU2PORT_INFIX(at_least_node, >=)
CU2PORT_INFIX(and_node, &&) CU2PORT_INFIX(or_node, ||)
CU2PORT_INFIX(add_node, +=) CU2PORT_INFIX(subtract_node, -=) CU2PORT_INFIX(multiply_node, *=)
CU2PORT_INFIX(divide_node, /=) CU2PORT_INFIX(reduce_node, %=) CU2PORT_INFIX(mask_node, &=)
CU2PORT_INFIX(set_bits_node, |=) CU2PORT_INFIX(flip_bits_node, ^=) CU2PORT_NODE(assign_node, =)
CU2PORT_PREFIX(negate_node, -) CU2PORT_PREFIX(not_node, !) CU2PORT_PREFIX(complement_node, ~)

#undef CU2PORT_NODE
#undef CU2PORT_INFIX
#undef CU2PORT_PREFIX

// Each node is called with two arguments; a call with one repeats it.
template <class Node> struct expression {
    // clang-format on
    Node node;
    template <class A> CU2PORT_BOTH auto operator()(A &&a) const -> cu2port::decayed<decltype(node(a, a))> {
        return node(a, a);
    }
    template <class A, class B>
    CU2PORT_BOTH auto operator()(A &&a, B &&b) const -> cu2port::decayed<decltype(node(a, b))> {
        return node(a, b);
    }
    template <class Right>
    CU2PORT_BOTH constexpr expression<assign_node<Node, node_type<Right>>> operator=(Right right) const {
        return {{node, placeholders::node_of(right)}};
    }
};

constexpr expression<first_argument> _1 = {};
constexpr expression<second_argument> _2 = {};

} // namespace placeholders
} // namespace thrust

#endif
