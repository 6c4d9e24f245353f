// What the parallel algorithms read and write. A view is anything with [index], such as a pointer; a sink is
// called with an index and the value that belongs there; a job is called with an index alone.
#ifndef CU2PORT_PARALLEL_VIEWS_H
#define CU2PORT_PARALLEL_VIEWS_H
#pragma GCC system_header

#include "../../cuda_runtime.h"
#include "../functors.h"

#include <iterator>

namespace cu2port {
namespace parallel {

typedef ptrdiff_t index;

template <class Iterator>
using value_of = typename std::remove_cv<typename std::iterator_traits<Iterator>::value_type>::type;

// A function's result stays a reference only if it can be written to: a constant one may be to a temporary.
template <class Result>
using kept_result = choose<std::is_lvalue_reference<Result>::value &&
                               !std::is_const<typename std::remove_reference<Result>::type>::value,
                           Result, decayed<Result>>;

template <class T> struct repeated {
    T value;
    CU2PORT_BOTH T operator[](index) {
        return value;
    }
};

template <class T> struct counted {
    T first;
    CU2PORT_BOTH T operator[](index i) {
        return static_cast<T>(first + i);
    }
};

template <class Function, class View> struct mapped {
    Function function;
    View view;
    CU2PORT_BOTH kept_result<typename call_result<Function, decltype(some<View &>()[0])>::type>
    operator[](index i) {
        return function(view[i]);
    }
};

template <class Function, class Left, class Right> struct combined {
    Function function;
    Left left;
    Right right;
    CU2PORT_BOTH auto operator[](index i) -> decayed<decltype(function(left[i], right[i]))> {
        return function(left[i], right[i]);
    }
};

template <class View, class Map> struct indexed {
    View view;
    Map map;
    CU2PORT_BOTH auto operator[](index i) -> decltype(view[(index)map[i]]) {
        return view[(index)map[i]];
    }
};

template <class View> struct strided {
    View view;
    index first, step;
    CU2PORT_BOTH auto operator[](index i) -> decltype(view[first + i * step]) {
        return view[first + i * step];
    }
};

// Whether an element opens a run of equal ones.
template <class View, class Equal> struct run_heads {
    View view;
    Equal equal;
    CU2PORT_BOTH bool operator[](index i) {
        return i == 0 || !equal(view[i - 1], view[i]);
    }
};

// The first element, and then each with the one before it.
template <class T, class View, class Function> struct differences {
    View view;
    Function function;
    CU2PORT_BOTH T operator[](index i) {
        if (i == 0)
            return view[0];
        return function(view[i], view[i - 1]);
    }
};

struct ignored {
    template <class T> CU2PORT_BOTH void operator=(const T &) const {}
};

struct nowhere {
    CU2PORT_BOTH ignored operator[](index) {
        return ignored();
    }
};

// An iterator of a list or a stream, which only the host can follow.
template <class Iterator> struct walked {
    Iterator first, current;
    index position;
    auto operator[](index i) -> decltype(*current) {
        if (i < position)
            current = first, position = 0;
        for (; position < i; position++)
            ++current;
        return *current;
    }
};

template <class Iterator, class = void> struct can_jump : std::true_type {};
template <class Iterator>
struct can_jump<Iterator, if_valid<typename Iterator::iterator_category>>
    : std::is_convertible<typename Iterator::iterator_category, std::random_access_iterator_tag> {};

template <class Iterator, class = void> struct viewer {
    CU2PORT_BOTH static Iterator view(Iterator iterator, std::true_type) {
        return iterator;
    }
    static walked<Iterator> view(Iterator iterator, std::false_type) {
        return {iterator, iterator, 0};
    }
};
template <class Iterator> struct viewer<Iterator, if_valid<decltype(some<Iterator>().cu2port_view())>> {
    CU2PORT_BOTH static auto view(Iterator iterator, std::true_type) -> decltype(iterator.cu2port_view()) {
        return iterator.cu2port_view();
    }
};
#ifdef __GLIBCXX__
template <class T, class Vector> struct viewer<__gnu_cxx::__normal_iterator<T *, Vector>> {
    static T *view(__gnu_cxx::__normal_iterator<T *, Vector> iterator, std::true_type) {
        return iterator.base();
    }
};
#endif

// The plainest view of an iterator's elements: a device_ptr becomes a pointer, and so on inside others.
template <class Iterator>
CU2PORT_BOTH auto view_of(Iterator iterator)
    -> decltype(viewer<Iterator>::view(iterator, truth<can_jump<Iterator>::value>())) {
    return viewer<Iterator>::view(iterator, truth<can_jump<Iterator>::value>());
}
template <class Iterator> using view_type = decltype(parallel::view_of(some<Iterator>()));

template <class T> CU2PORT_BOTH repeated<T> repeat(T value) {
    return {value};
}
template <class Function, class Iterator>
CU2PORT_BOTH mapped<Function, view_type<Iterator>> map(Function function, Iterator iterator) {
    return {function, parallel::view_of(iterator)};
}
template <class Function, class Left, class Right>
CU2PORT_BOTH combined<Function, view_type<Left>, view_type<Right>> map(Function function, Left left,
                                                                       Right right) {
    return {function, parallel::view_of(left), parallel::view_of(right)};
}
template <class Iterator, class Map>
CU2PORT_BOTH indexed<view_type<Iterator>, view_type<Map>> pick(Iterator iterator, Map places) {
    return {parallel::view_of(iterator), parallel::view_of(places)};
}
template <class Iterator>
CU2PORT_BOTH strided<view_type<Iterator>> stride(Iterator iterator, index first, index step) {
    return {parallel::view_of(iterator), first, step};
}
template <class Iterator, class Equal>
CU2PORT_BOTH run_heads<view_type<Iterator>, Equal> heads_of(Iterator iterator, Equal equal) {
    return {parallel::view_of(iterator), equal};
}

template <class Key, class Value> struct keyed {
    Key key;
    Value value;
};

template <class Key, class Value> struct make_keyed {
    CU2PORT_BOTH keyed<Key, Value> operator()(const Key &key, const Value &value) const {
        return {key, value};
    }
};

template <class Less> struct by_key {
    Less less;
    template <class Keyed> CU2PORT_BOTH bool operator()(Keyed a, Keyed b) {
        return less(a.key, b.key);
    }
};

template <class Keys, class Values>
CU2PORT_BOTH auto keyed_view(Keys keys, Values values)
    -> decltype(parallel::map(make_keyed<value_of<Keys>, value_of<Values>>(), keys, values)) {
    return parallel::map(make_keyed<value_of<Keys>, value_of<Values>>(), keys, values);
}

template <class View> struct view_sink {
    View view;
    template <class T> CU2PORT_BOTH void operator()(index i, T value) {
        view[i] = value;
    }
};

template <class Keys, class Values> struct keyed_sink {
    Keys keys;
    Values values;
    template <class Keyed> CU2PORT_BOTH void operator()(index i, Keyed item) {
        keys[i] = item.key;
        values[i] = item.value;
    }
};

template <class Iterator> CU2PORT_BOTH view_sink<view_type<Iterator>> into(Iterator iterator) {
    return {parallel::view_of(iterator)};
}
template <class Keys, class Values>
CU2PORT_BOTH keyed_sink<view_type<Keys>, view_type<Values>> into(Keys keys, Values values) {
    return {parallel::view_of(keys), parallel::view_of(values)};
}

template <class Source, class Sink> struct pour_job {
    Source source;
    Sink sink;
    CU2PORT_BOTH void operator()(index i) {
        sink(i, source[i]);
    }
};

template <class Source, class Target> struct copy_job {
    Source source;
    Target target;
    CU2PORT_BOTH void operator()(index i) {
        target[i] = source[i];
    }
};

template <class View, class Function> struct visit_job {
    View view;
    Function function;
    CU2PORT_BOTH void operator()(index i) {
        function(view[i]);
    }
};

template <class Job, class Flags> struct conditional_job {
    Job job;
    Flags flags;
    CU2PORT_BOTH void operator()(index i) {
        if (flags[i])
            job(i);
    }
};

template <class Runner, class Source, class Function>
CU2PORT_BOTH void visit(Runner runner, index count, Source source, Function function) {
    runner.each(count, visit_job<view_type<Source>, Function>{parallel::view_of(source), function});
}

template <class Runner, class Source, class Sink>
CU2PORT_BOTH void pour(Runner runner, index count, Source source, Sink sink) {
    runner.each(count, pour_job<view_type<Source>, Sink>{parallel::view_of(source), sink});
}

template <class Runner, class Source, class Target>
CU2PORT_BOTH void assign(Runner runner, index count, Source source, Target target) {
    runner.each(count, copy_job<view_type<Source>, view_type<Target>>{parallel::view_of(source),
                                                                      parallel::view_of(target)});
}

template <class Runner, class Source, class Target, class Flags>
CU2PORT_BOTH void assign_if(Runner runner, index count, Source source, Target target, Flags flags) {
    typedef copy_job<view_type<Source>, view_type<Target>> Copy;
    runner.each(count,
                conditional_job<Copy, Flags>{{parallel::view_of(source), parallel::view_of(target)}, flags});
}

} // namespace parallel
} // namespace cu2port

#endif
