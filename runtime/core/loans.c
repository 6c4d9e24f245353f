// There are two ways to lend. Coarse-grained memory can be unmapped: it keeps its address, but nobody on the
// host may touch it. Any memory can be copied to its mirror: then only the bytes that the device has changed
// come back, so the host's own writes are kept.
#include "loans.h"

#include <stdlib.h>
#include <string.h>

#include "copy.h"
#include "driver.h"
#include "module.h"
#include "reach.h"

enum { MERGE_CHUNK = 4 << 20, MERGE_LINE = 64 };

static bool is_mapped(const Allocation *allocation) {
    return allocation && allocation->slab && allocation->slab->kind == SLAB_MAPPED;
}

static bool needs_loan(const Allocation *allocation) {
    return allocation && (!allocation->slab || is_mapped(allocation));
}

static void forget_copy(Allocation *allocation, size_t index) {
    clReleaseEvent(allocation->copies.items[index]);
    cu2port_list_remove_at(&allocation->copies, index);
}

void cu2port_loans_note_copy(Allocation *allocation, const Stream *stream) {
    if (!is_mapped(allocation))
        return;
    while (allocation->copies.count > 0 && cu2port_has_happened(allocation->copies.items[0]))
        forget_copy(allocation, 0);
    cu2port_list_append(&allocation->copies, cu2port_stream_marker(stream));
}

// Nothing tells what memory a host function uses.
static void finish_host_functions(void) {
    for (int d = 0; d < cu2port_runtime.device_count; d++) {
        const List *streams = &cu2port_runtime.devices[d].streams;
        for (size_t i = 0; i < streams->count && has_pending_host_functions(); i++)
            cu2port_finish(((const Stream *)streams->items[i])->queue);
    }
}

static void unmap(Allocation *allocation) {
    finish_host_functions();
    for (size_t i = allocation->copies.count; i-- > 0;) {
        cu2port_require(clWaitForEvents(1, (cl_event *)&allocation->copies.items[i]), "copy memory");
        forget_copy(allocation, i);
    }
    cu2port_reach_scan(allocation->address, allocation->size, allocation->address);
    cu2port_slab_unmap(allocation->slab);
}

static bool copy_to_mirror(Allocation *allocation, Device *device) {
    char *mirror = cu2port_mirror_address(allocation, device);
    if (!mirror)
        return false;
    allocation->twin = cu2port_duplicate(allocation->address, allocation->size);
    cu2port_copy_now(device, mirror, allocation->twin, allocation->size);
    return true;
}

static void merge(char *to, const char *before, const char *after, size_t size) {
    for (size_t line = 0; line < size; line += MERGE_LINE) {
        size_t end = smaller(line + MERGE_LINE, size);
        if (memcmp(before + line, after + line, end - line) == 0)
            continue;
        for (size_t i = line; i < end; i++)
            if (before[i] != after[i])
                ((volatile char *)to)[i] = after[i];
    }
}

static void merge_from_mirror(Allocation *allocation, Device *device) {
    const char *mirror = cu2port_mirror_address(allocation, device);
    char *chunk = cu2port_new(smaller(allocation->size, MERGE_CHUNK));
    for (size_t at = 0; at < allocation->size && !device->fault; at += MERGE_CHUNK) {
        size_t size = smaller(allocation->size - at, MERGE_CHUNK);
        cu2port_copy_now(device, chunk, mirror + at, size);
        if (!device->fault)
            merge(allocation->address + at, allocation->twin + at, chunk, size);
    }
    free(chunk);
    free(allocation->twin);
    allocation->twin = NULL;
}

// CUDA lets the host use pinned memory beside a kernel. For managed memory, concurrentManagedAccess is 0.
static void start_loan(Loans *loans, Allocation *allocation) {
    if (is_mapped(allocation) && (loans->keeps_addresses || allocation->kind != MEMORY_PINNED))
        unmap(allocation);
    else if (!copy_to_mirror(allocation, loans->stream->device))
        return;
    allocation->is_lent = true;
    cu2port_list_append(&loans->allocations, allocation);
}

