// The order of the steps that translate one unit for OpenCL.
#include "opencl/translate.h"

#include "opencl/host/image.h"
#include "opencl/host/launches.h"
#include "opencl/host/registration.h"
#include "support/path.h"
#include "support/strings.h"

#include <string.h>

bool opencl_translate(Arena *arena, const Unit *unit, const OpenclOptions *options, EditSet *edits,
                      OpenclOutput *output, Diagnostics *diags) {
    *output = (OpenclOutput){0};
    size_t earlier_errors = diags->error_count;
    Sources sources = {.arena = arena, .unit = unit, .edits = edits, .diags = diags};
    if (!sources_read(&sources))
        return false;
    FOR_EACH (source, sources.list)
        VECTOR_PUSH(arena, &output->files, (*source)->path);

    // The host side is rewritten even when the device side fails, so that one run lists every refusal.
    DeviceOptions device = options->device;
    device.fast_math = options->fast_math;
    bool has_kernels = device_translate(arena, unit, &device, &output->program, diags);
    Declarations declarations = declarations_rewrite(&sources, options->relocatable);
    launches_rewrite(&sources);
    sources_add_missing_keywords(&sources);
    if (!has_kernels)
        return false;
    OpenclText text = output->program.text;
    if (text.code)
        output->kernels = arena_printf(arena, "%s#include \"%s" CU2PORT_HELPERS_SUFFIX "\"\n%s", text.heading,
                                       options->kernels_name, text.code);
    output->helpers = text.helpers;
    output->registration = registration_make(&sources, &declarations, &output->program, options);
    output->counts_lines = sources.counts_lines || sources_compute_with_lines(&sources);
    return diags->error_count == earlier_errors;
}

bool opencl_translate_module(Arena *arena, const Unit *unit, const OpenclOptions *options,
                             OpenclOutput *output, Diagnostics *diags) {
    *output = (OpenclOutput){0};
    FOR_EACH (file, unit->files)
        strings_add_once(arena, &output->files, path_real(arena, *file));
    DeviceOptions device = options->device;
    device.fast_math = options->fast_math;
    if (device_translate(arena, unit, &device, &output->program, diags))
        output->registration = image_make(arena, unit, &output->program, options, diags);
    return output->registration;
}

void opencl_embed(const char *kernels, Buffer *out) {
    buffer_put_c_string(out, kernels, strlen(kernels));
    buffer_putc(out, '\n');
}
