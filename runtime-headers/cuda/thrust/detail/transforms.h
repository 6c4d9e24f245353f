// The algorithms that treat each element apart.
#ifndef CU2PORT_THRUST_TRANSFORMS_H
#define CU2PORT_THRUST_TRANSFORMS_H
#pragma GCC system_header

#include "functional.h"
#include "iterators.h"

namespace thrust {
namespace detail {

template <class T> struct equals {
    T value;
    template <class Element> CU2PORT_BOTH bool operator()(const Element &element) const {
        return element == value;
    }
};

template <class Generator> struct generated {
    Generator generator;
    CU2PORT_BOTH auto operator[](index) -> cu2port::decayed<decltype(generator())> {
        return generator();
    }
};

template <class T, class Step> struct progression {
    T first;
    Step step;
    CU2PORT_BOTH auto operator[](index i) -> cu2port::decayed<
        decltype(first +
                 step * static_cast<cu2port::choose<std::is_arithmetic<Step>::value, Step, index>>(i))> {
        return first + step * static_cast<cu2port::choose<std::is_arithmetic<Step>::value, Step, index>>(i);
    }
};

template <class View, class Flags, class T> struct replaced {
    View view;
    Flags flags;
    T value;
    CU2PORT_BOTH T operator[](index i) {
        return flags[i] ? value : static_cast<T>(view[i]);
    }
};

template <class T, class Left, class Right> struct swap_job {
    Left left;
    Right right;
    CU2PORT_BOTH void operator()(index i) {
        T held = left[i];
        left[i] = right[i];
        right[i] = held;
    }
};

template <class Runner, class Input, class Function>
CU2PORT_BOTH Input for_each_n(Runner runner, Input first, index count, Function function) {
    engine::visit(runner, count, first, function);
    return thrust::next(first, count);
}
template <class Runner, class Input, class Function>
CU2PORT_BOTH Input for_each(Runner runner, Input first, Input last, Function function) {
    return detail::for_each_n(runner, first, thrust::distance(first, last), function);
}

template <class Runner, class View, class Output>
CU2PORT_BOTH Output write(Runner runner, index count, View view, Output result) {
    engine::assign(runner, count, view, result);
    return thrust::next(result, count);
}
template <class Runner, class View, class Output, class Flags>
CU2PORT_BOTH Output write_if(Runner runner, index count, View view, Output result, Flags flags) {
    engine::assign_if(runner, count, view, result, flags);
    return thrust::next(result, count);
}

template <class Runner, class Output, class T>
CU2PORT_BOTH Output fill_n(Runner runner, Output first, index count, T value) {
    return detail::write(runner, count, engine::repeat(value), first);
}
template <class Runner, class Output, class T>
CU2PORT_BOTH void fill(Runner runner, Output first, Output last, T value) {
    detail::fill_n(runner, first, thrust::distance(first, last), value);
}
template <class... Arguments>
CU2PORT_BOTH auto uninitialized_fill(Arguments... arguments) -> decltype(detail::fill(arguments...)) {
    detail::fill(arguments...);
}
template <class... Arguments>
CU2PORT_BOTH auto uninitialized_fill_n(Arguments... arguments) -> decltype(detail::fill_n(arguments...)) {
    return detail::fill_n(arguments...);
}
template <class Runner, class Output, class Generator>
CU2PORT_BOTH Output generate_n(Runner runner, Output first, index count, Generator generator) {
    return detail::write(runner, count, generated<Generator>{generator}, first);
}
template <class Runner, class Output, class Generator>
CU2PORT_BOTH void generate(Runner runner, Output first, Output last, Generator generator) {
    detail::generate_n(runner, first, thrust::distance(first, last), generator);
}
template <class Runner, class Output, class Function>
CU2PORT_BOTH void tabulate(Runner runner, Output first, Output last, Function function) {
    detail::write(runner, thrust::distance(first, last), engine::map(function, engine::counted<index>{0}),
                  first);
}
template <class Runner, class Output, class T = value_of<Output>, class Step = T>
CU2PORT_BOTH void sequence(Runner runner, Output first, Output last, T start = T(0), Step step = Step(1)) {
    detail::write(runner, thrust::distance(first, last), progression<T, Step>{start, step}, first);
}

template <class Runner, class Input, class Output, class Function>
CU2PORT_BOTH Output transform(Runner runner, Input first, Input last, Output result, Function function) {
    return detail::write(runner, thrust::distance(first, last), engine::map(function, first), result);
}
template <class Runner, class Input, class Second, class Output, class Function>
CU2PORT_BOTH Output transform(Runner runner, Input first, Input last, Second second, Output result,
                              Function function) {
    return detail::write(runner, thrust::distance(first, last), engine::map(function, first, second), result);
}
template <class Runner, class Input, class Stencil, class Output, class Function, class Predicate>
CU2PORT_BOTH Output transform_if(Runner runner, Input first, Input last, Stencil stencil, Output result,
                                 Function function, Predicate predicate) {
    return detail::write_if(runner, thrust::distance(first, last), engine::map(function, first), result,
                            engine::map(predicate, stencil));
}
template <class Runner, class Input, class Output, class Function, class Predicate>
CU2PORT_BOTH Output transform_if(Runner runner, Input first, Input last, Output result, Function function,
                                 Predicate predicate) {
    return detail::transform_if(runner, first, last, first, result, function, predicate);
}
template <class Runner, class Input, class Second, class Stencil, class Output, class Function,
          class Predicate>
CU2PORT_BOTH Output transform_if(Runner runner, Input first, Input last, Second second, Stencil stencil,
                                 Output result, Function function, Predicate predicate) {
    return detail::write_if(runner, thrust::distance(first, last), engine::map(function, first, second),
                            result, engine::map(predicate, stencil));
}

template <class Runner, class Output, class Stencil, class Predicate, class T>
CU2PORT_BOTH void replace_if(Runner runner, Output first, Output last, Stencil stencil, Predicate predicate,
                             T value) {
    detail::write_if(runner, thrust::distance(first, last), engine::repeat(value), first,
                     engine::map(predicate, stencil));
}
template <class Runner, class Output, class Predicate, class T>
CU2PORT_BOTH void replace_if(Runner runner, Output first, Output last, Predicate predicate, T value) {
    detail::replace_if(runner, first, last, first, predicate, value);
}
template <class Runner, class Output, class Old, class T>
CU2PORT_BOTH void replace(Runner runner, Output first, Output last, Old old, T value) {
    detail::replace_if(runner, first, last, equals<Old>{old}, value);
}
template <class Runner, class Input, class Stencil, class Output, class Predicate, class T>
CU2PORT_BOTH Output replace_copy_if(Runner runner, Input first, Input last, Stencil stencil, Output result,
                                    Predicate predicate, T value) {
    typedef typename std::common_type<value_of<Input>, T>::type Common;
    auto flags = engine::map(predicate, stencil);
    return detail::write(runner, thrust::distance(first, last),
                         replaced<view_type<Input>, decltype(flags), Common>{view_of(first), flags,
                                                                             static_cast<Common>(value)},
                         result);
}
template <class Runner, class Input, class Output, class Predicate, class T>
CU2PORT_BOTH Output replace_copy_if(Runner runner, Input first, Input last, Output result,
                                    Predicate predicate, T value) {
    return detail::replace_copy_if(runner, first, last, first, result, predicate, value);
}
template <class Runner, class Input, class Output, class Old, class T>
CU2PORT_BOTH Output replace_copy(Runner runner, Input first, Input last, Output result, Old old, T value) {
    return detail::replace_copy_if(runner, first, last, result, equals<Old>{old}, value);
}

template <class Runner, class Map, class Input, class Output>
CU2PORT_BOTH Output gather(Runner runner, Map first, Map last, Input source, Output result) {
    return detail::write(runner, thrust::distance(first, last), engine::pick(source, first), result);
}
template <class Runner, class Map, class Stencil, class Input, class Output, class Predicate = identity<>>
CU2PORT_BOTH Output gather_if(Runner runner, Map first, Map last, Stencil stencil, Input source,
                              Output result, Predicate predicate = Predicate()) {
    return detail::write_if(runner, thrust::distance(first, last), engine::pick(source, first), result,
                            engine::map(predicate, stencil));
}
template <class Runner, class Input, class Map, class Output>
CU2PORT_BOTH void scatter(Runner runner, Input first, Input last, Map map, Output result) {
    engine::assign(runner, thrust::distance(first, last), first, engine::pick(result, map));
}
template <class Runner, class Input, class Map, class Stencil, class Output, class Predicate = identity<>>
CU2PORT_BOTH void scatter_if(Runner runner, Input first, Input last, Map map, Stencil stencil, Output result,
                             Predicate predicate = Predicate()) {
    engine::assign_if(runner, thrust::distance(first, last), first, engine::pick(result, map),
                      engine::map(predicate, stencil));
}

template <class Runner, class Left, class Right>
CU2PORT_BOTH Right swap_ranges(Runner runner, Left first, Left last, Right other) {
    index count = thrust::distance(first, last);
    runner.each(count,
                swap_job<value_of<Left>, view_type<Left>, view_type<Right>>{view_of(first), view_of(other)});
    return thrust::next(other, count);
}
template <class Runner, class Range> CU2PORT_BOTH void reverse(Runner runner, Range first, Range last) {
    detail::swap_ranges(runner, first, first + (last - first) / 2, thrust::make_reverse_iterator(last));
}
template <class Runner, class Input, class Output>
CU2PORT_BOTH Output reverse_copy(Runner runner, Input first, Input last, Output result) {
    return detail::write(runner, last - first, engine::stride(last, -1, -1), result);
}

template <class Runner, class Input, class Output, class Function = minus<value_of<Input>>>
CU2PORT_BOTH Output adjacent_difference(Runner runner, Input first, Input last, Output result,
                                        Function function = Function()) {
    typedef value_of<Input> T;
    index count = thrust::distance(first, last);
    engine::scratch<T, Runner> held(runner, count, first);
    typedef typename std::common_type<T, cu2port::result_of<Function, T &, T &>>::type Common;
    return detail::write(runner, count, engine::differences<Common, T *, Function>{held.items, function},
                         result);
}

} // namespace detail

CU2PORT_THRUST_ALGORITHM(adjacent_difference)
CU2PORT_THRUST_ALGORITHM(fill)
CU2PORT_THRUST_ALGORITHM(fill_n)
CU2PORT_THRUST_ALGORITHM(for_each)
CU2PORT_THRUST_ALGORITHM(for_each_n)
CU2PORT_THRUST_ALGORITHM(gather)
CU2PORT_THRUST_ALGORITHM(gather_if)
CU2PORT_THRUST_ALGORITHM(generate)
CU2PORT_THRUST_ALGORITHM(generate_n)
CU2PORT_THRUST_ALGORITHM(replace)
CU2PORT_THRUST_ALGORITHM(replace_copy)
CU2PORT_THRUST_ALGORITHM(replace_copy_if)
CU2PORT_THRUST_ALGORITHM(replace_if)
CU2PORT_THRUST_ALGORITHM(reverse)
CU2PORT_THRUST_ALGORITHM(reverse_copy)
CU2PORT_THRUST_ALGORITHM(scatter)
CU2PORT_THRUST_ALGORITHM(scatter_if)
CU2PORT_THRUST_ALGORITHM(sequence)
CU2PORT_THRUST_ALGORITHM(swap_ranges)
CU2PORT_THRUST_ALGORITHM(tabulate)
CU2PORT_THRUST_ALGORITHM(transform)
CU2PORT_THRUST_ALGORITHM(transform_if)
CU2PORT_THRUST_ALGORITHM(uninitialized_fill)
CU2PORT_THRUST_ALGORITHM(uninitialized_fill_n)

} // namespace thrust

#endif
