// Cuts address ranges from slabs, first fit.
#define _GNU_SOURCE
#include "slab.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "driver.h"
#include "stream.h"

enum { FIRST_SLAB_SIZE = 64 << 20, MAX_SLAB_SIZE = 1 << 30 };

// Arrays whose starts lie a power of two apart evict each other from a CPU's caches, so large ones are
// staggered.
enum { LARGE_SIZE = 32 << 10, STAGGER = 21 * ALLOCATION_ALIGNMENT, STAGGERED_STARTS = 16 };

// The most that a slab is larger than its one range.
enum { OVERHEAD = STAGGERED_STARTS * STAGGER + 2 * SLAB_MARGIN + 2 * ALLOCATION_ALIGNMENT };

void cu2port_slab_map(const Slab *slab) {
    cu2port_require(clEnqueueSVMMap(slab->device->service_queue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                    slab->base, slab->size, 0, NULL, NULL),
                    "map memory");
}

void cu2port_slab_unmap(const Slab *slab) {
    cu2port_require(clEnqueueSVMUnmap(slab->device->service_queue, slab->base, 0, NULL, NULL),
                    "unmap memory");
    cu2port_require(cu2port_finish(slab->device->service_queue), "unmap memory");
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

static cl_mem view_as_buffer(const Slab *slab, cl_int *status) {
    return clCreateBuffer(cu2port_runtime.context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, slab->size,
                          slab->base, status);
}

static char *take_from_driver(const Slab *slab) {
    cl_svm_mem_flags flags = CL_MEM_READ_WRITE;
    if (slab->kind == SLAB_SHARED || cu2port_runtime.is_direct)
        flags |= CL_MEM_SVM_FINE_GRAIN_BUFFER;
    // Without this, the host and a running kernel need not see each other's writes.
    if (slab->kind == SLAB_SHARED && cu2port_runtime.has_svm_atomics)
        flags |= CL_MEM_SVM_ATOMICS;
    char *base = clSVMAlloc(cu2port_runtime.context, flags, slab->size, 0);
    if (base || !cu2port_runtime.cleanup_queue)
        return base;
    cu2port_finish(cu2port_runtime.cleanup_queue);
    return clSVMAlloc(cu2port_runtime.context, flags, slab->size, 0);
}

// A driver may state a quarter of the memory as its limit. Some give more when asked.
static bool take_memory(Slab *slab) {
    bool is_oversize = slab->size > slab->device->info.max_allocation_size;
    slab->is_plain = is_oversize && cu2port_runtime.is_direct;
    if (slab->is_plain) {
        slab->base = mmap(NULL, slab->size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        return slab->base != MAP_FAILED;
    }
    slab->base = take_from_driver(slab);
    if (!slab->base || !is_oversize || (slab->buffer = view_as_buffer(slab, NULL)))
        return slab->base;
    clSVMFree(cu2port_runtime.context, slab->base);
    return false;
}

static Slab *new_svm_slab(const Device *device, SlabKind kind, size_t room, bool is_exclusive) {
    size_t lead = cu2port_runtime.is_direct ? cu2port_runtime.slabs_made++ % STAGGERED_STARTS * STAGGER : 0;
    Slab wanted = {.size = lead + room + 2 * (size_t)SLAB_MARGIN + ALLOCATION_ALIGNMENT,
                   .kind = kind,
                   .device = device,
                   .is_exclusive = is_exclusive};
    if (!take_memory(&wanted))
        return NULL;
    Slab *slab = cu2port_duplicate(&wanted, sizeof wanted);
    add_hole(slab, slab->base + SLAB_MARGIN + lead + (-(uintptr_t)slab->base & (ALLOCATION_ALIGNMENT - 1)),
             room);
    if (!is_exclusive)
        cu2port_list_append(&cu2port_runtime.open_slabs, slab);
    if (kind == SLAB_MAPPED)
        cu2port_slab_map(slab);
    else
        cu2port_tree_put(&cu2port_runtime.slabs, slab->base, 0, slab);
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
    return slab->device == device && slab->kind == kind;
}

// Slabs double, so that their number stays small.
static size_t next_slab_size(const Device *device, SlabKind kind) {
    size_t total = 0;
    for (size_t i = 0; i < cu2port_runtime.open_slabs.count; i++) {
        const Slab *slab = cu2port_runtime.open_slabs.items[i];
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
    for (size_t i = 0; i < cu2port_runtime.open_slabs.count; i++) {
        *slab = cu2port_runtime.open_slabs.items[i];
        char *address = is_shareable(*slab, device, kind) ? cut(*slab, size) : NULL;
        if (address)
            return address;
    }
    size_t room = next_slab_size(device, kind);
    *slab = kind != SLAB_MAPPED && size <= room / 2 ? new_svm_slab(device, kind, room, false) : NULL;
    if (!*slab)
        *slab = new_svm_slab(device, kind, size, true);
    return *slab ? cut(*slab, size) : NULL;
}

size_t cu2port_slab_limit(Device *device, size_t size) {
    size_t stated = device->info.max_allocation_size;
    if (cu2port_runtime.is_direct || size + OVERHEAD <= stated)
        return size;
    if (device->oversize == OVERSIZE_UNTRIED) {
        Slab *slab = NULL;
        char *address = cu2port_slab_take(device, device_slab_kind(), stated + 1, &slab);
        device->oversize = address ? OVERSIZE_GIVEN : OVERSIZE_REFUSED;
        if (address)
            cu2port_slab_give_back(slab, address, stated + 1);
    }
    return device->oversize == OVERSIZE_GIVEN ? size : stated - OVERHEAD;
}

// A pending kernel of any stream may have been told of the slab, and clSVMFree waits for none.
static void give_to_driver(Slab *slab) {
    Runtime *runtime = &cu2port_runtime;
    List ends = {0};
    for (int d = 0; d < runtime->device_count && slab->is_declared; d++)
        for (size_t i = 0; i < runtime->devices[d].streams.count; i++)
            if (!is_idle(runtime->devices[d].streams.items[i]))
                cu2port_list_append(&ends, cu2port_stream_marker(runtime->devices[d].streams.items[i]));
    if (ends.count == 0) {
        clSVMFree(runtime->context, slab->base);
        return;
    }
    if (!runtime->cleanup_queue)
        runtime->cleanup_queue = clCreateCommandQueue(runtime->context, slab->device->info.id, 0, NULL);
    cu2port_require(clEnqueueSVMFree(runtime->cleanup_queue, 1, (void **)&slab->base, NULL, NULL,
                                     (cl_uint)ends.count, (cl_event *)ends.items, NULL),
                    "free memory");
    clFlush(runtime->cleanup_queue);
    for (size_t i = 0; i < ends.count; i++)
        clReleaseEvent(ends.items[i]);
    cu2port_list_clear(&ends);
}

static void free_slab(Slab *slab) {
    if (slab->buffer)
        clReleaseMemObject(slab->buffer);
    if (slab->kind == SLAB_MAPPED)
        cu2port_slab_unmap(slab);
    if (slab->kind == SLAB_BUFFER)
        munmap(slab->base - SLAB_MARGIN, slab->size + 2 * (size_t)SLAB_MARGIN);
    else if (slab->is_plain)
        munmap(slab->base, slab->size);
    else
        give_to_driver(slab);
    cu2port_tree_remove(&cu2port_runtime.slabs, slab->base);
    cu2port_list_remove(&cu2port_runtime.open_slabs, slab);
    cu2port_tree_clear(&slab->holes);
    free(slab);
}

// One empty slab of each kind is kept, so that a loop of allocations and frees never reaches the driver.
static bool has_empty_sibling(const Slab *slab) {
    for (size_t i = 0; i < cu2port_runtime.open_slabs.count; i++) {
        const Slab *other = cu2port_runtime.open_slabs.items[i];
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
    for (size_t i = cu2port_runtime.open_slabs.count; i-- > 0;) {
        Slab *slab = cu2port_runtime.open_slabs.items[i];
        if (slab->device == device && slab->used_size == 0)
            free_slab(slab);
    }
}

cl_mem cu2port_slab_buffer(Slab *slab) {
    if (!slab->buffer) {
        cl_int status = CL_SUCCESS;
        slab->buffer = view_as_buffer(slab, &status);
        cu2port_require(status, "view shared virtual memory as a buffer");
    }
    return slab->buffer;
}

static void declare(List *bases, Slab *slab) {
    slab->is_declared = true;
    cu2port_list_append(bases, slab->base);
}

// A driver may move what is declared to the device, from under the kernels of another.
void cu2port_slabs_declare(cl_kernel kernel, const Device *device, const List *lent) {
    if (cu2port_runtime.is_direct)
        return;
    unsigned open = 1U << device->ordinal | device->settings.enabled_peers | device->settings.pool_peers;
    List bases = {0};
    const void *cursor = NULL;
    for (Slab *slab; (slab = cu2port_tree_next(&cu2port_runtime.slabs, &cursor));)
        if (slab->kind == SLAB_SHARED || open & 1U << slab->device->ordinal)
            declare(&bases, slab);
    for (size_t i = 0; i < lent->count; i++)
        declare(&bases, lent->items[i]);
    if (bases.count > 0)
        cu2port_require(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                            bases.count * sizeof(void *), (void *)bases.items),
                        "declare shared virtual memory to a kernel");
    cu2port_list_clear(&bases);
}
