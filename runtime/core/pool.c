// Stream-ordered allocation. Memory is taken at once; a free waits for its stream, and until then only that
// stream may have the memory again. The slabs are the cache, so a pool is its settings and its accounts.
#include <stdint.h>
#include <stdlib.h>

#include "graph.h"
#include "memory.h"

typedef struct CUmemPoolHandle_st {
    Device *device;
    int reuse_policies[cudaMemPoolReuseAllowInternalDependencies + 1];
    uint64_t release_threshold, used_size, highest_used_size;
} Pool;

typedef struct {
    Allocation *allocation;
    const Stream *stream;
    cl_event reached;
} PendingFree;

static List pools;
static List pending_frees;
static Pool *default_pools[CU2PORT_MAX_DEVICES];
static Pool *current_pools[CU2PORT_MAX_DEVICES];

static Pool *new_pool(Device *device) {
    Pool *pool = cu2port_duplicate(&(Pool){.device = device, .reuse_policies = {0, 1, 1, 1}}, sizeof *pool);
    cu2port_list_append(&pools, pool);
    return pool;
}

static Pool *default_pool(Device *device) {
    if (!default_pools[device->ordinal])
        default_pools[device->ordinal] = new_pool(device);
    return default_pools[device->ordinal];
}

static Pool *current_pool(Device *device) {
    return current_pools[device->ordinal] ? current_pools[device->ordinal] : default_pool(device);
}

void cu2port_pool_forget(Allocation *allocation) {
    if (allocation->pool)
        allocation->pool->used_size -= allocation->size;
    allocation->pool = NULL;
}

static Allocation *take_pending(size_t index) {
    PendingFree *pending = pending_frees.items[index];
    Allocation *allocation = pending->allocation;
    clReleaseEvent(pending->reached);
    free(pending);
    cu2port_list_remove_at(&pending_frees, index);
    return allocation;
}

void cu2port_pools_reclaim(void) {
    for (size_t i = pending_frees.count; i-- > 0;)
        if (cu2port_has_happened(((const PendingFree *)pending_frees.items[i])->reached))
            cu2port_release(take_pending(i));
}

static Allocation *reuse(const Stream *stream, const Device *device, size_t size) {
    for (size_t i = 0; i < pending_frees.count && !stream->capture; i++) {
        const PendingFree *pending = pending_frees.items[i];
        if (pending->stream == stream && pending->allocation->device == device &&
            pending->allocation->size == size)
            return take_pending(i);
    }
    return NULL;
}

static cudaError_t run_allocation(Stream *stream, const void *data) {
    (void)stream;
    Allocation *allocation = cu2port_allocation_at(*(void *const *)data);
    if (allocation)
        allocation->is_unused = false;
    return allocation ? cudaSuccess : cudaErrorInvalidValue;
}

Operation cu2port_allocation_operation(Graph *graph, void *const *pointer) {
    Allocation *allocation = cu2port_allocation_at(*pointer);
    allocation->graph = graph;
    allocation->is_unused = true;
    cu2port_list_append(&graph->allocations, *pointer);
    return (Operation){cudaGraphNodeTypeMemAlloc, run_allocation, (const void *)pointer, sizeof *pointer};
}

static cudaError_t allocate(void **pointer, size_t size, Pool *pool, Stream *stream) {
    if (!stream)
        return cudaErrorInvalidResourceHandle;
    if (!pointer || (pool && !cu2port_list_contains(&pools, pool)))
        return cudaErrorInvalidValue;
    *pointer = NULL;
    if (size == 0)
        return cudaSuccess;
    pool = pool ? pool : current_pool(stream->device);
    Allocation *allocation = reuse(stream, pool->device, size);
    if (!allocation) {
        cu2port_pools_reclaim();
        allocation = cu2port_allocate(pool->device, MEMORY_DEVICE, size);
    }
    if (!allocation)
        return cudaErrorMemoryAllocation;
    allocation->kind = MEMORY_DEVICE;
    *pointer = allocation->address;
    if (stream->capture)
        return cu2port_capture_add(stream, cu2port_allocation_operation(stream->capture->graph, pointer));
    allocation->pool = pool;
    pool->used_size += size;
    pool->highest_used_size = larger(pool->highest_used_size, pool->used_size);
    return cudaSuccess;
}

cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream) {
    return API_CALL(allocate(pointer, size, NULL, cu2port_stream_find(stream)));
}

cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
    return API_CALL(pool ? allocate(pointer, size, pool, cu2port_stream_find(stream))
                         : cudaErrorInvalidValue);
}

static cudaError_t run_free(Stream *stream, const void *data) {
    Allocation *allocation = cu2port_allocation_at(*(void *const *)data);
    if (!allocation || allocation->kind != MEMORY_DEVICE || allocation->is_unused)
        return cudaErrorInvalidValue;
    if (allocation->graph) {
        allocation->is_unused = true;
        return cudaSuccess;
    }
    cu2port_pool_forget(allocation);
    allocation->kind = MEMORY_INTERNAL; // so that a second free is refused
    PendingFree pending = {allocation, stream, cu2port_stream_mark(stream)};
    cu2port_list_append(&pending_frees, cu2port_duplicate(&pending, sizeof pending));
    return cudaSuccess;
}

