// Thrust's iterators that compute their elements or rearrange another's.
#ifndef CU2PORT_THRUST_ITERATORS_H
#define CU2PORT_THRUST_ITERATORS_H
#pragma GCC system_header

#include "pointers.h"
#include "tuple.h"

// A tuple's own assignment reads nothing that it replaces.
namespace cu2port {
namespace parallel {
template <> struct must_be_made<thrust::tuple<>> : std::false_type {};
template <class Head, class... Tail>
struct must_be_made<thrust::tuple<Head, Tail...>>
    : truth<must_be_made<Head>::value || must_be_made<thrust::tuple<Tail...>>::value> {};
} // namespace parallel
} // namespace cu2port

namespace thrust {

struct use_default {};

using std::iterator_traits;
using std::random_access_iterator_tag;
typedef random_access_iterator_tag random_access_traversal_tag;

#define CU2PORT_TRAIT(name, ...)                                                                             \
    template <class Iterator> struct name {                                                                  \
        typedef __VA_ARGS__ type;                                                                            \
    };                                                                                                       \
    template <class Iterator> using name##_t = typename name<Iterator>::type;
CU2PORT_TRAIT(iterator_value, typename iterator_traits<Iterator>::value_type)
CU2PORT_TRAIT(iterator_reference, typename iterator_traits<Iterator>::reference)
CU2PORT_TRAIT(iterator_pointer, typename iterator_traits<Iterator>::pointer)
CU2PORT_TRAIT(iterator_difference, typename iterator_traits<Iterator>::difference_type)
CU2PORT_TRAIT(iterator_system, detail::system_of<Iterator>)
#undef CU2PORT_TRAIT

namespace detail {

template <class T, class Default>
using or_default = cu2port::choose<std::is_same<T, use_default>::value, Default, T>;

template <class Iterator> CU2PORT_BOTH index steps_between(Iterator first, Iterator last, std::true_type) {
    return last - first;
}
template <class Iterator> index steps_between(Iterator first, Iterator last, std::false_type) {
    return std::distance(first, last);
}
template <class Iterator> CU2PORT_BOTH Iterator stepped(Iterator iterator, index count, std::true_type) {
    return iterator + count;
}
template <class Iterator> Iterator stepped(Iterator iterator, index count, std::false_type) {
    for (; count > 0; count--)
        ++iterator;
    return iterator;
}

} // namespace detail

template <class Iterator> CU2PORT_BOTH ptrdiff_t distance(Iterator first, Iterator last) {
    return detail::steps_between(first, last, cu2port::truth<detail::engine::can_jump<Iterator>::value>());
}
template <class Iterator> CU2PORT_BOTH Iterator next(Iterator iterator, ptrdiff_t count = 1) {
    return detail::stepped(iterator, count, cu2port::truth<detail::engine::can_jump<Iterator>::value>());
}
template <class Iterator> CU2PORT_BOTH Iterator prev(Iterator iterator, ptrdiff_t count = 1) {
    return iterator - count;
}
template <class Iterator, class Count> CU2PORT_BOTH void advance(Iterator &iterator, Count count) {
    iterator += count;
}

template <class T, class System = use_default, class Traversal = use_default, class Difference = use_default>
class counting_iterator {
    T count;

  public:
    typedef T value_type, reference;
    typedef void pointer;
    typedef detail::or_default<System, any_system_tag> cu2port_system;

    CU2PORT_BOTH counting_iterator() : count() {}
    CU2PORT_BOTH explicit counting_iterator(T first) : count(first) {}
    template <class... Other>
    CU2PORT_BOTH counting_iterator(const counting_iterator<Other...> &other) : count(other.base()) {}
    CU2PORT_BOTH T base() const {
        return count;
    }
    CU2PORT_BOTH T operator*() const {
        return count;
    }

