// Reductions, the searches that are made of them, and scans.
#ifndef CU2PORT_THRUST_REDUCTIONS_H
#define CU2PORT_THRUST_REDUCTIONS_H
#pragma GCC system_header

#include "../../cu2port/parallel/folds.h"
#include "transforms.h"

namespace thrust {
namespace detail {

template <class Flags> struct one_if {
    Flags flags;
    CU2PORT_BOTH index operator[](index i) {
        return flags[i] ? 1 : 0;
    }
};

template <class Flags> struct place_if {
    Flags flags;
    index otherwise;
    CU2PORT_BOTH index operator[](index i) {
        return flags[i] ? i : otherwise;
    }
};

// Of two places, the later wins only if its element is strictly better.
template <class View, class Less, bool Greatest> struct better_place {
    View view;
    Less less;
    CU2PORT_BOTH index operator()(index a, index b) {
        return less(view[Greatest ? a : b], view[Greatest ? b : a]) ? b : a;
    }
};

template <class Runner, class Flags> CU2PORT_BOTH index count_flags(Runner runner, index count, Flags flags) {
    return engine::reduce(runner, count, one_if<Flags>{flags}, (index)0, plus<index>());
}
template <class Flags> index first_flag(engine::in_kernels runner, index count, Flags flags) {
    return engine::reduce(runner, count, place_if<Flags>{flags, count}, count, minimum<index>());
}
template <class Heap, class Flags>
CU2PORT_BOTH index first_flag(engine::in_order<Heap>, index count, Flags flags) {
    index i = 0;
    while (i < count && !flags[i])
        i++;
    return i;
}

template <class Runner, class Input, class T = value_of<Input>, class Operation = plus<T>>
CU2PORT_BOTH T reduce(Runner runner, Input first, Input last, T initial = T(),
                      Operation operation = Operation()) {
    return engine::reduce(runner, thrust::distance(first, last), view_of(first), initial, operation);
}
template <class Runner, class Input, class Function, class T, class Operation>
CU2PORT_BOTH T transform_reduce(Runner runner, Input first, Input last, Function function, T initial,
                                Operation operation) {
    return engine::reduce(runner, thrust::distance(first, last), engine::map(function, first), initial,
                          operation);
}
template <class Runner, class Input, class Second, class T, class Sum = plus<T>,
          class Product = multiplies<T>>
CU2PORT_BOTH T inner_product(Runner runner, Input first, Input last, Second second, T initial,
                             Sum sum = Sum(), Product product = Product()) {
    return engine::reduce(runner, thrust::distance(first, last), engine::map(product, first, second), initial,
                          sum);
}

template <class Runner, class Input, class Predicate>
CU2PORT_BOTH index count_if(Runner runner, Input first, Input last, Predicate predicate) {
    return detail::count_flags(runner, thrust::distance(first, last), engine::map(predicate, first));
}
template <class Runner, class Input, class T>
CU2PORT_BOTH index count(Runner runner, Input first, Input last, T value) {
    return detail::count_if(runner, first, last, equals<T>{value});
}
template <class Runner, class Input, class Equal = equal_to<>>
CU2PORT_BOTH index unique_count(Runner runner, Input first, Input last, Equal equal = Equal()) {
    return detail::count_flags(runner, thrust::distance(first, last), engine::heads_of(first, equal));
}

template <class Runner, class Input, class Predicate>
CU2PORT_BOTH Input find_if(Runner runner, Input first, Input last, Predicate predicate) {
    return thrust::next(
        first, detail::first_flag(runner, thrust::distance(first, last), engine::map(predicate, first)));
}
template <class Runner, class Input, class Predicate>
CU2PORT_BOTH Input find_if_not(Runner runner, Input first, Input last, Predicate predicate) {
    return detail::find_if(runner, first, last, thrust::not_fn(predicate));
}
template <class Runner, class Input, class T>
CU2PORT_BOTH Input find(Runner runner, Input first, Input last, T value) {
    return detail::find_if(runner, first, last, equals<T>{value});
}
template <class Runner, class Input, class Predicate>
CU2PORT_BOTH bool any_of(Runner runner, Input first, Input last, Predicate predicate) {
    return detail::find_if(runner, first, last, predicate) != last;
}
template <class Runner, class Input, class Predicate>
CU2PORT_BOTH bool none_of(Runner runner, Input first, Input last, Predicate predicate) {
    return detail::find_if(runner, first, last, predicate) == last;
}
template <class Runner, class Input, class Predicate>
CU2PORT_BOTH bool all_of(Runner runner, Input first, Input last, Predicate predicate) {
    return detail::find_if_not(runner, first, last, predicate) == last;
}
template <class Runner, class Input, class Predicate>
CU2PORT_BOTH Input partition_point(Runner runner, Input first, Input last, Predicate predicate) {
    return detail::find_if_not(runner, first, last, predicate);
}
template <class Runner, class Input, class Predicate>
CU2PORT_BOTH bool is_partitioned(Runner runner, Input first, Input last, Predicate predicate) {
    return detail::none_of(runner, detail::find_if_not(runner, first, last, predicate), last, predicate);
}
template <class Runner, class Input, class Second, class Equal = equal_to<>>
CU2PORT_BOTH pair<Input, Second> mismatch(Runner runner, Input first, Input last, Second second,
                                          Equal equal = Equal()) {
    index place = detail::first_flag(runner, thrust::distance(first, last),
                                     engine::map(thrust::not_fn(equal), first, second));
    return {thrust::next(first, place), thrust::next(second, place)};
}
template <class Runner, class Input, class Second, class Equal = equal_to<>>
CU2PORT_BOTH bool equal(Runner runner, Input first, Input last, Second second, Equal same = Equal()) {
    return detail::mismatch(runner, first, last, second, same).first == last;
}
template <class Runner, class Input, class Less = less<value_of<Input>>>
CU2PORT_BOTH Input is_sorted_until(Runner runner, Input first, Input last, Less less = Less()) {
    if (first == last)
        return last;
    return thrust::next(first, 1 + detail::first_flag(runner, thrust::distance(first, last) - 1,
                                                      engine::map(less, thrust::next(first), first)));
}
template <class Runner, class Input, class Less = less<value_of<Input>>>
CU2PORT_BOTH bool is_sorted(Runner runner, Input first, Input last, Less less = Less()) {
    return detail::is_sorted_until(runner, first, last, less) == last;
}

template <bool Greatest, class Runner, class Input, class Less>
CU2PORT_BOTH Input extreme(Runner runner, Input first, Input last, Less less) {
    better_place<view_type<Input>, Less, Greatest> better = {view_of(first), less};
    return thrust::next(first, engine::reduce(runner, thrust::distance(first, last),
                                              engine::counted<index>{0}, (index)0, better));
}
template <class Runner, class Input, class Less = less<value_of<Input>>>
CU2PORT_BOTH Input min_element(Runner runner, Input first, Input last, Less less = Less()) {
    return detail::extreme<false>(runner, first, last, less);
}
template <class Runner, class Input, class Less = less<value_of<Input>>>
CU2PORT_BOTH Input max_element(Runner runner, Input first, Input last, Less less = Less()) {
    return detail::extreme<true>(runner, first, last, less);
}
template <class Runner, class Input, class Less = less<value_of<Input>>>
CU2PORT_BOTH pair<Input, Input> minmax_element(Runner runner, Input first, Input last, Less less = Less()) {
    return {detail::extreme<false>(runner, first, last, less),
            detail::extreme<true>(runner, first, last, less)};
}

template <class Runner, class Input, class Output, class Operation = plus<>>
CU2PORT_BOTH Output inclusive_scan(Runner runner, Input first, Input last, Output result,
                                   Operation operation = Operation()) {
    index count = thrust::distance(first, last);
    engine::scan<value_of<Input>>(runner, count, view_of(first), engine::no_seed(), operation,
                                  engine::inclusive(result));
    return thrust::next(result, count);
}
template <class Runner, class Input, class Output, class T, class Operation>
CU2PORT_BOTH Output inclusive_scan(Runner runner, Input first, Input last, Output result, T initial,
                                   Operation operation) {
    index count = thrust::distance(first, last);
    engine::scan<cu2port::result_of<Operation, T, value_of<Input>>>(
        runner, count, view_of(first), engine::repeat(initial), operation, engine::inclusive(result));
    return thrust::next(result, count);
}
template <class Runner, class Input, class Output, class T = value_of<Input>, class Operation = plus<>>
CU2PORT_BOTH Output exclusive_scan(Runner runner, Input first, Input last, Output result, T initial = T(),
                                   Operation operation = Operation()) {
    index count = thrust::distance(first, last);
    engine::scan<T>(runner, count, view_of(first), engine::repeat(initial), operation,
                    engine::exclusive(result));
    return thrust::next(result, count);
}
template <class Runner, class Input, class Output, class Function, class Operation>
CU2PORT_BOTH Output transform_inclusive_scan(Runner runner, Input first, Input last, Output result,
                                             Function function, Operation operation) {
    return detail::inclusive_scan(runner, thrust::make_transform_iterator(first, function),
                                  thrust::make_transform_iterator(last, function), result, operation);
}
template <class Runner, class Input, class Output, class Function, class T, class Operation>
CU2PORT_BOTH Output transform_exclusive_scan(Runner runner, Input first, Input last, Output result,
                                             Function function, T initial, Operation operation) {
    return detail::exclusive_scan(runner, thrust::make_transform_iterator(first, function),
                                  thrust::make_transform_iterator(last, function), result, initial,
                                  operation);
}

template <class Runner, class Keys, class Values, class Output, class Equal = equal_to<>,
          class Operation = plus<>>
CU2PORT_BOTH Output inclusive_scan_by_key(Runner runner, Keys first, Keys last, Values values, Output result,
                                          Equal equal = Equal(), Operation operation = Operation()) {
    index count = thrust::distance(first, last);
    engine::inclusive_scan_by_key<value_of<Values>>(runner, count, first, values, result, equal, operation);
    return thrust::next(result, count);
}
template <class Runner, class Keys, class Values, class Output, class T = value_of<Values>,
          class Equal = equal_to<>, class Operation = plus<>>
CU2PORT_BOTH Output exclusive_scan_by_key(Runner runner, Keys first, Keys last, Values values, Output result,
                                          T initial = T(), Equal equal = Equal(),
                                          Operation operation = Operation()) {
    index count = thrust::distance(first, last);
    engine::exclusive_scan_by_key(runner, count, first, values, result, initial, equal, operation);
    return thrust::next(result, count);
}

// Programs reduce in place, though Thrust does not promise that it works, so the inputs are copied first.
template <class Runner, class Keys, class Values, class KeysOut, class TotalsOut, class Equal = equal_to<>,
          class Operation = plus<>>
CU2PORT_BOTH pair<KeysOut, TotalsOut>
reduce_by_key(Runner runner, Keys first, Keys last, Values values, KeysOut keys_out, TotalsOut totals_out,
              Equal equal = Equal(), Operation operation = Operation()) {
    typedef value_of<Values> Value;
    index count = thrust::distance(first, last);
    if (count == 0)
        return {keys_out, totals_out};
    engine::scratch<value_of<Keys>, Runner> held_keys(runner, count, first);
    engine::scratch<Value, Runner> held_values(runner, count, values);
    engine::scratch<index, Runner> tally(runner, 1);
    engine::reduce_by_key<cu2port::result_of<Operation, Value &, Value &>>(
        runner, count, held_keys.items, held_values.items, keys_out, totals_out, tally.items, equal,
        operation);
    index runs = tally.front();
    return {thrust::next(keys_out, runs), thrust::next(totals_out, runs)};
}

} // namespace detail

CU2PORT_THRUST_ALGORITHM(all_of)
CU2PORT_THRUST_ALGORITHM(any_of)
CU2PORT_THRUST_ALGORITHM(count)
CU2PORT_THRUST_ALGORITHM(count_if)
CU2PORT_THRUST_ALGORITHM(equal)
CU2PORT_THRUST_ALGORITHM(exclusive_scan)
CU2PORT_THRUST_ALGORITHM(exclusive_scan_by_key)
CU2PORT_THRUST_ALGORITHM(find)
CU2PORT_THRUST_ALGORITHM(find_if)
CU2PORT_THRUST_ALGORITHM(find_if_not)
CU2PORT_THRUST_ALGORITHM(inclusive_scan)
CU2PORT_THRUST_ALGORITHM(inclusive_scan_by_key)
CU2PORT_THRUST_ALGORITHM(inner_product)
CU2PORT_THRUST_ALGORITHM(is_partitioned)
CU2PORT_THRUST_ALGORITHM(is_sorted)
CU2PORT_THRUST_ALGORITHM(is_sorted_until)
CU2PORT_THRUST_ALGORITHM(max_element)
CU2PORT_THRUST_ALGORITHM(min_element)
CU2PORT_THRUST_ALGORITHM(minmax_element)
CU2PORT_THRUST_ALGORITHM(mismatch)
CU2PORT_THRUST_ALGORITHM(none_of)
CU2PORT_THRUST_ALGORITHM(partition_point)
CU2PORT_THRUST_ALGORITHM(reduce)
CU2PORT_THRUST_ALGORITHM(reduce_by_key)
CU2PORT_THRUST_ALGORITHM(transform_exclusive_scan)
CU2PORT_THRUST_ALGORITHM(transform_inclusive_scan)
CU2PORT_THRUST_ALGORITHM(transform_reduce)
CU2PORT_THRUST_ALGORITHM(unique_count)

} // namespace thrust

#endif
