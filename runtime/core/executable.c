// Executable graphs: a graph's operations in one fixed order, which a launch submits to its stream.
#include <stdlib.h>

#include "graph.h"

typedef struct {
    const Node *node; // in the graph that was instantiated
    Operation operation;
} Step;

typedef struct CUgraphExec_st {
    Step *steps;
    size_t step_count;
    Graph *graph;
    Graph *update; // the last graph that the operations were taken from, if another
    const Device *device;
    cl_event last_launch; // its end
    bool is_launching;    // by a thread that has let the lock go
} Executable;

static bool is_live_executable(const Executable *executable) {
    return cu2port_tree_get(&cu2port_runtime.executables, executable);
}

// Whether the handle is live, once no other thread is going through its steps.
static bool await_turn(const Executable *executable) {
    while (is_live_executable(executable) && executable->is_launching)
        cu2port_await_change();
    return is_live_executable(executable);
}

static cudaError_t instantiate(cudaGraphExec_t *result, Graph *graph) {
    List sorted = {0};
    bool is_valid = result && cu2port_graph_is_live(graph) && cu2port_graph_sort(graph, &sorted);
    if (is_valid) {
        Executable executable = {.steps = cu2port_new(sorted.count * sizeof(Step)),
                                 .step_count = sorted.count,
                                 .graph = graph,
                                 .device = cu2port_current_device()};
        graph->references++;
        for (size_t i = 0; i < sorted.count; i++) {
            executable.steps[i].node = sorted.items[i];
            cu2port_operation_assign(&executable.steps[i].operation, executable.steps[i].node->operation);
        }
        *result =
            tree_add_handle(&cu2port_runtime.executables, cu2port_duplicate(&executable, sizeof executable));
    }
    cu2port_list_clear(&sorted);
    return is_valid ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *executable, cudaGraph_t graph,
                                          unsigned long long flags) {
    return API_CALL(flags > cudaGraphInstantiateFlagAutoFreeOnLaunch ? cudaErrorNotSupported
                                                                     : instantiate(executable, graph));
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph, unsigned long long flags) {
    return cudaGraphInstantiateWithFlags(executable, graph, flags);
}

static cudaError_t destroy(Executable *executable) {
    if (!await_turn(executable))
        return cudaErrorInvalidValue;
    cu2port_tree_remove(&cu2port_runtime.executables, executable);
    cu2port_event_replace(&executable->last_launch, NULL);
    for (size_t i = 0; i < executable->step_count; i++)
        free((void *)executable->steps[i].operation.data);
    cu2port_graph_release(executable->graph);
    if (executable->update)
        cu2port_graph_release(executable->update);
    free(executable->steps);
    free(executable);
    return cudaSuccess;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
    return API_CLEANUP(destroy(executable));
}

void cu2port_executables_reset(const Device *device) {
    const void *cursor = NULL;
    for (Executable *executable; (executable = cu2port_tree_next(&cu2port_runtime.executables, &cursor));)
        if (executable->device == device)
            destroy(executable);
}

// A launch comes after the executable's earlier ones, in whichever streams they are.
static cudaError_t launch_executable(Executable *executable, cudaStream_t handle) {
    if (!await_turn(executable))
        return cudaErrorInvalidValue;
    Stream *stream = cu2port_stream_find(handle);
    if (!stream)
        return cudaErrorInvalidResourceHandle;
    bool is_run = !stream->capture;
    if (is_run && executable->last_launch)
        cu2port_stream_follow(stream, executable->last_launch);
    executable->is_launching = true;
    cudaError_t error = cudaSuccess;
    for (size_t i = 0; i < executable->step_count && !error; i++)
        error = cu2port_submit(handle, executable->steps[i].operation);
    if (is_run && !cu2port_runtime.outage && (stream = cu2port_stream_find(handle)))
        cu2port_event_replace(&executable->last_launch, cu2port_stream_mark(stream));
    executable->is_launching = false;
    cu2port_announce_change();
    return error;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
    return API_CALL(launch_executable(executable, stream));
}

// There is nothing to upload: a launch submits the operations one by one.
cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
    return API_CALL(is_live_executable(executable) && cu2port_stream_find(stream) ? cudaSuccess
                                                                                  : cudaErrorInvalidValue);
}

static cudaError_t set_kernel(Executable *executable, const Node *node,
                              const struct cudaKernelNodeParams *parameters) {
    if (!await_turn(executable))
        return cudaErrorInvalidValue;
    for (size_t i = 0; i < executable->step_count; i++)
        if (executable->steps[i].node == node)
            return cu2port_operation_set_kernel(&executable->steps[i].operation, parameters);
    return cudaErrorInvalidValue;
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const struct cudaKernelNodeParams *parameters) {
    return API_CALL(set_kernel(executable, node, parameters));
}

static cudaGraphExecUpdateResultInfo compare(const Executable *executable, const List *sorted) {
    if (sorted->count != executable->step_count)
        return (cudaGraphExecUpdateResultInfo){cudaGraphExecUpdateErrorTopologyChanged, NULL, NULL};
    for (size_t i = 0; i < sorted->count; i++) {
        Node *node = sorted->items[i];
        if (node->operation.type != executable->steps[i].operation.type)
            return (cudaGraphExecUpdateResultInfo){cudaGraphExecUpdateErrorNodeTypeChanged, node, NULL};
    }
    return (cudaGraphExecUpdateResultInfo){cudaGraphExecUpdateSuccess, NULL, NULL};
}

static cudaError_t update(Executable *executable, Graph *graph, cudaGraphExecUpdateResultInfo *outcome) {
    if (!outcome || !await_turn(executable) || !cu2port_graph_is_live(graph))
        return cudaErrorInvalidValue;
    List sorted = {0};
    *outcome = (cudaGraphExecUpdateResultInfo){cudaGraphExecUpdateError, NULL, NULL};
    if (cu2port_graph_sort(graph, &sorted))
        *outcome = compare(executable, &sorted);
    if (outcome->result == cudaGraphExecUpdateSuccess) {
        for (size_t i = 0; i < sorted.count; i++)
            cu2port_operation_assign(&executable->steps[i].operation,
                                     ((const Node *)sorted.items[i])->operation);
        graph->references++;
        if (executable->update)
            cu2port_graph_release(executable->update);
        executable->update = graph;
    }
    cu2port_list_clear(&sorted);
    return outcome->result == cudaGraphExecUpdateSuccess ? cudaSuccess : cudaErrorGraphExecUpdateFailure;
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *outcome) {
    return API_CALL(update(executable, graph, outcome));
}
