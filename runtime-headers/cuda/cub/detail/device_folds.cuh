// CUB's device-wide reductions and scans.
#ifndef CU2PORT_CUB_DEVICE_FOLDS_CUH
#define CU2PORT_CUB_DEVICE_FOLDS_CUH
#pragma GCC system_header

#include "device.cuh"

namespace cub {
namespace detail {

template <class Output, class Input>
using output_of = cu2port::choose<std::is_void<value_of<Output>>::value ||
                                      std::is_same<value_of<Output>, engine::ignored>::value,
                                  value_of<Input>, value_of<Output>>;
template <class Operation, class Initial, class Input>
using total_of = cu2port::result_of<Operation, Initial, value_of<Input>>;

template <class Source, class T, class Operation, class Output>
void reduce(engine::in_kernels runner, index count, Source source, T initial, Operation operation,
            Output result) {
    engine::reduce_into(runner, count, view_of(source), initial, operation, engine::into(result));
}

template <class T> engine::repeated<T> seed_of(T initial) {
    return {initial};
}
template <class T, class Iterator> view_type<Iterator> seed_of(FutureValue<T, Iterator> initial) {
    return view_of(initial.place);
}
template <class Initial>
using seed_value = cu2port::decayed<decltype(detail::seed_of(cu2port::some<Initial>())[0])>;

// Lets the first element win over the initial value, whose key is negative.
template <class Choice> struct first_choice {
    template <class Pair> CU2PORT_BOTH Pair operator()(const Pair &a, const Pair &b) const {
        return a.key < 0 ? b : Choice()(a, b);
    }
};

template <class Pair, class View> struct numbered {
    View view;
    CU2PORT_BOTH Pair operator[](index i) {
        return Pair((typename Pair::Key)i, view[i]);
    }
};

template <class Choice, class Input, class Sink, class T>
void choose_element(engine::in_kernels runner, index count, Input input, Sink sink, T if_empty) {
    typedef KeyValuePair<index, T> Pair;
    engine::reduce_into(runner, count, numbered<Pair, view_type<Input>>{view_of(input)},
                        Pair(count > 0 ? -1 : 1, if_empty), first_choice<Choice>(), sink);
}

template <class T, class Source, class Begins, class Ends, class Operation> struct segment_totals {
    Source source;
    Begins begins;
    Ends ends;
    T initial;
    Operation operation;
    CU2PORT_BOTH T operator[](index segment) {
        return engine::fold_range(initial, source, begins[segment], ends[segment], operation);
    }
};

template <class Choice, class T, class Source, class Begins, class Ends> struct segment_choices {
    typedef KeyValuePair<int, T> Pair;

    Source source;
    Begins begins;
    Ends ends;
    T if_empty;
    CU2PORT_BOTH Pair operator[](index segment) {
        index begin = begins[segment], count = ends[segment] - begin;
        numbered<Pair, engine::strided<Source>> pairs = {{source, begin, 1}};
        return engine::fold_range(Pair(count > 0 ? -1 : 1, if_empty), pairs, 0, count,
                                  first_choice<Choice>());
    }
};

template <class T, class Keys, class Values, class KeysOut, class TotalsOut, class Tally, class Operation>
void reduce_by_key(engine::in_kernels runner, index count, Keys keys, Values values, KeysOut keys_out,
                   TotalsOut totals_out, Tally tally, Operation operation) {
    if (count > 0)
        engine::reduce_by_key<T>(runner, count, keys, values, keys_out, totals_out, view_of(tally),
                                 Equality(), operation);
    else
        engine::assign(runner, 1, engine::repeat(0), tally);
}

} // namespace detail

struct DeviceReduce {
    template <class Input, class Output, class Operation, class T>
    static cudaError_t Reduce(CU2PORT_CUB_STORAGE, Input input, Output output, ptrdiff_t count,
                              Operation operation, T initial, CU2PORT_CUB_STREAM) {
        CU2PORT_CUB_RUN(detail::reduce(runner, count, input, (detail::total_of<Operation, T, Input>)initial,
                                       operation, output));
    }
    template <class Input, class Output, class Operation, class Function, class T>
    static cudaError_t TransformReduce(CU2PORT_CUB_STORAGE, Input input, Output output, ptrdiff_t count,
                                       Operation operation, Function function, T initial,
                                       CU2PORT_CUB_STREAM) {
        return Reduce(storage, storage_bytes, thrust::make_transform_iterator(input, function), output, count,
                      operation, initial, stream);
    }
    template <class Input, class Output>
    static cudaError_t Sum(CU2PORT_CUB_STORAGE, Input input, Output output, ptrdiff_t count,
                           CU2PORT_CUB_STREAM) {
        return Reduce(storage, storage_bytes, input, output, count, cub::Sum(),
                      detail::output_of<Output, Input>(), stream);
    }
#define CU2PORT_EXTREME(name, limit)                                                                         \
    template <class Input, class Output>                                                                     \
    static cudaError_t name(CU2PORT_CUB_STORAGE, Input input, Output output, ptrdiff_t count,                \
                            CU2PORT_CUB_STREAM) {                                                            \
        return Reduce(storage, storage_bytes, input, output, count, cub::name(),                             \
                      Traits<detail::value_of<Input>>::limit(), stream);                                     \
    }                                                                                                        \
    template <class Input, class Output>                                                                     \
    static cudaError_t Arg##name(CU2PORT_CUB_STORAGE, Input input, Output output, ptrdiff_t count,           \
                                 CU2PORT_CUB_STREAM) {                                                       \
        CU2PORT_CUB_RUN(detail::choose_element<cub::Arg##name>(                                              \
            runner, count, input, detail::engine::into(output), Traits<detail::value_of<Input>>::limit()));  \
    }                                                                                                        \
    template <class Input, class Output, class Place, CU2PORT_CUB_IF_ITERATOR(Place)>                        \
    static cudaError_t Arg##name(CU2PORT_CUB_STORAGE, Input input, Output output, Place place,               \
                                 ptrdiff_t count, cudaStream_t stream = 0) {                                 \
        CU2PORT_CUB_RUN(detail::choose_element<cub::Arg##name>(runner, count, input,                         \
                                                               detail::engine::into(place, output),          \
                                                               Traits<detail::value_of<Input>>::limit()));   \
    }
    CU2PORT_EXTREME(Min, Max)
    CU2PORT_EXTREME(Max, Lowest)