static Allocation *allocation_behind(const void *address) {
    Allocation *allocation = cu2port_allocation_near(address);
    return allocation && allocation->original ? allocation->original : allocation;
}

char *cu2port_lend(Loans *loans, const void *address) {
    if (!needs_loan(allocation_behind(address)))
        return (char *)address;
    if (loans->allocations.count == 0)
        cu2port_stream_finish(loans->stream);
    Allocation *allocation = allocation_behind(address);
    if (!needs_loan(allocation)) // another thread has freed it
        return (char *)address;
    if (!allocation->is_lent)
        start_loan(loans, allocation);
    if (loans->keeps_addresses)
        cu2port_reach_expose(allocation);
    if (!allocation->twin || allocation != cu2port_allocation_near(address))
        return (char *)address;
    return cu2port_mirror_address(allocation, loans->stream->device) +
           ((const char *)address - allocation->address);
}

// What is lent may hold the addresses of more.
static void lend_reachable(Loans *loans) {
    size_t count = 0;
    do {
        count = loans->allocations.count;
        for (const void *cursor = NULL; cu2port_reach_next(loans->stream, &cursor);)
            cu2port_lend(loans, cursor);
    } while (count != loans->allocations.count);
}

static void *pointer_at(const char *unaligned) {
    void *pointer = NULL;
    memcpy((void *)&pointer, unaligned, sizeof pointer);
    return pointer;
}

// Programs put the host's address of registered memory in a struct, since NVIDIA's GPUs take it.
static void lend_fields(Loans *loans, char *bytes, size_t size) {
    for (size_t at = 0; at + sizeof(void *) <= size; at += sizeof(void *)) {
        const Allocation *allocation = cu2port_allocation_near(pointer_at(bytes + at));
        if (!allocation || allocation->slab)
            continue;
        char *lent = cu2port_lend(loans, pointer_at(bytes + at));
        memcpy(bytes + at, (const void *)&lent, sizeof lent);
    }
}

const char *cu2port_lend_to_kernel(Loans *loans, const Kernel *kernel, const char *arguments) {
    const cu2port_kernel *description = kernel->description;
    if (cu2port_runtime.is_direct)
        return arguments;
    loans->keeps_addresses = description->flags & CU2PORT_KERNEL_STORED_POINTERS;
    char *next = loans->arguments = cu2port_duplicate(arguments, cu2port_arguments_size(description));
    for (uint32_t i = 0; i < description->parameter_count; next += description->parameters[i++].size) {
        cu2port_parameter parameter = description->parameters[i];
        if (parameter.is_pointer) {
            cu2port_lend(loans, pointer_at(next));
            continue;
        }
        cu2port_reach_scan(next, parameter.size, NULL);
        if (loans->keeps_addresses)
            lend_fields(loans, next, parameter.size);
    }
    int ordinal = loans->stream->device->ordinal;
    for (uint32_t i = 0; i < description->symbol_count; i++)
        cu2port_lend(loans, kernel->module->symbols[description->symbols[i]]->addresses[ordinal]);
    if (loans->keeps_addresses)
        lend_reachable(loans);
    return loans->arguments;
}

void cu2port_loans_declare(const Loans *loans, cl_kernel kernel) {
    List lent = {0};
    for (size_t i = 0; i < loans->allocations.count; i++) {
        const Allocation *allocation = loans->allocations.items[i];
        cu2port_list_append(&lent, (allocation->twin ? allocation->mirror : allocation)->slab);
    }
    cu2port_slabs_declare(kernel, loans->stream->device, &lent);
    cu2port_list_clear(&lent);
}

void cu2port_take_back(Loans *loans) {
    if (loans->allocations.count > 0)
        cu2port_check_run(loans->stream->device, cu2port_finish(loans->stream->queue));
    for (size_t i = 0; i < loans->allocations.count; i++) {
        Allocation *allocation = loans->allocations.items[i];
        allocation->is_lent = false;
        if (allocation->twin)
            merge_from_mirror(allocation, loans->stream->device);
        else
            cu2port_slab_map(allocation->slab);
    }
    cu2port_list_clear(&loans->allocations);
    free(loans->arguments);
}
