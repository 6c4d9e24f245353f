// Sorts, merges, binary searches and shuffles.
#ifndef CU2PORT_THRUST_ORDERING_H
#define CU2PORT_THRUST_ORDERING_H
#pragma GCC system_header

#include "../../cu2port/parallel/radix.h"
#include "reductions.h"

namespace thrust {
namespace detail {

// Kernels sort numbers in their natural order by radix, as Thrust does.
template <class Key, class Runner, class Less> CU2PORT_BOTH Less order_of(Runner, Less less) {
    return less;
}
template <class Key, class T>
using if_natural = cu2port::only_if<std::is_arithmetic<Key>::value && engine::is_radix_key<Key>::value &&
                                    (std::is_same<T, Key>::value || std::is_void<T>::value)>;
template <class Key, class T, class = if_natural<Key, T>>
engine::radix_order<Key, false> order_of(engine::in_kernels, less<T>) {
    return {0, 8 * sizeof(Key)};
}
template <class Key, class T, class = if_natural<Key, T>>
engine::radix_order<Key, true> order_of(engine::in_kernels, greater<T>) {
    return {0, 8 * sizeof(Key)};
}

template <class Runner, class Range, class Less = less<value_of<Range>>>
CU2PORT_BOTH void sort(Runner runner, Range first, Range last, Less less = Less()) {
    engine::sort<value_of<Range>>(runner, last - first, view_of(first),
                                  detail::order_of<value_of<Range>>(runner, less), engine::into(first));
}
template <class Runner, class Keys, class Values, class Less = less<value_of<Keys>>>
CU2PORT_BOTH void sort_by_key(Runner runner, Keys first, Keys last, Values values, Less less = Less()) {
    auto order = detail::order_of<value_of<Keys>>(runner, less);
    engine::sort<engine::keyed<value_of<Keys>, value_of<Values>>>(
        runner, last - first, engine::keyed_view(first, values), engine::by_key<decltype(order)>{order},
        engine::into(first, values));
}
template <class... Arguments> CU2PORT_BOTH void stable_sort(Arguments... arguments) {
    detail::sort(arguments...);
}
template <class... Arguments> CU2PORT_BOTH void stable_sort_by_key(Arguments... arguments) {
    detail::sort_by_key(arguments...);
}

template <class Runner, class Left, class Right, class Output, class Less = less<value_of<Left>>>
CU2PORT_BOTH Output merge(Runner runner, Left left, Left left_end, Right right, Right right_end,
                          Output result, Less less = Less()) {
    typedef typename std::common_type<value_of<Left>, value_of<Right>>::type T;
    engine::merge<T>(runner, view_of(left), left_end - left, view_of(right), right_end - right, less,
                     engine::into(result));
    return thrust::next(result, (left_end - left) + (right_end - right));
}

template <class Runner, class Left, class Right, class LeftValues, class RightValues, class KeysOut,
          class ValuesOut, class Less = less<value_of<Left>>>
CU2PORT_BOTH pair<KeysOut, ValuesOut>
merge_by_key(Runner runner, Left left, Left left_end, Right right, Right right_end, LeftValues left_values,
             RightValues right_values, KeysOut keys_out, ValuesOut values_out, Less less = Less()) {
    typedef typename std::common_type<value_of<Left>, value_of<Right>>::type Key;
    typedef typename std::common_type<value_of<LeftValues>, value_of<RightValues>>::type Value;
    engine::make_keyed<Key, Value> join;
    engine::merge<engine::keyed<Key, Value>>(runner, engine::map(join, left, left_values), left_end - left,
                                             engine::map(join, right, right_values), right_end - right,
                                             engine::by_key<Less>{less}, engine::into(keys_out, values_out));
    index count = (left_end - left) + (right_end - right);
    return {thrust::next(keys_out, count), thrust::next(values_out, count)};
}

#define CU2PORT_SEARCHER(name, Result, ...)                                                                  \
    template <class View, class Less> struct name {                                                          \
        View view;                                                                                           \
        index count;                                                                                         \
        Less less;                                                                                           \
        template <class T> CU2PORT_BOTH Result operator()(T value) {                                         \
            __VA_ARGS__;                                                                                     \
        }                                                                                                    \
    };
CU2PORT_SEARCHER(lower_searcher, index, return engine::lower_place(view, 0, count, value, less))
CU2PORT_SEARCHER(upper_searcher, index, return engine::upper_place(view, 0, count, value, less))
CU2PORT_SEARCHER(member_searcher, bool, index place = engine::lower_place(view, 0, count, value, less);
                 return place < count && !less(value, view[place]))
#undef CU2PORT_SEARCHER

template <class View> auto only_element(engine::in_kernels runner, View view) -> decltype(view[0]) {
    return engine::scratch<decltype(view[0])>(runner, 1, view).front();
}
template <class Heap, class View>
CU2PORT_BOTH auto only_element(engine::in_order<Heap>, View view) -> cu2port::decayed<decltype(view[0])> {
    return view[0];
}

template <class Input> CU2PORT_BOTH Input search_result(Input first, index place) {
    return thrust::next(first, place);
}
template <class Input> CU2PORT_BOTH bool search_result(Input, bool found) {
    return found;
}

// Each looks for one value, or for every value of a second range.
#define CU2PORT_SEARCH(name, searcher, Result)                                                               \
    template <class Runner, class Input, class T, class Less = less<>>                                       \
    CU2PORT_BOTH Result name(Runner runner, Input first, Input last, T value, Less less = Less()) {          \
        searcher<view_type<Input>, Less> search = {view_of(first), thrust::distance(first, last), less};     \
        return detail::search_result(                                                                        \
            first, detail::only_element(runner, engine::map(search, engine::repeat(value))));                \
    }                                                                                                        \
    template <class Runner, class Input, class Values, class Output, class Less = less<>>                    \
    CU2PORT_BOTH Output name(Runner runner, Input first, Input last, Values values, Values values_end,       \
                             Output result, Less less = Less()) {                                            \
        searcher<view_type<Input>, Less> search = {view_of(first), thrust::distance(first, last), less};     \
        return detail::transform(runner, values, values_end, result, search);                                \
    }
CU2PORT_SEARCH(lower_bound, lower_searcher, Input)
CU2PORT_SEARCH(upper_bound, upper_searcher, Input)
CU2PORT_SEARCH(binary_search, member_searcher, bool)
#undef CU2PORT_SEARCH

template <class Runner, class Input, class T, class Less = less<>>
CU2PORT_BOTH pair<Input, Input> equal_range(Runner runner, Input first, Input last, T value,
                                            Less less = Less()) {
    return {detail::lower_bound(runner, first, last, value, less),
            detail::upper_bound(runner, first, last, value, less)};
}

// A keyed permutation of [0, count): a Feistel network on the next power of four, repeated until it lands
// within.
struct scrambled {
    unsigned long long key;
    index count;

