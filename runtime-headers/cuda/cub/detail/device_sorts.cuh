// CUB's device-wide sorts and merges.
#ifndef CU2PORT_CUB_DEVICE_SORTS_CUH
#define CU2PORT_CUB_DEVICE_SORTS_CUH
#pragma GCC system_header

#include "device.cuh"

namespace cub {
namespace detail {

template <class Keys, class KeysOut, class Less>
void sort_keys(engine::in_kernels runner, index count, Keys keys, KeysOut keys_out, Less less) {
    engine::sort<value_of<Keys>>(runner, count, view_of(keys), less, engine::into(keys_out));
}

template <class Keys, class Values, class KeysOut, class ValuesOut, class Less>
void sort_pairs(engine::in_kernels runner, index count, Keys keys, Values values, KeysOut keys_out,
                ValuesOut values_out, Less less) {
    engine::sort<engine::keyed<value_of<Keys>, value_of<Values>>>(
        runner, count, engine::keyed_view(keys, values), engine::by_key<Less>{less},
        engine::into(keys_out, values_out));
}

// One thread merges each segment back and forth between two buffers.
template <class T, class Source, class Begins, class Ends, class Less, class Sink> struct segment_sort_job {
    Source source;
    Begins begins;
    Ends ends;
    Less less;
    Sink sink;
    T *one, *other;
    CU2PORT_BOTH void operator()(index segment) {
        index begin = begins[segment], count = ends[segment] - begin;
        engine::merge_pass_job<T, Less> pass = {one + begin, other + begin, count, 1, less};
        for (index i = 0; i < count; i++)
            pass.from[i] = source[begin + i];
        for (; pass.width < count; pass.width *= 2) {
            for (index part = 0; part < engine::grains_in(count); part++)
                pass(part);
            thrust::swap(pass.from, pass.to);
        }
        for (index i = 0; i < count; i++)
            sink(begin + i, pass.from[i]);
    }
};

template <class T, class Source, class Begins, class Ends, class Less, class Sink>
void sort_segments(engine::in_kernels runner, index count, index segments, Source source, Begins begins,
                   Ends ends, Less less, Sink sink) {
    engine::scratch<T> one(runner, count), other(runner, count);
    runner.each(segments, segment_sort_job<T, Source, view_type<Begins>, view_type<Ends>, Less, Sink>{
                              source, view_of(begins), view_of(ends), less, sink, one.items, other.items});
}

} // namespace detail

// Each sort has a form from one array to another, and one on DoubleBuffers, which stays in the current half.
#define CU2PORT_SORTS(prefix, suffix, templates, parameters, arguments, sort_keys, sort_pairs)               \
    template <class Key CU2PORT_UNWRAP templates>                                                            \
    static cudaError_t prefix##Keys##suffix(CU2PORT_CUB_STORAGE, const Key *keys, Key *keys_out,             \
                                            CU2PORT_UNWRAP parameters, CU2PORT_CUB_STREAM) {                 \
        using namespace detail;                                                                              \
        CU2PORT_CUB_RUN(CU2PORT_UNWRAP sort_keys);                                                           \
    }                                                                                                        \
    template <class Key, class Value CU2PORT_UNWRAP templates>                                               \
    static cudaError_t prefix##Pairs##suffix(CU2PORT_CUB_STORAGE, const Key *keys, Key *keys_out,            \
                                             const Value *values, Value *values_out,                         \
                                             CU2PORT_UNWRAP parameters, CU2PORT_CUB_STREAM) {                \
        using namespace detail;                                                                              \
        CU2PORT_CUB_RUN(CU2PORT_UNWRAP sort_pairs);                                                          \
    }                                                                                                        \
    template <class Key CU2PORT_UNWRAP templates>                                                            \
    static cudaError_t prefix##Keys##suffix(CU2PORT_CUB_STORAGE, DoubleBuffer<Key> &keys,                    \
                                            CU2PORT_UNWRAP parameters, CU2PORT_CUB_STREAM) {                 \
        return prefix##Keys##suffix(storage, storage_bytes, keys.Current(), keys.Current(),                  \
                                    CU2PORT_UNWRAP arguments, stream);                                       \
    }                                                                                                        \
    template <class Key, class Value CU2PORT_UNWRAP templates>                                               \
    static cudaError_t prefix##Pairs##suffix(CU2PORT_CUB_STORAGE, DoubleBuffer<Key> &keys,                   \
                                             DoubleBuffer<Value> &values, CU2PORT_UNWRAP parameters,         \
                                             CU2PORT_CUB_STREAM) {                                           \
        return prefix##Pairs##suffix(storage, storage_bytes, keys.Current(), keys.Current(),                 \
                                     values.Current(), values.Current(), CU2PORT_UNWRAP arguments, stream);  \
    }
#define CU2PORT_BIT_RANGE int begin_bit = 0, int end_bit = 8 * sizeof(Key)
#define CU2PORT_WHOLE_SORTS(suffix, descending)                                                              \
    CU2PORT_SORTS(Sort, suffix, (), (ptrdiff_t count, CU2PORT_BIT_RANGE), (count, begin_bit, end_bit),       \
                  (detail::sort_keys(runner, count, keys, keys_out,                                          \
                                     radix_order<Key, descending>{begin_bit, end_bit})),                     \
                  (detail::sort_pairs(runner, count, keys, values, keys_out, values_out,                     \
                                      radix_order<Key, descending>{begin_bit, end_bit})))
