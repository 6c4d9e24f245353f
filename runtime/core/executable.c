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
} Executable;

static List executables;

static cudaError_t instantiate(cudaGraphExec_t *result, Graph *graph) {
    List sorted = {0};
    bool is_valid = result && cu2port_graph_is_live(graph) && cu2port_graph_sort(graph, &sorted);
    if (is_valid) {
        Executable executable = {cu2port_new(sorted.count * sizeof(Step)), sorted.count, graph, NULL};
        graph->references++;
        for (size_t i = 0; i < sorted.count; i++) {
            executable.steps[i].node = sorted.items[i];
            cu2port_operation_assign(&executable.steps[i].operation, executable.steps[i].node->operation);
        }
        *result = cu2port_duplicate(&executable, sizeof executable);
        cu2port_list_append(&executables, *result);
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
    if (!cu2port_list_remove(&executables, executable))
        return cudaErrorInvalidValue;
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
    return API_CALL(destroy(executable));
}

static cudaError_t launch(const Executable *executable, cudaStream_t stream) {
    if (!cu2port_list_contains(&executables, executable))
        return cudaErrorInvalidValue;
    cudaError_t error = cudaSuccess;
    for (size_t i = 0; i < executable->step_count && !error; i++)
        error = cu2port_submit(stream, executable->steps[i].operation);
    return error;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
    return API_CALL(launch(executable, stream));
}

// There is nothing to upload: a launch submits the operations one by one.
cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
    return API_CALL(cu2port_list_contains(&executables, executable) && cu2port_stream_find(stream)
                        ? cudaSuccess
                        : cudaErrorInvalidValue);
}

static cudaError_t set_kernel(Executable *executable, const Node *node,
                              const struct cudaKernelNodeParams *parameters) {
    if (!cu2port_list_contains(&executables, executable))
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
    if (!outcome || !cu2port_list_contains(&executables, executable) || !cu2port_graph_is_live(graph))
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
