// Cuts address ranges from slabs, first fit.
#define _GNU_SOURCE
#include "slab.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { FIRST_SLAB_SIZE = 64 << 20, MAX_SLAB_SIZE = 1 << 30 };

// Arrays whose starts lie a power of two apart evict each other from a CPU's caches, so large ones are
// staggered.
enum { LARGE_SIZE = 32 << 10, STAGGER = 21 * ALLOCATION_ALIGNMENT, STAGGERED_STARTS = 16 };

void cu2port_slab_map(const Slab *slab) {
    cu2port_require(clEnqueueSVMMap(slab->device->service_queue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                    slab->base, slab->size, 0, NULL, NULL),
                    "map memory");
}

void cu2port_slab_unmap(const Slab *slab) {
    cu2port_require(clEnqueueSVMUnmap(slab->device->service_queue, slab->base, 0, NULL, NULL),
                    "unmap memory");
    clFinish(slab->device->service_queue);
}

static void add_hole(Slab *slab, char *address, size_t size) {
    const Span *after = cu2port_tree_after(&slab->holes, address);
    if (after && address + size == after->address) {
        size += after->size;
        cu2port_tree_remove(&slab->holes, after->address);
    }
    const Span *before = cu2port_tree_at_or_before(&slab->holes, address);
    if (before && before->address + before->size == address) {
        address = before->address;
        size += before->size;
        cu2port_tree_remove(&slab->holes, address);
    }
    cu2port_tree_put(&slab->holes, address, size, NULL);
}

static char *cut(Slab *slab, size_t size) {
    const Span *found = cu2port_tree_first_of_size(&slab->holes, size);
    if (!found)
        return NULL;
    Span hole = *found;
    cu2port_tree_remove(&slab->holes, hole.address);
    if (hole.size > size)
        cu2port_tree_put(&slab->holes, hole.address + size, hole.size - size, NULL);
    slab->used_size += size;
    return hole.address;
}

static size_t room_for(size_t size) {
    return round_up(size, ALLOCATION_ALIGNMENT) + (size >= LARGE_SIZE ? STAGGER : 0);
}

static Slab *new_svm_slab(const Device *device, SlabKind kind, size_t room) {
    size_t lead = cu2port_runtime.slabs.count % STAGGERED_STARTS * STAGGER;
    size_t size = lead + room + 2 * (size_t)SLAB_MARGIN + ALLOCATION_ALIGNMENT;
    cl_svm_mem_flags flags = CL_MEM_READ_WRITE;
    if (kind == SLAB_SHARED || cu2port_runtime.is_direct)
        flags |= CL_MEM_SVM_FINE_GRAIN_BUFFER;
    char *base = clSVMAlloc(cu2port_runtime.context, flags, size, 0);
    if (!base)
        return NULL;
    Slab *slab =
        cu2port_duplicate(&(Slab){.base = base, .size = size, .kind = kind, .device = device}, sizeof *slab);
    add_hole(slab, base + SLAB_MARGIN + lead + (-(uintptr_t)base & (ALLOCATION_ALIGNMENT - 1)), room);
    cu2port_list_append(&cu2port_runtime.slabs, slab);
    cu2port_list_append(&cu2port_runtime.slab_bases, base);
    if (kind == SLAB_MAPPED)
        cu2port_slab_map(slab);
    return slab;
}