#undef CU2PORT_EXTREME

    template <class Keys, class KeysOut, class Values, class TotalsOut, class Tally, class Operation>
    static cudaError_t ReduceByKey(CU2PORT_CUB_STORAGE, Keys keys, KeysOut keys_out, Values values,
                                   TotalsOut totals_out, Tally runs, Operation operation, ptrdiff_t count,
                                   CU2PORT_CUB_STREAM) {
        typedef detail::total_of<Operation, detail::output_of<TotalsOut, Values>, Values> T;
        CU2PORT_CUB_RUN(
            detail::reduce_by_key<T>(runner, count, keys, values, keys_out, totals_out, runs, operation));
    }
};

// One thread takes each segment.
struct DeviceSegmentedReduce {
#define CU2PORT_SEGMENTS Input input, Output output, ptrdiff_t segments, Begins begins, Ends ends
    template <class Input, class Output, class Begins, class Ends, class Operation, class T>
    static cudaError_t Reduce(CU2PORT_CUB_STORAGE, CU2PORT_SEGMENTS, Operation operation, T initial,
                              CU2PORT_CUB_STREAM) {
        using namespace detail;
        typedef total_of<Operation, T, Input> Total;
        segment_totals<Total, view_type<Input>, view_type<Begins>, view_type<Ends>, Operation> totals = {
            view_of(input), view_of(begins), view_of(ends), (Total)initial, operation};
        CU2PORT_CUB_RUN(engine::assign(runner, segments, totals, output));
    }
    template <class Input, class Output, class Begins, class Ends>
    static cudaError_t Sum(CU2PORT_CUB_STORAGE, CU2PORT_SEGMENTS, CU2PORT_CUB_STREAM) {
        return Reduce(storage, storage_bytes, input, output, segments, begins, ends, cub::Sum(),
                      detail::output_of<Output, Input>(), stream);
    }
#define CU2PORT_EXTREME(name, limit)                                                                         \
    template <class Input, class Output, class Begins, class Ends>                                           \
    static cudaError_t name(CU2PORT_CUB_STORAGE, CU2PORT_SEGMENTS, CU2PORT_CUB_STREAM) {                     \
        return Reduce(storage, storage_bytes, input, output, segments, begins, ends, cub::name(),            \
                      Traits<detail::value_of<Input>>::limit(), stream);                                     \
    }                                                                                                        \
    template <class Input, class Output, class Begins, class Ends>                                           \
    static cudaError_t Arg##name(CU2PORT_CUB_STORAGE, CU2PORT_SEGMENTS, CU2PORT_CUB_STREAM) {                \
        using namespace detail;                                                                              \
        segment_choices<cub::Arg##name, value_of<Input>, view_type<Input>, view_type<Begins>,                \
                        view_type<Ends>>                                                                     \
            choices = {view_of(input), view_of(begins), view_of(ends), Traits<value_of<Input>>::limit()};    \
        CU2PORT_CUB_RUN(engine::assign(runner, segments, choices, output));                                  \
    }
    CU2PORT_EXTREME(Min, Max)
    CU2PORT_EXTREME(Max, Lowest)
#undef CU2PORT_EXTREME
#undef CU2PORT_SEGMENTS
};

