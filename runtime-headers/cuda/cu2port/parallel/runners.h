// Where an algorithm runs: in kernels, on the host, or within one thread of a user's kernel. A runner calls a
// job for each index, and lends memory. Jobs never wait for each other, so one kernel template serves them
// all.
#ifndef CU2PORT_PARALLEL_RUNNERS_H
#define CU2PORT_PARALLEL_RUNNERS_H
#pragma GCC system_header

#include "../kernel.h"
#include "views.h"

#include <new>

namespace cu2port {
namespace parallel {

// Algorithms assign to the memory they borrow, and a program's own assignment may read what it replaces.
template <class T>
struct must_be_made
    : truth<!std::is_trivially_copy_assignable<T>::value && std::is_default_constructible<T>::value> {};
template <class Key, class Value>
struct must_be_made<keyed<Key, Value>> : truth<(must_be_made<Key>::value || must_be_made<Value>::value) &&
                                               std::is_default_constructible<keyed<Key, Value>>::value> {};

template <class T> struct make_job {
    T *items;
    CU2PORT_BOTH void operator()(index i) {
        ::new ((void *)(items + i)) T();
    }
};

template <class Job> __global__ void each_index(index count, Job job) {
    CU2PORT_KERNEL_BODY((each_index<Job>, count, job), {
        index i = (index)blockIdx.x * blockDim.x + threadIdx.x;
        if (i < count)
            job(i);
    });
}

struct in_kernels {
    static constexpr unsigned block_threads = 128;

    cudaStream_t stream;
    bool waits;                 // for each kernel to end
    cudaError_t *status;        // keeps the first error, after which nothing is launched; or null, and then
    void (*raise)(cudaError_t); // this is called, and does not return

    bool failed() const {
        return status && *status != cudaSuccess;
    }
    void check(cudaError_t error) const {
        if (error == cudaSuccess || failed())
            return;
        if (status)
            *status = error;
        else
            raise(error);
    }

    template <class Job> void each(index count, Job job) const {
        if (count <= 0 || failed())
            return;
        CU2PORT_LAUNCH((each_index<Job>), (unsigned)((count + block_threads - 1) / block_threads),
                       block_threads, 0, stream)(count, job);
        check(cudaPeekAtLastError());
        if (waits)
            check(cudaStreamSynchronize(stream));
    }

    template <class T> T *allocate(index count) const {
        void *memory = nullptr;
        if (count > 0 && !failed())
            check(cudaMallocAsync(&memory, count * sizeof(T), stream));
        return (T *)memory;
    }
    template <class T> void release(T *memory) const {
        if (memory)
            cudaFreeAsync(memory, stream);
    }
    template <class T> void read(T &value, const T *memory) const {
        check(cudaMemcpyAsync((void *)&value, memory, sizeof(T), cudaMemcpyDeviceToHost, stream));
        check(cudaStreamSynchronize(stream));
    }
};

// Elements that own nothing are left unmade, as on the device, so they need no default constructor.
template <class T, bool = std::is_trivially_destructible<T>::value && !must_be_made<T>::value>
struct host_memory {
    static T *allocate(index count) {
        return new T[count];
    }
    static void release(T *memory) {
        delete[] memory;
    }
};
template <class T> struct host_memory<T, true> {
    struct alignas(T) unmade {
        char bytes[sizeof(T)];
    };
    static T *allocate(index count) {
        return (T *)new unmade[count];
    }
    static void release(T *memory) {
        delete[] (unmade *)memory;
    }
};

struct host_heap {
    template <class T> static T *allocate(index count) {
        return host_memory<T>::allocate(count);
    }
    template <class T> static void release(T *memory) {
        host_memory<T>::release(memory);
    }
};

struct device_heap {
    template <class T> __device__ static T *allocate(index count) {
        T *memory = (T *)malloc(count * sizeof(T));
        assert(memory || !count);
        return memory;
    }
    template <class T> __device__ static void release(T *memory) {
        free(memory);
    }
};

template <class Heap> struct in_order {
    template <class Job> CU2PORT_BOTH void each(index count, Job job) const {
        for (index i = 0; i < count; i++)
            job(i);
    }
    template <class T> CU2PORT_BOTH T *allocate(index count) const {
        return Heap::template allocate<T>(count);
    }
    template <class T> CU2PORT_BOTH void release(T *memory) const {
        Heap::release(memory);
    }
    template <class T> CU2PORT_BOTH void read(T &value, const T *memory) const {
        value = *memory;
    }
};

typedef in_order<host_heap> on_host;
typedef in_order<device_heap> in_thread;

template <class T, class Runner = in_kernels> struct scratch {
    Runner runner;
    T *items;

    CU2PORT_BOTH scratch(Runner lender, index count)
        : runner(lender), items(lender.template allocate<T>(count)) {
        make(count, truth<must_be_made<T>::value && !std::is_same<Runner, on_host>::value>());
    }
    // A copy, for an algorithm whose output may overlap what other threads still read.
    template <class Source>
    CU2PORT_BOTH scratch(Runner lender, index count, Source source) : scratch(lender, count) {
        parallel::assign(runner, count, source, items);
    }
    scratch(const scratch &) = delete;
    CU2PORT_BOTH ~scratch() {
        runner.release(items);
    }

    CU2PORT_BOTH T front(T value = T()) const {
        runner.read(value, (const T *)items);
        return value;
    }

  private:
    CU2PORT_BOTH void make(index count, std::true_type) {
        runner.each(count, make_job<T>{items});
    }
    CU2PORT_BOTH void make(index, std::false_type) {}
};

// How many consecutive elements one thread takes in a reduction, a scan or a merge.
constexpr index grain = 64;

CU2PORT_BOTH inline index grains_in(index count) {
    return (count + grain - 1) / grain;
}
CU2PORT_BOTH inline index least(index a, index b) {
    return b < a ? b : a;
}

} // namespace parallel
} // namespace cu2port

#endif
