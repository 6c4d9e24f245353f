// Thrust's allocators, and its functions that allocate.
#ifndef CU2PORT_THRUST_MEMORY_H
#define CU2PORT_THRUST_MEMORY_H
#pragma GCC system_header

#include "pointers.h"

namespace thrust {

template <class T = void> device_ptr<T> device_malloc(size_t count) {
    size_t bytes;
    if (__builtin_mul_overflow(count, sizeof(cu2port::choose<std::is_void<T>::value, char, T>), &bytes))
        detail::raise(cudaErrorMemoryAllocation);
    void *memory = nullptr;
    detail::check(cudaMalloc(&memory, bytes));
    return device_ptr<T>((T *)memory);
}

inline void device_free(device_ptr<void> memory) {
    detail::check(cudaFree(memory.get()));
}

template <class T> struct device_allocator {
    typedef T value_type;
    typedef device_ptr<T> pointer;
    typedef device_ptr<const T> const_pointer;
    typedef size_t size_type;

    pointer allocate(size_t count) {
        return device_malloc<T>(count);
    }
    // A vector may outlive the runtime, or be destroyed while an error is thrown.
    void deallocate(pointer memory, size_t) {
        cudaFree(memory.get());
    }
};

template <class T> using device_malloc_allocator = device_allocator<T>;

template <class T> struct universal_allocator {
    typedef T value_type;

    device_ptr<T> allocate(size_t count) {
        void *memory = nullptr;
        detail::check(cudaMallocManaged(&memory, count * sizeof(T), cudaMemAttachGlobal));
        return device_ptr<T>((T *)memory);
    }
    void deallocate(device_ptr<T> memory, size_t) {
        cudaFree(memory.get());
    }
};

template <class T> struct universal_host_pinned_allocator {
    typedef T value_type;

    T *allocate(size_t count) {
        void *memory = nullptr;
        detail::check(cudaMallocHost(&memory, count * sizeof(T)));
        return (T *)memory;
    }
    void deallocate(T *memory, size_t) {
        cudaFreeHost(memory);
    }
};

// Of the memory resources there is the one way to name an allocator of pinned memory.
struct universal_host_pinned_memory_resource {
    template <class T> using cu2port_allocator = universal_host_pinned_allocator<T>;
};

namespace mr {
template <class T, class Resource>
using stateless_resource_allocator = typename Resource::template cu2port_allocator<T>;
}

namespace system {
namespace cuda {
template <class T> using pointer = device_ptr<T>;
template <class T> using allocator = device_allocator<T>;
using thrust::universal_allocator;
using thrust::universal_host_pinned_allocator;
using thrust::universal_host_pinned_memory_resource;
} // namespace cuda
} // namespace system

template <class T = void> device_ptr<T> malloc(detail::policy<device_system_tag>, size_t count) {
    return device_malloc<T>(count);
}
inline void free(detail::policy<device_system_tag>, device_ptr<void> memory) {
    device_free(memory);
}

} // namespace thrust

#endif
