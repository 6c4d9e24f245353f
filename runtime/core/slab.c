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

typedef struct {
    char *address;
    size_t size;
} Hole;

static List slabs;     // those in shared virtual memory
static List addresses; // their bases, as clSetKernelExecInfo takes them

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
    size_t rank = cu2port_sorted_rank(&slab->holes, address);
    Hole *before = rank > 0 ? slab->holes.items[rank - 1] : NULL;
    Hole *after = rank < slab->holes.count ? slab->holes.items[rank] : NULL;
    if (after && address + size == after->address) {
        size += after->size;
        free(after);
        cu2port_list_remove_at(&slab->holes, rank);
    }
    if (before && before->address + before->size == address)
        before->size += size;
    else
        cu2port_list_insert(&slab->holes, rank, cu2port_duplicate(&(Hole){address, size}, sizeof(Hole)));
}

static char *cut(Slab *slab, size_t size) {
    for (size_t i = 0; i < slab->holes.count; i++) {
        Hole *hole = slab->holes.items[i];
        if (hole->size < size)
            continue;
        char *address = hole->address;
        hole->address += size;
        hole->size -= size;
        if (hole->size == 0) {
            free(hole);
            cu2port_list_remove_at(&slab->holes, i);
        }
        slab->used_size += size;
        return address;
    }
    return NULL;
}

static size_t room_for(size_t size) {
    return round_up(size, ALLOCATION_ALIGNMENT) + (size >= LARGE_SIZE ? STAGGER : 0);
}

static Slab *new_svm_slab(const Device *device, SlabKind kind, size_t room) {
    size_t lead = slabs.count % STAGGERED_STARTS * STAGGER;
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
    cu2port_list_append(&slabs, slab);
    cu2port_list_append(&addresses, base);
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
    for (size_t i = 0; i < slabs.count; i++) {
        const Slab *slab = slabs.items[i];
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
    for (size_t i = 0; i < slabs.count; i++) {
        *slab = slabs.items[i];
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
        cu2port_list_remove(&slabs, slab);
        cu2port_list_remove(&addresses, slab->base);
    }
    for (size_t i = 0; i < slab->holes.count; i++)
        free(slab->holes.items[i]);
    cu2port_list_clear(&slab->holes);
    free(slab);
}

// One empty slab of each kind is kept, so that a loop of allocations and frees never reaches the driver.
static bool has_empty_sibling(const Slab *slab) {
    for (size_t i = 0; i < slabs.count; i++) {
        const Slab *other = slabs.items[i];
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
    if (addresses.count == 0 || cu2port_runtime.is_direct)
        return;
    cu2port_require(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                        addresses.count * sizeof(void *), (void *)addresses.items),
                    "declare shared virtual memory to a kernel");
}