    CU2PORT_BOTH detail::engine::counted<T> cu2port_view() const {
        return {count};
    }
    CU2PORT_BOTH void cu2port_advance(ptrdiff_t steps) {
        count = static_cast<T>(count + steps);
    }
    CU2PORT_BOTH ptrdiff_t cu2port_minus(const counting_iterator &other) const {
        typedef cu2port::choose<std::is_integral<T>::value, ptrdiff_t, T> Wide;
        return (ptrdiff_t)((Wide)count - (Wide)other.count);
    }
    CU2PORT_ITERATOR_MEMBERS(counting_iterator)
};

template <class T, class Count = use_default, class System = use_default> class constant_iterator {
    T constant;
    ptrdiff_t place;

  public:
    typedef T value_type, reference;
    typedef detail::or_default<System, any_system_tag> cu2port_system;

    CU2PORT_BOTH constant_iterator() : constant(), place(0) {}
    CU2PORT_BOTH constant_iterator(const T &value, ptrdiff_t start = 0) : constant(value), place(start) {}
    CU2PORT_BOTH T value() const {
        return constant;
    }
    CU2PORT_BOTH T operator*() const {
        return constant;
    }
    CU2PORT_BOTH detail::engine::repeated<T> cu2port_view() const {
        return {constant};
    }
    CU2PORT_ITERATOR_OVER(constant_iterator, place)
};

template <class System = use_default> class discard_iterator {
    ptrdiff_t place;

  public:
    typedef detail::engine::ignored value_type, reference;
    typedef cu2port::choose<std::is_same<System, host_system_tag>::value ||
                                std::is_same<System, device_system_tag>::value,
                            System, any_system_tag>
        cu2port_system;

    CU2PORT_BOTH discard_iterator(ptrdiff_t start = 0) : place(start) {}
    CU2PORT_BOTH reference operator*() const {
        return reference();
    }
    CU2PORT_BOTH detail::engine::nowhere cu2port_view() const {
        return {};
    }
    CU2PORT_ITERATOR_OVER(discard_iterator, place)
};

template <class Function, class Iterator, class Reference = use_default, class Value = use_default>
class transform_iterator {
    Iterator place;
    mutable Function function;

    typedef decltype(cu2port::some<detail::view_type<Iterator> &>()[0]) Element;
    typedef typename cu2port::call_result<Function, Element>::type Result;
    // On the host, an element of device memory arrives as a copy.
    typedef cu2port::choose<std::is_reference<iterator_reference_t<Iterator>>::value, Element,
                            detail::value_of<Iterator>>
        Argument;

  public:
    typedef detail::or_default<Value, cu2port::decayed<detail::or_default<Reference, Result>>> value_type;
    typedef cu2port::choose<std::is_reference<Argument>::value, detail::engine::kept_result<Result>,
                            value_type>
        reference;
    typedef detail::system_of<Iterator> cu2port_system;