static Slab *new_buffer_slab(const Device *device, size_t size) {
    // Narrow atomics work on the whole word around their operand.
    size = round_up(size, sizeof(cl_uint));
    cl_mem buffer = clCreateBuffer(cu2port_runtime.context, CL_MEM_READ_WRITE, size, NULL, NULL);
    if (!buffer)
        return NULL;
    char *reserved =
        mmap(NULL, size + 2 * (size_t)SLAB_MARGIN, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (reserved == MAP_FAILED) {
        clReleaseMemObject(buffer);
        return NULL;
    }
    Slab slab = {.base = reserved + SLAB_MARGIN,
                 .size = size,
                 .kind = SLAB_BUFFER,
                 .device = device,
                 .buffer = buffer};
    return cu2port_duplicate(&slab, sizeof slab);
}

static bool is_shareable(const Slab *slab, const Device *device, SlabKind kind) {
    return !slab->is_exclusive && slab->device == device && slab->kind == kind;
}

// Slabs double, so that their number stays small.
static size_t next_slab_size(const Device *device, SlabKind kind) {
    size_t total = 0;
    for (size_t i = 0; i < cu2port_runtime.slabs.count; i++) {
        const Slab *slab = cu2port_runtime.slabs.items[i];
        total += is_shareable(slab, device, kind) ? slab->size : 0;
    }
    size_t size =
        smaller(larger(total, FIRST_SLAB_SIZE), smaller(MAX_SLAB_SIZE, device->info.max_allocation_size / 2));
    return round_up(size, ALLOCATION_ALIGNMENT);
}

char *cu2port_slab_take(const Device *device, SlabKind kind, size_t size, Slab **slab) {
    if (kind == SLAB_BUFFER) {
        *slab = new_buffer_slab(device, size);
        return *slab ? (*slab)->base : NULL;
    }
    size = room_for(size);
    for (size_t i = 0; i < cu2port_runtime.slabs.count; i++) {
        *slab = cu2port_runtime.slabs.items[i];
        char *address = is_shareable(*slab, device, kind) ? cut(*slab, size) : NULL;
        if (address)
            return address;
    }
    size_t room = next_slab_size(device, kind);
    *slab = kind != SLAB_MAPPED && size <= room / 2 ? new_svm_slab(device, kind, room) : NULL;
    if (!*slab) {
        *slab = new_svm_slab(device, kind, size);
        if (!*slab)
            return NULL;
        (*slab)->is_exclusive = true;
    }
    return cut(*slab, size);
}

static void free_slab(Slab *slab) {
    if (slab->buffer)
        clReleaseMemObject(slab->buffer);
    if (slab->kind == SLAB_BUFFER) {
        munmap(slab->base - SLAB_MARGIN, slab->size + 2 * (size_t)SLAB_MARGIN);
    } else {
        if (slab->kind == SLAB_MAPPED)
            cu2port_slab_unmap(slab);
        clSVMFree(cu2port_runtime.context, slab->base);
        cu2port_list_remove(&cu2port_runtime.slabs, slab);
        cu2port_list_remove(&cu2port_runtime.slab_bases, slab->base);
    }
    cu2port_tree_clear(&slab->holes);
    free(slab);
}

// One empty slab of each kind is kept, so that a loop of allocations and frees never reaches the driver.
static bool has_empty_sibling(const Slab *slab) {
    for (size_t i = 0; i < cu2port_runtime.slabs.count; i++) {
        const Slab *other = cu2port_runtime.slabs.items[i];
        if (other != slab && other->used_size == 0 && is_shareable(other, slab->device, slab->kind))
            return true;
    }
    return false;
}

void cu2port_slab_give_back(Slab *slab, char *address, size_t size) {
    if (slab->kind == SLAB_BUFFER || slab->is_exclusive) {
        free_slab(slab);
        return;
    }
    size = room_for(size);
    add_hole(slab, address, size);
    slab->used_size -= size;
    if (slab->used_size == 0 && has_empty_sibling(slab))
        free_slab(slab);
}

void cu2port_slabs_trim(const Device *device) {
    for (size_t i = cu2port_runtime.slabs.count; i-- > 0;) {
        Slab *slab = cu2port_runtime.slabs.items[i];
        if (slab->device == device && slab->used_size == 0)
            free_slab(slab);
    }
}

cl_mem cu2port_slab_buffer(Slab *slab) {
    if (!slab->buffer) {
        cl_int status = CL_SUCCESS;
        slab->buffer = clCreateBuffer(cu2port_runtime.context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR,
                                      slab->size, slab->base, &status);
        cu2port_require(status, "view shared virtual memory as a buffer");
    }
    return slab->buffer;
}

void cu2port_slabs_declare(cl_kernel kernel) {
    if (cu2port_runtime.slab_bases.count == 0 || cu2port_runtime.is_direct)
        return;
    cu2port_require(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                        cu2port_runtime.slab_bases.count * sizeof(void *),
                                        (void *)cu2port_runtime.slab_bases.items),
                    "declare shared virtual memory to a kernel");
}