#define CU2PORT_SEGMENT_SORTS(prefix, suffix, descending, parameters, arguments, ...)                        \
    CU2PORT_SORTS(                                                                                           \
        prefix, suffix, (, class Begins, class Ends), parameters, arguments,                                 \
        (detail::sort_segments<Key>(runner, count, segments, keys, begins, ends,                             \
                                    radix_order<Key, descending>{__VA_ARGS__}, engine::into(keys_out))),     \
        (detail::sort_segments<engine::keyed<Key, Value>>(                                                   \
            runner, count, segments, engine::keyed_view(keys, values), begins, ends,                         \
            engine::by_key<radix_order<Key, descending>>{{__VA_ARGS__}},                                     \
            engine::into(keys_out, values_out))))
#define CU2PORT_SEGMENTS ptrdiff_t count, ptrdiff_t segments, Begins begins, Ends ends
#define CU2PORT_SEGMENT_RADIX_SORTS(suffix, descending)                                                      \
    CU2PORT_SEGMENT_SORTS(Sort, suffix, descending, (CU2PORT_SEGMENTS, CU2PORT_BIT_RANGE),                   \
                          (count, segments, begins, ends, begin_bit, end_bit), begin_bit, end_bit)
#define CU2PORT_SEGMENT_KEY_SORTS(prefix, suffix, descending)                                                \
    CU2PORT_SEGMENT_SORTS(prefix, suffix, descending, (CU2PORT_SEGMENTS), (count, segments, begins, ends),   \
                          0, 8 * sizeof(Key))

struct DeviceRadixSort {
    CU2PORT_WHOLE_SORTS(, false)
    CU2PORT_WHOLE_SORTS(Descending, true)
};

struct DeviceSegmentedRadixSort {
    CU2PORT_SEGMENT_RADIX_SORTS(, false)
    CU2PORT_SEGMENT_RADIX_SORTS(Descending, true)
};

struct DeviceSegmentedSort {
    CU2PORT_SEGMENT_KEY_SORTS(Sort, , false)
    CU2PORT_SEGMENT_KEY_SORTS(Sort, Descending, true)
    CU2PORT_SEGMENT_KEY_SORTS(StableSort, , false)
    CU2PORT_SEGMENT_KEY_SORTS(StableSort, Descending, true)
};

#undef CU2PORT_SORTS
#undef CU2PORT_BIT_RANGE
#undef CU2PORT_WHOLE_SORTS
#undef CU2PORT_SEGMENT_SORTS
#undef CU2PORT_SEGMENTS
#undef CU2PORT_SEGMENT_RADIX_SORTS
#undef CU2PORT_SEGMENT_KEY_SORTS

struct DeviceMergeSort {
#define CU2PORT_MERGE_SORTS(prefix)                                                                          \
    template <class Keys, class KeysOut, class Less>                                                         \
    static cudaError_t prefix##KeysCopy(CU2PORT_CUB_STORAGE, Keys keys, KeysOut keys_out, ptrdiff_t count,   \
                                        Less less, CU2PORT_CUB_STREAM) {                                     \
        CU2PORT_CUB_RUN(detail::sort_keys(runner, count, keys, keys_out, less));                             \
    }                                                                                                        \
    template <class Keys, class Values, class KeysOut, class ValuesOut, class Less>                          \
    static cudaError_t prefix##PairsCopy(CU2PORT_CUB_STORAGE, Keys keys, Values values, KeysOut keys_out,    \
                                         ValuesOut values_out, ptrdiff_t count, Less less,                   \
                                         CU2PORT_CUB_STREAM) {                                               \
        CU2PORT_CUB_RUN(detail::sort_pairs(runner, count, keys, values, keys_out, values_out, less));        \
    }                                                                                                        \
    template <class Keys, class Less>                                                                        \
    static cudaError_t prefix##Keys(CU2PORT_CUB_STORAGE, Keys keys, ptrdiff_t count, Less less,              \
                                    CU2PORT_CUB_STREAM) {                                                    \
        return SortKeysCopy(storage, storage_bytes, keys, keys, count, less, stream);                        \
    }                                                                                                        \
    template <class Keys, class Values, class Less>                                                          \
    static cudaError_t prefix##Pairs(CU2PORT_CUB_STORAGE, Keys keys, Values values, ptrdiff_t count,         \
                                     Less less, CU2PORT_CUB_STREAM) {                                        \
        return SortPairsCopy(storage, storage_bytes, keys, values, keys, values, count, less, stream);       \
    }
    CU2PORT_MERGE_SORTS(Sort)
    CU2PORT_MERGE_SORTS(StableSort)
#undef CU2PORT_MERGE_SORTS
};

struct DeviceMerge {
    template <class Left, class Right, class Output, class Less = cu2port::functors::less<>>
    static cudaError_t MergeKeys(CU2PORT_CUB_STORAGE, Left left, ptrdiff_t left_count, Right right,
                                 ptrdiff_t right_count, Output output, Less less = Less(),
                                 cudaStream_t stream = 0) {
        using namespace detail;
        CU2PORT_CUB_RUN(engine::merge<value_of<Left>>(runner, view_of(left), left_count, view_of(right),
                                                      right_count, less, engine::into(output)));
    }
    template <class Left, class LeftValues, class Right, class RightValues, class KeysOut, class ValuesOut,
              class Less = cu2port::functors::less<>>
    static cudaError_t MergePairs(CU2PORT_CUB_STORAGE, Left left, LeftValues left_values,
                                  ptrdiff_t left_count, Right right, RightValues right_values,
                                  ptrdiff_t right_count, KeysOut keys_out, ValuesOut values_out,
                                  Less less = Less(), cudaStream_t stream = 0) {
        using namespace detail;
        CU2PORT_CUB_RUN(engine::merge<engine::keyed<value_of<Left>, value_of<LeftValues>>>(
            runner, engine::keyed_view(left, left_values), left_count,
            engine::keyed_view(right, right_values), right_count, engine::by_key<Less>{less},
            engine::into(keys_out, values_out)));
    }
};

} // namespace cub

#endif
