// Runs a plan: brings the input into the engine's dense layout, transforms it in place, and takes it to the
// output. The output itself is the place of work when it has that layout.
#include "plan.h"

static const char kernels[] =
#include "rearrange.cl"
    ;
static const Source source = {"cuFFT", side_declarations, kernels};

typedef struct {
    cufftHandle handle;
    void *input, *output;
    bool is_inverse;
} Transform;

typedef struct {
    View view;
    Side side;
} Data;

// The step of an axis of size one does not matter.
static bool lie_alike(const Plan *plan, Side a, Side b) {
    for (int axis = 0; axis < 3; axis++)
        if (plan->sizes[axis] > 1 && a.steps[axis] != b.steps[axis])
            return false;
    return a.type == b.type && (plan->batch == 1 || a.batch_step == b.batch_step);
}

static void move(Job *job, const Plan *plan, Data from, Data to, int64_t width, int64_t stored) {
    if (from.view.buffer == to.view.buffer && from.view.offset == to.view.offset)
        return;
    Range range = {width, plan->sizes[1], plan->sizes[0] * plan->batch};
    JOB_RUN(job, &source, "rearrange", range, PASS_VIEW(from.view), PASS(from.side), PASS_VIEW(to.view),
            PASS(to.side), PASS_LONG(width), PASS_LONG(stored), PASS_LONG(plan->sizes[0]));
}

// VkFFT has no real transform of some sizes.
static void build_engine(Job *job, Plan *plan, bool is_inverse) {
    const int64_t *sizes = plan->sizes;
    bool is_real = is_real_side(plan->input) || is_real_side(plan->output);
    Problem problem = {{sizes[0], sizes[1], sizes[2]}, plan->batch, is_real, is_inverse};
    Engine **engine = &plan->engines[is_inverse];
    if (is_real && sizes[2] > 2)
        *engine = cu2port_fft_engine_new(job, problem);
    plan->is_by_complex[is_inverse] = !*engine;
    problem.is_real = false;
    if (*engine || sizes[0] * sizes[1] * sizes[2] == 1)
        return;
    *engine = cu2port_fft_engine_new(job, problem);
    if (!*engine)
        job->error = cu2port_fault(job->stream->device, cudaErrorNotSupported,
                                   "VkFFT could not plan a transform of %lld x %lld x %lld on '%s'",
                                   (long long)sizes[0], (long long)sizes[1], (long long)sizes[2],
                                   job->stream->device->info.name);
}

static Data open_side(Job *job, const Plan *plan, const Transform *transform, bool is_input) {
    Side side = is_input ? plan->input : plan->output;
    if (plan->has_basic_layout && is_real_side(side) && transform->input == transform->output)
        side = dense_side(plan, side.type, 2 * spectrum_width(plan));
    return (Data){cu2port_job_view(job, is_input ? transform->input : transform->output), side};
}

// How the engine holds the input or the output.
static Side engine_side(const Plan *plan, Side side, bool is_by_complex) {
    if (is_by_complex)
        return dense_side(plan, plan->type, plan->sizes[2]);
    if (is_real_side(side))
        return dense_side(plan, cu2port_type_of_part(plan->type), 2 * spectrum_width(plan));
    return dense_side(plan, plan->type, spectrum_width(plan));
}

