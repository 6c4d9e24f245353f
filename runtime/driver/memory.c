// Allocations, and what is known of a pointer.
#include "../core/memory.h"

#include "calls.h"

static CUresult set_owner(const void *pointer) {
    Allocation *allocation = cu2port_allocation_at(pointer);
    if (allocation)
        allocation->context = cu2port_context_in_use();
    return CUDA_SUCCESS;
}

// After `result`, which has set `*pointer`. Unlike the runtime API, this one refuses a size of 0.
static CUresult own(CUresult result, void *const *pointer) {
    return result ? result : *pointer ? DRIVER_CALL(set_owner(*pointer)) : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuMemGetInfo(size_t *available, size_t *total) {
    return RESULT_OF(cudaMemGetInfo(available, total));
}

static CUresult hand_over(CUdeviceptr *address, CUresult result, void *const *pointer) {
    if (!result)
        *address = (uintptr_t)*pointer;
    return result;
}

CUresult cuMemAlloc(CUdeviceptr *pointer, size_t size) {
    void *made = NULL;
    return hand_over(pointer, own(RESULT_OF(cudaMalloc(pointer ? &made : NULL, size)), &made), &made);
}

CUresult cuMemAllocPitch(CUdeviceptr *pointer, size_t *pitch, size_t width, size_t height,
                         unsigned int element_size) {
    void *made = NULL;
    if (!pointer || (element_size != 4 && element_size != 8 && element_size != 16))
        return CUDA_ERROR_INVALID_VALUE;
    return hand_over(pointer, own(RESULT_OF(cudaMallocPitch(&made, pitch, width, height)), &made), &made);
}

CUresult cuMemAllocManaged(CUdeviceptr *pointer, size_t size, unsigned int flags) {
    void *made = NULL;
    return hand_over(pointer, own(RESULT_OF(cudaMallocManaged(pointer ? &made : NULL, size, flags)), &made),
                     &made);
}

CUresult cuMemFree(CUdeviceptr pointer) {
    return RESULT_OF(cudaFree(pointer_of(pointer)));
}

// A pool's memory belongs to no context.
CUresult cuMemAllocAsync(CUdeviceptr *pointer, size_t size, CUstream stream) {
    void *made = NULL;
    return hand_over(pointer, RESULT_OF(cudaMallocAsync(pointer ? &made : NULL, size, stream)), &made);
}

CUresult cuMemFreeAsync(CUdeviceptr pointer, CUstream stream) {
    return RESULT_OF(cudaFreeAsync(pointer_of(pointer), stream));
}

CUresult cuMemHostAlloc(void **pointer, size_t size, unsigned int flags) {
    CUresult result = RESULT_OF(cudaHostAlloc(pointer, size, flags));
    return size ? own(result, pointer) : result;
}

CUresult cuMemAllocHost(void **pointer, size_t size) {
    return cuMemHostAlloc(pointer, size, 0);
}

CUresult cuMemFreeHost(void *pointer) {
    return RESULT_OF(cudaFreeHost(pointer));
}

CUresult cuMemHostRegister(void *pointer, size_t size, unsigned int flags) {
    return own(RESULT_OF(cudaHostRegister(pointer, size, flags)), &pointer);
}

CUresult cuMemHostUnregister(void *pointer) {
    return RESULT_OF(cudaHostUnregister(pointer));
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr *device_pointer, void *pointer, unsigned int flags) {
    void *found = NULL;
    return hand_over(device_pointer,
                     RESULT_OF(cudaHostGetDevicePointer(device_pointer ? &found : NULL, pointer, flags)),
                     &found);
}

static CUresult get_range(CUdeviceptr *base, size_t *size, const Allocation *allocation) {
    if (allocation && base)
        *base = (uintptr_t)allocation->address;
    if (allocation && size)
        *size = allocation->size;
    return allocation ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}

CUresult cuMemGetAddressRange(CUdeviceptr *base, size_t *size, CUdeviceptr pointer) {
    return DRIVER_CALL(get_range(base, size, cu2port_allocation_containing(pointer_of(pointer))));
}

CUresult cuPointerGetAttribute(void *value, CUpointer_attribute attribute, CUdeviceptr pointer) {
    struct cudaPointerAttributes found = {0};
    CUresult result = RESULT_OF(cudaPointerGetAttributes(&found, pointer_of(pointer)));
    if (result || found.type == cudaMemoryTypeUnregistered)
        return result ? result : CUDA_ERROR_INVALID_VALUE;
    switch (attribute) {
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
        return (CUresult)ANSWER((unsigned *)value,
                                found.type == cudaMemoryTypeHost ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE);
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
        return (CUresult)ANSWER((CUdeviceptr *)value, (uintptr_t)found.devicePointer);
    case CU_POINTER_ATTRIBUTE_HOST_POINTER:
        return found.hostPointer ? (CUresult)ANSWER((void **)value, found.hostPointer)
                                 : CUDA_ERROR_INVALID_VALUE;
    case CU_POINTER_ATTRIBUTE_IS_MANAGED:
        return (CUresult)ANSWER((unsigned *)value, found.type == cudaMemoryTypeManaged);
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
        return (CUresult)ANSWER((int *)value, found.device);
    }
    return CUDA_ERROR_INVALID_VALUE;
}
