// Keeps the table of allocations, and the mirrors of host memory that devices cannot reach.
#define _GNU_SOURCE
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "memory.h"
#include "reach.h"

static Allocation *enter_allocation(Allocation allocation) {
    Allocation *entered = cu2port_duplicate(&allocation, sizeof allocation);
    cu2port_tree_put(&cu2port_runtime.allocations, entered->address, entered->size, entered);
    cu2port_reach_enter(entered);
    return entered;
}

Allocation *cu2port_adopt(Device *device, void *address, size_t size) {
    return enter_allocation(
        (Allocation){.address = address, .size = size, .kind = MEMORY_REGISTERED, .device = device});
}

static char *take_storage(Allocation *allocation) {
    Device *device = allocation->device;
    cu2port_svm_level svm = cu2port_runtime.svm;
    if (is_on_device(allocation))
        return cu2port_slab_take(device, device_slab_kind(), allocation->size, &allocation->slab);
    void *address = NULL;
    if (svm != CU2PORT_SVM_NONE)
        address = cu2port_slab_take(device, svm == CU2PORT_SVM_FINE ? SLAB_SHARED : SLAB_MAPPED,
                                    allocation->size, &allocation->slab);
    // Pinned memory may be larger than any device's, and is then as registered memory.
    if (address || (svm != CU2PORT_SVM_NONE && allocation->kind != MEMORY_PINNED))
        return address;
    // One byte more, so that a pointer to the end is not taken for the start of a neighbour.
    return posix_memalign(&address, ALLOCATION_ALIGNMENT, allocation->size + 1) == 0 ? address : NULL;
}

Allocation *cu2port_allocate(Device *device, MemoryKind kind, size_t size) {
    Allocation allocation = {.size = size, .kind = kind, .device = device};
    if (size >
        (is_on_device(&allocation) ? device->info.global_memory_size - device->allocated_size : SIZE_MAX / 4))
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
    cu2port_reach_forget(allocation);
    for (size_t i = 0; i < allocation->copies.count; i++)
        clReleaseEvent(allocation->copies.items[i]);
    cu2port_list_clear(&allocation->copies);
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
        // Another device's memory keeps its mirror, whose address the program may hold.
        if ((allocation->original ? allocation->original : allocation)->device != device)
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
    if (before &&
        (uintptr_t)address - (uintptr_t)before->address < before->size + (before->slab ? SLAB_MARGIN : 1))
        return before;
    Allocation *after = allocation_of(cu2port_tree_after(&cu2port_runtime.allocations, address));
    return after && after->slab && (uintptr_t)after->address - (uintptr_t)address <= SLAB_MARGIN ? after
                                                                                                 : NULL;
}

// A mirror is aligned as its original is, which programs rely on for vectors. It is a byte longer, so that a
// pointer to the end lies in it.
static size_t mirror_lead(const Allocation *allocation) {
    return (uintptr_t)allocation->address % ALLOCATION_ALIGNMENT;
}

char *cu2port_mirror_address(Allocation *allocation, Device *device) {
    if (!allocation->mirror)
        allocation->mirror =
            cu2port_allocate(device, MEMORY_INTERNAL, mirror_lead(allocation) + allocation->size + 1);
    if (!allocation->mirror) {
        cu2port_fault(device, cudaErrorMemoryAllocation,
                      "the device has no room for a copy of %zu bytes of host memory", allocation->size);
        return NULL;
    }
    allocation->mirror->original = allocation;
    return allocation->mirror->address + mirror_lead(allocation);
}

char *cu2port_host_address(const void *address) {
    const Allocation *mirror = cu2port_allocation_containing(address);
    if (!mirror || !mirror->original)
        return (char *)address;
    return mirror->original->address +
           ((const char *)address - mirror->address - mirror_lead(mirror->original));
}

char *cu2port_device_address(const void *address) {
    Allocation *allocation = cu2port_allocation_containing(address);
    if (!allocation || cu2port_runtime.is_direct || cu2port_runtime.svm == CU2PORT_SVM_NONE ||
        (allocation->slab && allocation->slab->kind != SLAB_MAPPED))
        return (char *)address;
    cu2port_reach_expose(allocation);
    if (allocation->slab)
        return (char *)address;
    char *mirror = cu2port_mirror_address(allocation, cu2port_current_device());
    return mirror ? mirror + ((const char *)address - allocation->address) : NULL;
}
