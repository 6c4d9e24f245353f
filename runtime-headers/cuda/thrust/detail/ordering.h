// Sorts, shuffles, and the algorithms on sorted ranges.
#ifndef CU2PORT_THRUST_ORDERING_H
#define CU2PORT_THRUST_ORDERING_H
#pragma GCC system_header

#include "../../cu2port/parallel/order.h"
#include "reductions.h"

namespace thrust {
namespace detail {

template <class Runner, class Range, class Less = less<value_of<Range>>>
CU2PORT_BOTH void sort(Runner runner, Range first, Range last, Less less = Less()) {
    engine::sort<value_of<Range>>(runner, last - first, view_of(first), less, engine::into(first));
}
template <class Runner, class Keys, class Values, class Less = less<value_of<Keys>>>
CU2PORT_BOTH void sort_by_key(Runner runner, Keys first, Keys last, Values values, Less less = Less()) {
    engine::sort<engine::keyed<value_of<Keys>, value_of<Values>>>(
        runner, last - first, engine::keyed_view(first, values), engine::by_key<Less>{less},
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

// The n-th of some equal elements is matched if the other range has n of them. A set operation keeps, of each
// range, the matched elements, the unmatched ones, both or neither.
enum { keep_matched = 1, keep_unmatched = 2 };

template <class T, class Own, class Other, class Less> struct marked {
    Own own;
    Other other;
    index other_count;
    Less less;
    int kept;
    CU2PORT_BOTH engine::keyed<T, bool> operator[](index i) {
        T element = own[i];
        index partner = engine::lower_place(other, 0, other_count, element, less) + i -
                        engine::lower_place(own, 0, i, element, less);
        bool matched = partner < other_count && !less(element, other[partner]);
        return {element, (kept & (matched ? keep_matched : keep_unmatched)) != 0};
    }
};

struct key_of {
    template <class Keyed>
    CU2PORT_BOTH auto operator()(const Keyed &item) const -> cu2port::decayed<decltype(item.key)> {
        return item.key;
    }
};

struct mark_of {
    template <class Keyed> CU2PORT_BOTH bool operator()(const Keyed &item) const {
        return item.value;
    }
};

template <class T, class Runner, class Left, class Right, class Less, class Sink>
CU2PORT_BOTH index combine_sets(Runner runner, Left left, index left_count, int left_kept, Right right,
                                index right_count, int right_kept, Less less, Sink sink) {
    typedef engine::keyed<T, bool> Marked;
    engine::scratch<Marked, Runner> lefts(
        runner, left_count, marked<T, Left, Right, Less>{left, right, right_count, less, left_kept});
    engine::scratch<Marked, Runner> rights(
        runner, right_count, marked<T, Right, Left, Less>{right, left, left_count, less, right_kept});
    engine::scratch<Marked, Runner> merged(runner, left_count + right_count);
    engine::merge<Marked>(runner, lefts.items, left_count, rights.items, right_count,
                          engine::by_key<Less>{less}, engine::into(merged.items));
    return engine::select(runner, left_count + right_count, engine::map(key_of(), merged.items),
                          engine::map(mark_of(), merged.items), sink);
}

#define CU2PORT_SET_OPERATION(name, left_kept, right_kept)                                                   \
    template <class Runner, class Left, class Right, class Output, class Less = less<value_of<Left>>>        \
    CU2PORT_BOTH Output name(Runner runner, Left left, Left left_end, Right right, Right right_end,          \
                             Output result, Less less = Less()) {                                            \
        typedef typename std::common_type<value_of<Left>, value_of<Right>>::type T;                          \
        return thrust::next(result, detail::combine_sets<T>(runner, view_of(left), left_end - left,          \
                                                            left_kept, view_of(right), right_end - right,    \
                                                            right_kept, less, engine::into(result)));        \
    }
CU2PORT_SET_OPERATION(set_difference, keep_unmatched, 0)
CU2PORT_SET_OPERATION(set_intersection, keep_matched, 0)
CU2PORT_SET_OPERATION(set_symmetric_difference, keep_unmatched, keep_unmatched)
CU2PORT_SET_OPERATION(set_union, keep_matched | keep_unmatched, keep_unmatched)
#undef CU2PORT_SET_OPERATION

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
CU2PORT_THRUST_ALGORITHM(set_difference)
CU2PORT_THRUST_ALGORITHM(set_intersection)
CU2PORT_THRUST_ALGORITHM(set_symmetric_difference)
CU2PORT_THRUST_ALGORITHM(set_union)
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
