// Builds a module's OpenCL C for a device, with CUDA's floating-point rules as far as the device has them.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cache.h"
#include "driver.h"
#include "module.h"
#include "progress.h"

static void choose_options(char *options, size_t size, const cu2port_module *module, const Device *device,
                           const char *macros) {
    // nvcc's fast math flushes denormals and approximates, but keeps infinities and NaNs.
    const char *math = "-cl-mad-enable -cl-denorms-are-zero";
    if (!module->fast_math)
        math = device->info.has_exact_division ? "-cl-fp32-correctly-rounded-divide-sqrt" : "";
    const char *hidden = getenv("CU2PORT_DISABLE");
    snprintf(options, size, "-cl-std=CL1.2 -w %s %s%s%s%s", math, macros,
             cu2port_crashes_on_asm(device) ? " -DCU_POCL_NO_ASM" : "",
             cu2port_runtime.svm == CU2PORT_SVM_NONE ? " -DCU2PORT_OFFSETS" : "",
             hidden && strstr(hidden, "optimizer") ? " -cl-opt-disable" : "");
}

static void warn_of_lost_precision(const cu2port_module *module, const Device *device) {
    static bool has_warned;
    if (has_warned || module->fast_math || device->info.has_denormals)
        return;
    has_warned = true;
    cu2port_warn("warning: '%s' flushes single-precision denormals to zero, where CUDA keeps them",
                 device->info.name);
}

static void fail_with_log(cl_program program, const cu2port_module *module, const Device *device,
                          cl_int status) {
    size_t size = 0;
    clGetProgramBuildInfo(program, device->info.id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = cu2port_new(size + 1);
    clGetProgramBuildInfo(program, device->info.id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    cu2port_fault(device, cudaErrorInvalidKernelImage,
                  "%s does not build for '%s' (OpenCL status %d). The build log:\n%s", module->name,
                  device->info.name, status, log);
    free(log);
}

static char *make_key_text(const cu2port_module *module, const Device *device, const char *options) {
    const cu2port_device_info *info = &device->info;
    size_t size = sizeof *info + strlen(options) + strlen(module->source);
    char *key = cu2port_new(size);
    snprintf(key, size, "%s\n%s\n%s\n%s\n%s\n%s", info->platform, info->name, info->version, info->driver,
             options, module->source);
    return key;
}

// An edited file may include others, whose text is in no key.
static bool reads_files(const char *source) {
    for (const char *word = source; (word = strstr(word, "include")); word++) {
        const char *before = word;
        while (before > source && (before[-1] == ' ' || before[-1] == '\t'))
            before--;
        if (before > source && before[-1] == '#')
            return true;
    }
    return false;
}

// NULL if the cache has no binary that the driver accepts.
static cl_program build_from_cache(CacheKey key, cl_device_id id, const char *options) {
    size_t size = 0;
    unsigned char *binary = cu2port_cache_load(key, &size);
    if (!binary)
        return NULL;
    cl_program program = clCreateProgramWithBinary(cu2port_runtime.context, 1, &id, &size,
                                                   (const unsigned char **)&binary, NULL, NULL);
    free(binary);
    if (program && clBuildProgram(program, 1, &id, options, NULL, NULL) != CL_SUCCESS) {
        clReleaseProgram(program);
        return NULL;
    }
    return program;
}

static cl_program build_from_source(const cu2port_module *module, const Device *device, const char *options,
                                    bool may_fail) {
    cl_device_id id = device->info.id;
    const char *source = module->source;
    cl_int status = CL_SUCCESS;
    cl_program program = clCreateProgramWithSource(cu2port_runtime.context, 1, &source, NULL, &status);
    if (!cu2port_require(status, "create a program"))
        return NULL;
    status = clBuildProgram(program, 1, &id, options, NULL, NULL);
    if (status == CL_SUCCESS)
        return program;
    if (!may_fail)
        fail_with_log(program, module, device, status);
    clReleaseProgram(program);
    return NULL;
}

// PoCL has a cache of its own, and makes a binary by compiling every kernel once more. Each costs about as
// much as two starts lose without the binary, so it is made only for a program that has lost that much.
static bool is_worth_storing(CacheKey key, const cu2port_module *module, const Device *device) {
    size_t builds = cu2port_cache_count_build(key);
    if (cu2port_is_pocl(device) && !getenv("CU2PORT_CACHE_AT_ONCE"))
        return builds > 2 * (size_t)module->kernel_count;
    return builds > 0;
}

static void store(CacheKey key, cl_program program, cl_device_id id) {
    cl_device_id ids[CU2PORT_MAX_DEVICES] = {0};
    size_t sizes[CU2PORT_MAX_DEVICES] = {0};
    unsigned char *binaries[CU2PORT_MAX_DEVICES] = {0};
    size_t used = 0; // Mesa 22 aborts if it is given room for more binaries than there are devices
    clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof ids, (void *)ids, &used);
    clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, NULL);
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        if (ids[i] != id || sizes[i] == 0)
            continue;
        binaries[i] = cu2port_new(sizes[i]);
        if (clGetProgramInfo(program, CL_PROGRAM_BINARIES, used, (void *)binaries, NULL) == CL_SUCCESS)
            cu2port_cache_store(key, binaries[i], sizes[i]);
        free(binaries[i]);
        return;
    }
}

cl_program cu2port_program_build(const cu2port_module *module, const Device *device, const char *macros,
                                 bool may_fail) {
    char options[256];
    choose_options(options, sizeof options, module, device, macros);
    warn_of_lost_precision(module, device);
    char *text = make_key_text(module, device, options);
    // A driver may read a variable when it starts, or at each build.
    const uint64_t digests[] = {cu2port_runtime.driver_digest, cu2port_environment_digest()};
    CacheKey key = {text, cu2port_hash(digests, sizeof digests)};
    Progress *progress = cu2port_progress_begin(module->name, device);
    cl_program program = build_from_cache(key, device->info.id, options);
    if (!program) {
        program = build_from_source(module, device, options, may_fail);
        if (program && !reads_files(module->source) && is_worth_storing(key, module, device))
            store(key, program, device->info.id);
    }
    cu2port_progress_end(progress);
    free(text);
    return program;
}
