// Streams and events. Work is done at once, unless the stream is capturing a graph.
#include "graphs.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
    hipGraph_t graph;
    bool is_open, is_spoilt;
} Capture;

struct ihipStream_t {
    Capture *capture;
};

struct ihipEvent_t {
    clock_t time;
    Capture *capture;
};

static bool is_own(hipStream_t stream) {
    return (uintptr_t)stream > (uintptr_t)hipStreamPerThread;
}

bool amd_is_capturing(hipStream_t stream) {
    return is_own(stream) && stream->capture && stream->capture->is_open;
}

void *amd_keep(const void *bytes, size_t size) {
    enum { ALIGNMENT = 64 };
    return memcpy(aligned_alloc(ALIGNMENT, (size / ALIGNMENT + 1) * ALIGNMENT), bytes, size);
}

void amd_submit(hipStream_t stream, void (*work)(void *data), void *data, size_t size) {
    if (amd_is_capturing(stream))
        amd_append((Graph *)stream->capture->graph, work, data, size);
    else
        work(data);
}

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
    if (!is_own(stream))
        return amd_give(hipErrorStreamCaptureUnsupported);
    stream->capture = amd_keep(&(Capture){.is_open = true}, sizeof(Capture));
    return hipGraphCreate(&stream->capture->graph, 0);
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t *graph) {
    if (!amd_is_capturing(stream))
        return amd_give(hipErrorIllegalState);
    stream->capture->is_open = false;
    *graph = stream->capture->is_spoilt ? NULL : stream->capture->graph;
    return amd_give(*graph ? hipSuccess : hipErrorStreamCaptureInvalidated);
}

Graph *amd_record(hipError_t (*submit)(const void *parameters, hipStream_t stream), const void *parameters,
                  hipError_t *error) {
    struct ihipStream_t stream;
    hipStreamBeginCapture(&stream, hipStreamCaptureModeRelaxed);
    *error = submit(parameters, &stream);
    return (Graph *)stream.capture->graph;
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
    if (!amd_is_capturing(stream))
        return amd_give(hipSuccess);
    stream->capture->is_spoilt = true;
    return amd_give(hipErrorStreamCaptureUnsupported);
}

hipError_t hipStreamCreate(hipStream_t *stream) {
    *stream = calloc(1, sizeof **stream);
    return amd_give(hipSuccess);
}
hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned flags) {
    return hipStreamCreate(stream);
}
hipError_t hipStreamCreateWithPriority(hipStream_t *stream, unsigned flags, int priority) {
    return hipStreamCreate(stream);
}
hipError_t hipStreamDestroy(hipStream_t stream) {
    free(stream);
    return amd_give(hipSuccess);
}
hipError_t hipStreamQuery(hipStream_t stream) {
    return amd_give(hipSuccess);
}
hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags) {
    if (event->capture && event->capture->is_open && is_own(stream))
        stream->capture = event->capture;
    return amd_give(hipSuccess);
}

hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void *data,
                                unsigned flags) {
    callback(stream, amd_give(hipSuccess), data);
    return amd_give(hipSuccess);
}

hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void *data) {
    amd_submit(stream, function, data, 0);
    return amd_give(hipSuccess);
}

hipError_t hipEventCreate(hipEvent_t *event) {
    *event = calloc(1, sizeof **event);
    return amd_give(hipSuccess);
}
hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags) {
    return hipEventCreate(event);
}
hipError_t hipEventDestroy(hipEvent_t event) {
    free(event);
    return amd_give(hipSuccess);
}
hipError_t hipEventQuery(hipEvent_t event) {
    return amd_give(hipSuccess);
}
hipError_t hipEventSynchronize(hipEvent_t event) {
    return amd_give(hipSuccess);
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
    *event = (struct ihipEvent_t){clock(), is_own(stream) ? stream->capture : NULL};
    return amd_give(hipSuccess);
}

hipError_t hipEventElapsedTime(float *milliseconds, hipEvent_t start, hipEvent_t stop) {
    *milliseconds = (float)(stop->time - start->time) * 1000 / CLOCKS_PER_SEC;
    return amd_give(hipSuccess);
}

hipError_t hipDeviceGetStreamPriorityRange(int *least, int *greatest) {
    *least = 1, *greatest = -1;
    return amd_give(hipSuccess);
}

int hipGetStreamDeviceId(hipStream_t stream) {
    return 0;
}
