// The iterators that pass what is written to them through a function.
#ifndef CU2PORT_THRUST_OUTPUTS_H
#define CU2PORT_THRUST_OUTPUTS_H
#pragma GCC system_header

#include "iterators.h"

namespace thrust {
namespace detail {

template <class Function, class View> struct transformed_output {
    struct element {
        Function function;
        View view;
        index i;
        template <class T> CU2PORT_BOTH void operator=(const T &value) {
            view[i] = function(value);
        }
    };

    Function function;
    View view;
    CU2PORT_BOTH element operator[](index i) {
        return {function, view, i};
    }
};

template <class T, class Reader, class Writer, class View> struct transformed_both_ways {
    struct element {
        mutable Reader reader;
        Writer writer;
        mutable View view;
        index i;
        CU2PORT_BOTH operator T() const {
            return reader(view[i]);
        }
        CU2PORT_BOTH void operator=(const T &value) {
            view[i] = writer(value);
        }
        CU2PORT_BOTH void operator=(const element &other) {
            *this = static_cast<T>(other);
        }
    };

    Reader reader;
    Writer writer;
    View view;
    CU2PORT_BOTH element operator[](index i) {
        return {reader, writer, view, i};
    }
};

template <class Function> struct tabulated_output {
    struct element {
        Function function;
        index i;
        template <class T> CU2PORT_BOTH void operator=(const T &value) {
            function(i, value);
        }
    };

    Function function;
    index first;
    CU2PORT_BOTH element operator[](index i) {
        return {function, first + i};
    }
};

} // namespace detail

template <class Function, class Iterator> class transform_output_iterator {
    Iterator place;
    Function function;

  public:
    typedef void value_type;
    typedef typename detail::transformed_output<Function, Iterator>::element reference;
    typedef detail::system_of<Iterator> cu2port_system;

    CU2PORT_BOTH transform_output_iterator(Iterator target, Function applied)
        : place(target), function(applied) {}
    CU2PORT_BOTH Iterator base() const {
        return place;
    }
    CU2PORT_BOTH reference operator*() const {
        return {function, place, 0};
    }
    CU2PORT_BOTH detail::transformed_output<Function, detail::view_type<Iterator>> cu2port_view() const {
        return {function, detail::view_of(place)};
    }
    CU2PORT_ITERATOR_OVER(transform_output_iterator, place)
};

template <class Reader, class Writer, class Iterator> class transform_input_output_iterator {
    Iterator place;
    Reader reader;
    Writer writer;

  public:
    typedef cu2port::result_of<Reader, detail::value_of<Iterator>> value_type;
    typedef typename detail::transformed_both_ways<value_type, Reader, Writer, Iterator>::element reference;
    typedef detail::system_of<Iterator> cu2port_system;

    CU2PORT_BOTH transform_input_output_iterator(Iterator stored, Reader read, Writer write)
        : place(stored), reader(read), writer(write) {}
    CU2PORT_BOTH Iterator base() const {
        return place;
    }
    CU2PORT_BOTH reference operator*() const {
        return {reader, writer, place, 0};
    }
    CU2PORT_BOTH detail::transformed_both_ways<value_type, Reader, Writer, detail::view_type<Iterator>>
    cu2port_view() const {
        return {reader, writer, detail::view_of(place)};
    }
    CU2PORT_ITERATOR_OVER(transform_input_output_iterator, place)
};

template <class Reader, class Writer, class Iterator>
CU2PORT_BOTH transform_input_output_iterator<Reader, Writer, Iterator>
make_transform_input_output_iterator(Iterator stored, Reader reader, Writer writer) {
    return {stored, reader, writer};
}

template <class Function, class Iterator>
CU2PORT_BOTH transform_output_iterator<Function, Iterator> make_transform_output_iterator(Iterator target,
                                                                                          Function function) {
    return {target, function};
}

template <class Function> class tabulate_output_iterator {
    Function function;
    ptrdiff_t place;

  public:
    typedef void value_type;
    typedef typename detail::tabulated_output<Function>::element reference;
    typedef any_system_tag cu2port_system;

    CU2PORT_BOTH tabulate_output_iterator(Function called) : function(called), place(0) {}
    CU2PORT_BOTH reference operator*() const {
        return {function, place};
    }
    CU2PORT_BOTH detail::tabulated_output<Function> cu2port_view() const {
        return {function, place};
    }
    CU2PORT_ITERATOR_OVER(tabulate_output_iterator, place)
};

template <class Function>
CU2PORT_BOTH tabulate_output_iterator<Function> make_tabulate_output_iterator(Function function) {
    return function;
}

} // namespace thrust

#endif
