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

static bool is_live(const Pool *pool) {
    return cu2port_tree_get(&cu2port_runtime.pools, pool);
}

static Pool *new_pool(Device *device) {
    Pool pool = {.device = device, .reuse_policies = {0, 1, 1, 1}};
    return tree_add_handle(&cu2port_runtime.pools, cu2port_duplicate(&pool, sizeof pool));
}

static Pool *default_pool(Device *device) {
    if (!device->default_pool)
        device->default_pool = new_pool(device);
    return device->default_pool;
}

static Pool *current_pool(Device *device) {
    return device->settings.pool ? device->settings.pool : default_pool(device);
}

// A destroyed pool lasts as long as its allocations point to it.
static void free_if_unused(Pool *pool) {
    if (pool->used_size == 0 && !is_live(pool))
        free(pool);
}

void cu2port_pool_forget(Allocation *allocation) {
    if (!allocation->pool)
        return;
    allocation->pool->used_size -= allocation->size;
    free_if_unused(allocation->pool);
    allocation->pool = NULL;
}

// Takes the one after `previous` out of the stream's freed memory, or with NULL the first.
static Allocation *take_freed(Stream *stream, Allocation *previous) {
    Allocation **link = previous ? &previous->next_freed : &stream->first_freed;
    Allocation *allocation = *link;
    *link = allocation->next_freed;
    if (stream->last_freed == allocation)
        stream->last_freed = previous;
    allocation->next_freed = NULL;
    cu2port_event_replace(&allocation->freed, NULL);
    return allocation;
}

void cu2port_pools_reclaim(void) {
    for (int d = 0; d < cu2port_runtime.device_count; d++) {
        const List *streams = &cu2port_runtime.devices[d].streams;
        for (size_t i = 0; i < streams->count; i++) {
            Stream *stream = streams->items[i];
            while (stream->first_freed &&
                   (is_idle(stream) || cu2port_has_happened(stream->first_freed->freed)))
                cu2port_release(take_freed(stream, NULL));
        }
    }
}

static Allocation *reuse(Stream *stream, const Device *device, size_t size) {
    Allocation *previous = NULL;
    for (Allocation *freed = stream->first_freed; freed && !stream->capture; freed = freed->next_freed) {
        if (freed->device == device && freed->size == size)
            return take_freed(stream, previous);
        previous = freed;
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

static cudaError_t allocate_from_pool(void **pointer, size_t size, Pool *pool, Stream *stream) {
    if (!stream)
        return cudaErrorInvalidResourceHandle;
    if (!pointer || (pool && !is_live(pool)))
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
    allocation->context = NULL;
    *pointer = allocation->address;
    if (stream->capture)
        return cu2port_capture_add(stream, cu2port_allocation_operation(stream->capture->graph, pointer));
    allocation->pool = pool;
    pool->used_size += size;
    pool->highest_used_size = larger(pool->highest_used_size, pool->used_size);
    return cudaSuccess;
}

cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream) {
    return API_CALL(allocate_from_pool(pointer, size, NULL, cu2port_stream_find(stream)));
}

cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
    return API_CALL(pool ? allocate_from_pool(pointer, size, pool, cu2port_stream_find(stream))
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
    allocation->freed = cu2port_stream_mark(stream);
    *(stream->last_freed ? &stream->last_freed->next_freed : &stream->first_freed) = allocation;
    stream->last_freed = allocation;
    return cudaSuccess;
}

Operation cu2port_free_operation(void *const *pointer) {
    return (Operation){cudaGraphNodeTypeMemFree, run_free, (const void *)pointer, sizeof *pointer};
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
    return API_CLEANUP(pointer ? cu2port_submit(stream, cu2port_free_operation(&pointer)) : cudaSuccess);
}

// Pools share their device's slabs, so all of those are opened, and stay so.
static cudaError_t set_access(const Pool *pool, const struct cudaMemAccessDesc *accesses, size_t count) {
    if (!is_live(pool) || (count > 0 && !accesses))
        return cudaErrorInvalidValue;
    for (size_t i = 0; i < count; i++) {
        Device *peer = cu2port_device_at(accesses[i].location.id);
        if (!peer)
            return cudaErrorInvalidDevice;
        peer->settings.pool_peers |= 1U << pool->device->ordinal;
    }
    return cudaSuccess;
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const struct cudaMemAccessDesc *accesses, size_t count) {
    return API_CALL(set_access(pool, accesses, count));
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
    if (!is_live(pool) || pool == pool->device->default_pool)
        return cudaErrorInvalidValue;
    if (pool->device->settings.pool == pool)
        pool->device->settings.pool = NULL;
    cu2port_tree_remove(&cu2port_runtime.pools, pool);
    free_if_unused(pool);
    return cudaSuccess;
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
    return API_CLEANUP(destroy_pool(pool));
}

void cu2port_pools_reset(Device *device) {
    const void *cursor = NULL;
    device->default_pool = NULL;
    for (Pool *pool; (pool = cu2port_tree_next(&cu2port_runtime.pools, &cursor));)
        if (pool->device == device)
            destroy_pool(pool);
}

static bool is_reuse_policy(enum cudaMemPoolAttr attribute) {
    return attribute >= cudaMemPoolReuseFollowEventDependencies &&
           attribute <= cudaMemPoolReuseAllowInternalDependencies;
}

static cudaError_t set_pool_attribute(Pool *pool, enum cudaMemPoolAttr attribute, const void *value) {
    if (!value || !is_live(pool))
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
    return API_CALL(set_pool_attribute(pool, attribute, value));
}

static cudaError_t get_pool_attribute(const Pool *pool, enum cudaMemPoolAttr attribute, void *value) {
    if (!value || !is_live(pool))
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
    return API_CALL(get_pool_attribute(pool, attribute, value));
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t bytes_to_keep) {
    (void)bytes_to_keep; // a pool keeps nothing that is not in use
    return API_CALL(is_live(pool) ? (cu2port_pools_reclaim(), cudaSuccess) : cudaErrorInvalidValue);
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
    if (!is_live(pool) || pool->device->ordinal != ordinal)
        return cudaErrorInvalidValue;
    pool->device->settings.pool = pool;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetMemPool(int ordinal, cudaMemPool_t pool) {
    return API_CALL(set_pool(ordinal, pool));
}