Operation cu2port_free_operation(void *const *pointer) {
    return (Operation){cudaGraphNodeTypeMemFree, run_free, (const void *)pointer, sizeof *pointer};
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
    return API_CALL(pointer ? cu2port_submit(stream, cu2port_free_operation(&pointer)) : cudaSuccess);
}

// All devices share one address space, so every pool is open to each already.
static cudaError_t check_access(const Pool *pool, const struct cudaMemAccessDesc *accesses, size_t count) {
    if (!cu2port_list_contains(&pools, pool) || (count > 0 && !accesses))
        return cudaErrorInvalidValue;
    for (size_t i = 0; i < count; i++)
        if (!cu2port_device_at(accesses[i].location.id))
            return cudaErrorInvalidDevice;
    return cudaSuccess;
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const struct cudaMemAccessDesc *accesses, size_t count) {
    return API_CALL(check_access(pool, accesses, count));
}

static cudaError_t create_pool(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties) {
    if (!properties || properties->location.type != cudaMemLocationTypeDevice ||
        !cu2port_device_at(properties->location.id))
        return cudaErrorInvalidValue;
    if (properties->handleTypes != cudaMemHandleTypeNone)
        return cudaErrorNotSupported;
    return ANSWER(pool, new_pool(cu2port_device_at(properties->location.id)));
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties) {
    return API_CALL(create_pool(pool, properties));
}

static cudaError_t destroy_pool(Pool *pool) {
    if (!cu2port_list_contains(&pools, pool) || pool == default_pools[pool->device->ordinal])
        return cudaErrorInvalidValue;
    if (current_pools[pool->device->ordinal] == pool)
        current_pools[pool->device->ordinal] = NULL;
    cu2port_list_remove(&pools, pool);
    if (pool->used_size == 0) // else its allocations still point to it
        free(pool);
    return cudaSuccess;
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
    return API_CALL(destroy_pool(pool));
}

static bool is_reuse_policy(enum cudaMemPoolAttr attribute) {
    return attribute >= cudaMemPoolReuseFollowEventDependencies &&
           attribute <= cudaMemPoolReuseAllowInternalDependencies;
}

static cudaError_t set_attribute(Pool *pool, enum cudaMemPoolAttr attribute, const void *value) {
    if (!value || !cu2port_list_contains(&pools, pool))
        return cudaErrorInvalidValue;
    if (is_reuse_policy(attribute))
        pool->reuse_policies[attribute] = *(const int *)value;
    else if (attribute == cudaMemPoolAttrReleaseThreshold)
        pool->release_threshold = *(const uint64_t *)value;
    else if (attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh)
        pool->highest_used_size = pool->used_size;
    else
        return cudaErrorInvalidValue;
    return cudaSuccess;
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value) {
    return API_CALL(set_attribute(pool, attribute, value));
}

static cudaError_t get_attribute(const Pool *pool, enum cudaMemPoolAttr attribute, void *value) {
    if (!value || !cu2port_list_contains(&pools, pool))
        return cudaErrorInvalidValue;
    if (is_reuse_policy(attribute))
        *(int *)value = pool->reuse_policies[attribute];
    else if (attribute == cudaMemPoolAttrReleaseThreshold)
        *(uint64_t *)value = pool->release_threshold;
    else if (attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh)
        *(uint64_t *)value = pool->highest_used_size;
    else if (attribute == cudaMemPoolAttrReservedMemCurrent || attribute == cudaMemPoolAttrUsedMemCurrent)
        *(uint64_t *)value = pool->used_size;
    else
        return cudaErrorInvalidValue;
    return cudaSuccess;
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value) {
    return API_CALL(get_attribute(pool, attribute, value));
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t bytes_to_keep) {
    (void)bytes_to_keep; // a pool keeps nothing that is not in use
    return API_CALL(cu2port_list_contains(&pools, pool) ? (cu2port_pools_reclaim(), cudaSuccess)
                                                        : cudaErrorInvalidValue);
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int ordinal) {
    return API_CALL(cu2port_device_at(ordinal) ? ANSWER(pool, default_pool(cu2port_device_at(ordinal)))
                                               : cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int ordinal) {
    return API_CALL(cu2port_device_at(ordinal) ? ANSWER(pool, current_pool(cu2port_device_at(ordinal)))
                                               : cudaErrorInvalidDevice);
}

static cudaError_t set_pool(int ordinal, Pool *pool) {
    if (!cu2port_list_contains(&pools, pool) || pool->device->ordinal != ordinal)
        return cudaErrorInvalidValue;
    current_pools[ordinal] = pool;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetMemPool(int ordinal, cudaMemPool_t pool) {
    return API_CALL(set_pool(ordinal, pool));
}
