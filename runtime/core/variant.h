// Builds of a module for launches that its usual build cannot run, and how each is launched.
#ifndef CU2PORT_CORE_VARIANT_H
#define CU2PORT_CORE_VARIANT_H

#include "state.h"

// 0 is the usual build.
typedef unsigned Variant;
enum {
    VARIANT_GLOBAL_SCRATCH = 1, // the kernel leaves no local memory for its threads to meet in
    VARIANT_FLAT = 2,           // a block is launched as one row. The rest need this
    VARIANT_SPLIT = 4,          // and as several work-groups
    VARIANT_DOUBLING = 8        // each multiple of this doubles the threads that a work-item steps
};

static inline size_t volume(dim3 size) {
    return (size_t)size.x * size.y * size.z;
}

static inline size_t threads_each(Variant variant) {
    return (size_t)1 << variant / VARIANT_DOUBLING;
}

// As cu2port_program_build.
cl_program cu2port_variant_build(Variant variant, const cu2port_module *module, const Device *device,
                                 const char *macros, bool may_fail);
// The size of the work-groups for a block, where the driver allows `limit`. Only a split keeps below it.
size_t cu2port_variant_group_size(Variant variant, dim3 block, size_t limit);
cl_int cu2port_variant_enqueue(Variant variant, cl_command_queue queue, cl_kernel kernel, dim3 grid,
                               dim3 block, size_t limit, cl_event *done);

#endif
