// Events: markers in a stream, timed by the device's own clock.
#include <stdlib.h>

#include "context.h"
#include "graph.h"

typedef struct CUevent_st {
    unsigned flags;
    Device *device;
    cl_event marker; // NULL until recorded
    CapturePoint captured;
} Event;

static bool is_live_event(const Event *event) {
    return cu2port_tree_get(&cu2port_runtime.events, event) != NULL;
}

static Event *new_event(unsigned flags) {
    Event event = {.flags = flags, .device = cu2port_current_device()};
    return tree_add_handle(&cu2port_runtime.events, cu2port_duplicate(&event, sizeof event));
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned int flags) {
    unsigned known = cudaEventBlockingSync | cudaEventDisableTiming;
    return API_CALL(flags & ~known ? cudaErrorInvalidValue : ANSWER(event, new_event(flags)));
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

static void forget_record(Event *event) {
    cu2port_event_replace(&event->marker, NULL);
    event->captured = (CapturePoint){0};
}

static cudaError_t destroy_event(Event *event) {
    if (!is_live_event(event))
        return cudaErrorInvalidResourceHandle;
    forget_record(event);
    cu2port_tree_remove(&cu2port_runtime.events, event);
    free(event);
    return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return API_CLEANUP(destroy_event(event));
}

void cu2port_events_reset(const Device *device) {
    const void *cursor = NULL;
    for (Event *event; (event = cu2port_tree_next(&cu2port_runtime.events, &cursor));)
        if (event->device == device)
            destroy_event(event);
}

static cudaError_t record(Event *event, Stream *stream) {
    if (!stream || !is_live_event(event) || event->device != stream->device)
        return cudaErrorInvalidResourceHandle;
    forget_record(event);
    if (stream->capture)
        event->captured = cu2port_capture_point(stream);
    else
        event->marker = cu2port_stream_mark(stream);
    return cudaSuccess;
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned int flags) {
    return API_CALL(flags ? cudaErrorInvalidValue : record(event, cu2port_stream_find(stream)));
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return cudaEventRecordWithFlags(event, stream, cudaEventRecordDefault);
}

static cudaError_t wait_in_stream(Stream *stream, const Event *event) {
    if (!stream || !is_live_event(event))
        return cudaErrorInvalidResourceHandle;
    if (event->captured.capture_id)
        return cu2port_capture_join(stream, event->captured);
    if (event->marker && stream->capture)
        return cudaErrorStreamCaptureIsolation;
    if (event->marker)
        cu2port_stream_follow(stream, event->marker);
    return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned int flags) {
    return API_CALL(flags ? cudaErrorInvalidValue : wait_in_stream(cu2port_stream_find(stream), event));
}

static cudaError_t check_observable(const Event *event) {
    if (!is_live_event(event))
        return cudaErrorInvalidResourceHandle;
    return event->captured.capture_id ? cudaErrorCapturedEvent : cudaSuccess;
}

static cudaError_t synchronize_event(const Event *event) {
    cudaError_t error = check_observable(event);
    if (error || !event->marker)
        return error;
    Device *device = event->device;
    cl_event marker = event->marker;
    clRetainEvent(marker);
    cu2port_unlock();
    cl_int status = clWaitForEvents(1, &marker);
    cu2port_lock();
    clReleaseEvent(marker);
    cu2port_check_run(device, status);
    return cu2port_context_collect(device);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return API_CLEANUP(synchronize_event(event));
}

static cudaError_t query_event(const Event *event) {
    cudaError_t error = check_observable(event);
    if (error || !event->marker)
        return error;
    cl_int status = cu2port_event_status(event->marker);
    cu2port_check_run(event->device, status);
    return status > CL_COMPLETE ? cudaErrorNotReady : cu2port_context_poll(event->device);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return API_CALL(query_event(event));
}

static cudaError_t read_time(const Event *event, cl_ulong *nanoseconds) {
    cudaError_t error = check_observable(event);
    if (error)
        return error;
    if (!event->marker || (event->flags & cudaEventDisableTiming))
        return cudaErrorInvalidResourceHandle;
    if (!cu2port_has_happened(event->marker))
        return cudaErrorNotReady;
    cu2port_require(clGetEventProfilingInfo(event->marker, CL_PROFILING_COMMAND_END, sizeof *nanoseconds,
                                            nanoseconds, NULL),
                    "read the time of an event");
    return cudaSuccess;
}

static cudaError_t measure(float *milliseconds, const Event *start, const Event *end) {
    cl_ulong from = 0;
    cl_ulong to = 0;
    cudaError_t error = read_time(start, &from);
    if (!error)
        error = read_time(end, &to);
    return error ? error : ANSWER(milliseconds, (float)((double)(cl_long)(to - from) / 1e6));
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
    return API_CALL(measure(milliseconds, start, end));
}
