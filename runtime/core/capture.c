// Records the work of streams as a graph. The nodes form one chain, in the order of the calls: that order
// respects every dependency that streams and events can express.
#include <stdlib.h>

#include "graph.h"

cudaError_t cu2port_capture_add(Stream *stream, Operation operation) {
    Graph *graph = stream->capture->graph;
    if (stream->capture->is_invalid)
        return cudaErrorStreamCaptureInvalidated;
    Node *node = cu2port_graph_append(graph, operation);
    if (graph->nodes.count > 1)
        cu2port_list_append(&node->dependencies, graph->nodes.items[graph->nodes.count - 2]);
    stream->is_unjoined = true;
    return cudaSuccess;
}

CapturePoint cu2port_capture_point(Stream *stream) {
    return (CapturePoint){stream->capture->id, stream};
}

cudaError_t cu2port_capture_join(Stream *stream, CapturePoint point) {
    for (size_t i = 0; i < cu2port_runtime.captures.count; i++) {
        Capture *capture = cu2port_runtime.captures.items[i];
        if (capture->id != point.capture_id)
            continue;
        if (stream == stream->device->default_stream)
            return cudaErrorStreamCaptureImplicit;
        if (stream->capture && stream->capture != capture)
            return cudaErrorStreamCaptureMerge;
        stream->capture = capture;
        if (point.stream != stream)
            point.stream->is_unjoined = false;
        return cudaSuccess;
    }
    return cudaErrorInvalidValue;
}

cudaError_t cu2port_capture_forbid(const Device *device) {
    cudaError_t error = cudaSuccess;
    for (size_t i = 0; i < cu2port_runtime.captures.count; i++) {
        Capture *capture = cu2port_runtime.captures.items[i];
        if (capture->origin->device == device && pthread_equal(capture->thread, pthread_self())) {
            capture->is_invalid = true;
            error = cudaErrorStreamCaptureUnsupported;
        }
    }
    return error;
}

static cudaError_t begin(Stream *stream, enum cudaStreamCaptureMode mode) {
    if (!stream)
        return cudaErrorInvalidResourceHandle;
    if (stream == stream->device->default_stream)
        return cudaErrorStreamCaptureUnsupported;
    if (stream->capture)
        return cudaErrorIllegalState;
    Capture capture = {
        ++cu2port_runtime.last_capture_id, cu2port_graph_new(), stream, pthread_self(), mode, false};
    stream->capture = cu2port_duplicate(&capture, sizeof capture);
    cu2port_list_append(&cu2port_runtime.captures, stream->capture);
    return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode) {
    return API_CALL(begin(cu2port_stream_find(stream), mode));
}

// Returns whether every stream that was drawn in has been joined again.
static bool release_streams(const Capture *capture) {
    bool is_joined = true;
    for (int d = 0; d < cu2port_runtime.device_count; d++) {
        const List *streams = &cu2port_runtime.devices[d].streams;
        for (size_t i = 0; i < streams->count; i++) {
            Stream *stream = streams->items[i];
            if (stream->capture != capture)
                continue;
            is_joined = is_joined && (stream == capture->origin || !stream->is_unjoined);
            stream->capture = NULL;
            stream->is_unjoined = false;
        }
    }
    return is_joined;
}

static cudaError_t end(const Stream *stream, cudaGraph_t *graph) {
    if (!stream)
        return cudaErrorInvalidResourceHandle;
    Capture *capture = stream->capture;
    if (!capture)
        return cudaErrorIllegalState;
    if (capture->origin != stream)
        return cudaErrorStreamCaptureUnmatched;
    if (capture->mode != cudaStreamCaptureModeRelaxed && !pthread_equal(capture->thread, pthread_self()))
        return cudaErrorStreamCaptureWrongThread;
    cudaError_t error = release_streams(capture) ? cudaSuccess : cudaErrorStreamCaptureUnjoined;
    if (capture->is_invalid)
        error = cudaErrorStreamCaptureInvalidated;
    if (graph)
        *graph = error ? NULL : capture->graph;
    if (error || !graph)
        cu2port_graph_destroy(capture->graph);
    cu2port_list_remove(&cu2port_runtime.captures, capture);
    free(capture);
    return error;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
    return API_CALL(end(cu2port_stream_find(stream), graph));
}

// A capture of another device may have drawn in a stream of this one, and then cannot end well either.
void cu2port_captures_reset(const Device *device) {
    for (size_t i = 0; i < device->streams.count; i++) {
        Capture *capture = ((const Stream *)device->streams.items[i])->capture;
        if (!capture)
            continue;
        capture->mode = cudaStreamCaptureModeRelaxed;
        end(capture->origin, NULL);
    }
}

static cudaError_t get_status(const Stream *stream, enum cudaStreamCaptureStatus *status) {
    if (!stream)
        return cudaErrorInvalidResourceHandle;
    if (!stream->capture)
        return ANSWER(status, cudaStreamCaptureStatusNone);
    return ANSWER(status, stream->capture->is_invalid ? cudaStreamCaptureStatusInvalidated
                                                      : cudaStreamCaptureStatusActive);
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status) {
    return API_CALL(get_status(cu2port_stream_find(stream), status));
}

static cudaError_t get_info(const Stream *stream, enum cudaStreamCaptureStatus *status,
                            unsigned long long *id) {
    if (id && stream && stream->capture)
        *id = stream->capture->id;
    return get_status(stream, status);
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                     unsigned long long *id) {
    return API_CALL(get_info(cu2port_stream_find(stream), status, id));
}

// The mode says which captures forbid this thread to allocate. Here none does, so it is only kept.
cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode) {
    if (!mode || (unsigned)*mode > cudaStreamCaptureModeRelaxed)
        return cu2port_record(cudaErrorInvalidValue);
    enum cudaStreamCaptureMode previous = this_thread()->capture_mode;
    this_thread()->capture_mode = *mode;
    *mode = previous;
    return cudaSuccess;
}
