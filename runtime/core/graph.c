// Graphs as programs build them: nodes and dependencies.
#include "graph.h"

#include <stdlib.h>

#include "copy.h"
#include "launch.h"
#include "memory.h"

Graph *cu2port_graph_new(void) {
    return tree_add_handle(&cu2port_runtime.graphs,
                           cu2port_duplicate(&(Graph){.references = 1}, sizeof(Graph)));
}

bool cu2port_graph_is_live(const Graph *graph) {
    return cu2port_tree_get(&cu2port_runtime.graphs, graph);
}

// Memory that is still in use outlives the graph, until the program frees it.
static void disown(const Graph *graph, const void *address) {
    cu2port_devices_wait();
    Allocation *allocation = cu2port_allocation_at(address);
    if (!allocation || allocation->graph != graph) // the device was reset
        return;
    allocation->graph = NULL;
    if (allocation->is_unused)
        cu2port_release(allocation);
}

void cu2port_graph_release(Graph *graph) {
    if (--graph->references > 0)
        return;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        Node *node = graph->nodes.items[i];
        free((void *)node->operation.data);
        cu2port_list_clear(&node->dependencies);
        free(node);
    }
    for (size_t i = 0; i < graph->allocations.count; i++)
        disown(graph, graph->allocations.items[i]);
    for (size_t i = 0; i < graph->held.count; i++)
        cu2port_graph_release(graph->held.items[i]);
    cu2port_list_clear(&graph->held);
    cu2port_list_clear(&graph->nodes);
    cu2port_list_clear(&graph->allocations);
    free(graph);
}

void cu2port_graph_destroy(Graph *graph) {
    cu2port_tree_remove(&cu2port_runtime.graphs, graph);
    cu2port_graph_release(graph);
}

void cu2port_operation_assign(Operation *to, Operation from) {
    from.data = cu2port_duplicate(from.data, from.size);
    free((void *)to->data);
    *to = from;
}

Node *cu2port_graph_append(Graph *graph, Operation operation) {
    Node *node = cu2port_new(sizeof *node);
    node->graph = graph;
    node->index = graph->nodes.count;
    cu2port_operation_assign(&node->operation, operation);
    cu2port_list_append(&graph->nodes, node);
    return node;
}

// Nodes are mostly added after their dependencies, so this seldom takes a second pass.
bool cu2port_graph_sort(const Graph *graph, List *sorted) {
    bool *is_placed = cu2port_new(graph->nodes.count * sizeof(bool));
    size_t before = 0;
    do {
        before = sorted->count;
        for (size_t i = 0; i < graph->nodes.count; i++) {
            Node *node = graph->nodes.items[i];
            bool is_ready = !is_placed[i];
            for (size_t d = 0; d < node->dependencies.count && is_ready; d++)
                is_ready = is_placed[((const Node *)node->dependencies.items[d])->index];
            if (is_ready) {
                is_placed[i] = true;
                cu2port_list_append(sorted, node);
            }
        }
    } while (sorted->count > before);
    free(is_placed);
    return sorted->count == graph->nodes.count;
}

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned int flags) {
    return API_CALL(flags ? cudaErrorInvalidValue : ANSWER(graph, cu2port_graph_new()));
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    return API_CLEANUP(cu2port_graph_is_live(graph) ? (cu2port_graph_destroy(graph), cudaSuccess)
                                                    : cudaErrorInvalidValue);
}

static Graph *clone_graph(Graph *original) {
    Graph *graph = cu2port_graph_new();
    cu2port_list_append(&graph->held, original);
    original->references++;
    for (size_t i = 0; i < original->nodes.count; i++)
        cu2port_graph_append(graph, ((const Node *)original->nodes.items[i])->operation);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const List *dependencies = &((const Node *)original->nodes.items[i])->dependencies;
        for (size_t d = 0; d < dependencies->count; d++)
            cu2port_list_append(&((Node *)graph->nodes.items[i])->dependencies,
                                graph->nodes.items[((const Node *)dependencies->items[d])->index]);
    }
    return graph;
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t original) {
    return API_CALL(cu2port_graph_is_live(original) ? ANSWER(clone, clone_graph(original))
                                                    : cudaErrorInvalidValue);
}

