// CUB's device-wide functions that treat each item apart.
#ifndef CU2PORT_CUB_DEVICE_ELEMENTS_CUH
#define CU2PORT_CUB_DEVICE_ELEMENTS_CUH
#pragma GCC system_header

#include "../../thrust/detail/functional.h"
#include "../../thrust/detail/zip.h"
#include "device_folds.cuh"

namespace cub {
namespace detail {

// One thread copies each range.
template <class Sources, class Targets, class Sizes> struct copy_range_job {
    Sources sources;
    Targets targets;
    Sizes sizes;
    CU2PORT_BOTH void operator()(index range) {
        copy(sources[range], targets[range], sizes[range]);
    }
    template <class Source, class Target>
    CU2PORT_BOTH static void copy(Source source, Target target, index count) {
        for (index i = 0; i < count; i++)
            target[i] = source[i];
    }
};

template <class Byte> struct as_bytes {
    CU2PORT_BOTH Byte *operator()(const void *memory) const {
        return (Byte *)memory;
    }
};

} // namespace detail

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
        CU2PORT_CUB_RUN(detail::engine::visit(runner, count, first, function));
    }
    template <class Input, class Function>
    static cudaError_t ForEachN(Input first, ptrdiff_t count, Function function, cudaStream_t stream = 0) {
        size_t bytes = 1;
        return ForEachN(&bytes, bytes, first, count, function, stream);
    }
    template <class Input, class Function>
    static cudaError_t ForEach(CU2PORT_CUB_STORAGE, Input first, Input last, Function function,
                               cudaStream_t stream = 0) {
        return ForEachN(storage, storage_bytes, first, last - first, function, stream);
    }
    template <class Input, class Function>
    static cudaError_t ForEach(Input first, Input last, Function function, cudaStream_t stream = 0) {
        return ForEachN(first, last - first, function, stream);
    }
    template <class Count, class Function>
    static cudaError_t Bulk(CU2PORT_CUB_STORAGE, Count count, Function function, cudaStream_t stream = 0) {
        return ForEachN(storage, storage_bytes, detail::engine::counted<Count>{0}, count, function, stream);
    }
    template <class Count, class Function>
    static cudaError_t Bulk(Count count, Function function, cudaStream_t stream = 0) {
        return ForEachN(detail::engine::counted<Count>{0}, count, function, stream);
    }
};

struct DeviceTransform {
    template <class Input, class Output, class Function>
    static cudaError_t Transform(CU2PORT_CUB_STORAGE, Input input, Output output, ptrdiff_t count,
                                 Function function, cudaStream_t stream = 0) {
        CU2PORT_CUB_RUN(detail::engine::assign(runner, count, results(input, function), output));
    }
    template <class Input, class Output, class Function>
    static cudaError_t Transform(Input input, Output output, ptrdiff_t count, Function function,
                                 cudaStream_t stream = 0) {
        size_t bytes = 1;
        return Transform(&bytes, bytes, input, output, count, function, stream);
    }

  private:
    template <class Input, class Function>
    static auto results(Input input, Function function)
        -> detail::engine::mapped<Function, detail::view_type<Input>> {
        return detail::engine::map(function, input);
    }
    template <template <class...> class Tuple, class... Input, class Function,
              class = cu2port::only_if<std::is_same<Tuple<Input...>, std::tuple<Input...>>::value ||
                                       std::is_same<Tuple<Input...>, thrust::tuple<Input...>>::value>>
    static auto results(Tuple<Input...> inputs, Function function)
        -> detail::engine::mapped<thrust::zip_function<Function>,
                                  detail::view_type<thrust::zip_iterator<thrust::tuple<Input...>>>> {
        return detail::engine::map(thrust::make_zip_function(function), thrust::make_zip_iterator(inputs));
    }
};

struct DeviceCopy {
    template <class Sources, class Targets, class Sizes>
    static cudaError_t Batched(CU2PORT_CUB_STORAGE, Sources sources, Targets targets, Sizes sizes,
                               ptrdiff_t count, cudaStream_t stream = 0) {
        using namespace detail;
        CU2PORT_CUB_RUN(
            runner.each(count, copy_range_job<view_type<Sources>, view_type<Targets>, view_type<Sizes>>{
                                   view_of(sources), view_of(targets), view_of(sizes)}));
    }
};

struct DeviceMemcpy {
    template <class Sources, class Targets, class Sizes>
    static cudaError_t Batched(CU2PORT_CUB_STORAGE, Sources sources, Targets targets, Sizes sizes,
                               ptrdiff_t count, cudaStream_t stream = 0) {
        using namespace detail;
        return DeviceCopy::Batched(storage, storage_bytes, engine::map(as_bytes<const char>(), sources),
                                   engine::map(as_bytes<char>(), targets), sizes, count, stream);
    }
};

} // namespace cub

#endif
