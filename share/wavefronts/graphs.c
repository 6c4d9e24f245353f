// A graph's nodes run one after another, in an order that keeps their dependencies. None is ever freed.
#include "graphs.h"

#include <stdlib.h>

typedef struct Node {
    struct Node *next;
    const struct Node *original; // of a node in an executable graph
    void (*work)(void *data);
    void *data;
} Node;

typedef struct Edge {
    const struct Edge *next;
    const Node *from, *to;
} Edge;

struct Graph {
    Node *first, *last;
    const Edge *edges;
};

static Node *add_node(Graph *graph, Node node) {
    Node *added = amd_keep(&node, sizeof node);
    *(graph->last ? &graph->last->next : &graph->first) = added;
    return graph->last = added;
}

static void add_edge(Graph *graph, const void *from, const void *to) {
    graph->edges = amd_keep(&(Edge){graph->edges, from, to}, sizeof(Edge));
}

void amd_append(Graph *graph, void (*work)(void *data), void *data, size_t size) {
    add_node(graph, (Node){.work = work, .data = size ? amd_keep(data, size) : data});
}

static Node *copy_of(const Graph *executable, const void *original) {
    Node *node = executable->first;
    while (node && node->original != original)
        node = node->next;
    return node;
}

static bool is_ready(const Graph *graph, const Graph *executable, const Node *node) {
    for (const Edge *edge = graph->edges; edge; edge = edge->next)
        if (edge->to == node && !copy_of(executable, edge->from))
            return false;
    return !copy_of(executable, node);
}

static Graph *in_order(const Graph *graph) {
    Graph *executable = calloc(1, sizeof *executable);
    for (bool has_added = true; has_added;) {
        has_added = false;
        for (const Node *node = graph->first; node; node = node->next)
            if (is_ready(graph, executable, node))
                has_added = add_node(executable, (Node){NULL, node, node->work, node->data});
    }
    return executable;
}

static void run(void *executable) {
    for (const Node *node = ((const Graph *)executable)->first; node; node = node->next)
        node->work(node->data);
}

hipError_t hipGraphCreate(hipGraph_t *graph, unsigned flags) {
    *graph = calloc(1, sizeof(Graph));
    return amd_give(hipSuccess);
}

hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t *from, const hipGraphNode_t *to,
                                   size_t count) {
    for (size_t i = 0; i < count; i++)
        add_edge((Graph *)graph, from[i], to[i]);
    return amd_give(hipSuccess);
}

hipError_t hipGraphAddChildGraphNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *before,
                                     size_t count, hipGraph_t child) {
    *node = (hipGraphNode_t)add_node((Graph *)graph, (Node){.work = run, .data = in_order((Graph *)child)});
    for (size_t i = 0; i < count; i++)
        add_edge((Graph *)graph, before[i], *node);
    return amd_give(hipSuccess);
}

hipError_t hipGraphAddEmptyNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *before,
                                size_t count) {
    return hipGraphAddChildGraphNode(node, graph, before, count, (hipGraph_t) & (Graph){0});
}

static hipError_t submit_kernel(const void *parameters, hipStream_t stream) {
    const hipKernelNodeParams *launch = parameters;
    return hipLaunchKernel(launch->func, launch->gridDim, launch->blockDim, launch->kernelParams,
                           launch->sharedMemBytes, stream);
}

static void fill_now(void *parameters) {
    const hipMemsetParams *fill = parameters;
    for (size_t row = 0; row < fill->height; row++)
        for (size_t at = 0; at < fill->width * fill->elementSize; at++)
            ((unsigned char *)fill->dst)[row * fill->pitch + at] = fill->value >> at % fill->elementSize * 8;
}

static void copy_now(void *parameters) {
    hipMemcpy3D(parameters);
}

static hipError_t add_work(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *before, size_t count,
                           void (*work)(void *data), const void *data, size_t size) {
    Graph child = {0};
    amd_append(&child, work, (void *)data, size);
    return hipGraphAddChildGraphNode(node, graph, before, count, (hipGraph_t)&child);
}

hipError_t hipGraphAddKernelNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *before,
                                 size_t count, const hipKernelNodeParams *launch) {
    hipError_t error;
    Graph *child = amd_record(submit_kernel, launch, &error);
    return error ? amd_give(error) : hipGraphAddChildGraphNode(node, graph, before, count, (hipGraph_t)child);
}

hipError_t hipGraphAddMemsetNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *before,
                                 size_t count, const hipMemsetParams *fill) {
    return add_work(node, graph, before, count, fill_now, fill, sizeof *fill);
}

hipError_t hipGraphAddMemcpyNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *before,
                                 size_t count, const hipMemcpy3DParms *copy) {
    return add_work(node, graph, before, count, copy_now, copy, sizeof *copy);
}

hipError_t hipGraphAddHostNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *before,
                               size_t count, const hipHostNodeParams *call) {
    return add_work(node, graph, before, count, call->fn, call->userData, 0);
}

hipError_t hipGraphExecKernelNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           const hipKernelNodeParams *launch) {
    Node *copy = copy_of((Graph *)executable, node);
    hipError_t error = hipErrorInvalidValue;
    if (copy)
        *copy = (Node){copy->next, copy->original, run, amd_record(submit_kernel, launch, &error)};
    return amd_give(error);
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *executable, hipGraph_t graph,
                                        unsigned long long flags) {
    *executable = (hipGraphExec_t)in_order((Graph *)graph);
    return amd_give(hipSuccess);
}

hipError_t hipGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph, hipGraphNode_t *failed,
                               char *log, size_t size) {
    return hipGraphInstantiateWithFlags(executable, graph, 0);
}

// Any graph may take another's place.
hipError_t hipGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t *failed,
                              hipGraphExecUpdateResult *result) {
    *(Graph *)executable = *in_order((Graph *)graph);
    if (result)
        *result = hipGraphExecUpdateSuccess;
    return amd_give(hipSuccess);
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
    amd_submit(stream, run, executable, 0);
    return amd_give(hipSuccess);
}

hipError_t hipGraphUpload(hipGraphExec_t executable, hipStream_t stream) {
    return amd_give(hipSuccess);
}
hipError_t hipGraphDestroy(hipGraph_t graph) {
    return amd_give(hipSuccess);
}
hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
    return amd_give(hipSuccess);
}
