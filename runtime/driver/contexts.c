// A context names a device, and owns the modules and memory that were made in it. All contexts of a device
// share the rest with the runtime API: streams, limits and faults.
#include <stdlib.h>

#include "../core/memory.h"
#include "../core/stream.h"
#include "calls.h"

struct CUctx_st {
    Device *device;
};

#define CONTEXT_CALL(call) RESULT_OF(API_QUERY((cudaError_t)(call)))

static CUcontext new_context(Device *device) {
    return add_handle(cu2port_duplicate(&(struct CUctx_st){device}, sizeof(struct CUctx_st)), HANDLE_CONTEXT);
}

static CUcontext primary_of(Device *device) {
    if (!device->primary_context)
        device->primary_context = new_context(device);
    return device->primary_context;
}

// NULL if the thread has left its last. cudaSetDevice may have moved it to another device since.
static CUcontext current(void) {
    const Thread *thread = this_thread();
    CUcontext top = thread->context_count ? thread->contexts[thread->context_count - 1] : NULL;
    if (top && is_handle(top, HANDLE_CONTEXT) && top->device == cu2port_current_device())
        return top;
    return thread->has_left_context ? NULL : primary_of(cu2port_current_device());
}

CUcontext cu2port_context_in_use(void) {
    return current() ? current() : primary_of(cu2port_current_device());
}

static CUresult push(CUcontext context) {
    Thread *thread = this_thread();
    if (!is_handle(context, HANDLE_CONTEXT))
        return CUDA_ERROR_INVALID_CONTEXT;
    if (thread->context_count == MAX_NESTED_CONTEXTS)
        return CUDA_ERROR_OUT_OF_MEMORY;
    if (thread->context_count == 0)
        thread->ordinal_below = thread->ordinal;
    thread->contexts[thread->context_count++] = context;
    thread->ordinal = context->device->ordinal;
    thread->has_left_context = false;
    return CUDA_SUCCESS;
}

static void drop_top(void) {
    Thread *thread = this_thread();
    thread->context_count -= thread->context_count > 0;
    CUcontext top = thread->context_count ? thread->contexts[thread->context_count - 1] : NULL;
    thread->ordinal = top && is_handle(top, HANDLE_CONTEXT) ? top->device->ordinal : thread->ordinal_below;
    thread->has_left_context = !top && !thread->has_set_device;
}

static CUresult pop(CUcontext *context) {
    if (!current())
        return CUDA_ERROR_INVALID_CONTEXT;
    if (context)
        *context = current();
    Thread *thread = this_thread();
    if (thread->context_count == 0) {
        thread->ordinal_below = thread->ordinal;
        thread->has_set_device = false;
    }
    drop_top();
    return CUDA_SUCCESS;
}

static CUresult replace(CUcontext context) {
    if (context && !is_handle(context, HANDLE_CONTEXT))
        return CUDA_ERROR_INVALID_CONTEXT;
    (void)pop(NULL);
    return context ? push(context) : CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent(CUcontext context) {
    return CONTEXT_CALL(push(context));
}

CUresult cuCtxPopCurrent(CUcontext *context) {
    return CONTEXT_CALL(pop(context));
}

CUresult cuCtxSetCurrent(CUcontext context) {
    return CONTEXT_CALL(replace(context));
}

CUresult cuCtxGetCurrent(CUcontext *context) {
    return CONTEXT_CALL(ANSWER(context, current()));
}

CUresult cuCtxGetDevice(CUdevice *device) {
    return CONTEXT_CALL(current() ? ANSWER(device, current()->device->ordinal)
                                  : cudaErrorDeviceUninitialized);
}

static bool are_context_flags(unsigned flags) {
    return !(flags & ~(cudaDeviceScheduleMask | cudaDeviceMapHost | cudaDeviceLmemResizeToMax));
}

static CUresult create(CUcontext *context, unsigned flags, Device *device) {
    if (!device)
        return CUDA_ERROR_INVALID_DEVICE;
    if (!context || !are_context_flags(flags))
        return CUDA_ERROR_INVALID_VALUE;
    return push(*context = new_context(device));
}

CUresult cuCtxCreate(CUcontext *context, unsigned int flags, CUdevice device) {
    return CONTEXT_CALL(create(context, flags, cu2port_device_at(device)));
}

static void release_memory(CUcontext context) {
    const void *cursor = NULL;
    for (Allocation *allocation; (allocation = cu2port_tree_next(&cu2port_runtime.allocations, &cursor));)
        if (allocation->context == context && !allocation->freed)
            cu2port_release(allocation);
}

// Destroying its context is how a program gets rid of a fault.
static CUresult destroy(CUcontext context) {
    if (has_shut_down())
        return CUDA_SUCCESS;
    cu2port_devices_wait();
    if (!is_handle(context, HANDLE_CONTEXT) || context == context->device->primary_context)
        return CUDA_ERROR_INVALID_CONTEXT;
    Device *device = context->device;
    if (current() == context)
        drop_top();
    cu2port_modules_unload(context);
    release_memory(context);
    cu2port_tree_remove(&cu2port_runtime.driver_handles, context);
    free(context);
    return device->fault ? (CUresult)cu2port_device_reset(device) : CUDA_SUCCESS;
}

CUresult cuCtxDestroy(CUcontext context) {
    return CONTEXT_CALL(destroy(context));
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
    return CONTEXT_CALL(cu2port_device_at(device) ? ANSWER(context, primary_of(cu2port_device_at(device)))
                                                  : cudaErrorInvalidDevice);
}

// The runtime API holds a primary context for as long as the process lasts.
CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
    return cuDeviceGet(&device, device);
}

static CUresult reset_primary(Device *device) {
    if (!device)
        return CUDA_ERROR_INVALID_DEVICE;
    cudaError_t error = cu2port_device_reset(device);
    if (!has_shut_down())
        cu2port_modules_unload(primary_of(device));
    return (CUresult)error;
}

CUresult cuDevicePrimaryCtxReset(CUdevice device) {
    return CONTEXT_CALL(reset_primary(cu2port_device_at(device)));
}

static CUresult set_flags(Device *device, unsigned flags) {
    if (!device || !are_context_flags(flags))
        return device ? CUDA_ERROR_INVALID_VALUE : CUDA_ERROR_INVALID_DEVICE;
    device->settings.flags = flags;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned int flags) {
    return CONTEXT_CALL(set_flags(cu2port_device_at(device), flags));
}

CUresult cuCtxSynchronize(void) {
    return RESULT_OF(cudaDeviceSynchronize());
}

CUresult cuCtxSetLimit(CUlimit limit, size_t value) {
    return RESULT_OF(cudaDeviceSetLimit((enum cudaLimit)limit, value));
}

CUresult cuCtxGetLimit(size_t *value, CUlimit limit) {
    return RESULT_OF(cudaDeviceGetLimit(value, (enum cudaLimit)limit));
}

static CUresult find_ordinal(int *ordinal, CUcontext context) {
    return CONTEXT_CALL(is_handle(context, HANDLE_CONTEXT) ? ANSWER(ordinal, context->device->ordinal)
                                                           : cudaErrorDeviceUninitialized);
}

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned int flags) {
    int ordinal = 0;
    CUresult result = find_ordinal(&ordinal, peer);
    return result ? result : RESULT_OF(cudaDeviceEnablePeerAccess(ordinal, flags));
}

CUresult cuCtxDisablePeerAccess(CUcontext peer) {
    int ordinal = 0;
    CUresult result = find_ordinal(&ordinal, peer);
    return result ? result : RESULT_OF(cudaDeviceDisablePeerAccess(ordinal));
}
