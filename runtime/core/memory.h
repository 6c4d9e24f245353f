// Every range of memory that the runtime knows, by address.
#ifndef CU2PORT_CORE_MEMORY_H
#define CU2PORT_CORE_MEMORY_H

#include "slab.h"

typedef enum {
    MEMORY_DEVICE,
    MEMORY_INTERNAL, // device memory that cudaFree refuses: symbols, arrays, descriptors
    MEMORY_MANAGED,
    MEMORY_PINNED,
    MEMORY_REGISTERED,      // the program's own
    MEMORY_MANAGED_VARIABLE // which outlives a reset
} MemoryKind;

typedef struct Allocation {
    char *address;
    size_t size;
    MemoryKind kind;
    Device *device;
    unsigned flags;
    Slab *slab;                  // NULL for plain host memory
    struct Allocation *mirror;   // what kernels use in place of host memory that they cannot reach
    struct Allocation *original; // of a mirror
    bool is_lent;
    char *twin;  // while the mirror is lent: what it started as
    List copies; // events that end the queued copies to or from mapped memory
    // Managed memory that is attached to one stream or, with none, to the host.
    bool is_attached;
    const Stream *attached_stream;
    const void *first_value;  // of a managed variable
    struct CUctx_st *context; // that frees it, if the driver API made it
    cudaMemPool_t pool;
    cl_event freed; // when its stream reaches cudaFreeAsync
    struct Allocation *next_freed;
    // Memory that a graph allocates has one address in every run, so a free only marks it while the graph
    // lasts.
    const struct CUgraph_st *graph;
    bool is_unused;
} Allocation;

// Returns NULL when there is no more memory. `size` is not 0.
Allocation *cu2port_allocate(Device *device, MemoryKind kind, size_t size);
// Managed memory that starts as a copy of `first_value`, and does again after each reset.
void *cu2port_make_managed_variable(const void *first_value, size_t size);
// Takes note of memory that the program owns.
Allocation *cu2port_adopt(Device *device, void *address, size_t size);
// No pending work may use it.
void cu2port_release(Allocation *allocation);
// Releases all of the device's memory, and gives managed variables their first values again.
void cu2port_memory_reset(const Device *device);
// What is attached to a stream that ends is again as it was allocated.
void cu2port_memory_detach(const Stream *stream);

// The allocation that starts at, contains, or overlaps the given addresses; or NULL.
Allocation *cu2port_allocation_at(const void *address);
Allocation *cu2port_allocation_containing(const void *address);
Allocation *cu2port_allocation_overlapping(const void *address, size_t size);
// Also takes a pointer that has strayed a little from its allocation.
Allocation *cu2port_allocation_near(const void *address);

static inline bool is_on_device(const Allocation *allocation) {
    return allocation && (allocation->kind == MEMORY_DEVICE || allocation->kind == MEMORY_INTERNAL);
}

// Where the host memory starts in its mirror, which is made if need be. NULL after a fault.
char *cu2port_mirror_address(Allocation *allocation, Device *device);
// What an address in a mirror stands for. Any other address is itself.
char *cu2port_host_address(const void *address);
// The address that kernels can store, and that is lent to all of them from now on. NULL after a fault.
char *cu2port_device_address(const void *address);

// Releases memory from cudaFreeAsync whose stream has reached the call.
void cu2port_pools_reclaim(void);
// Takes an allocation out of its pool's accounts.
void cu2port_pool_forget(Allocation *allocation);
void cu2port_pools_reset(Device *device);

#endif
