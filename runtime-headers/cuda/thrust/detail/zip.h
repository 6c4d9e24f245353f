// The iterator over several ranges at once.
#ifndef CU2PORT_THRUST_ZIP_H
#define CU2PORT_THRUST_ZIP_H
#pragma GCC system_header

#include "iterators.h"

namespace thrust {
namespace detail {

template <class Tuple, class Places> struct zipped;
template <class... View, size_t... Index> struct zipped<tuple<View...>, cu2port::indices<Index...>> {
    typedef tuple<decltype(cu2port::some<View &>()[0])...> element;

    tuple<View...> views;
    CU2PORT_BOTH element operator[](index i) {
        return element(thrust::get<Index>(views)[i]...);
    }
};

} // namespace detail

template <class Tuple> class zip_iterator;
template <class... Iterator> class zip_iterator<tuple<Iterator...>> {
    typedef cu2port::indices_below<sizeof...(Iterator)> Places;
    typedef tuple<detail::view_type<Iterator>...> Views;

    tuple<Iterator...> starts;
    ptrdiff_t offset;

  public:
    typedef tuple<iterator_value_t<Iterator>...> value_type;
    typedef tuple<iterator_reference_t<Iterator>...> reference;
    typedef void pointer;
    typedef detail::system_of<Iterator...> cu2port_system;

    CU2PORT_BOTH zip_iterator() : starts(), offset(0) {}
    CU2PORT_BOTH zip_iterator(tuple<Iterator...> iterators) : starts(iterators), offset(0) {}
    CU2PORT_BOTH zip_iterator(Iterator... iterators) : starts(iterators...), offset(0) {}
    template <class... Other>
    CU2PORT_BOTH zip_iterator(const zip_iterator<tuple<Other...>> &other)
        : starts(other.get_iterator_tuple()), offset(0) {}
    CU2PORT_BOTH tuple<Iterator...> get_iterator_tuple() const {
        return iterators(Places());
    }
    CU2PORT_BOTH reference operator*() const {
        return elements(Places());
    }

    CU2PORT_BOTH detail::zipped<Views, Places> cu2port_view() const {
        return views(Places());
    }
    CU2PORT_BOTH void cu2port_advance(ptrdiff_t count) {
        offset += count;
    }
    CU2PORT_BOTH ptrdiff_t cu2port_minus(const zip_iterator &other) const {
        return starts.all.head - other.starts.all.head + offset - other.offset;
    }
    CU2PORT_ITERATOR_MEMBERS(zip_iterator)

  private:
    template <size_t... Index> CU2PORT_BOTH tuple<Iterator...> iterators(cu2port::indices<Index...>) const {
        return tuple<Iterator...>(thrust::get<Index>(starts) + offset...);
    }
    template <size_t... Index> CU2PORT_BOTH reference elements(cu2port::indices<Index...>) const {
        return reference(thrust::get<Index>(starts)[offset]...);
    }
    template <size_t... Index>
    CU2PORT_BOTH detail::zipped<Views, Places> views(cu2port::indices<Index...>) const {
        return {Views(detail::view_of(thrust::get<Index>(starts) + offset)...)};
    }
};

#ifdef __cpp_deduction_guides
template <class... Iterator> zip_iterator(tuple<Iterator...>) -> zip_iterator<tuple<Iterator...>>;
template <class... Iterator> zip_iterator(Iterator...) -> zip_iterator<tuple<Iterator...>>;
#endif

template <class... Iterator>
CU2PORT_BOTH zip_iterator<tuple<Iterator...>> make_zip_iterator(tuple<Iterator...> iterators) {
    return iterators;
}
template <class... Iterator>
CU2PORT_BOTH zip_iterator<tuple<Iterator...>> make_zip_iterator(Iterator... iterators) {
    return tuple<Iterator...>(iterators...);
}
template <class... Iterator>
CU2PORT_BOTH zip_iterator<tuple<Iterator...>> make_zip_iterator(std::tuple<Iterator...> iterators) {
    return tuple<Iterator...>(iterators);
}

} // namespace thrust

#endif