    CU2PORT_BOTH index operator[](index i) {
        unsigned half = 2;
        while (half < 31 && (index)1 << 2 * half < count)
            half++;
        unsigned long long mask = (1ULL << half) - 1;
        do {
            unsigned long long left = (unsigned long long)i >> half, right = i & mask;
            for (unsigned round = 1; round <= 16; round++) {
                unsigned long long mixed = (right ^ key * round) * 0x9e3779b97f4a7c15ULL;
                mixed = (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15ULL;
                mixed = left ^ (mixed >> 32 & mask);
                left = right;
                right = mixed;
            }
            i = (index)(left << half | right);
        } while (i >= count);
        return i;
    }
};

template <class Generator> CU2PORT_BOTH unsigned long long draw_key(Generator &generator) {
    unsigned long long key = 0;
    for (int draw = 0; draw < 3; draw++)
        key = (key + generator()) * 0x9e3779b97f4a7c15ULL;
    return key;
}

template <class Runner, class Input, class Output>
CU2PORT_BOTH void shuffle_copy(Runner runner, Input first, Input last, Output result,
                               unsigned long long key) {
    engine::scratch<value_of<Input>, Runner> held(runner, last - first, first);
    engine::assign(runner, last - first, engine::pick(held.items, scrambled{key, last - first}), result);
}

} // namespace detail

CU2PORT_THRUST_ALGORITHM(binary_search)
CU2PORT_THRUST_ALGORITHM(equal_range)
CU2PORT_THRUST_ALGORITHM(lower_bound)
CU2PORT_THRUST_ALGORITHM(merge)
CU2PORT_THRUST_ALGORITHM(merge_by_key)
CU2PORT_THRUST_ALGORITHM(sort)
CU2PORT_THRUST_ALGORITHM(sort_by_key)
CU2PORT_THRUST_ALGORITHM(stable_sort)
CU2PORT_THRUST_ALGORITHM(stable_sort_by_key)
CU2PORT_THRUST_ALGORITHM(upper_bound)

// These take their generator by reference, which the other algorithms' common front does not.
#define CU2PORT_SHUFFLES_ON(side, runner)                                                                    \
    template <class System, class Input, class Output, class Generator>                                      \
    side void shuffle_copy(detail::policy<System> where, Input first, Input last, Output result,             \
                           Generator &&generator) {                                                          \
        detail::shuffle_copy(runner, first, last, result, detail::draw_key(generator));                      \
    }                                                                                                        \
    template <class System, class Range, class Generator>                                                    \
    side void shuffle(detail::policy<System> where, Range first, Range last, Generator &&generator) {        \
        thrust::shuffle_copy(where, first, last, first, generator);                                          \
    }
CU2PORT_SHUFFLES_ON(__host__, detail::runner_for(where))
#ifdef __CUDA__
CU2PORT_SHUFFLES_ON(__device__, detail::engine::in_thread())
#endif
#undef CU2PORT_SHUFFLES_ON

template <class Input, class Output, class Generator>
void shuffle_copy(Input first, Input last, Output result, Generator &&generator) {
    thrust::shuffle_copy(detail::policy<detail::system_of<Input, Output>>(), first, last, result, generator);
}
template <class Range, class Generator> void shuffle(Range first, Range last, Generator &&generator) {
    thrust::shuffle_copy(first, last, first, generator);
}

} // namespace thrust

#endif
