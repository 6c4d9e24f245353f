// Allocating, freeing and asking about memory.
#include "memory.h"

#include <stdint.h>
#include <string.h>

#include "cu2port/launch.h"
#include "stream.h"

enum { PITCH_ALIGNMENT = 512 };

static cudaError_t allocate(void **pointer, size_t size, MemoryKind kind, unsigned flags) {
    if (!pointer)
        return cudaErrorInvalidValue;
    *pointer = NULL;
    if (size == 0)
        return cudaSuccess;
    cu2port_pools_reclaim();
    Allocation *allocation = cu2port_allocate(cu2port_current_device(), kind, size);
    if (!allocation)
        return cudaErrorMemoryAllocation;
    allocation->flags = flags;
    allocation->is_attached = kind == MEMORY_MANAGED && flags == cudaMemAttachHost;
    *pointer = allocation->address;
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **pointer, size_t size) {
    return API_CALL(allocate(pointer, size, MEMORY_DEVICE, 0));
}

cudaError_t cudaMallocManaged(void **pointer, size_t size, unsigned int flags) {
    bool is_valid = flags == cudaMemAttachGlobal || flags == cudaMemAttachHost;
    return API_CALL(is_valid ? allocate(pointer, size, MEMORY_MANAGED, flags) : cudaErrorInvalidValue);
}

void *cu2port_make_managed_variable(const void *first_value, size_t size) {
    Allocation *allocation = cu2port_allocate(cu2port_device_at(0), MEMORY_MANAGED_VARIABLE, larger(size, 1));
    if (!allocation)
        cu2port_out_of_memory();
    allocation->first_value = first_value;
    return memcpy(allocation->address, first_value, size);
}

void *cu2port_managed_variable(const void *first_value, size_t size) {
    cu2port_enter();
    // With no device, the host can still use the first value.
    void *address =
        cu2port_runtime.outage ? (void *)first_value : cu2port_make_managed_variable(first_value, size);
    cu2port_conclude(cudaSuccess);
    return address;
}

cudaError_t cudaHostAlloc(void **pointer, size_t size, unsigned int flags) {
    unsigned known = cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined;
    return API_CALL(flags & ~known ? cudaErrorInvalidValue : allocate(pointer, size, MEMORY_PINNED, flags));
}

cudaError_t cudaMallocHost(void **pointer, size_t size) {
    return cudaHostAlloc(pointer, size, cudaHostAllocDefault);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
    size_t size = 0;
    if (!pitch)
        return cu2port_record(cudaErrorInvalidValue);
    *pitch = round_up(width, PITCH_ALIGNMENT);
    if (*pitch < width || __builtin_mul_overflow(*pitch, height, &size))
        return cu2port_record(cudaErrorMemoryAllocation);
    return cudaMalloc(pointer, size);
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pointer, struct cudaExtent extent) {
    size_t rows = 0;
    if (!pointer)
        return cu2port_record(cudaErrorInvalidValue);
    if (__builtin_mul_overflow(extent.height, extent.depth, &rows))
        return cu2port_record(cudaErrorMemoryAllocation);
    pointer->xsize = extent.width;
    pointer->ysize = extent.height;
    return cudaMallocPitch(&pointer->ptr, &pointer->pitch, extent.width, rows);
}

// `kinds` has a bit for each kind that the call may free.
static cudaError_t release(void *pointer, unsigned kinds) {
    if (!pointer)
        return cudaSuccess;
    cudaError_t error = cu2port_devices_wait();
    Allocation *allocation = cu2port_allocation_at(pointer);
    if (!allocation || !(kinds & 1U << allocation->kind))
        return kinds == 1U << MEMORY_REGISTERED ? cudaErrorHostMemoryNotRegistered : cudaErrorInvalidValue;
    if (allocation->graph)
        allocation->is_unused = true;
    else
        cu2port_release(allocation);
    return error;
}

cudaError_t cudaFree(void *pointer) {
    return API_CLEANUP(release(pointer, 1U << MEMORY_DEVICE | 1U << MEMORY_MANAGED));
}

cudaError_t cudaFreeHost(void *pointer) {
    return API_CLEANUP(release(pointer, 1U << MEMORY_PINNED));
}

static cudaError_t register_memory(void *pointer, size_t size, unsigned flags) {
    if (!pointer || size == 0)
        return cudaErrorInvalidValue;
    if (cu2port_allocation_overlapping(pointer, size))
        return cudaErrorHostMemoryAlreadyRegistered;
    cu2port_adopt(cu2port_current_device(), pointer, size)->flags = flags;
    return cudaSuccess;
}

cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned int flags) {
    return API_CALL(register_memory(pointer, size, flags));
}

cudaError_t cudaHostUnregister(void *pointer) {
    return API_CLEANUP(pointer ? release(pointer, 1U << MEMORY_REGISTERED) : cudaErrorInvalidValue);
}

static bool is_on_host(const void *pointer) {
    const Allocation *allocation = cu2port_allocation_containing(pointer);
    return allocation && !is_on_device(allocation);
}

