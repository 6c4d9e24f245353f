// Graphs of operations, and the capture of streams into them.
#ifndef CU2PORT_CORE_GRAPH_H
#define CU2PORT_CORE_GRAPH_H

#include "stream.h"

typedef struct CUgraphNode_st {
    struct CUgraph_st *graph;
    size_t index;
    Operation operation; // owns its data
    List dependencies;
} Node;

typedef struct CUgraph_st {
    List nodes;
    List allocations; // the addresses that its nodes allocate
    List held;        // the graphs that its operations need: children, and a clone's original
    int references;
} Graph;

struct Capture {
    unsigned long long id;
    Graph *graph;
    Stream *origin;
    pthread_t thread;
    enum cudaStreamCaptureMode mode;
    bool is_invalid;
};

// What an event stands for when it is recorded in a capture.
typedef struct {
    unsigned long long capture_id; // 0 outside a capture
    Stream *stream;
} CapturePoint;

Graph *cu2port_graph_new(void);
bool cu2port_graph_is_live(const Graph *graph);
// Ends the handle's life. The graph itself stays while an executable graph needs its memory.
void cu2port_graph_destroy(Graph *graph);
void cu2port_graph_release(Graph *graph);
// Copies the operation's data.
Node *cu2port_graph_append(Graph *graph, Operation operation);
void cu2port_operation_assign(Operation *to, Operation from);
// Lists the nodes so that each follows its dependencies. Returns false if there is a cycle.
bool cu2port_graph_sort(const Graph *graph, List *sorted);

cudaError_t cu2port_operation_set_kernel(Operation *operation, const struct cudaKernelNodeParams *parameters);

// Operations of stream-ordered memory. Their data is the pointer. The first gives the memory to the graph.
Operation cu2port_allocation_operation(Graph *graph, void *const *pointer);
Operation cu2port_free_operation(void *const *pointer);

// For a reset of the device.
void cu2port_executables_reset(const Device *device);
void cu2port_captures_reset(const Device *device);

cudaError_t cu2port_capture_add(Stream *stream, Operation operation);
CapturePoint cu2port_capture_point(Stream *stream);
// Makes the stream wait for a captured event, which draws it into that capture.
cudaError_t cu2port_capture_join(Stream *stream, CapturePoint point);

#endif
