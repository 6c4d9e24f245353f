// Picks a device's row, and tests its warps.
#include "target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "module.h"

// Queries of the extensions that the rows name.
enum {
    COMPUTE_CAPABILITY_MAJOR_NV = 0x4000,
    COMPUTE_CAPABILITY_MINOR_NV,
    WAVEFRONT_WIDTH_AMD = 0x4043,
    SUB_GROUP_SIZES_INTEL = 0x4108
};

enum { FIRST_WITH_INDEPENDENT_LANES = 70, PROBE_THREADS = 128, PROBE_ROWS = 8 };

// What a device has of a row. It does not fit if `lanes` is 0.
typedef struct {
    unsigned lanes, macro_value;
} Fit;

static unsigned query(const Device *device, cl_device_info name) {
    cl_uint value = 0;
    clGetDeviceInfo(device->info.id, name, sizeof value, &value, NULL);
    return value;
}

static Fit fit_nvidia(const Device *device, unsigned least_lanes) {
    unsigned capability =
        10 * query(device, COMPUTE_CAPABILITY_MAJOR_NV) + query(device, COMPUTE_CAPABILITY_MINOR_NV);
    return (Fit){capability >= FIRST_WITH_INDEPENDENT_LANES && least_lanes <= 32 ? 32 : 0, capability};
}

static Fit fit_amd(const Device *device, unsigned least_lanes) {
    unsigned lanes = query(device, WAVEFRONT_WIDTH_AMD);
    return (Fit){lanes >= least_lanes ? lanes : 0, 1};
}

static Fit fit_subgroups(const Device *device, unsigned least_lanes) {
    size_t sizes[16] = {0};
    unsigned lanes = 0;
    clGetDeviceInfo(device->info.id, SUB_GROUP_SIZES_INTEL, sizeof sizes, sizes, NULL);
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (sizes[i] >= least_lanes && sizes[i] <= 64 && (!lanes || sizes[i] < lanes))
            lanes = (unsigned)sizes[i];
    // PoCL names the extension, and gets operations under a branch wrong.
    return (Fit){strstr(device->info.platform, "Portable Computing Language") ? 0 : lanes, lanes};
}

static Fit fit_emulated(const Device *device, unsigned least_lanes) {
    (void)device;
    return (Fit){least_lanes, 1};
}

static const struct {
    const char *name, *macro, *extension;
    unsigned traits;
    Fit (*fit)(const Device *device, unsigned least_lanes);
} rows[] = {
#define TARGET(name, macro, extension, traits, ...) {#name, macro, extension, traits, fit_##name},
#include "cu2port/targets.def"
#undef TARGET
};

static bool has_extension(const Device *device, const char *name) {
    size_t size = 0;
    clGetDeviceInfo(device->info.id, CL_DEVICE_EXTENSIONS, 0, NULL, &size);
    char *extensions = cu2port_new(size + 1);
    clGetDeviceInfo(device->info.id, CL_DEVICE_EXTENSIONS, size, extensions, NULL);
    bool has_it = strstr(extensions, name);
    free(extensions);
    return has_it;
}

// Lane order, a shuffle and a ballot, in the narrowest block that the build will be given.
static bool passes_probe(const Build *build, const Device *device) {
    cl_int answers[PROBE_THREADS] = {0};
    unsigned width = (build->traits & ROW_BY_ROW) && !(build->variant & VARIANT_FLAT)
                         ? build->lanes
                         : PROBE_THREADS / PROBE_ROWS;
    cl_kernel probe = clCreateKernel(build->program, "cu_probe", NULL);
    cl_mem buffer =
        clCreateBuffer(cu2port_runtime.context, CL_MEM_COPY_HOST_PTR, sizeof answers, answers, NULL);
    bool is_right = probe && buffer && !clSetKernelArg(probe, 0, sizeof(cl_mem), (const void *)&buffer) &&
                    !cu2port_variant_enqueue(build->variant, device->service_queue, probe, (dim3){1, 1, 1},
                                             (dim3){width, PROBE_THREADS / width, 1}, PROBE_THREADS, NULL) &&
                    !clEnqueueReadBuffer(device->service_queue, buffer, CL_TRUE, 0, sizeof answers, answers,
                                         0, NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(answers); i++)
        is_right = is_right && answers[i] == 1;
    if (probe)
        clReleaseKernel(probe);
    if (buffer)
        clReleaseMemObject(buffer);
    return is_right;
}

// No kernel that is split or stepped does.
static bool uses_warps(const cu2port_module *module, Variant variant) {
    if ((variant & VARIANT_SPLIT) || threads_each(variant) > 1)
        return false;
    for (uint32_t i = 0; i < module->kernel_count; i++)
        if (module->kernels[i].flags & CU2PORT_KERNEL_WARPS)
            return true;
    return false;
}

// CU2PORT_WARPS names a row, and may end in the least number of lanes, as in `subgroups64`.
Build cu2port_target_build(const cu2port_module *module, const Device *device, Variant variant) {
    const char *request = getenv("CU2PORT_WARPS");
    request = request ? request : "";
    size_t letters = strcspn(request, "0123456789");
    unsigned least_lanes = (unsigned)larger(module->warp_size, strtoul(request + letters, NULL, 10));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        bool is_requested = strlen(rows[i].name) == letters && strncmp(rows[i].name, request, letters) == 0;
        if ((*request && !is_requested) || !has_extension(device, rows[i].extension))
            continue;
        Fit fit = rows[i].fit(device, least_lanes);
        if (!fit.lanes)
            continue;
        Build build = {NULL, rows[i].traits, fit.lanes, variant};
        char macro[64];
        snprintf(macro, sizeof macro, "-D%s=%u", rows[i].macro, fit.macro_value);
        build.program = cu2port_variant_build(variant, module, device, macro,
                                              !is_requested && (build.traits & OWN_WARPS));
        if (build.program &&
            (!(build.traits & OWN_WARPS) || !uses_warps(module, variant) || passes_probe(&build, device)))
            return build;
        if (!build.program)
            continue;
        clReleaseProgram(build.program);
        cu2port_warn("warning: the warps of '%s' fail their test, so %s does not use them", device->info.name,
                     module->name);
    }
    cu2port_fault(device, cudaErrorNoKernelImageForDevice,
                  "CU2PORT_WARPS is '%s', but '%s' has no such warps", request, device->info.name);
    return (Build){0};
}