static cudaError_t get_nodes(const Graph *graph, cudaGraphNode_t *nodes, size_t *count) {
    if (!cu2port_graph_is_live(graph) || !count)
        return cudaErrorInvalidValue;
    for (size_t i = 0; nodes && i < *count; i++)
        nodes[i] = i < graph->nodes.count ? graph->nodes.items[i] : NULL;
    *count = nodes ? smaller(*count, graph->nodes.count) : graph->nodes.count;
    return cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    return API_CALL(get_nodes(graph, nodes, count));
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, enum cudaGraphNodeType *type) {
    return API_CALL(node ? ANSWER(type, node->operation.type) : cudaErrorInvalidValue);
}

static bool are_nodes_of(const Graph *graph, const cudaGraphNode_t *nodes, size_t count) {
    if (!cu2port_graph_is_live(graph))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!nodes || !nodes[i] || nodes[i]->graph != graph)
            return false;
    return true;
}

static cudaError_t add_dependencies(const Graph *graph, const cudaGraphNode_t *from,
                                    const cudaGraphNode_t *to, size_t count) {
    if (!are_nodes_of(graph, from, count) || !are_nodes_of(graph, to, count))
        return cudaErrorInvalidValue;
    for (size_t i = 0; i < count; i++)
        cu2port_list_append(&to[i]->dependencies, from[i]);
    return cudaSuccess;
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, size_t count) {
    return API_CALL(add_dependencies(graph, from, to, count));
}

// The parameters that every cudaGraphAdd...Node starts with.
typedef struct {
    cudaGraphNode_t *node;
    Graph *graph;
    const cudaGraphNode_t *dependencies;
    size_t count;
} Site;

static cudaError_t add_node(Site site, Operation operation) {
    if (!site.node || !are_nodes_of(site.graph, site.dependencies, site.count))
        return cudaErrorInvalidValue;
    Node *node = cu2port_graph_append(site.graph, operation);
    for (size_t i = 0; i < site.count; i++)
        cu2port_list_append(&node->dependencies, site.dependencies[i]);
    *site.node = node; // last, because it may be one of the dependencies' own slots
    return cudaSuccess;
}

static cudaError_t run_nothing(Stream *stream, const void *data) {
    (void)stream;
    (void)data;
    return cudaSuccess;
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                  const cudaGraphNode_t *dependencies, size_t count) {
    return API_CALL(add_node((Site){node, graph, dependencies, count},
                             (Operation){cudaGraphNodeTypeEmpty, run_nothing, NULL, 0}));
}

static cudaError_t pack_kernel(Operation *operation, const struct cudaKernelNodeParams *parameters) {
    if (!parameters)
        return cudaErrorInvalidValue;
    if (parameters->extra)
        return cudaErrorNotSupported;
    Shape shape = {parameters->gridDim, parameters->blockDim, parameters->sharedMemBytes, false};
    return cu2port_launch_pack(operation, parameters->func, shape, parameters->kernelParams);
}

static cudaError_t add_kernel(Site site, const struct cudaKernelNodeParams *parameters) {
    Operation operation = {0};
    cudaError_t error = pack_kernel(&operation, parameters);
    if (!error)
        error = add_node(site, operation);
    free((void *)operation.data);
    return error;
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *dependencies, size_t count,
                                   const struct cudaKernelNodeParams *parameters) {
    return API_CALL(add_kernel((Site){node, graph, dependencies, count}, parameters));
}

cudaError_t cu2port_operation_set_kernel(Operation *operation,
                                         const struct cudaKernelNodeParams *parameters) {
    if (operation->type != cudaGraphNodeTypeKernel)
        return cudaErrorInvalidValue;
    const void *previous = operation->data;
    cudaError_t error = pack_kernel(operation, parameters);
    if (!error)
        free((void *)previous);
    return error;
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaKernelNodeParams *parameters) {
    return API_CALL(node ? cu2port_operation_set_kernel(&node->operation, parameters)
                         : cudaErrorInvalidValue);
}

static cudaError_t add_copy(Site site, Copy copy) {
    cudaError_t error = cu2port_copy_check(&copy);
    return error ? error : add_node(site, cu2port_copy_operation(&copy));
}

