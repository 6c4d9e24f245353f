// Streams, events and captured graphs. Work is done at once, or in the order in which it was captured.
#include "runtime.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct Node {
    struct Node *next;
    void (*work)(void *data);
    void *data;
} Node;

// An executable graph is the same object, and neither is ever freed.
typedef struct {
    Node *first, **end;
    bool is_open;
} Graph;

struct ihipStream_t {
    Graph *graph;
};

struct ihipEvent_t {
    clock_t time;
    Graph *graph;
};

static bool is_own(hipStream_t stream) {
    return (uintptr_t)stream > (uintptr_t)hipStreamPerThread;
}

bool amd_is_capturing(hipStream_t stream) {
    return is_own(stream) && stream->graph && stream->graph->is_open;
}

void *amd_keep(const void *bytes, size_t size) {
    enum { ALIGNMENT = 64 };
    return memcpy(aligned_alloc(ALIGNMENT, (size / ALIGNMENT + 1) * ALIGNMENT), bytes, size);
}

void amd_submit(hipStream_t stream, void (*work)(void *data), void *data, size_t size) {
    if (!amd_is_capturing(stream)) {
        work(data);
        return;
    }
    Node *node = amd_keep(&(Node){NULL, work, size ? amd_keep(data, size) : data}, sizeof *node);
    *stream->graph->end = node;
    stream->graph->end = &node->next;
}

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
    if (!is_own(stream))
        return amd_give(hipErrorStreamCaptureUnsupported);
    stream->graph = amd_keep(&(Graph){.is_open = true}, sizeof(Graph));
    stream->graph->end = &stream->graph->first;
    return amd_give(hipSuccess);
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t *graph) {
    if (!amd_is_capturing(stream))
        return amd_give(hipErrorIllegalState);
    stream->graph->is_open = false;
    *graph = (hipGraph_t)stream->graph;
    return amd_give(hipSuccess);
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *executable, hipGraph_t graph,
                                        unsigned long long flags) {
    *executable = (hipGraphExec_t)graph;
    return amd_give(hipSuccess);
}

hipError_t hipGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph, hipGraphNode_t *failed,
                               char *log, size_t size) {
    return hipGraphInstantiateWithFlags(executable, graph, 0);
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
    for (const Node *node = ((const Graph *)executable)->first; node; node = node->next)
        amd_submit(stream, node->work, node->data, 0);
    return amd_give(hipSuccess);
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
    return amd_give(hipSuccess);
}
hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
    return amd_give(hipSuccess);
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
    if (event->graph && event->graph->is_open && is_own(stream))
        stream->graph = event->graph;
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
    *event = (struct ihipEvent_t){clock(), is_own(stream) ? stream->graph : NULL};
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
