#include "fitting.h"

// As lib/opencl/targets lays the scratch memory out: the block's part, then so much for each thread.
enum { BLOCK_SCRATCH = 64, EMULATION_SCRATCH = 5, SLOT_WITHOUT_MASK = 16 };

// A warp's first thread must be the first of its work-item.
enum { MOST_THREADS_EACH = 32 };

static bool is_stepped(const Kernel *kernel, const Entry *entry) {
    return (kernel->description->flags & CU2PORT_KERNEL_STEPPED) && !(entry->build->traits & LANES_WAIT);
}

static size_t scratch_size(const Kernel *kernel, const Entry *entry, dim3 block) {
    uint32_t flags = kernel->description->flags;
    size_t each = 0;
    if (!(flags & CU2PORT_KERNEL_SCRATCH) || (entry->build->traits & LANES_WAIT))
        return 0;
    if (is_stepped(kernel, entry))
        each = SLOT_WITHOUT_MASK + kernel->module->description->warp_size / 8;
    else if ((flags & CU2PORT_KERNEL_WARPS) && !(entry->build->traits & OWN_WARPS))
        each = EMULATION_SCRATCH;
    return BLOCK_SCRATCH + each * round_up(volume(block), 64);
}

static bool has_short_rows(const Kernel *kernel, const Build *build, dim3 block) {
    return (build->traits & ROW_BY_ROW) && (kernel->description->flags & CU2PORT_KERNEL_WARPS) &&
           block.y * block.z > 1 && block.x % build->lanes != 0;
}

static bool threads_share_nothing(const Kernel *kernel, const Entry *entry) {
    uint32_t sharing = CU2PORT_KERNEL_DYNAMIC_SHARED | CU2PORT_KERNEL_SCRATCH | CU2PORT_KERNEL_WARPS |
                       CU2PORT_KERNEL_BARRIERS;
    return !(kernel->description->flags & sharing) && kernel->description->static_shared_size == 0 &&
           entry->local_size == 0;
}

// These launches are valid in CUDA, so the program will not be looking for an error.
static Entry *fit_threads(const Kernel *kernel, const Device *device, dim3 block, Entry *entry) {
    while (entry && cu2port_variant_group_size(entry->build->variant, block, entry->max_block_size) >
                        entry->max_block_size) {
        Variant variant = entry->build->variant | VARIANT_FLAT;
        if (is_stepped(kernel, entry) && threads_each(variant) < MOST_THREADS_EACH) {
            variant += VARIANT_DOUBLING;
        } else if (threads_share_nothing(kernel, entry) && !(variant & VARIANT_SPLIT)) {
            variant |= VARIANT_SPLIT;
        } else {
            cu2port_fault(device, cudaErrorLaunchOutOfResources,
                          "kernel '%s' is launched with %zu threads a block, but '%s' allows it %zu. "
                          "Translated with --stepped, it runs several threads in each work-item",
                          kernel->description->entry, volume(block), device->info.name,
                          entry->max_block_size);
            return NULL;
        }
        entry = cu2port_kernel_entry(kernel, device, variant);
    }
    return entry;
}

Entry *cu2port_fit(const Kernel *kernel, const Device *device, Shape shape) {
    Entry *entry = cu2port_kernel_entry(kernel, device, 0);
    if (entry && has_short_rows(kernel, entry->build, shape.block))
        entry = cu2port_kernel_entry(kernel, device, VARIANT_FLAT);
    if (!entry)
        return NULL;
    size_t shared_size = entry->local_size + shape.shared_size;
    if (shared_size > device->info.local_memory_size) {
        cu2port_fault(device, cudaErrorLaunchOutOfResources,
                      "kernel '%s' needs %zu bytes of local memory, but '%s' has %zu",
                      kernel->description->entry, shared_size, device->info.name,
                      device->info.local_memory_size);
        return NULL;
    }
    if (shared_size + scratch_size(kernel, entry, shape.block) > device->info.local_memory_size)
        entry = cu2port_kernel_entry(kernel, device, entry->build->variant | VARIANT_GLOBAL_SCRATCH);
    return fit_threads(kernel, device, shape.block, entry);
}

// In global memory each block has a part, after one that starts with the number of words in each.
Scratch cu2port_scratch_make(const Kernel *kernel, const Entry *entry, const Stream *stream, Shape shape) {
    size_t size = scratch_size(kernel, entry, shape.block);
    if (!(entry->build->variant & VARIANT_GLOBAL_SCRATCH))
        return (Scratch){size, NULL};
    cl_ulong words = size / sizeof words;
    cl_int status = CL_SUCCESS;
    cl_mem buffer = clCreateBuffer(cu2port_runtime.context, CL_MEM_READ_WRITE,
                                   size * (1 + volume(shape.grid)), NULL, &status);
    if (status == CL_SUCCESS)
        status =
            clEnqueueFillBuffer(stream->queue, buffer, &words, sizeof words, 0, sizeof words, 0, NULL, NULL);
    if (status != CL_SUCCESS)
        cu2port_fault(
            stream->device, cudaErrorLaunchOutOfResources,
            "kernel '%s' fills the local memory of '%s', and there is no room for %zu bytes a block "
            "in global memory (OpenCL status %d)",
            kernel->description->entry, stream->device->info.name, size, status);
    return (Scratch){0, buffer};
}
