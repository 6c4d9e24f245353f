// Times two ways of doing one thing, in turns, and opens OpenCL directly for the second.
#pragma once
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

// Zero is success in every one of these APIs.
#define CHECK(call)                                                                                          \
    do {                                                                                                     \
        if (int status_ = (call)) {                                                                          \
            fprintf(stderr, "%s gives %d\n", #call, status_);                                                \
            exit(1);                                                                                         \
        }                                                                                                    \
    } while (0)

struct Direct {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;

    Direct() {
        cl_platform_id platform;
        CHECK(clGetPlatformIDs(1, &platform, nullptr));
        CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
        context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
        queue = clCreateCommandQueue(context, device, 0, nullptr);
    }

    cl_mem buffer(size_t size, void *first) const {
        return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, first, nullptr);
    }
};

template <class Work> double seconds_of(Work work, int repeats) {
    auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < repeats; i++)
        work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / repeats;
}

inline double quartile(std::vector<double> values, int which) {
    std::sort(values.begin(), values.end());
    return values[(values.size() - 1) * which / 4];
}

// Prints the median times, and the median and the quartiles of the ratios of the turns.
template <class Ours, class Theirs>
void compare(const char *title, int turns, int repeats, Ours ours, Theirs theirs) {
    std::vector<double> our_times, their_times, ratios;
    ours(), theirs();
    for (int turn = 0; turn < turns; turn++) {
        if (turn % 2)
            our_times.push_back(seconds_of(ours, repeats));
        their_times.push_back(seconds_of(theirs, repeats));
        if (turn % 2 == 0)
            our_times.push_back(seconds_of(ours, repeats));
        ratios.push_back(our_times.back() / their_times.back());
    }
    printf("%-44s %10.2f us /%10.2f us = %.3f (%.3f to %.3f)\n", title, 1e6 * quartile(our_times, 2),
           1e6 * quartile(their_times, 2), quartile(ratios, 2), quartile(ratios, 1), quartile(ratios, 3));
}
