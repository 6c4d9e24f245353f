// thrust::pair and thrust::tuple. A tuple nests its elements as members, where std::tuple inherits them.
#ifndef CU2PORT_THRUST_TUPLE_H
#define CU2PORT_THRUST_TUPLE_H
#pragma GCC system_header

#include "../../cu2port/functors.h"

#include <tuple>
#include <utility>

namespace thrust {

template <class T> CU2PORT_BOTH void swap(T &a, T &b) {
    T held = a;
    a = b;
    b = held;
}

template <class First, class Second> struct pair {
    typedef First first_type;
    typedef Second second_type;

    First first;
    Second second;

    CU2PORT_BOTH constexpr pair() : first(), second() {}
    CU2PORT_BOTH constexpr pair(const First &a, const Second &b) : first(a), second(b) {}
    template <class A, class B>
    CU2PORT_BOTH constexpr pair(const pair<A, B> &other) : first(other.first), second(other.second) {}
    template <class A, class B>
    CU2PORT_BOTH constexpr pair(const std::pair<A, B> &other) : first(other.first), second(other.second) {}
    template <class A, class B> CU2PORT_BOTH constexpr operator std::pair<A, B>() const {
        return std::pair<A, B>(first, second);
    }

    CU2PORT_BOTH void swap(pair &other) {
        thrust::swap(*this, other);
    }
};

template <class First, class Second>
CU2PORT_BOTH constexpr pair<First, Second> make_pair(First first, Second second) {
    return pair<First, Second>(first, second);
}

template <class... T> struct tuple;

namespace detail {

struct one_by_one {};

template <class... T> struct elements {};

template <class Head> struct elements<Head> {
    Head head;

    CU2PORT_BOTH constexpr elements() : head() {}
    CU2PORT_BOTH constexpr elements(one_by_one, const Head &first) : head(first) {}
    template <class Other> CU2PORT_BOTH constexpr elements(const elements<Other> &other) : head(other.head) {}
    template <class Other> CU2PORT_BOTH void assign(const Other &other) {
        head = other.head;
    }
    template <class Other> CU2PORT_BOTH bool equals(const Other &other) const {
        return head == other.head;
    }
    template <class Other> CU2PORT_BOTH bool precedes(const Other &other) const {
        return head < other.head;
    }
};

template <class Head, class Next, class... Rest> struct elements<Head, Next, Rest...> {
    Head head;
    elements<Next, Rest...> tail;

    CU2PORT_BOTH constexpr elements() : head(), tail() {}
    CU2PORT_BOTH constexpr elements(one_by_one tag, const Head &first, const Next &next, const Rest &...rest)
        : head(first), tail(tag, next, rest...) {}
    template <class... Other>
    CU2PORT_BOTH constexpr elements(const elements<Other...> &other) : head(other.head), tail(other.tail) {}
    template <class Other> CU2PORT_BOTH void assign(const Other &other) {
        head = other.head;
        tail.assign(other.tail);
    }
    template <class Other> CU2PORT_BOTH bool equals(const Other &other) const {
        return head == other.head && tail.equals(other.tail);
    }
    template <class Other> CU2PORT_BOTH bool precedes(const Other &other) const {
        return head < other.head || (!(other.head < head) && tail.precedes(other.tail));
    }
};

template <size_t Index> struct element {
    template <class Elements>
    CU2PORT_BOTH static constexpr auto of(Elements &all) -> decltype((element<Index - 1>::of(all.tail))) {
        return element<Index - 1>::of(all.tail);
    }
};
template <> struct element<0> {
    template <class Elements> CU2PORT_BOTH static constexpr auto of(Elements &all) -> decltype((all.head)) {
        return all.head;
    }
};

template <size_t Index, class Head, class... Tail> struct type_at : type_at<Index - 1, Tail...> {};
template <class Head, class... Tail> struct type_at<0, Head, Tail...> {
    typedef Head type;
};

} // namespace detail

template <> struct tuple<> {};

template <class... T> struct tuple {
    detail::elements<T...> all;

    CU2PORT_BOTH constexpr tuple() : all() {}
    CU2PORT_BOTH constexpr tuple(const T &...values) : all(detail::one_by_one(), values...) {}
    tuple(const tuple &) = default;
    template <class... Other, class = cu2port::only_if<sizeof...(Other) == sizeof...(T)>>
    CU2PORT_BOTH constexpr tuple(const tuple<Other...> &other) : all(other.all) {}
    template <class A, class B>
    CU2PORT_BOTH constexpr tuple(const pair<A, B> &other)
        : all(detail::one_by_one(), other.first, other.second) {}
    // cuda::std::tuple, which is std's here, is one type with Thrust's in NVIDIA's library.
    template <class... Other, class = cu2port::only_if<sizeof...(Other) == sizeof...(T)>>
    CU2PORT_BOTH constexpr tuple(const std::tuple<Other...> &other)
        : tuple(other, cu2port::indices_below<sizeof...(T)>()) {}
    template <class... Other, class = cu2port::only_if<sizeof...(Other) == sizeof...(T)>>
    CU2PORT_BOTH constexpr operator std::tuple<Other...>() const {
        return converted<std::tuple<Other...>>(cu2port::indices_below<sizeof...(T)>());
    }

    // A tuple of references assigns through them.
    CU2PORT_BOTH tuple &operator=(const tuple &other) {
        all.assign(other.all);
        return *this;
    }
    template <class... Other> CU2PORT_BOTH tuple &operator=(const tuple<Other...> &other) {
        all.assign(other.all);
        return *this;
    }
    template <class A, class B> CU2PORT_BOTH tuple &operator=(const pair<A, B> &other) {
        all.head = other.first;
        all.tail.head = other.second;
        return *this;
    }
    template <class... Other> CU2PORT_BOTH tuple &operator=(const std::tuple<Other...> &other) {
        return *this = tuple<cu2port::decayed<Other>...>(other);
    }
    CU2PORT_BOTH void swap(tuple &other) {
        tuple<cu2port::decayed<T>...> held = *this;
        *this = other;
        other = held;
    }
    template <size_t Index> CU2PORT_BOTH auto get() -> decltype((detail::element<Index>::of(all))) {
        return detail::element<Index>::of(all);
    }
    template <size_t Index>
    CU2PORT_BOTH constexpr auto get() const -> decltype((detail::element<Index>::of(all))) {
        return detail::element<Index>::of(all);
    }

  private:
    template <class... Other, size_t... Index>
    CU2PORT_BOTH constexpr tuple(const std::tuple<Other...> &other, cu2port::indices<Index...>)
        : all(detail::one_by_one(), std::get<Index>(other)...) {}
    template <class Result, size_t... Index>
    CU2PORT_BOTH constexpr Result converted(cu2port::indices<Index...>) const {
        return Result(detail::element<Index>::of(all)...);
    }
};

#ifdef __cpp_deduction_guides
template <class... T> tuple(T...) -> tuple<T...>;
#endif

template <class... T> CU2PORT_BOTH constexpr tuple<T...> make_tuple(T... values) {
    return tuple<T...>(values...);
}
template <class... T> CU2PORT_BOTH constexpr tuple<T &...> tie(T &...variables) {
    return tuple<T &...>(variables...);
}

template <size_t Index, class... T>
CU2PORT_BOTH constexpr auto get(tuple<T...> &whole) -> decltype((detail::element<Index>::of(whole.all))) {
    return detail::element<Index>::of(whole.all);
}
template <size_t Index, class... T>
CU2PORT_BOTH constexpr auto get(const tuple<T...> &whole)
    -> decltype((detail::element<Index>::of(whole.all))) {
    return detail::element<Index>::of(whole.all);
}

// Structured bindings of a temporary ask for this form.
template <size_t Index, class... T>
CU2PORT_BOTH constexpr typename detail::type_at<Index, T...>::type &&get(tuple<T...> &&whole) {
    return static_cast<typename detail::type_at<Index, T...>::type &&>(thrust::get<Index>(whole));
}

#define CU2PORT_GET_OF_PAIR(place, member, qualifier)                                                        \
    template <size_t Index, class A, class B, cu2port::only_if<Index == place, int> = 0>                     \
    CU2PORT_BOTH constexpr auto get(qualifier pair<A, B> &whole) -> decltype((whole.member)) {               \
        return whole.member;                                                                                 \
    }
CU2PORT_GET_OF_PAIR(0, first, )
CU2PORT_GET_OF_PAIR(1, second, )
CU2PORT_GET_OF_PAIR(0, first, const)
CU2PORT_GET_OF_PAIR(1, second, const)
#undef CU2PORT_GET_OF_PAIR

template <size_t Index, class A, class B>
CU2PORT_BOTH constexpr typename detail::type_at<Index, A, B>::type &&get(pair<A, B> &&whole) {
    return static_cast<typename detail::type_at<Index, A, B>::type &&>(thrust::get<Index>(whole));
}

#define CU2PORT_COMPARISONS(Type, equal, less)                                                               \
    template <class... A, class... B>                                                                        \
    CU2PORT_BOTH bool operator==(const Type<A...> &a, const Type<B...> &b) {                                 \
        return equal;                                                                                        \
    }                                                                                                        \
    template <class... A, class... B>                                                                        \
    CU2PORT_BOTH bool operator<(const Type<A...> &a, const Type<B...> &b) {                                  \
        return less;                                                                                         \
    }                                                                                                        \
    template <class... A, class... B>                                                                        \
    CU2PORT_BOTH bool operator!=(const Type<A...> &a, const Type<B...> &b) {                                 \
        return !(a == b);                                                                                    \
    }                                                                                                        \
    template <class... A, class... B>                                                                        \
    CU2PORT_BOTH bool operator>(const Type<A...> &a, const Type<B...> &b) {                                  \
        return b < a;                                                                                        \
    }                                                                                                        \
    template <class... A, class... B>                                                                        \
    CU2PORT_BOTH bool operator<=(const Type<A...> &a, const Type<B...> &b) {                                 \
        return !(b < a);                                                                                     \
    }                                                                                                        \
    template <class... A, class... B>                                                                        \
    CU2PORT_BOTH bool operator>=(const Type<A...> &a, const Type<B...> &b) {                                 \
        return !(a < b);                                                                                     \
    }
CU2PORT_COMPARISONS(tuple, a.all.equals(b.all), a.all.precedes(b.all))
CU2PORT_COMPARISONS(pair, a.first == b.first && a.second == b.second,
                    a.first < b.first || (!(b.first < a.first) && a.second < b.second))
#undef CU2PORT_COMPARISONS

using std::get;
using std::tuple_element;
using std::tuple_size;

namespace detail {
namespace getters {
using thrust::get;
}
} // namespace detail

} // namespace thrust

namespace cuda {
namespace std {
using namespace ::thrust::detail::getters;
}
} // namespace cuda

namespace std {
template <class... T> struct tuple_size<thrust::tuple<T...>> : integral_constant<size_t, sizeof...(T)> {};
template <class A, class B> struct tuple_size<thrust::pair<A, B>> : integral_constant<size_t, 2> {};
template <size_t Index, class... T>
struct tuple_element<Index, thrust::tuple<T...>> : thrust::detail::type_at<Index, T...> {};
template <size_t Index, class A, class B>
struct tuple_element<Index, thrust::pair<A, B>> : thrust::detail::type_at<Index, A, B> {};
} // namespace std

#endif
