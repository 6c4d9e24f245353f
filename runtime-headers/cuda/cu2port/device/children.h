// Dynamic parallelism. A launch in device code appends a record to the queue of cu2port/abi.h, and the
// runtime runs the records in order once the grid has ended. That order satisfies every stream and event.
// clang takes no such launch, so the parser includes this file and respells them; see frontend/children.h.
#ifndef CU2PORT_DEVICE_CHILDREN_H
#define CU2PORT_DEVICE_CHILDREN_H
#pragma GCC system_header

#include "heap.h"

namespace cu2port {
namespace child {

// By halves, since C++11 has no loops here and limits the depth of calls.
constexpr unsigned long long mix(unsigned long long a, unsigned long long b) {
    return (a ^ a >> 29) * 0x9e3779b97f4a7c15ull + (b ^ b >> 31) * 0xbf58476d1ce4e5b9ull + 1;
}
constexpr unsigned long long hash(const char *text, size_t size) {
    return size == 1 ? (unsigned char)*text
                     : mix(hash(text, size / 2), hash(text + size / 2, size - size / 2));
}

// The registration finds the instantiations of this function, and reads the kernel and its key from each.
template <class Pointer, Pointer Kernel> constexpr unsigned long long cu2port_child_key() {
    return (void)Kernel, hash(__PRETTY_FUNCTION__, sizeof __PRETTY_FUNCTION__);
}

// NULL when the queue is full, which fails the launch that the host made.
__device__ inline cu2port_child_record *reserve(unsigned long long key, unsigned size, cudaStream_t stream) {
    cu2port_context *context = heap::context();
    size += sizeof(cu2port_child_record);
    unsigned at = *(volatile unsigned *)&context->queue_used;
    if (at <= context->queue_capacity)
        at = atomicAdd(&context->queue_used, size);
    if (at + size > context->queue_capacity) {
        primitive::fault(cudaErrorLaunchPendingCountExceeded);
        return 0;
    }
    cu2port_child_record *record =
        (cu2port_child_record *)((char *)(heap::units() + context->heap_units) + at);
    record->key = key;
    record->size = size;
    record->is_tail = stream == cudaStreamTailLaunch;
    return record;
}

constexpr unsigned padded(unsigned size) {
    return (size + CU2PORT_CHILD_ALIGNMENT - 1) / CU2PORT_CHILD_ALIGNMENT * CU2PORT_CHILD_ALIGNMENT;
}

template <class... Types> struct room {
    enum { size = 0 };
};
template <class First, class... Rest> struct room<First, Rest...> {
    enum { size = padded(sizeof(First)) + room<Rest...>::size };
};

template <class T> __device__ void put(char *slot, const T &value) {
    __builtin_memcpy(slot, &value, sizeof value);
}
template <class T> __device__ void put(char *slot, T *const &value) {
    *(T **)slot = value;
}

__device__ inline void put_all(char *) {}
template <class First, class... Rest>
__device__ void put_all(char *slot, const First &first, const Rest &...rest) {
    put(slot, first);
    put_all(slot + room<First>::size, rest...);
}

// A launch in a macro may serve host code too, which is parsed with it but never compiled with it.
template <unsigned long long Key, class... Parameters> struct launcher {
    dim3 grid, block;
    size_t shared_size;
    cudaStream_t stream;

    __host__ __device__ launcher(dim3 grid, dim3 block, size_t shared_size = 0, cudaStream_t stream = 0)
        : grid(grid), block(block), shared_size(shared_size), stream(stream) {}

    __host__ __device__ void operator()(Parameters... parameters) const {
#ifdef __CUDA_ARCH__
        cu2port_child_record *record = reserve(Key, room<Parameters...>::size, stream);
        if (!record)
            return;
        record->grid[0] = grid.x, record->grid[1] = grid.y, record->grid[2] = grid.z;
        record->block[0] = block.x, record->block[1] = block.y, record->block[2] = block.z;
        record->shared_size = shared_size;
        put_all((char *)(record + 1), parameters...);
#endif
    }
};

template <class Pointer, Pointer Kernel> struct launcher_for;
template <class... Parameters, void (*Kernel)(Parameters...)>
struct launcher_for<void (*)(Parameters...), Kernel> {
    typedef launcher<cu2port_child_key<void (*)(Parameters...), Kernel>(), Parameters...> type;
};

// Where the name alone does not tell which kernel is meant, the arguments' types must be the parameters'.
template <class... Arguments> struct choice {
    template <void (*Kernel)(Arguments...)>
    __host__ __device__ static typename launcher_for<void (*)(Arguments...), Kernel>::type
    cu2port_child_of(long);
#if __cplusplus >= 201703L
    template <auto Kernel>
    __host__ __device__ static typename launcher_for<decltype(Kernel), Kernel>::type cu2port_child_of(int);
#endif
};

struct probe {
    __host__ __device__ probe(dim3, dim3, size_t = 0, cudaStream_t = 0);
    template <class... Arguments> __host__ __device__ choice<Arguments...> operator()(Arguments...) const;
};

template <class T> using same = T;

__device__ inline cudaError_t request(unsigned long long key, void *to, const void *from, int value,
                                      size_t size, cudaStream_t stream) {
    cu2port_child_record *record = reserve(key, room<void *, void *, int, size_t>::size, stream);
    if (!record)
        return cudaErrorLaunchPendingCountExceeded;
    put_all((char *)(record + 1), to, from, value, size);
    return cudaSuccess;
}

} // namespace child
} // namespace cu2port