struct DeviceScan {
    template <class Input, class Output, class Operation, class T, CU2PORT_CUB_IF_ITERATOR(Output)>
    static cudaError_t ExclusiveScan(CU2PORT_CUB_STORAGE, Input input, Output output, Operation operation,
                                     T initial, ptrdiff_t count, CU2PORT_CUB_STREAM) {
        using namespace detail;
        CU2PORT_CUB_RUN(engine::scan<total_of<Operation, seed_value<T>, Input>>(
            runner, count, view_of(input), seed_of(initial), operation, engine::exclusive(output)));
    }
    template <class Input, class Output, class Operation, class T>
    static cudaError_t InclusiveScanInit(CU2PORT_CUB_STORAGE, Input input, Output output, Operation operation,
                                         T initial, ptrdiff_t count, cudaStream_t stream = 0) {
        using namespace detail;
        CU2PORT_CUB_RUN(engine::scan<total_of<Operation, seed_value<T>, Input>>(
            runner, count, view_of(input), seed_of(initial), operation, engine::inclusive(output)));
    }
    template <class Input, class Output, class Operation, CU2PORT_CUB_IF_ITERATOR(Output)>
    static cudaError_t InclusiveScan(CU2PORT_CUB_STORAGE, Input input, Output output, Operation operation,
                                     ptrdiff_t count, CU2PORT_CUB_STREAM) {
        using namespace detail;
        CU2PORT_CUB_RUN(engine::scan<total_of<Operation, value_of<Input>, Input>>(
            runner, count, view_of(input), engine::no_seed(), operation, engine::inclusive(output)));
    }
    template <class Input, class Output, CU2PORT_CUB_IF_ITERATOR(Output)>
    static cudaError_t ExclusiveSum(CU2PORT_CUB_STORAGE, Input input, Output output, ptrdiff_t count,
                                    CU2PORT_CUB_STREAM) {
        return ExclusiveScan(storage, storage_bytes, input, output, Sum(), detail::value_of<Input>(), count,
                             stream);
    }
    template <class Input, class Output, CU2PORT_CUB_IF_ITERATOR(Output)>
    static cudaError_t InclusiveSum(CU2PORT_CUB_STORAGE, Input input, Output output, ptrdiff_t count,
                                    CU2PORT_CUB_STREAM) {
        return InclusiveScan(storage, storage_bytes, input, output, Sum(), count, stream);
    }
    template <class Range, class Operation, class T>
    static cudaError_t ExclusiveScan(CU2PORT_CUB_STORAGE, Range data, Operation operation, T initial,
                                     ptrdiff_t count, CU2PORT_CUB_STREAM) {
        return ExclusiveScan(storage, storage_bytes, data, data, operation, initial, count, stream, false);
    }
    template <class Range, class Operation>
    static cudaError_t InclusiveScan(CU2PORT_CUB_STORAGE, Range data, Operation operation, ptrdiff_t count,
                                     CU2PORT_CUB_STREAM) {
        return InclusiveScan(storage, storage_bytes, data, data, operation, count, stream, false);
    }
    template <class Range>
    static cudaError_t ExclusiveSum(CU2PORT_CUB_STORAGE, Range data, ptrdiff_t count, CU2PORT_CUB_STREAM) {
        return ExclusiveSum(storage, storage_bytes, data, data, count, stream, false);
    }
    template <class Range>
    static cudaError_t InclusiveSum(CU2PORT_CUB_STORAGE, Range data, ptrdiff_t count, CU2PORT_CUB_STREAM) {
        return InclusiveSum(storage, storage_bytes, data, data, count, stream, false);
    }

#define CU2PORT_BY_KEY Keys keys, Values values, Output output
#define CU2PORT_KEY_COUNT ptrdiff_t count, Equal equal = Equal(), CU2PORT_CUB_STREAM
    template <class Keys, class Values, class Output, class Operation, class T, class Equal = Equality>
    static cudaError_t ExclusiveScanByKey(CU2PORT_CUB_STORAGE, CU2PORT_BY_KEY, Operation operation, T initial,
                                          CU2PORT_KEY_COUNT) {
        CU2PORT_CUB_RUN(detail::engine::exclusive_scan_by_key(runner, count, keys, values, output,
                                                              (detail::total_of<Operation, T, Values>)initial,
                                                              equal, operation));
    }
    template <class Keys, class Values, class Output, class Operation, class Equal = Equality>
    static cudaError_t InclusiveScanByKey(CU2PORT_CUB_STORAGE, CU2PORT_BY_KEY, Operation operation,
                                          CU2PORT_KEY_COUNT) {
        typedef detail::total_of<Operation, detail::value_of<Values>, Values> T;
        CU2PORT_CUB_RUN(
            detail::engine::inclusive_scan_by_key<T>(runner, count, keys, values, output, equal, operation));
    }
    template <class Keys, class Values, class Output, class Equal = Equality>
    static cudaError_t ExclusiveSumByKey(CU2PORT_CUB_STORAGE, CU2PORT_BY_KEY, CU2PORT_KEY_COUNT) {
        return ExclusiveScanByKey(storage, storage_bytes, keys, values, output, Sum(),
                                  detail::value_of<Values>(), count, equal, stream);
    }
    template <class Keys, class Values, class Output, class Equal = Equality>
    static cudaError_t InclusiveSumByKey(CU2PORT_CUB_STORAGE, CU2PORT_BY_KEY, CU2PORT_KEY_COUNT) {
        return InclusiveScanByKey(storage, storage_bytes, keys, values, output, Sum(), count, equal, stream);
    }
#undef CU2PORT_BY_KEY
#undef CU2PORT_KEY_COUNT
};

} // namespace cub

#endif
