// The algorithms that keep some elements and drop or set aside the others. All are stable.
#ifndef CU2PORT_THRUST_SELECTIONS_H
#define CU2PORT_THRUST_SELECTIONS_H
#pragma GCC system_header

#include "reductions.h"

namespace thrust {
namespace detail {

template <class Runner, class Input, class Stencil, class Output, class Predicate>
CU2PORT_BOTH Output copy_if(Runner runner, Input first, Input last, Stencil stencil, Output result,
                            Predicate predicate) {
    index count = thrust::distance(first, last);
    // In place, too, which programs do though Thrust does not promise it.
    engine::scratch<value_of<Input>, Runner> held(runner, count, first);
    return thrust::next(result, engine::select(runner, count, held.items, engine::map(predicate, stencil),
                                               engine::into(result)));
}
template <class Heap, class Input, class Stencil, class Output, class Predicate>
CU2PORT_BOTH Output copy_if(engine::in_order<Heap>, Input first, Input last, Stencil stencil, Output result,
                            Predicate predicate) {
    auto flags = engine::map(predicate, stencil);
    auto source = view_of(first);
    auto target = view_of(result);
    index kept = 0;
    for (index i = 0, count = thrust::distance(first, last); i < count; i++)
        if (flags[i])
            target[kept++] = source[i];
    return thrust::next(result, kept);
}
template <class Runner, class Input, class Output, class Predicate>
CU2PORT_BOTH Output copy_if(Runner runner, Input first, Input last, Output result, Predicate predicate) {
    return detail::copy_if(runner, first, last, first, result, predicate);
}

template <class Runner, class Input, class Stencil, class Output, class Predicate>
CU2PORT_BOTH Output remove_copy_if(Runner runner, Input first, Input last, Stencil stencil, Output result,
                                   Predicate predicate) {
    return detail::copy_if(runner, first, last, stencil, result, thrust::not_fn(predicate));
}
template <class Runner, class Input, class Output, class Predicate>
CU2PORT_BOTH Output remove_copy_if(Runner runner, Input first, Input last, Output result,
                                   Predicate predicate) {
    return detail::remove_copy_if(runner, first, last, first, result, predicate);
}
template <class Runner, class Input, class Output, class T>
CU2PORT_BOTH Output remove_copy(Runner runner, Input first, Input last, Output result, T value) {
    return detail::remove_copy_if(runner, first, last, result, equals<T>{value});
}
template <class Runner, class Range, class Stencil, class Predicate>
CU2PORT_BOTH Range remove_if(Runner runner, Range first, Range last, Stencil stencil, Predicate predicate) {
    return detail::remove_copy_if(runner, first, last, stencil, first, predicate);
}
template <class Runner, class Range, class Predicate>
CU2PORT_BOTH Range remove_if(Runner runner, Range first, Range last, Predicate predicate) {
    return detail::remove_if(runner, first, last, first, predicate);
}
template <class Runner, class Range, class T>
CU2PORT_BOTH Range remove(Runner runner, Range first, Range last, T value) {
    return detail::remove_if(runner, first, last, equals<T>{value});
}

template <class Runner, class Input, class Output, class Equal = equal_to<>>
CU2PORT_BOTH Output unique_copy(Runner runner, Input first, Input last, Output result,
                                Equal equal = Equal()) {
    index count = thrust::distance(first, last);
    engine::scratch<value_of<Input>, Runner> held(runner, count, first);
    return thrust::next(result, engine::select(runner, count, held.items, engine::heads_of(held.items, equal),
                                               engine::into(result)));
}
template <class Runner, class Range, class Equal = equal_to<>>
CU2PORT_BOTH Range unique(Runner runner, Range first, Range last, Equal equal = Equal()) {
    return detail::unique_copy(runner, first, last, first, equal);
}
template <class Runner, class Keys, class Values, class KeysOut, class ValuesOut, class Equal = equal_to<>>
CU2PORT_BOTH pair<KeysOut, ValuesOut> unique_by_key_copy(Runner runner, Keys first, Keys last, Values values,
                                                         KeysOut keys_out, ValuesOut values_out,
                                                         Equal equal = Equal()) {
    index count = thrust::distance(first, last);
    engine::scratch<engine::keyed<value_of<Keys>, value_of<Values>>, Runner> held(
        runner, count, engine::keyed_view(first, values));
    index kept = engine::select(runner, count, held.items, engine::heads_of(first, equal),
                                engine::into(keys_out, values_out));
    return {thrust::next(keys_out, kept), thrust::next(values_out, kept)};
}
template <class Runner, class Keys, class Values, class Equal = equal_to<>>
CU2PORT_BOTH pair<Keys, Values> unique_by_key(Runner runner, Keys first, Keys last, Values values,
                                              Equal equal = Equal()) {
    return detail::unique_by_key_copy(runner, first, last, values, first, values, equal);
}

template <class Runner, class Input, class Stencil, class Chosen, class Others, class Predicate>
CU2PORT_BOTH pair<Chosen, Others> partition_copy(Runner runner, Input first, Input last, Stencil stencil,
                                                 Chosen chosen, Others others, Predicate predicate) {
    index count = thrust::distance(first, last);
    index kept = engine::split(runner, count, first, engine::map(predicate, stencil), engine::into(chosen),
                               engine::into(others));
    return {thrust::next(chosen, kept), thrust::next(others, count - kept)};
}
template <class Runner, class Input, class Chosen, class Others, class Predicate>
CU2PORT_BOTH pair<Chosen, Others> partition_copy(Runner runner, Input first, Input last, Chosen chosen,
                                                 Others others, Predicate predicate) {
    return detail::partition_copy(runner, first, last, first, chosen, others, predicate);
}
template <class Runner, class Range, class Stencil, class Predicate>
CU2PORT_BOTH Range partition(Runner runner, Range first, Range last, Stencil stencil, Predicate predicate) {
    index count = thrust::distance(first, last);
    engine::scratch<value_of<Range>, Runner> held(runner, count, first), others(runner, count);
    index kept = engine::split(runner, count, held.items, engine::map(predicate, stencil),
                               engine::into(first), engine::into(others.items));
    engine::assign(runner, count - kept, others.items, thrust::next(first, kept));
    return thrust::next(first, kept);
}
template <class Runner, class Range, class Predicate>
CU2PORT_BOTH Range partition(Runner runner, Range first, Range last, Predicate predicate) {
    return detail::partition(runner, first, last, first, predicate);
}
template <class... Arguments>
CU2PORT_BOTH auto stable_partition(Arguments... arguments) -> decltype(detail::partition(arguments...)) {
    return detail::partition(arguments...);
}
template <class... Arguments>
CU2PORT_BOTH auto stable_partition_copy(Arguments... arguments)
    -> decltype(detail::partition_copy(arguments...)) {
    return detail::partition_copy(arguments...);
}

} // namespace detail

CU2PORT_THRUST_ALGORITHM(copy_if)
CU2PORT_THRUST_ALGORITHM(partition)
CU2PORT_THRUST_ALGORITHM(partition_copy)
CU2PORT_THRUST_ALGORITHM(remove)
CU2PORT_THRUST_ALGORITHM(remove_copy)
CU2PORT_THRUST_ALGORITHM(remove_copy_if)
CU2PORT_THRUST_ALGORITHM(remove_if)
CU2PORT_THRUST_ALGORITHM(stable_partition)
CU2PORT_THRUST_ALGORITHM(stable_partition_copy)
CU2PORT_THRUST_ALGORITHM(unique)
CU2PORT_THRUST_ALGORITHM(unique_by_key)
CU2PORT_THRUST_ALGORITHM(unique_by_key_copy)
CU2PORT_THRUST_ALGORITHM(unique_copy)

} // namespace thrust

#endif