// `call` is (configuration)(arguments).
#define $(call, ...)                                                                                         \
    ::cu2port::child::same<decltype(::cu2port::child::same<decltype(::cu2port::child::probe call)>::         \
                                        template cu2port_child_of<__VA_ARGS__>(0))>                          \
        call

extern "C" {

__device__ inline cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind,
                                              cudaStream_t stream = 0) {
    return cu2port::child::request(CU2PORT_CHILD_COPY, to, from, 0, size, stream);
}

__device__ inline cudaError_t cudaMemsetAsync(void *to, int value, size_t size, cudaStream_t stream = 0) {
    return cu2port::child::request(CU2PORT_CHILD_FILL, to, to, value, size, stream);
}

__device__ inline cudaError_t cudaMalloc(void **pointer, size_t size) {
    *pointer = malloc(size);
    return *pointer || !size ? cudaSuccess : cudaErrorMemoryAllocation;
}

__device__ inline cudaError_t cudaFree(void *pointer) {
    free(pointer);
    return cudaSuccess;
}

// The queue's order is all that streams and events could ask for, so they hold nothing.
__device__ inline cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned) {
    *stream = 0;
    return cudaSuccess;
}
__device__ inline cudaError_t cudaStreamDestroy(cudaStream_t) {
    return cudaSuccess;
}
__device__ inline cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned) {
    *event = 0;
    return cudaSuccess;
}
__device__ inline cudaError_t cudaEventDestroy(cudaEvent_t) {
    return cudaSuccess;
}
__device__ inline cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t = 0) {
    return cudaSuccess;
}
__device__ inline cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned = 0) {
    return cudaSuccess;
}

// A thread has no error of its own: the runtime reports a launch that fails, on standard error.
__device__ inline cudaError_t cudaGetLastError() {
    return cudaSuccess;
}
__device__ inline cudaError_t cudaPeekAtLastError() {
    return cudaSuccess;
}

// These are all that the functions above return.
__device__ inline const char *cudaGetErrorString(cudaError_t error) {
    return error == cudaSuccess                           ? "no error"
           : error == cudaErrorMemoryAllocation           ? "out of memory"
           : error == cudaErrorLaunchPendingCountExceeded ? "too many launches from the device are pending"
                                                          : "unrecognized error code";
}

} // extern "C"

template <class T> __device__ cudaError_t cudaMalloc(T **pointer, size_t size) {
    *pointer = (T *)malloc(size);
    return *pointer || !size ? cudaSuccess : cudaErrorMemoryAllocation;
}

#endif
