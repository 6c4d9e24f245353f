// Copies, the only algorithms that may cross between the host and the device.
#ifndef CU2PORT_THRUST_COPYING_H
#define CU2PORT_THRUST_COPYING_H
#pragma GCC system_header

#include "iterators.h"

#include <vector>

namespace thrust {
namespace detail {

template <class Runner, class Source, class Target>
CU2PORT_BOTH void copy_views(Runner runner, index count, Source source, Target target) {
    engine::assign(runner, count, source, target);
}

// Plain bytes need no kernel, so vectors work in files that have none.
template <class From, class To, class = cu2port::only_if<std::is_same<const From, const To>::value>>
void copy_views(engine::in_kernels runner, index count, From *source, To *target) {
    if (count <= 0)
        return;
    runner.check(
        cudaMemcpyAsync((void *)target, source, count * sizeof(To), cudaMemcpyDeviceToDevice, runner.stream));
    if (runner.waits)
        runner.check(cudaStreamSynchronize(runner.stream));
}

template <class Runner, class Input, class Output>
CU2PORT_BOTH Output copy_n(Runner runner, Input first, index count, Output result) {
    detail::copy_views(runner, count, view_of(first), view_of(result));
    return thrust::next(result, count);
}

template <class Runner, class Input, class Output>
CU2PORT_BOTH Output copy(Runner runner, Input first, Input last, Output result) {
    return detail::copy_n(runner, first, thrust::distance(first, last), result);
}

// Each side that is not a plain array of T goes through one.
template <class T, class Reader, class Writer> struct crossing {
    Reader reader;
    Writer writer;
    index count;
    cudaMemcpyKind direction;

    void copy(const T *source, T *target) {
        check(cudaMemcpy((void *)target, source, count * sizeof(T), direction));
    }
    template <class Target> void copy(const T *source, Target target) {
        engine::scratch<T, Writer> arrived(writer, count);
        copy(source, arrived.items);
        engine::assign(writer, count, arrived.items, target);
    }
    template <class Source, class Target>
    cu2port::only_if<!std::is_convertible<Source, const T *>::value> copy(Source source, Target target) {
        engine::scratch<T, Reader> gathered(reader, count, source);
        copy((const T *)gathered.items, target);
    }
};

// Elements are converted on the host, where that needs no kernel.
template <class Input, class Output>
void copy_between(host_system_tag, device_system_tag, Input first, index count, Output result) {
    typedef cu2port::choose<std::is_pointer<view_type<Output>>::value, value_of<Output>, value_of<Input>> T;
    crossing<T, engine::on_host, engine::in_kernels>{{}, runner_for(device), count, cudaMemcpyHostToDevice}
        .copy(view_of(first), view_of(result));
}

template <class Input, class Output>
void copy_between(device_system_tag, host_system_tag, Input first, index count, Output result) {
    crossing<value_of<Input>, engine::in_kernels, engine::on_host>{
        runner_for(device), {}, count, cudaMemcpyDeviceToHost}
        .copy(view_of(first), view_of(result));
}

template <class From, class To, class Input, class Output>
void copy_between(From, To, Input first, index count, Output result) {
    detail::copy_n(runner_for(policy<system_of<Input, Output>>()), first, count, result);
}

template <class Input, class Output>
Output copy_range(Input first, Input last, Output result, std::forward_iterator_tag);
template <class Input, class Output>
Output copy_range(Input first, Input last, Output result, std::input_iterator_tag);

} // namespace detail

CU2PORT_THRUST_WITH_POLICY(copy)
CU2PORT_THRUST_WITH_POLICY(copy_n)

template <class Input, class Count, class Output> Output copy_n(Input first, Count count, Output result) {
    if (count > 0)
        detail::copy_between(detail::system_of<Input>(), detail::system_of<Output>(), first, count, result);
    return thrust::next(result, count);
}

template <class Input, class Output> Output copy(Input first, Input last, Output result) {
    return detail::copy_range(first, last, result, typename iterator_traits<Input>::iterator_category());
}

template <class... Arguments>
auto uninitialized_copy(Arguments... arguments) -> decltype(thrust::copy(arguments...)) {
    return thrust::copy(arguments...);
}
template <class... Arguments>
auto uninitialized_copy_n(Arguments... arguments) -> decltype(thrust::copy_n(arguments...)) {
    return thrust::copy_n(arguments...);
}

template <class Input, class Output>
Output detail::copy_range(Input first, Input last, Output result, std::forward_iterator_tag) {
    return thrust::copy_n(first, thrust::distance(first, last), result);
}

// A stream can be read only once.
template <class Input, class Output>
Output detail::copy_range(Input first, Input last, Output result, std::input_iterator_tag) {
    std::vector<value_of<Input>> items(first, last);
    return thrust::copy_n(items.begin(), items.size(), result);
}

} // namespace thrust

#endif
