// Streams: their life, their order among each other, and waiting for them.
#define _GNU_SOURCE
#include "stream.h"

#include <stdlib.h>
#include <time.h>

#include "context.h"
#include "driver.h"
#include "graph.h"
#include "memory.h"

Stream *cu2port_stream_new(Device *device, unsigned flags) {
    Stream *stream = cu2port_duplicate(&(Stream){.device = device, .flags = flags}, sizeof *stream);
    cl_int status = CL_SUCCESS;
    stream->queue =
        clCreateCommandQueue(cu2port_runtime.context, device->info.id, CL_QUEUE_PROFILING_ENABLE, &status);
    cu2port_require(status, "create a queue");
    cu2port_list_append(&device->streams, stream);
    return stream;
}

// A thread that has ended leaves its stream to the next that gets its place in memory.
static Stream *stream_of_thread(Device *device) {
    for (size_t i = 0; i < device->streams.count; i++)
        if (((const Stream *)device->streams.items[i])->owner == this_thread())
            return device->streams.items[i];
    Stream *stream = cu2port_stream_new(device, cudaStreamDefault);
    stream->owner = this_thread();
    return stream;
}

Stream *cu2port_stream_find(cudaStream_t handle) {
    Device *device = cu2port_current_device();
    if (!handle || handle == cudaStreamLegacy)
        return device->default_stream;
    if (handle == cudaStreamPerThread)
        return stream_of_thread(device);
    for (int i = 0; i < cu2port_runtime.device_count; i++)
        if (cu2port_list_contains(&cu2port_runtime.devices[i].streams, handle))
            return handle;
    return NULL;
}

void cu2port_stream_flush(Stream *stream) {
    stream->submitted++;
    clFlush(stream->queue);
}

cl_int cu2port_event_status(cl_event event) {
    cl_int status = CL_COMPLETE;
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return status;
}

bool cu2port_has_happened(cl_event event) {
    return cu2port_event_status(event) <= CL_COMPLETE;
}

void cu2port_event_replace(cl_event *slot, cl_event event) {
    if (*slot)
        clReleaseEvent(*slot);
    *slot = event;
}

cl_event cu2port_stream_marker(const Stream *stream) {
    cl_event marker = NULL;
    cu2port_require(clEnqueueMarkerWithWaitList(stream->queue, 0, NULL, &marker), "enqueue a marker");
    clFlush(stream->queue);
    return marker;
}

void cu2port_stream_follow(Stream *stream, cl_event event) {
    if (cu2port_has_happened(event))
        return;
    cu2port_require(clEnqueueBarrierWithWaitList(stream->queue, 1, &event, NULL), "enqueue a barrier");
    stream->submitted++;
}

static void follow_stream(Stream *stream, const Stream *leader, uint64_t *seen) {
    if (!is_idle(leader) && *seen != leader->submitted) {
        cl_event marker = cu2port_stream_marker(leader);
        cu2port_stream_follow(stream, marker);
        clReleaseEvent(marker);
    }
    *seen = leader->submitted;
}

static bool is_blocking(const Stream *stream) {
    return stream != stream->device->default_stream && !(stream->flags & cudaStreamNonBlocking);
}

// The default stream waits for every blocking stream, and each of them waits for it.
static void order(Stream *stream) {
    Device *device = stream->device;
    if (is_blocking(stream))
        follow_stream(stream, device->default_stream, &stream->seen_of_default);
    if (stream != device->default_stream)
        return;
    for (size_t i = 0; i < device->streams.count; i++) {
        Stream *other = device->streams.items[i];
        if (is_blocking(other))
            follow_stream(stream, other, &other->seen_by_default);
    }
}

cl_event cu2port_stream_mark(Stream *stream) {
    order(stream);
    stream->submitted++;
    return cu2port_stream_marker(stream);
}

// Work in the default stream would have to wait for a blocking stream whose work is only being recorded.
static bool breaks_capture(const Stream *stream) {
    const Device *device = stream->device;
    bool does_break = false;
    for (size_t i = 0; stream == device->default_stream && i < device->streams.count; i++) {
        const Stream *other = device->streams.items[i];
        if (other->capture && is_blocking(other))
            does_break = other->capture->is_invalid = true;
    }
    return does_break;
}

cudaError_t cu2port_submit(cudaStream_t handle, Operation operation) {
    Stream *stream = cu2port_stream_find(handle);
    if (!stream)
        return cudaErrorInvalidResourceHandle;
    if (stream->capture)
        return cu2port_capture_add(stream, operation);
    if (breaks_capture(stream))
        return cudaErrorStreamCaptureImplicit;
    if (cu2port_runtime.outage) // it began while a call of several operations had let the lock go
        return cu2port_runtime.outage;
    order(stream);
    return operation.run(stream, operation.data);
}

void cu2port_stream_finish(Stream *stream) {
    if (is_idle(stream))
        return;
    Device *device = stream->device;
    cl_command_queue queue = stream->queue;
    uint64_t submitted = stream->submitted;
    clRetainCommandQueue(queue); // another thread may destroy the stream meanwhile
    cu2port_unlock();
    cl_int status = cu2port_finish(queue);
    cu2port_lock();
    if (cu2port_list_contains(&device->streams, stream) && stream->queue == queue &&
        stream->finished < submitted)
        stream->finished = submitted;
    clReleaseCommandQueue(queue);
    cu2port_check_run(device, status);
}

