// VkFFT is one header of 30,000 lines that writes kernels as text. Optimizing it would take a minute.
#ifndef __clang__
#pragma GCC optimize("O0")
#endif
#define _GNU_SOURCE
#include "engine.h"

#include <locale.h>

#include "../core/progress.h"

// It would switch the whole process to the C locale while it prints numbers. Here only this thread does.
static inline char *leave_locale(void) {
    return NULL;
}
#define setlocale(category, name) leave_locale()
// PoCL 7 gets some of its kernels wrong unless core/driver.c turns an optimization off, and PoCL's cache does
// not record that. An option of our own keeps these builds apart from those that another program left there.
#define clBuildProgram(program, count, devices, options, ...)                                                \
    clBuildProgram(program, count, devices, "-DCU2PORT", __VA_ARGS__)
#define VKFFT_BACKEND 3
#include <vkFFT.h>

struct Engine {
    VkFFTApplication application;
    bool is_inverse;
    // VkFFT keeps the addresses of these.
    cl_device_id device;
    cl_mem buffer;
    uint64_t size;
};

static VkFFTConfiguration configure(Engine *engine, Problem problem, bool is_double) {
    VkFFTConfiguration configuration = {
        .device = &engine->device,
        .context = &cu2port_runtime.context,
        .bufferSize = &engine->size,
        .numberBatches = (uint64_t)problem.batch,
        .doublePrecision = is_double,
        .performR2C = problem.is_real,
        .makeForwardPlanOnly = !problem.is_inverse,
        .makeInversePlanOnly = problem.is_inverse,
        .specifyOffsetsAtLaunch = 1,
        .useLUT = 1, // OpenCL's native_sin may be far less precise than cuFFT
    };
    engine->size = (uint64_t)problem.batch * (is_double ? sizeof(cl_double2) : sizeof(cl_float2));
    for (int axis = 2; axis >= 0; axis--) {
        uint64_t size = (uint64_t)problem.sizes[axis];
        if (size > 1)
            configuration.size[configuration.FFTdim++] = size;
        engine->size *= axis == 2 && problem.is_real ? size / 2 + 1 : size;
    }
    return configuration;
}

Engine *cu2port_fft_engine_new(const Job *job, Problem problem) {
    Engine *engine = cu2port_new(sizeof *engine);
    engine->is_inverse = problem.is_inverse;
    engine->device = job->stream->device->info.id;
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    locale_t previous = uselocale(plain);
    Progress *progress = cu2port_progress_begin("VkFFT's kernels", job->stream->device);
    VkFFTResult result =
        initializeVkFFT(&engine->application, configure(engine, problem, job->type == CUDA_C_64F));
    cu2port_progress_end(progress);
    uselocale(previous);
    freelocale(plain);
    if (result == VKFFT_SUCCESS)
        return engine;
    free(engine);
    return NULL;
}

void cu2port_fft_engine_run(Job *job, Engine *engine, View data) {
    if (job->error)
        return;
    engine->buffer = data.buffer;
    VkFFTLaunchParams launch = {
        .commandQueue = &job->stream->queue, .buffer = &engine->buffer, .bufferOffset = data.offset};
    VkFFTResult result = VkFFTAppend(&engine->application, engine->is_inverse ? 1 : -1, &launch);
    if (result != VKFFT_SUCCESS)
        job->error = cu2port_fault(job->stream->device, cudaErrorLaunchFailure,
                                   "VkFFT could not run a transform on '%s' (status %d)",
                                   job->stream->device->info.name, result);
}

void cu2port_fft_engine_free(Engine *engine) {
    if (engine && !has_shut_down())
        deleteVkFFT(&engine->application);
    free(engine);
}
