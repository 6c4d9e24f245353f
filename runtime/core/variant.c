#include "variant.h"

#include <stdio.h>
#include <stdlib.h>

#include "module.h"
#include "text.h"

static const char flat_prefix[] =
#include "flat.cl"
    ;

cl_program cu2port_variant_build(Variant variant, const cu2port_module *module, const Device *device,
                                 const char *macros, bool may_fail) {
    char options[128];
    snprintf(options, sizeof options, "%s -DCU_THREADS_EACH=%zu%s%s", macros, threads_each(variant),
             variant & VARIANT_SPLIT ? " -DCU_SPLIT" : "",
             variant & VARIANT_GLOBAL_SCRATCH ? " -DCU_GLOBAL_SCRATCH" : "");
    char *source = cu2port_module_text(module, variant & VARIANT_FLAT ? flat_prefix : "");
    cu2port_module whole = *module;
    whole.source = source;
    cl_program program = cu2port_program_build(&whole, device, options, may_fail);
    free(source);
    return program;
}

size_t cu2port_variant_group_size(Variant variant, dim3 block, size_t limit) {
    size_t threads = volume(block);
    if (!(variant & VARIANT_SPLIT))
        return round_up(threads, threads_each(variant)) / threads_each(variant);
    size_t size = larger(smaller(threads, limit), 1);
    while (threads % size != 0)
        size--;
    return size;
}

cl_int cu2port_variant_enqueue(Variant variant, cl_command_queue queue, cl_kernel kernel, dim3 grid,
                               dim3 block, size_t limit, cl_event *done) {
    size_t shape[3] = {block.x, block.y, block.z};
    size_t row[3] = {cu2port_variant_group_size(variant, block, limit), 1, 1};
    bool is_flat = variant & VARIANT_FLAT;
    const size_t *local = is_flat ? row : shape;
    size_t width = variant & VARIANT_SPLIT ? volume(block) : local[0];
    size_t global[3] = {width * grid.x, local[1] * grid.y, local[2] * grid.z};
    return clEnqueueNDRangeKernel(queue, kernel, 3, is_flat ? shape : NULL, global, local, 0, NULL, done);
}
