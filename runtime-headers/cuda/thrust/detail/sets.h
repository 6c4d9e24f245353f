// The set operations on sorted ranges.
#ifndef CU2PORT_THRUST_SETS_H
#define CU2PORT_THRUST_SETS_H
#pragma GCC system_header

#include "../../cu2port/parallel/order.h"
#include "reductions.h"

namespace thrust {
namespace detail {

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
    }                                                                                                        \
    template <class Runner, class Left, class Right, class LeftValues, class RightValues, class KeysOut,     \
              class ValuesOut, class Less = less<value_of<Left>>, class = value_of<ValuesOut>>               \
    CU2PORT_BOTH pair<KeysOut, ValuesOut> name##_by_key(                                                     \
        Runner runner, Left left, Left left_end, Right right, Right right_end, LeftValues left_values,       \
        RightValues right_values, KeysOut keys_out, ValuesOut values_out, Less less = Less()) {              \
        typedef typename std::common_type<value_of<Left>, value_of<Right>>::type Key;                        \
        typedef typename std::common_type<value_of<LeftValues>, value_of<RightValues>>::type Value;          \
        engine::make_keyed<Key, Value> join;                                                                 \
        index count = detail::combine_sets<engine::keyed<Key, Value>>(                                       \
            runner, engine::map(join, left, left_values), left_end - left, left_kept,                        \
            engine::map(join, right, right_values), right_end - right, right_kept,                           \
            engine::by_key<Less>{less}, engine::into(keys_out, values_out));                                 \
        return {thrust::next(keys_out, count), thrust::next(values_out, count)};                             \
    }
CU2PORT_SET_OPERATION(set_difference, keep_unmatched, 0)
CU2PORT_SET_OPERATION(set_intersection, keep_matched, 0)
CU2PORT_SET_OPERATION(set_symmetric_difference, keep_unmatched, keep_unmatched)
CU2PORT_SET_OPERATION(set_union, keep_matched | keep_unmatched, keep_unmatched)
#undef CU2PORT_SET_OPERATION

// An intersection takes its values from the left range alone.
template <class Runner, class Left, class Right, class Values, class KeysOut, class ValuesOut,
          class Less = less<value_of<Left>>>
CU2PORT_BOTH pair<KeysOut, ValuesOut>
set_intersection_by_key(Runner runner, Left left, Left left_end, Right right, Right right_end, Values values,
                        KeysOut keys_out, ValuesOut values_out, Less less = Less()) {
    return detail::set_intersection_by_key(runner, left, left_end, right, right_end, values,
                                           constant_iterator<value_of<Values>>(), keys_out, values_out, less);
}

} // namespace detail

CU2PORT_THRUST_ALGORITHM(set_difference)
CU2PORT_THRUST_ALGORITHM(set_difference_by_key)
CU2PORT_THRUST_ALGORITHM(set_intersection)
CU2PORT_THRUST_ALGORITHM(set_intersection_by_key)
CU2PORT_THRUST_ALGORITHM(set_symmetric_difference)
CU2PORT_THRUST_ALGORITHM(set_symmetric_difference_by_key)
CU2PORT_THRUST_ALGORITHM(set_union)
CU2PORT_THRUST_ALGORITHM(set_union_by_key)

} // namespace thrust

#endif
