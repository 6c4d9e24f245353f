// CUB's device-wide selections, partitions and run lengths.
#ifndef CU2PORT_CUB_DEVICE_SELECTIONS_CUH
#define CU2PORT_CUB_DEVICE_SELECTIONS_CUH
#pragma GCC system_header

#include "device_folds.cuh"

namespace cub {
namespace detail {

template <class Source, class Flags, class Chosen, class Others, class Tally>
void split(engine::in_kernels runner, index count, Source source, Flags flags, Chosen chosen, Others others,
           Tally tally) {
    if (count > 0)
        engine::split_into(runner, count, view_of(source), view_of(flags), chosen, others, view_of(tally));
    else
        engine::assign(runner, 1, engine::repeat(0), tally);
}

template <class IsFirst, class IsSecond> struct part_of {
    IsFirst is_first;
    IsSecond is_second;
    template <class T> CU2PORT_BOTH char operator()(T item) {
        return is_first(item) ? 0 : is_second(item) ? 1 : 2;
    }
};

// `so_far` has the length of each item's run up to that item.
struct run_ending {
    ptrdiff_t *so_far;
    CU2PORT_BOTH engine::keyed<ptrdiff_t, ptrdiff_t> operator[](index i) {
        return {i + 1 - so_far[i], so_far[i]};
    }
};

struct ends_long_run {
    ptrdiff_t *so_far;
    index count;
    CU2PORT_BOTH bool operator[](index i) {
        return so_far[i] > 1 && (i == count - 1 || so_far[i + 1] == 1);
    }
};

} // namespace detail

struct DeviceSelect {
    // From a copy, because the output may be the input.
    template <class Input, class Flags, class Output, class Tally, CU2PORT_CUB_IF_ITERATOR(Tally)>
    static cudaError_t Flagged(CU2PORT_CUB_STORAGE, Input input, Flags flags, Output output, Tally selected,
                               ptrdiff_t count, CU2PORT_CUB_STREAM) {
        using namespace detail;
        CU2PORT_CUB_RUN(engine::scratch<value_of<Input>> held(runner, count, input);
                        detail::split(runner, count, held.items, flags, engine::into(output),
                                      engine::into(engine::nowhere()), selected));
    }
    template <class Input, class Output, class Tally, class Predicate, CU2PORT_CUB_IF_ITERATOR(Tally)>
    static cudaError_t If(CU2PORT_CUB_STORAGE, Input input, Output output, Tally selected, ptrdiff_t count,
                          Predicate predicate, CU2PORT_CUB_STREAM) {
        return Flagged(storage, storage_bytes, input, detail::engine::map(predicate, input), output, selected,
                       count, stream);
    }
    template <class Range, class Flags, class Tally>
    static cudaError_t Flagged(CU2PORT_CUB_STORAGE, Range data, Flags flags, Tally selected, ptrdiff_t count,
                               CU2PORT_CUB_STREAM) {
        return Flagged(storage, storage_bytes, data, flags, data, selected, count, stream, false);
    }
    template <class Range, class Tally, class Predicate>
    static cudaError_t If(CU2PORT_CUB_STORAGE, Range data, Tally selected, ptrdiff_t count,
                          Predicate predicate, CU2PORT_CUB_STREAM) {
        return If(storage, storage_bytes, data, data, selected, count, predicate, stream, false);
    }
    template <class Input, class Output, class Tally>
    static cudaError_t Unique(CU2PORT_CUB_STORAGE, Input input, Output output, Tally selected,
                              ptrdiff_t count, CU2PORT_CUB_STREAM) {
        return Flagged(storage, storage_bytes, input, detail::engine::heads_of(input, Equality()), output,
                       selected, count, stream);
    }
    template <class Input, class Flags, class Output, class Tally, class Predicate,
              CU2PORT_CUB_IF_ITERATOR(Tally)>
    static cudaError_t FlaggedIf(CU2PORT_CUB_STORAGE, Input input, Flags flags, Output output, Tally selected,
                                 ptrdiff_t count, Predicate predicate, cudaStream_t stream = 0) {
        return Flagged(storage, storage_bytes, input, detail::engine::map(predicate, flags), output, selected,
                       count, stream);
    }
    template <class Keys, class Values, class KeysOut, class ValuesOut, class Tally>
    static cudaError_t UniqueByKey(CU2PORT_CUB_STORAGE, Keys keys, Values values, KeysOut keys_out,
                                   ValuesOut values_out, Tally selected, ptrdiff_t count,
                                   CU2PORT_CUB_STREAM) {
        return UniqueByKey(storage, storage_bytes, keys, values, keys_out, values_out, selected, count,
                           Equality(), stream);
    }
    template <class Keys, class Values, class KeysOut, class ValuesOut, class Tally, class Equal,
              class = cu2port::only_if<std::is_class<Equal>::value>>
    static cudaError_t UniqueByKey(CU2PORT_CUB_STORAGE, Keys keys, Values values, KeysOut keys_out,
                                   ValuesOut values_out, Tally selected, ptrdiff_t count, Equal equal,
                                   cudaStream_t stream = 0) {
        using namespace detail;
        CU2PORT_CUB_RUN(detail::split(runner, count, engine::keyed_view(keys, values),
                                      engine::heads_of(keys, equal), engine::into(keys_out, values_out),
                                      engine::into(engine::nowhere()), selected));
    }
};

// The items that are not selected fill the output from its end.
struct DevicePartition {
    template <class Input, class Flags, class Output, class Tally>
    static cudaError_t Flagged(CU2PORT_CUB_STORAGE, Input input, Flags flags, Output output, Tally selected,
                               ptrdiff_t count, CU2PORT_CUB_STREAM) {
        using namespace detail;
        CU2PORT_CUB_RUN(detail::split(runner, count, input, flags, engine::into(output),
                                      engine::into(engine::stride(output, count - 1, -1)), selected));
    }
    template <class Input, class Output, class Tally, class Predicate>
    static cudaError_t If(CU2PORT_CUB_STORAGE, Input input, Output output, Tally selected, ptrdiff_t count,
                          Predicate predicate, CU2PORT_CUB_STREAM) {
        return Flagged(storage, storage_bytes, input, detail::engine::map(predicate, input), output, selected,
                       count, stream);
    }
    // Three ways, and each part in order.
    template <class Input, class First, class Second, class Others, class Tally, class IsFirst,
              class IsSecond>
    static cudaError_t If(CU2PORT_CUB_STORAGE, Input input, First first, Second second, Others others,
                          Tally selected, ptrdiff_t count, IsFirst is_first, IsSecond is_second,
                          CU2PORT_CUB_STREAM) {
        using namespace detail;
        auto nowhere = engine::into(engine::nowhere());
        auto parts = engine::map(part_of<IsFirst, IsSecond>{is_first, is_second}, input);
        CU2PORT_CUB_RUN(
            engine::scratch<char> part(runner, count, parts);
            detail::split(runner, count, input, engine::map(Equality(), part.items, engine::repeat(0)),
                          engine::into(first), nowhere, selected);
            detail::split(runner, count, input, engine::map(Equality(), part.items, engine::repeat(1)),
                          engine::into(second), nowhere, selected + 1);
            detail::split(runner, count, input, engine::map(Equality(), part.items, engine::repeat(2)),
                          engine::into(others), nowhere, engine::nowhere()));
    }
};

struct DeviceRunLengthEncode {
    template <class Input, class Output, class Lengths, class Tally>
    static cudaError_t Encode(CU2PORT_CUB_STORAGE, Input input, Output output, Lengths lengths, Tally runs,
                              ptrdiff_t count, CU2PORT_CUB_STREAM) {
        CU2PORT_CUB_RUN(detail::reduce_by_key<ptrdiff_t>(runner, count, input, detail::engine::repeat(1),
                                                         output, lengths, runs, Sum()));
    }
    // The runs of more than one item.
    template <class Input, class Offsets, class Lengths, class Tally>
    static cudaError_t NonTrivialRuns(CU2PORT_CUB_STORAGE, Input input, Offsets offsets, Lengths lengths,
                                      Tally runs, ptrdiff_t count, CU2PORT_CUB_STREAM) {
        using namespace detail;
        CU2PORT_CUB_RUN(
            engine::scratch<ptrdiff_t> so_far(runner, count); engine::inclusive_scan_by_key<ptrdiff_t>(
                runner, count, input, engine::repeat(1), so_far.items, Equality(), Sum());
            detail::split(runner, count, run_ending{so_far.items}, ends_long_run{so_far.items, count},
                          engine::into(offsets, lengths), engine::into(engine::nowhere()), runs));
    }
};

} // namespace cub

#endif
