// Finds addresses as a conservative garbage collector does: any aligned word that points into pinned memory
// is taken for a pointer. Most pinned memory only serves copies, and is never exposed.
#include "reach.h"

#include <string.h>

void cu2port_reach_enter(Allocation *allocation) {
    const Slab *slab = allocation->slab;
    if (!slab || slab->kind != SLAB_MAPPED)
        return;
    if (allocation->kind == MEMORY_PINNED)
        cu2port_tree_put(&cu2port_runtime.unexposed, slab->base, slab->size, allocation);
    else
        cu2port_reach_expose(allocation);
}

void cu2port_reach_forget(const Allocation *allocation) {
    cu2port_tree_remove(&cu2port_runtime.exposed, allocation->address);
    if (allocation->slab)
        cu2port_tree_remove(&cu2port_runtime.unexposed, allocation->slab->base);
}

void cu2port_reach_expose(Allocation *allocation) {
    cu2port_reach_forget(allocation);
    cu2port_tree_put(&cu2port_runtime.exposed, allocation->address, 0, allocation);
}

void cu2port_reach_miss(void) {
    cu2port_runtime.has_missed_addresses |= cu2port_runtime.unexposed.root != NULL;
}

static void expose_target(uintptr_t word) {
    const Span *span = cu2port_tree_at_or_before(&cu2port_runtime.unexposed, (const void *)word);
    if (span && word - (uintptr_t)span->address < span->size)
        cu2port_reach_expose(span->item);
}

void cu2port_reach_scan(const char *bytes, size_t size, const void *destination) {
    const Tree *unexposed = &cu2port_runtime.unexposed;
    if (!unexposed->root || !cu2port_runtime.follows_pointers) { // until a library brings a kernel that does
        cu2port_reach_miss();
        return;
    }
    const Span *last = cu2port_tree_at_or_before(unexposed, (const void *)UINTPTR_MAX);
    uintptr_t low = (uintptr_t)cu2port_tree_after(unexposed, NULL)->address;
    uintptr_t range = (uintptr_t)last->address + last->size - low;
    uintptr_t word = 0;
    for (size_t at = -(uintptr_t)destination % sizeof word; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        if (word - low < range)
            expose_target(word);
    }
}

bool cu2port_reach_next(const Stream *stream, const void **cursor) {
    Runtime *runtime = &cu2port_runtime;
    while (runtime->has_missed_addresses && runtime->unexposed.root)
        cu2port_reach_expose(runtime->unexposed.root->item);
    runtime->has_missed_addresses = false;
    for (const Allocation *allocation; (allocation = cu2port_tree_next(&runtime->exposed, cursor));)
        if (!allocation->is_attached || allocation->attached_stream == stream)
            return true;
    return false;
}
