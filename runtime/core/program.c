// Builds a module's OpenCL C for a device, with CUDA's floating-point rules as far as the device has them.
#include <stdio.h>
#include <stdlib.h>

#include "module.h"

static void choose_options(char *options, size_t size, const cu2port_module *module, const Device *device) {
    // nvcc's fast math flushes denormals and approximates, but keeps infinities and NaNs.
    const char *math = "-cl-mad-enable -cl-denorms-are-zero";
    if (!module->fast_math)
        math = device->info.has_exact_division ? "-cl-fp32-correctly-rounded-divide-sqrt" : "";
    snprintf(options, size, "-cl-std=CL1.2 -w %s%s", math,
             cu2port_runtime.svm == CU2PORT_SVM_NONE ? " -DCU2PORT_OFFSETS" : "");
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
    cu2port_fail("%s does not build for '%s' (OpenCL status %d). The build log:\n%s", module->name,
                 device->info.name, status, log);
}

cl_program cu2port_program_build(const cu2port_module *module, const Device *device) {
    char options[128];
    choose_options(options, sizeof options, module, device);
    warn_of_lost_precision(module, device);
    cl_device_id id = device->info.id;
    const char *source = module->source;
    cl_int status = CL_SUCCESS;
    cl_program program = clCreateProgramWithSource(cu2port_runtime.context, 1, &source, NULL, &status);
    cu2port_require(status, "create a program");
    status = clBuildProgram(program, 1, &id, options, NULL, NULL);
    if (status != CL_SUCCESS)
        fail_with_log(program, module, device, status);
    return program;
}
