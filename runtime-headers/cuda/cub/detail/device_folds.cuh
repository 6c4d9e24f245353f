// CUB's device-wide reductions, scans and selections. They take their memory from the stream's pool, and ask
// the caller for one byte.
#ifndef CU2PORT_CUB_DEVICE_FOLDS_CUH
#define CU2PORT_CUB_DEVICE_FOLDS_CUH
#pragma GCC system_header

#include "../../cu2port/parallel/folds.h"
#include "basics.cuh"

// The parameters with which every device-wide function begins and ends, and its body.
#define CU2PORT_CUB_STORAGE void *storage, size_t &storage_bytes
#define CU2PORT_CUB_STREAM cudaStream_t stream = 0, bool = false
#define CU2PORT_CUB_RUN(...)                                                                                 \
    cudaError_t status = cudaSuccess;                                                                        \
    detail::engine::in_kernels runner = {stream, false, &status, nullptr};                                   \
    if (storage) {                                                                                           \
        __VA_ARGS__;                                                                                         \
    } else {                                                                                                 \
        storage_bytes = 1;                                                                                   \
    }                                                                                                        \
    return status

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

template <class Choice, class Input, class Output, class T>
void choose_element(engine::in_kernels runner, index count, Input input, Output result, T if_empty) {
    typedef KeyValuePair<int, T> Pair;
    detail::reduce(runner, count, numbered<Pair, view_type<Input>>{view_of(input)},
                   Pair(count > 0 ? -1 : 1, if_empty), first_choice<Choice>(), result);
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

template <class Source, class Flags, class Chosen, class Others, class Tally>
void split(engine::in_kernels runner, index count, Source source, Flags flags, Chosen chosen, Others others,
           Tally tally) {
    if (count > 0)
        engine::split_into(runner, count, view_of(source), view_of(flags), chosen, others, view_of(tally));
    else
        engine::assign(runner, 1, engine::repeat(0), tally);
}

template <class T, class Keys, class Values, class KeysOut, class TotalsOut, class Tally, class Operation>
void reduce_by_key(engine::in_kernels runner, index count, Keys keys, Values values, KeysOut keys_out,
                   TotalsOut totals_out, Tally tally, Operation operation) {
    if (count > 0)
        engine::reduce_by_key<T>(runner, count, keys, values, keys_out, totals_out, view_of(tally),
                                 Equality(), operation);
    else
        engine::assign(runner, 1, engine::repeat(0), tally);
}

template <class View, class Function> struct visit_job {
    View view;
    Function function;
    CU2PORT_BOTH void operator()(index i) {
        function(view[i]);
    }
};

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
    static cudaError_t Arg##name(CU2PORT_CUB_STORAGE, Input input, Output output, int count,                 \
                                 CU2PORT_CUB_STREAM) {                                                       \
        CU2PORT_CUB_RUN(detail::choose_element<cub::Arg##name>(runner, count, input, output,                 \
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

// The forms that work in place have a count where the others have an output.
#define CU2PORT_CUB_IF_ITERATOR(Type) class = typename std::iterator_traits<Type>::iterator_category

struct DeviceScan {
    template <class Input, class Output, class Operation, class T, CU2PORT_CUB_IF_ITERATOR(Output)>
    static cudaError_t ExclusiveScan(CU2PORT_CUB_STORAGE, Input input, Output output, Operation operation,
                                     T initial, ptrdiff_t count, CU2PORT_CUB_STREAM) {
        using namespace detail;
        CU2PORT_CUB_RUN(engine::scan<total_of<Operation, T, Input>>(
            runner, count, view_of(input), engine::repeat(initial), operation, engine::exclusive(output)));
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
    template <class Keys, class Values, class KeysOut, class ValuesOut, class Tally>
    static cudaError_t UniqueByKey(CU2PORT_CUB_STORAGE, Keys keys, Values values, KeysOut keys_out,
                                   ValuesOut values_out, Tally selected, ptrdiff_t count,
                                   CU2PORT_CUB_STREAM) {
        using namespace detail;
        CU2PORT_CUB_RUN(detail::split(runner, count, engine::keyed_view(keys, values),
                                      engine::heads_of(keys, Equality()), engine::into(keys_out, values_out),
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
};

#undef CU2PORT_CUB_IF_ITERATOR

struct DeviceRunLengthEncode {
    template <class Input, class Output, class Lengths, class Tally>
    static cudaError_t Encode(CU2PORT_CUB_STORAGE, Input input, Output output, Lengths lengths, Tally runs,
                              ptrdiff_t count, CU2PORT_CUB_STREAM) {
        CU2PORT_CUB_RUN(detail::reduce_by_key<ptrdiff_t>(runner, count, input, detail::engine::repeat(1),
                                                         output, lengths, runs, Sum()));
    }
};

struct DeviceAdjacentDifference {
#define CU2PORT_DIFFERENCES(name, first, step)                                                               \
    template <class Input, class Output, class Operation = Difference>                                       \
    static cudaError_t name##Copy(CU2PORT_CUB_STORAGE, Input input, Output output, ptrdiff_t count,          \
                                  Operation operation = Operation(), CU2PORT_CUB_STREAM) {                   \
        using namespace detail;                                                                              \
        typedef value_of<Input> T;                                                                           \
        typedef engine::differences<typename std::common_type<T, total_of<Operation, T, Input>>::type, T *,  \
                                    Operation>                                                               \
            Differences;                                                                                     \
        CU2PORT_CUB_RUN(engine::scratch<T> held(runner, count, engine::stride(input, first, step));          \
                        engine::assign(runner, count, Differences{held.items, operation},                    \
                                       engine::stride(output, first, step)));                                \
    }                                                                                                        \
    template <class Range, class Operation = Difference>                                                     \
    static cudaError_t name(CU2PORT_CUB_STORAGE, Range data, ptrdiff_t count,                                \
                            Operation operation = Operation(), CU2PORT_CUB_STREAM) {                         \
        return name##Copy(storage, storage_bytes, data, data, count, operation, stream);                     \
    }
    CU2PORT_DIFFERENCES(SubtractLeft, 0, 1)
    CU2PORT_DIFFERENCES(SubtractRight, count - 1, -1)
#undef CU2PORT_DIFFERENCES
};

struct DeviceFor {
    template <class Input, class Function>
    static cudaError_t ForEachN(CU2PORT_CUB_STORAGE, Input first, ptrdiff_t count, Function function,
                                cudaStream_t stream = 0) {
        CU2PORT_CUB_RUN(runner.each(
            count, detail::visit_job<detail::view_type<Input>, Function>{detail::view_of(first), function}));
    }
    template <class Input, class Function>
    static cudaError_t ForEachN(Input first, ptrdiff_t count, Function function, cudaStream_t stream = 0) {
        size_t bytes = 1;
        return ForEachN(&bytes, bytes, first, count, function, stream);
    }
    template <class Input, class Function>
    static cudaError_t ForEach(Input first, Input last, Function function, cudaStream_t stream = 0) {
        return ForEachN(first, last - first, function, stream);
    }
    template <class Count, class Function>
    static cudaError_t Bulk(Count count, Function function, cudaStream_t stream = 0) {
        return ForEachN(detail::engine::counted<Count>{0}, count, function, stream);
    }
};

} // namespace cub

#endif
