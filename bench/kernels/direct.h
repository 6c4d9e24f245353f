// The OpenCL API used directly, on the first device, as the benchmark's baseline.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <cstdio>
#include <cstdlib>

inline void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "benchmark: %s failed\n", what);
        exit(1);
    }
}

struct Direct {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    char name[256];

    Direct() {
        cl_platform_id platform;
        require(!clGetPlatformIDs(1, &platform, nullptr) &&
                    !clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr),
                "finding a device");
        clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, nullptr);
        context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
        queue = clCreateCommandQueue(context, device, 0, nullptr);
    }

    cl_program build(const char *source) const {
        cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
        require(!clBuildProgram(program, 1, &device, "-cl-std=CL1.2", nullptr, nullptr),
                "building the kernels");
        return program;
    }
};