static void run(Job *job, const void *data) {
    const Transform *transform = data;
    Plan *plan = cu2port_fft_plan_find(transform->handle);
    if (!plan || (plan->device && plan->device != job->stream->device)) {
        cu2port_job_fail(job, cudaErrorInvalidResourceHandle);
        return;
    }
    plan->device = job->stream->device;
    if (!plan->engines[transform->is_inverse])
        build_engine(job, plan, transform->is_inverse);
    bool is_by_complex = plan->is_by_complex[transform->is_inverse];
    Data input = open_side(job, plan, transform, true);
    Data output = open_side(job, plan, transform, false);
    Data before = {output.view, engine_side(plan, input.side, is_by_complex)};
    Data after = {output.view, engine_side(plan, output.side, is_by_complex)};
    Side spectrum = is_real_side(after.side) ? before.side : after.side;
    bool is_output_fit = lie_alike(plan, output.side, after.side) &&
                         (transform->input == transform->output ? lie_alike(plan, input.side, before.side)
                                                                : !is_real_side(output.side)) &&
                         (!is_by_complex || spectrum_width(plan) == plan->sizes[2]);
    size_t size = (size_t)(plan->batch * spectrum.batch_step) * cu2port_type_size(plan->type);
    if (!is_output_fit || output.view.offset + size > UINT32_MAX ||
        output.view.offset % cu2port_type_size(plan->type) != 0)
        before.view = after.view = cu2port_job_scratch(job, size);

    int64_t length = plan->sizes[2];
    int64_t stored = is_real_side(input.side) ? length : spectrum_width(plan);
    move(job, plan, input, before, is_by_complex ? length : stored, stored);
    if (plan->engines[transform->is_inverse])
        cu2port_fft_engine_run(job, plan->engines[transform->is_inverse], before.view);
    stored = is_real_side(output.side) ? length : spectrum_width(plan);
    move(job, plan, after, output, stored, stored);
}

static Plan copy_of_plan(cufftHandle handle) {
    cu2port_lock();
    const Plan *found = cu2port_fft_plan_find(handle);
    Plan plan = found ? *found : (Plan){0};
    cu2port_unlock();
    return plan;
}

cufftResult cufftXtExec(cufftHandle handle, void *input, void *output, int direction) {
    Plan plan = copy_of_plan(handle);
    if (!plan.is_made)
        return CUFFT_INVALID_PLAN;
    if (is_real_side(plan.input) || is_real_side(plan.output))
        direction = is_real_side(plan.input) ? CUFFT_FORWARD : CUFFT_INVERSE;
    if (direction != CUFFT_FORWARD && direction != CUFFT_INVERSE)
        return CUFFT_INVALID_VALUE;
    Transform transform = {handle, input, output, direction == CUFFT_INVERSE};
    switch (cu2port_job_submit(plan.stream, plan.type, run, &transform, sizeof transform)) {
    case cudaSuccess:
        return CUFFT_SUCCESS;
    case cudaErrorInvalidValue:
        return CUFFT_INVALID_VALUE;
    case cudaErrorMemoryAllocation:
        return CUFFT_ALLOC_FAILED;
    default:
        return CUFFT_EXEC_FAILED;
    }
}

static cufftResult execute(cufftHandle handle, void *input, cudaDataType input_type, void *output,
                           cudaDataType output_type, int direction) {
    Plan plan = copy_of_plan(handle);
    if (plan.is_made && (plan.input.type != input_type || plan.output.type != output_type))
        return CUFFT_INVALID_TYPE;
    return cufftXtExec(handle, input, output, direction);
}

cufftResult cufftExecC2C(cufftHandle handle, cufftComplex *input, cufftComplex *output, int direction) {
    return execute(handle, input, CUDA_C_32F, output, CUDA_C_32F, direction);
}

cufftResult cufftExecR2C(cufftHandle handle, cufftReal *input, cufftComplex *output) {
    return execute(handle, input, CUDA_R_32F, output, CUDA_C_32F, CUFFT_FORWARD);
}

cufftResult cufftExecC2R(cufftHandle handle, cufftComplex *input, cufftReal *output) {
    return execute(handle, input, CUDA_C_32F, output, CUDA_R_32F, CUFFT_INVERSE);
}

cufftResult cufftExecZ2Z(cufftHandle handle, cufftDoubleComplex *input, cufftDoubleComplex *output,
                         int direction) {
    return execute(handle, input, CUDA_C_64F, output, CUDA_C_64F, direction);
}

cufftResult cufftExecD2Z(cufftHandle handle, cufftDoubleReal *input, cufftDoubleComplex *output) {
    return execute(handle, input, CUDA_R_64F, output, CUDA_C_64F, CUFFT_FORWARD);
}

cufftResult cufftExecZ2D(cufftHandle handle, cufftDoubleComplex *input, cufftDoubleReal *output) {
    return execute(handle, input, CUDA_C_64F, output, CUDA_R_64F, CUFFT_INVERSE);
}