    transform_iterator() = default;
    transform_iterator(const transform_iterator &) = default;
    CU2PORT_BOTH explicit transform_iterator(Iterator source) : place(source), function() {}
    CU2PORT_BOTH transform_iterator(Iterator source, Function applied) : place(source), function(applied) {}
    // A lambda can be copied but not assigned.
    CU2PORT_BOTH transform_iterator &operator=(const transform_iterator &other) {
        if (this != &other) {
            this->~transform_iterator();
            ::new ((void *)this) transform_iterator(other);
        }
        return *this;
    }
    CU2PORT_BOTH Iterator base() const {
        return place;
    }
    CU2PORT_BOTH Function functor() const {
        return function;
    }
    CU2PORT_BOTH reference operator*() const {
        Argument argument = *place;
        return function(argument);
    }
    CU2PORT_BOTH auto cu2port_view() const -> decltype(detail::engine::map(function, place)) {
        return detail::engine::map(function, place);
    }
    CU2PORT_ITERATOR_OVER(transform_iterator, place)
};

template <class Elements, class Indices> class permutation_iterator {
    Elements elements;
    Indices place;

  public:
    typedef detail::value_of<Elements> value_type;
    typedef iterator_reference_t<Elements> reference;
    typedef detail::system_of<Elements, Indices> cu2port_system;

    permutation_iterator() = default;
    CU2PORT_BOTH permutation_iterator(Elements source, Indices map) : elements(source), place(map) {}
    CU2PORT_BOTH Indices base() const {
        return place;
    }
    CU2PORT_BOTH reference operator*() const {
        return elements[(ptrdiff_t)(detail::value_of<Indices>)*place];
    }
    CU2PORT_BOTH auto cu2port_view() const -> decltype(detail::engine::pick(elements, place)) {
        return detail::engine::pick(elements, place);
    }
    CU2PORT_ITERATOR_OVER(permutation_iterator, place)
};

template <class Iterator> class reverse_iterator {
    Iterator after;

  public:
    typedef detail::value_of<Iterator> value_type;
    typedef iterator_reference_t<Iterator> reference;
    typedef void pointer;
    typedef detail::system_of<Iterator> cu2port_system;

    reverse_iterator() = default;
    CU2PORT_BOTH explicit reverse_iterator(Iterator end) : after(end) {}
    template <class Other, class = cu2port::only_if<std::is_convertible<Other, Iterator>::value>>
    CU2PORT_BOTH reverse_iterator(const reverse_iterator<Other> &other) : after(other.base()) {}
    CU2PORT_BOTH Iterator base() const {
        return after;
    }
    CU2PORT_BOTH reference operator*() const {
        return *(after - 1);
    }

    CU2PORT_BOTH auto cu2port_view() const -> decltype(detail::engine::stride(after, -1, -1)) {
        return detail::engine::stride(after, -1, -1);
    }
    CU2PORT_BOTH void cu2port_advance(ptrdiff_t count) {
        after -= count;
    }
    CU2PORT_BOTH ptrdiff_t cu2port_minus(const reverse_iterator &other) const {
        return other.after - after;
    }
    CU2PORT_ITERATOR_MEMBERS(reverse_iterator)
};

template <class T> CU2PORT_BOTH counting_iterator<T> make_counting_iterator(T first) {
    return counting_iterator<T>(first);
}
template <class T> CU2PORT_BOTH constant_iterator<T> make_constant_iterator(T value, ptrdiff_t start = 0) {
    return {value, start};
}
CU2PORT_BOTH inline discard_iterator<> make_discard_iterator(ptrdiff_t start = 0) {
    return start;
}
template <class Function, class Iterator>
CU2PORT_BOTH transform_iterator<Function, Iterator> make_transform_iterator(Iterator source,
                                                                            Function function) {
    return {source, function};
}
template <class Elements, class Indices>
CU2PORT_BOTH permutation_iterator<Elements, Indices> make_permutation_iterator(Elements source, Indices map) {
    return {source, map};
}
template <class Iterator> CU2PORT_BOTH reverse_iterator<Iterator> make_reverse_iterator(Iterator end) {
    return reverse_iterator<Iterator>(end);
}
// A program's own iterator derives from iterator_adaptor, and hides those of the private members that differ.
struct iterator_core_access {
    template <class Derived>
    CU2PORT_BOTH static typename Derived::reference dereference(const Derived &self) {
        return self.dereference();
    }
    template <class Derived> CU2PORT_BOTH static void advance(Derived &self, ptrdiff_t count) {
        self.advance(count);
    }
    template <class Derived> CU2PORT_BOTH static ptrdiff_t distance(const Derived &from, const Derived &to) {
        return from.distance_to(to);
    }
};

template <class Derived, class Base, class Value = use_default, class System = use_default,
          class Traversal = use_default, class Reference = use_default, class Difference = use_default>
class iterator_adaptor {
    Base place;

  public:
    typedef Base base_type;
    typedef detail::or_default<Value, detail::value_of<Base>> value_type;
    typedef detail::or_default<Reference, iterator_reference_t<Base>> reference;
    typedef void pointer;
    typedef detail::or_default<System, detail::system_of<Base>> cu2port_system;

    iterator_adaptor() = default;
    CU2PORT_BOTH explicit iterator_adaptor(const Base &adapted) : place(adapted) {}
    CU2PORT_BOTH const Base &base() const {
        return place;
    }
    CU2PORT_BOTH reference operator*() const {
        return iterator_core_access::dereference(static_cast<const Derived &>(*this));
    }

    CU2PORT_BOTH void cu2port_advance(ptrdiff_t count) {
        iterator_core_access::advance(static_cast<Derived &>(*this), count);
    }
    CU2PORT_BOTH ptrdiff_t cu2port_minus(const Derived &other) const {
        return iterator_core_access::distance(other, static_cast<const Derived &>(*this));
    }
    CU2PORT_ITERATOR_MEMBERS(Derived)

  protected:
    CU2PORT_BOTH const Base &base_reference() const {
        return place;
    }
    CU2PORT_BOTH Base &base_reference() {
        return place;
    }

  private:
    friend struct iterator_core_access;
    CU2PORT_BOTH reference dereference() const {
        return *place;
    }
    CU2PORT_BOTH void advance(ptrdiff_t count) {
        place += count;
    }
    CU2PORT_BOTH ptrdiff_t distance_to(const Derived &other) const {
        return other.base() - place;
    }
};

} // namespace thrust

#endif