static cudaError_t add_volume_copy(Site site, const struct cudaMemcpy3DParms *parameters) {
    Copy copy;
    cudaError_t error = cu2port_copy_describe(&copy, parameters);
    return error ? error : add_copy(site, copy);
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *dependencies, size_t count,
                                   const struct cudaMemcpy3DParms *parameters) {
    return API_CALL(add_volume_copy((Site){node, graph, dependencies, count}, parameters));
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *dependencies, size_t count, void *to,
                                     const void *from, size_t size, enum cudaMemcpyKind kind) {
    return API_CALL(
        add_copy((Site){node, graph, dependencies, count}, copy_of_range(to, from, size, kind, true)));
}

static cudaError_t add_fill(Site site, const struct cudaMemsetParams *parameters) {
    size_t size = parameters ? parameters->elementSize : 0;
    if (size != 1 && size != 2 && size != 4)
        return cudaErrorInvalidValue;
    Fill fill = {place_of_rows(parameters->dst, parameters->pitch, parameters->height),
                 {parameters->width * size, parameters->height, 1},
                 parameters->value,
                 size,
                 true};
    cudaError_t error = cu2port_fill_check(&fill);
    return error ? error : add_node(site, cu2port_fill_operation(&fill));
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *dependencies, size_t count,
                                   const struct cudaMemsetParams *parameters) {
    return API_CALL(add_fill((Site){node, graph, dependencies, count}, parameters));
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                 const cudaGraphNode_t *dependencies, size_t count,
                                 const struct cudaHostNodeParams *parameters) {
    if (!parameters || !parameters->fn)
        return cu2port_record(cudaErrorInvalidValue);
    HostCall call = {.function = parameters->fn, .data = parameters->userData};
    return API_CALL(add_node((Site){node, graph, dependencies, count}, cu2port_host_operation(&call)));
}

static cudaError_t run_child_graph(Stream *stream, const void *data) {
    List sorted = {0};
    cudaError_t error =
        cu2port_graph_sort(*(Graph *const *)data, &sorted) ? cudaSuccess : cudaErrorInvalidValue;
    for (size_t i = 0; i < sorted.count && !error; i++) {
        const Operation *operation = &((const Node *)sorted.items[i])->operation;
        error = operation->run(stream, operation->data);
    }
    cu2port_list_clear(&sorted);
    return error;
}

static cudaError_t add_child(Site site, Graph *child) {
    if (!cu2port_graph_is_live(child) || !cu2port_graph_is_live(site.graph) || child == site.graph)
        return cudaErrorInvalidValue;
    Graph *copy = clone_graph(child);
    cu2port_tree_remove(&cu2port_runtime.graphs, copy);
    cu2port_list_append(&site.graph->held, copy);
    return add_node(
        site, (Operation){cudaGraphNodeTypeGraph, run_child_graph, (const void *)&copy, sizeof(Graph *)});
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                       const cudaGraphNode_t *dependencies, size_t count, cudaGraph_t child) {
    return API_CALL(add_child((Site){node, graph, dependencies, count}, child));
}

static cudaError_t add_allocation(Site site, struct cudaMemAllocNodeParams *parameters) {
    Device *device = parameters ? cu2port_device_at(parameters->poolProps.location.id) : NULL;
    if (!device || parameters->bytesize == 0 || !cu2port_graph_is_live(site.graph))
        return cudaErrorInvalidValue;
    const Allocation *allocation = cu2port_allocate(device, MEMORY_DEVICE, parameters->bytesize);
    if (!allocation)
        return cudaErrorMemoryAllocation;
    parameters->dptr = allocation->address;
    return add_node(site, cu2port_allocation_operation(site.graph, &parameters->dptr));
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *dependencies, size_t count,
                                     struct cudaMemAllocNodeParams *parameters) {
    return API_CALL(add_allocation((Site){node, graph, dependencies, count}, parameters));
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                    const cudaGraphNode_t *dependencies, size_t count, void *pointer) {
    return API_CALL(cu2port_allocation_at(pointer)
                        ? add_node((Site){node, graph, dependencies, count}, cu2port_free_operation(&pointer))
                        : cudaErrorInvalidValue);
}