cudaError_t cu2port_stream_wait(Stream *stream) {
    Device *device = stream->device;
    cu2port_stream_finish(stream);
    return cu2port_context_collect(device);
}

cudaError_t cu2port_device_wait(Device *device) {
    // Backwards: streams that other threads destroy meanwhile move the rest down, and none is skipped.
    for (size_t i = device->streams.count; i > 0; i = smaller(i - 1, device->streams.count))
        cu2port_stream_finish(device->streams.items[i - 1]);
    return cu2port_context_collect(device);
}

cudaError_t cu2port_devices_wait(void) {
    for (int i = 0; i < cu2port_runtime.device_count; i++)
        cu2port_device_wait(&cu2port_runtime.devices[i]);
    return cu2port_current_device()->fault;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned int flags) {
    return API_CALL(flags > cudaStreamNonBlocking
                        ? cudaErrorInvalidValue
                        : ANSWER(stream, cu2port_stream_new(cu2port_current_device(), flags)));
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
    return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

// CUDA clamps a priority to the device's range, which here is 0 to 0.
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned int flags, int priority) {
    (void)priority;
    return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
    if (least)
        *least = 0;
    if (greatest)
        *greatest = 0;
    return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) {
    return API_CALL(cu2port_stream_find(stream) ? ANSWER(priority, 0) : cudaErrorInvalidResourceHandle);
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned int *flags) {
    return API_CALL(cu2port_stream_find(stream) ? ANSWER(flags, cu2port_stream_find(stream)->flags)
                                                : cudaErrorInvalidResourceHandle);
}

static cudaError_t exchange_attribute(Stream *stream, cudaStreamAttrID attribute,
                                      const cudaStreamAttrValue *wanted, cudaStreamAttrValue *found) {
    if (!stream)
        return cudaErrorInvalidResourceHandle;
    bool is_hint = attribute == cudaStreamAttributeAccessPolicyWindow;
    if ((!is_hint && attribute != cudaStreamAttributePriority) || (!wanted && !found))
        return cudaErrorInvalidValue;
    if (wanted && is_hint)
        stream->cache_hint = wanted->accessPolicyWindow;
    if (found)
        *found = is_hint ? (cudaStreamAttrValue){stream->cache_hint} : (cudaStreamAttrValue){.priority = 0};
    return cudaSuccess;
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue *value) {
    return API_CALL(exchange_attribute(cu2port_stream_find(stream), attribute, value, NULL));
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   cudaStreamAttrValue *value) {
    return API_CALL(exchange_attribute(cu2port_stream_find(stream), attribute, NULL, value));
}

// No line of the cache is ever made to persist.
cudaError_t cudaCtxResetPersistingL2Cache(void) {
    return API_CALL(cudaSuccess);
}

static void discard(Stream *stream) {
    cu2port_pools_reclaim();
    cu2port_memory_detach(stream);
    cu2port_event_replace(&stream->context_user, NULL);
    cu2port_event_replace(&stream->poll_marker, NULL);
    cu2port_list_remove(&stream->device->streams, stream);
    clReleaseCommandQueue(stream->queue);
    free(stream);
}

void cu2port_streams_reset(Device *device) {
    cu2port_pools_reclaim();
    while (device->streams.count > 1) // the default stream is the first
        discard(device->streams.items[device->streams.count - 1]);
}

static cudaError_t destroy_stream(cudaStream_t handle) {
    Stream *stream = cu2port_stream_find(handle);
    if (!stream || stream != handle)
        return cudaErrorInvalidResourceHandle;
    if (stream->capture)
        return cudaErrorStreamCaptureUnsupported;
    cu2port_stream_wait(stream);
    discard(stream);
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return API_CLEANUP(destroy_stream(stream));
}

static cudaError_t prepare_to_observe(Stream *stream) {
    if (!stream)
        return cudaErrorInvalidResourceHandle;
    if (stream->capture) {
        stream->capture->is_invalid = true;
        return cudaErrorStreamCaptureUnsupported;
    }
    if (stream == stream->device->default_stream)
        order(stream);
    return cudaSuccess;
}

static cudaError_t synchronize_stream(Stream *stream) {
    cudaError_t error = prepare_to_observe(stream);
    return error ? error : cu2port_stream_wait(stream);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return API_CLEANUP(synchronize_stream(cu2port_stream_find(stream)));
}

// After cudaEventSynchronize, say, a program may expect its very first query to succeed.
static void allow_a_moment(cl_event marker) {
    for (int i = 0; i < 20 && !cu2port_has_happened(marker); i++)
        nanosleep(&(struct timespec){.tv_nsec = 1000}, NULL);
}

// A marker completes some time after it is enqueued, even in an empty queue, so one is kept between polls.
static cudaError_t query_stream(Stream *stream) {
    cudaError_t error = prepare_to_observe(stream);
    if (error)
        return error;
    if (!is_idle(stream) && stream->polled != stream->submitted) {
        cu2port_event_replace(&stream->poll_marker, cu2port_stream_marker(stream));
        stream->polled = stream->submitted;
        allow_a_moment(stream->poll_marker);
    }
    if (!is_idle(stream)) {
        cl_int status = cu2port_event_status(stream->poll_marker);
        if (status > CL_COMPLETE)
            return cudaErrorNotReady;
        cu2port_check_run(stream->device, status);
        stream->finished = stream->polled;
    }
    return cu2port_context_poll(stream->device);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return API_CALL(query_stream(cu2port_stream_find(stream)));
}
