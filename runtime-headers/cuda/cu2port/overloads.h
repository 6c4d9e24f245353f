// The C++ forms of the runtime API: typed pointers, symbols by reference, kernels by name.
#ifndef CU2PORT_OVERLOADS_H
#define CU2PORT_OVERLOADS_H

#include "../cuda_runtime_api.h"

// Programs include cuda_runtime.h inside extern "C" blocks.
extern "C++" {

template <class T> cudaError_t cudaMalloc(T **pointer, size_t size) {
    return ::cudaMalloc((void **)pointer, size);
}
template <class T> cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height) {
    return ::cudaMallocPitch((void **)pointer, pitch, width, height);
}
template <class T>
cudaError_t cudaMallocManaged(T **pointer, size_t size, unsigned int flags = cudaMemAttachGlobal) {
    return ::cudaMallocManaged((void **)pointer, size, flags);
}
template <class T> cudaError_t cudaMallocHost(T **pointer, size_t size, unsigned int flags = 0) {
    return ::cudaHostAlloc((void **)pointer, size, flags);
}
template <class T> cudaError_t cudaHostAlloc(T **pointer, size_t size, unsigned int flags) {
    return ::cudaHostAlloc((void **)pointer, size, flags);
}
template <class T>
cudaError_t cudaHostGetDevicePointer(T **device_pointer, void *host_pointer, unsigned int flags) {
    return ::cudaHostGetDevicePointer((void **)device_pointer, host_pointer, flags);
}
template <class T> cudaError_t cudaMallocAsync(T **pointer, size_t size, cudaStream_t stream) {
    return ::cudaMallocAsync((void **)pointer, size, stream);
}
template <class T>
cudaError_t cudaMallocAsync(T **pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
    return ::cudaMallocFromPoolAsync((void **)pointer, size, pool, stream);
}
template <class T>
cudaError_t cudaMallocFromPoolAsync(T **pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
    return ::cudaMallocFromPoolAsync((void **)pointer, size, pool, stream);
}

// The forms of CUDA 13.
inline int cu2port_ordinal_of(cudaMemLocation location) {
    return location.type == cudaMemLocationTypeHost ? cudaCpuDeviceId : location.id;
}
inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, cudaMemLocation location,
                                        unsigned int flags, cudaStream_t stream = 0) {
    return flags ? cudaErrorInvalidValue
                 : ::cudaMemPrefetchAsync(pointer, size, cu2port_ordinal_of(location), stream);
}
inline cudaError_t cudaMemAdvise(const void *pointer, size_t size, cudaMemoryAdvise advice,
                                 cudaMemLocation location) {
    return ::cudaMemAdvise(pointer, size, advice, cu2port_ordinal_of(location));
}

inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned int flags) {
    return ::cudaEventCreateWithFlags(event, flags);
}

template <class T>
cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t size, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    return ::cudaMemcpyToSymbol((const void *)__builtin_addressof(symbol), from, size, offset, kind);
}
template <class T>
cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t size, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    return ::cudaMemcpyFromSymbol(to, (const void *)__builtin_addressof(symbol), size, offset, kind);
}
template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t size, size_t offset = 0,
                                    cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0) {
    return ::cudaMemcpyToSymbolAsync((const void *)__builtin_addressof(symbol), from, size, offset, kind,
                                     stream);
}
template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t size, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0) {
    return ::cudaMemcpyFromSymbolAsync(to, (const void *)__builtin_addressof(symbol), size, offset, kind,
                                       stream);
}
template <class T> cudaError_t cudaGetSymbolAddress(void **pointer, const T &symbol) {
    return ::cudaGetSymbolAddress(pointer, (const void *)__builtin_addressof(symbol));
}
template <class T> cudaError_t cudaGetSymbolSize(size_t *size, const T &symbol) {
    return ::cudaGetSymbolSize(size, (const void *)__builtin_addressof(symbol));
}

template <class T>
cudaError_t cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_size = 0,
                             cudaStream_t stream = 0) {
    return ::cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared_size, stream);
}
template <class T>
cudaError_t cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_size = 0, cudaStream_t stream = 0) {
    return ::cudaLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, shared_size, stream);
}
#if __cplusplus >= 201103L
// The arguments are first converted to the kernel's own parameter types.
template <class... Parameters> struct cu2port_converting_launch {
    static cudaError_t run(const cudaLaunchConfig_t *configuration, const void *kernel,
                           Parameters... values) {
        void *arguments[] = {(void *)__builtin_addressof(values)..., 0};
        return ::cudaLaunchKernelExC(configuration, kernel, arguments);
    }
};
template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *configuration, void (*kernel)(Parameters...),
                               Arguments &&...arguments) {
    return cu2port_converting_launch<Parameters...>::run(configuration, (const void *)kernel,
                                                         static_cast<Arguments &&>(arguments)...);
}
#endif
template <class T> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, T *kernel) {
    return ::cudaFuncGetAttributes(attributes, (const void *)kernel);
}
template <class T> cudaError_t cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute, int value) {
    return ::cudaFuncSetAttribute((const void *)kernel, attribute, value);
}
template <class T> cudaError_t cudaFuncSetCacheConfig(T *kernel, cudaFuncCache preference) {
    return ::cudaFuncSetCacheConfig((const void *)kernel, preference);
}
template <class T> cudaError_t cudaFuncSetSharedMemConfig(T *kernel, cudaSharedMemConfig banks) {
    return ::cudaFuncSetSharedMemConfig((const void *)kernel, banks);
}
template <class T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T kernel, int block_size,
                                                          size_t shared_size) {
    return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, block_size,
                                                           shared_size);
}
template <class T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, T kernel, int block_size,
                                                                   size_t shared_size, unsigned int flags) {
    return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void *)kernel, block_size,
                                                                    shared_size, flags);
}

template <class T>
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *size, T *kernel, int blocks, int block_size) {
    return ::cudaOccupancyAvailableDynamicSMemPerBlock(size, (const void *)kernel, blocks, block_size);
}

// Finds the largest block that fits, in steps of a warp.
template <class SharedSize, class T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *grid_size, int *block_size, T kernel,
                                                           SharedSize shared_size_of, int block_limit = 0) {
    cudaFuncAttributes attributes;
    int ordinal = 0, multiprocessors = 0, blocks = 0;
    cudaError_t error = ::cudaFuncGetAttributes(&attributes, (const void *)kernel);
    if (error == cudaSuccess)
        error = ::cudaGetDevice(&ordinal);
    if (error == cudaSuccess)
        error = ::cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, ordinal);
    if (error != cudaSuccess)
        return error;
    if (!grid_size || !block_size)
        return cudaErrorInvalidValue;
    int size = block_limit > 0 && block_limit < attributes.maxThreadsPerBlock ? block_limit
                                                                              : attributes.maxThreadsPerBlock;
    for (; size > 0; size = (size - 1) / 32 * 32) {
        error = ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, (const void *)kernel, size,
                                                                shared_size_of(size));
        if (error != cudaSuccess || blocks > 0)
            break;
    }
    *grid_size = blocks * multiprocessors;
    *block_size = size;
    return error;
}

struct cu2port_fixed_shared_size {
    size_t size;
    size_t operator()(int) const {
        return size;
    }
};

template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, T kernel,
                                               size_t shared_size = 0, int block_limit = 0) {
    cu2port_fixed_shared_size fixed = {shared_size};
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(grid_size, block_size, kernel, fixed, block_limit);
}

} // extern "C++"

#endif
