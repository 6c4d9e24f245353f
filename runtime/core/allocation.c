// Keeps the table of allocations, and lends host memory to devices that cannot share it.
#define _GNU_SOURCE
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "copy.h"
#include "memory.h"
#include "stream.h"

static Allocation *enter_allocation(Allocation allocation) {
    Allocation *entered = cu2port_duplicate(&allocation, sizeof allocation);
    cu2port_tree_put(&cu2port_runtime.allocations, entered->address, entered->size, entered);
    return entered;
}

Allocation *cu2port_adopt(Device *device, void *address, size_t size) {
    return enter_allocation(
        (Allocation){.address = address, .size = size, .kind = MEMORY_REGISTERED, .device = device});
}

static char *take_storage(Allocation *allocation) {
    cu2port_svm_level svm = cu2port_runtime.svm;
    SlabKind kind = svm == CU2PORT_SVM_FINE ? SLAB_SHARED : SLAB_MAPPED;
    if (is_on_device(allocation)) {
        kind = svm == CU2PORT_SVM_NONE ? SLAB_BUFFER : SLAB_DEVICE;
    } else if (svm == CU2PORT_SVM_NONE) {
        // One byte more, so that a pointer to the end is not taken for the start of a neighbour.
        void *address = NULL;
        return posix_memalign(&address, ALLOCATION_ALIGNMENT, allocation->size + 1) == 0 ? address : NULL;
    }
    return cu2port_slab_take(allocation->device, kind, allocation->size, &allocation->slab);
}

Allocation *cu2port_allocate(Device *device, MemoryKind kind, size_t size) {
    Allocation allocation = {.size = size, .kind = kind, .device = device};
    if (size > device->info.max_allocation_size)
        return NULL;
    if (is_on_device(&allocation) && size > device->info.global_memory_size - device->allocated_size)
        return NULL;
    allocation.address = take_storage(&allocation);
    if (!allocation.address)
        return NULL;
    if (is_on_device(&allocation))
        device->allocated_size += size;
    return enter_allocation(allocation);
}

static void release_storage(Allocation *allocation) {
    cu2port_tree_remove(&cu2port_runtime.allocations, allocation->address);
    if (allocation->original)
        allocation->original->mirror = NULL;
    cu2port_pool_forget(allocation);
    if (is_on_device(allocation))
        allocation->device->allocated_size -= allocation->size;
    if (allocation->slab)
        cu2port_slab_give_back(allocation->slab, allocation->address, allocation->size);
    else if (allocation->kind != MEMORY_REGISTERED)
        free(allocation->address);
    free(allocation);
}

void cu2port_release(Allocation *allocation) {
    if (allocation->mirror)
        release_storage(allocation->mirror);
    release_storage(allocation);
}

void cu2port_memory_reset(const Device *device) {
    const void *cursor = NULL;
    for (Allocation *allocation; (allocation = cu2port_tree_next(&cu2port_runtime.allocations, &cursor));) {
        if (allocation->device != device)
            continue;
        if (allocation->kind == MEMORY_MANAGED_VARIABLE)
            memcpy(allocation->address, allocation->first_value, allocation->size);
        else
            cu2port_release(allocation);
    }
    cu2port_slabs_trim(device);
}

static Allocation *allocation_of(const Span *span) {
    return span ? span->item : NULL;
}

Allocation *cu2port_allocation_at(const void *address) {
    return cu2port_tree_get(&cu2port_runtime.allocations, address);
}

Allocation *cu2port_allocation_overlapping(const void *address, size_t size) {
    Allocation *last = allocation_of(
        cu2port_tree_at_or_before(&cu2port_runtime.allocations, (const char *)address + size - 1));
    return last && (uintptr_t)last->address + last->size > (uintptr_t)address ? last : NULL;
}

Allocation *cu2port_allocation_containing(const void *address) {
    return cu2port_allocation_overlapping(address, 1);
}

Allocation *cu2port_allocation_near(const void *address) {
    Allocation *before = allocation_of(cu2port_tree_at_or_before(&cu2port_runtime.allocations, address));
    if (before && (uintptr_t)address - (uintptr_t)before->address <
                      before->size + (is_on_device(before) ? SLAB_MARGIN : 1))
        return before;
    Allocation *after = allocation_of(cu2port_tree_after(&cu2port_runtime.allocations, address));
    return after && is_on_device(after) && (uintptr_t)after->address - (uintptr_t)address <= SLAB_MARGIN
               ? after
               : NULL;
}

static bool needs_loan(const Allocation *allocation) {
    return allocation && !is_on_device(allocation) &&
           (!allocation->slab || allocation->slab->kind == SLAB_MAPPED);
}

// Other streams may be copying to or from the memory. The lock stays held, so that none starts to.
static void finish_streams(const Device *device) {
    for (size_t i = 0; i < device->streams.count; i++)
        clFinish(((const Stream *)device->streams.items[i])->queue);
}

static void start_loan(List *loans, const Stream *stream, Allocation *allocation) {
    if (cu2port_list_contains(loans, allocation))
        return;
    if (loans->count == 0)
        finish_streams(stream->device);
    cu2port_list_append(loans, allocation);
    if (allocation->slab) {
        cu2port_slab_unmap(allocation->slab);
        return;
    }
    if (!allocation->mirror)
        allocation->mirror = cu2port_allocate(stream->device, MEMORY_INTERNAL, allocation->size);
    if (!allocation->mirror) {
        loans->count--;
        cu2port_fault(stream->device, cudaErrorMemoryAllocation,
                      "the device has no room for a copy of %zu bytes of host memory", allocation->size);
        return;
    }
    allocation->mirror->original = allocation;
    cu2port_copy_now(stream->device, allocation->mirror->address, allocation->address, allocation->size);
}

char *cu2port_lend_in_slab(List *loans, Stream *stream, const void *address) {
    Allocation *allocation = cu2port_allocation_near(address);
    if (!needs_loan(allocation))
        return (char *)address;
    start_loan(loans, stream, allocation);
    return !allocation->mirror ? (char *)address
                               : allocation->mirror->address + ((const char *)address - allocation->address);
}

char *cu2port_lend(List *loans, Stream *stream, const void *address) {
    return cu2port_runtime.is_direct ? (char *)address : cu2port_lend_in_slab(loans, stream, address);
}

void cu2port_lend_all(List *loans, Stream *stream) {
    if (cu2port_runtime.svm != CU2PORT_SVM_COARSE)
        return;
    const void *cursor = NULL;
    for (Allocation *allocation; (allocation = cu2port_tree_next(&cu2port_runtime.allocations, &cursor));) {
        if (allocation->slab && needs_loan(allocation))
            start_loan(loans, stream, allocation);
    }
}

void cu2port_take_back(List *loans, Stream *stream) {
    if (loans->count > 0)
        clFinish(stream->queue);
    for (size_t i = 0; i < loans->count; i++) {
        const Allocation *allocation = loans->items[i];
        if (allocation->slab)
            cu2port_slab_map(allocation->slab);
        else
            cu2port_copy_now(stream->device, allocation->address, allocation->mirror->address,
                             allocation->size);
    }
    cu2port_list_clear(loans);
}