cudaError_t cudaHostGetDevicePointer(void **device_pointer, void *host_pointer, unsigned int flags) {
    return API_CALL(flags == 0 && is_on_host(host_pointer)
                        ? ANSWER(device_pointer, cu2port_device_address(host_pointer))
                        : cudaErrorInvalidValue);
}

cudaError_t cudaHostGetFlags(unsigned int *flags, void *pointer) {
    return API_CALL(is_on_host(pointer) ? ANSWER(flags, cu2port_allocation_containing(pointer)->flags)
                                        : cudaErrorInvalidValue);
}

// Programs size an allocation by this, so no more is free than the driver gives in one piece.
static cudaError_t get_usage(Device *device, size_t *available, size_t *total) {
    cu2port_pools_reclaim();
    if (available)
        *available = cu2port_slab_limit(device, device->info.global_memory_size - device->allocated_size);
    if (total)
        *total = device->info.global_memory_size;
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total) {
    return API_CALL(get_usage(cu2port_current_device(), available, total));
}

static struct cudaPointerAttributes describe_pointer(void *pointer) {
    static const enum cudaMemoryType types[] = {
        [MEMORY_DEVICE] = cudaMemoryTypeDevice,   [MEMORY_INTERNAL] = cudaMemoryTypeDevice,
        [MEMORY_MANAGED] = cudaMemoryTypeManaged, [MEMORY_MANAGED_VARIABLE] = cudaMemoryTypeManaged,
        [MEMORY_PINNED] = cudaMemoryTypeHost,     [MEMORY_REGISTERED] = cudaMemoryTypeHost,
    };
    char *on_host = cu2port_host_address(pointer);
    const Allocation *allocation = cu2port_allocation_containing(on_host);
    if (!allocation)
        return (struct cudaPointerAttributes){cudaMemoryTypeUnregistered, cudaInvalidDeviceId, NULL, pointer};
    // Libraries ask this of every pointer, so it exposes only what needs another address.
    return (struct cudaPointerAttributes){types[allocation->kind], allocation->device->ordinal,
                                          allocation->slab ? pointer : cu2port_device_address(on_host),
                                          is_on_device(allocation) ? NULL : on_host};
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer) {
    return API_CALL(ANSWER(attributes, describe_pointer((void *)pointer)));
}

// Managed memory is coherent wherever it lies, so a hint about its place is checked and has no other effect.
static cudaError_t check_hint(const void *pointer, size_t size, int ordinal, cudaStream_t stream) {
    const Allocation *allocation = cu2port_allocation_containing(pointer);
    if (!cu2port_stream_find(stream))
        return cudaErrorInvalidResourceHandle;
    if (ordinal != cudaCpuDeviceId && !cu2port_device_at(ordinal))
        return cudaErrorInvalidDevice;
    if (!allocation || (allocation->kind != MEMORY_MANAGED && allocation->kind != MEMORY_MANAGED_VARIABLE))
        return cudaErrorInvalidValue;
    return size <= allocation->size - ((const char *)pointer - allocation->address) ? cudaSuccess
                                                                                    : cudaErrorInvalidValue;
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, int ordinal, cudaStream_t stream) {
    return API_CALL(check_hint(pointer, size, ordinal, stream));
}

cudaError_t cudaMemAdvise(const void *pointer, size_t size, enum cudaMemoryAdvise advice, int ordinal) {
    bool ignores_device = advice == cudaMemAdviseSetReadMostly || advice == cudaMemAdviseUnsetReadMostly ||
                          advice == cudaMemAdviseUnsetPreferredLocation;
    return API_CALL(check_hint(pointer, size, ignores_device ? cudaCpuDeviceId : ordinal, NULL));
}

// It takes effect at once: where it matters, each launch that had the memory has ended.
static cudaError_t attach(cudaStream_t stream, void *pointer, size_t size, unsigned flags) {
    cudaError_t error = check_hint(pointer, size, cudaCpuDeviceId, stream);
    if (error)
        return error;
    Allocation *allocation = cu2port_allocation_containing(pointer);
    allocation->is_attached = flags != cudaMemAttachGlobal;
    allocation->attached_stream = flags == cudaMemAttachSingle ? cu2port_stream_find(stream) : NULL;
    return cudaSuccess;
}

void cu2port_memory_detach(const Stream *stream) {
    const void *cursor = NULL;
    for (Allocation *allocation; (allocation = cu2port_tree_next(&cu2port_runtime.exposed, &cursor));) {
        if (allocation->attached_stream != stream)
            continue;
        allocation->is_attached = allocation->flags == cudaMemAttachHost;
        allocation->attached_stream = NULL;
    }
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t size, unsigned int flags) {
    bool is_valid =
        flags == cudaMemAttachGlobal || flags == cudaMemAttachHost || flags == cudaMemAttachSingle;
    return API_CALL(is_valid ? attach(stream, pointer, size, flags) : cudaErrorInvalidValue);
}
