// Makes and keeps plans. Every planning call comes down to cufftXtMakePlanMany's description.
#include "plan.h"

#include <stdlib.h>

enum { MAX_RANK = 3 };

typedef struct {
    const long long *embedding;
    long long stride, distance;
    cudaDataType type;
} SideRequest;

typedef struct {
    int rank;
    const long long *sizes;
    long long batch;
    SideRequest input, output;
} Request;

Plan *cu2port_fft_plan_find(cufftHandle handle) {
    return handle > 0 && (size_t)handle <= cu2port_runtime.fft_plans.count
               ? cu2port_runtime.fft_plans.items[handle - 1]
               : NULL;
}

static cufftResult unlocking(cufftResult result) {
    cu2port_unlock();
    return result;
}

// The body of an API function: evaluates `result` under the lock, with `plan` found.
#define WITH_PLAN(handle, result)                                                                            \
    cu2port_lock();                                                                                          \
    Plan *plan = cu2port_fft_plan_find(handle);                                                              \
    return unlocking(plan ? (result) : CUFFT_INVALID_PLAN)

cufftResult cufftCreate(cufftHandle *handle) {
    if (!handle)
        return CUFFT_INVALID_VALUE;
    if (!cu2port_enter())
        return unlocking(CUFFT_SETUP_FAILED);
    cu2port_list_append(&cu2port_runtime.fft_plans, cu2port_new(sizeof(Plan)));
    *handle = (cufftHandle)cu2port_runtime.fft_plans.count;
    return unlocking(CUFFT_SUCCESS);
}

static cufftResult destroy(Plan *plan, cufftHandle handle) {
    cu2port_runtime.fft_plans.items[handle - 1] = NULL;
    cu2port_fft_engine_free(plan->engines[0]);
    cu2port_fft_engine_free(plan->engines[1]);
    free(plan);
    return CUFFT_SUCCESS;
}

cufftResult cufftDestroy(cufftHandle handle) {
    WITH_PLAN(handle, destroy(plan, handle));
}

cufftResult cufftSetStream(cufftHandle handle, cudaStream_t stream) {
    WITH_PLAN(handle, (plan->stream = stream, CUFFT_SUCCESS));
}

cufftResult cufftGetSize(cufftHandle handle, size_t *work_size) {
    WITH_PLAN(handle, ANSWER(work_size, 0) ? CUFFT_INVALID_VALUE : CUFFT_SUCCESS);
}

cufftResult cufftSetAutoAllocation(cufftHandle handle, int allocates) {
    WITH_PLAN(handle, ((void)allocates, CUFFT_SUCCESS));
}

cufftResult cufftSetWorkArea(cufftHandle handle, void *area) {
    WITH_PLAN(handle, ((void)area, CUFFT_SUCCESS));
}

cufftResult cufftGetVersion(int *version) {
    return ANSWER(version, CUFFT_VERSION) ? CUFFT_INVALID_VALUE : CUFFT_SUCCESS;
}

cufftResult cufftGetProperty(libraryPropertyType property, int *value) {
    const int parts[] = {CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH};
    if ((size_t)property >= COUNT_OF(parts))
        return CUFFT_INVALID_TYPE;
    return ANSWER(value, parts[property]) ? CUFFT_INVALID_VALUE : CUFFT_SUCCESS;
}

// Returns false if the embedding cannot hold the transform.
static bool lay_out(const Plan *plan, int rank, SideRequest request, Side *side) {
    int64_t width = cu2port_type_is_complex(request.type) ? spectrum_width(plan) : plan->sizes[2];
    *side = dense_side(plan, request.type, width);
    if (plan->has_basic_layout)
        return true;
    side->batch_step = request.distance;
    side->steps[2] = request.stride;
    for (int axis = 2; axis > MAX_RANK - rank; axis--) {
        long long room = request.embedding[axis - (MAX_RANK - rank)];
        if (room < (axis == 2 ? width : plan->sizes[axis]))
            return false;
        side->steps[axis - 1] = side->steps[axis] * room;
    }
    return request.stride > 0 && request.distance >= 0;
}

static cufftResult make(Plan *plan, Request request, size_t *work_size) {
    cudaDataType part = cu2port_type_of_part(request.input.type);
    bool is_to_complex = cu2port_type_is_complex(request.output.type);
    if (part != cu2port_type_of_part(request.output.type) ||
        (part != CUDA_R_16F && part != CUDA_R_32F && part != CUDA_R_64F) ||
        (part == request.input.type && !is_to_complex))
        return CUFFT_INVALID_TYPE;
    if (plan->is_made)
        return CUFFT_INVALID_PLAN;
    if (request.rank < 1 || request.rank > MAX_RANK || !request.sizes)
        return CUFFT_INVALID_VALUE;
    int64_t total = plan->batch = request.batch;
    for (int axis = 0; axis < MAX_RANK; axis++) {
        plan->sizes[axis] =
            axis < MAX_RANK - request.rank ? 1 : request.sizes[axis - (MAX_RANK - request.rank)];
        if (plan->sizes[axis] < 1 || total < 1 || __builtin_mul_overflow(total, plan->sizes[axis], &total))
            return CUFFT_INVALID_SIZE;
    }
    if (total > INT32_MAX) // VkFFT's kernels index with 32 bits
        return CUFFT_NOT_SUPPORTED;
    plan->type = part == CUDA_R_64F ? CUDA_C_64F : CUDA_C_32F;
    plan->input.type = request.input.type;
    plan->output.type = request.output.type;
    plan->has_basic_layout = !request.input.embedding || !request.output.embedding;
    if (!lay_out(plan, request.rank, request.input, &plan->input) ||
        !lay_out(plan, request.rank, request.output, &plan->output))
        return CUFFT_INVALID_VALUE;
    plan->is_made = true;
    if (work_size)
        *work_size = 0;
    return CUFFT_SUCCESS;
}

static cufftResult make_at(cufftHandle handle, Request request, size_t *work_size) {
    WITH_PLAN(handle, make(plan, request, work_size));
}

cufftResult cufftXtMakePlanMany(cufftHandle handle, int rank, long long *n, long long *inembed,
                                long long istride, long long idist, cudaDataType input_type,
                                long long *onembed, long long ostride, long long odist,
                                cudaDataType output_type, long long batch, size_t *work_size,
                                cudaDataType execution_type) {
    if (!cu2port_type_is_complex(execution_type) ||
        cu2port_type_of_part(execution_type) != cu2port_type_of_part(input_type))
        return CUFFT_INVALID_TYPE;
    return make_at(
        handle,
        (Request){
            rank, n, batch, {inembed, istride, idist, input_type}, {onembed, ostride, odist, output_type}},
        work_size);
}

cufftResult cufftMakePlanMany64(cufftHandle handle, int rank, long long *n, long long *inembed,
                                long long istride, long long idist, long long *onembed, long long ostride,
                                long long odist, cufftType type, long long batch, size_t *work_size) {
    static const struct {
        cufftType type;
        cudaDataType input, output;
    } types[] = {
        {CUFFT_C2C, CUDA_C_32F, CUDA_C_32F}, {CUFFT_R2C, CUDA_R_32F, CUDA_C_32F},
        {CUFFT_C2R, CUDA_C_32F, CUDA_R_32F}, {CUFFT_Z2Z, CUDA_C_64F, CUDA_C_64F},
        {CUFFT_D2Z, CUDA_R_64F, CUDA_C_64F}, {CUFFT_Z2D, CUDA_C_64F, CUDA_R_64F},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (types[i].type == type)
            return make_at(handle,
                           (Request){rank,
                                     n,
                                     batch,
                                     {inembed, istride, idist, types[i].input},
                                     {onembed, ostride, odist, types[i].output}},
                           work_size);
    return CUFFT_INVALID_TYPE;
}

static long long *widen(long long wide[MAX_RANK], const int *values, int rank) {
    for (int i = 0; values && i < rank && i < MAX_RANK; i++)
        wide[i] = values[i];
    return values ? wide : NULL;
}

cufftResult cufftMakePlanMany(cufftHandle handle, int rank, int *n, int *inembed, int istride, int idist,
                              int *onembed, int ostride, int odist, cufftType type, int batch,
                              size_t *work_size) {
    long long wide[3][MAX_RANK] = {{0}};
    return cufftMakePlanMany64(handle, rank, widen(wide[0], n, rank), widen(wide[1], inembed, rank), istride,
                               idist, widen(wide[2], onembed, rank), ostride, odist, type, batch, work_size);
}

cufftResult cufftMakePlan1d(cufftHandle handle, int nx, cufftType type, int batch, size_t *work_size) {
    return cufftMakePlanMany(handle, 1, &nx, NULL, 0, 0, NULL, 0, 0, type, batch, work_size);
}

cufftResult cufftMakePlan2d(cufftHandle handle, int nx, int ny, cufftType type, size_t *work_size) {
    return cufftMakePlanMany(handle, 2, (int[]){nx, ny}, NULL, 0, 0, NULL, 0, 0, type, 1, work_size);
}

cufftResult cufftMakePlan3d(cufftHandle handle, int nx, int ny, int nz, cufftType type, size_t *work_size) {
    return cufftMakePlanMany(handle, 3, (int[]){nx, ny, nz}, NULL, 0, 0, NULL, 0, 0, type, 1, work_size);
}

#define LIST(...) __VA_ARGS__
#define DEFINE_PLANNERS(Shape, parameters, arguments)                                                        \
    cufftResult cufftPlan##Shape(cufftHandle *handle, LIST parameters) {                                     \
        cufftResult result = cufftCreate(handle);                                                            \
        if (!result && (result = cufftMakePlan##Shape(*handle, LIST arguments, NULL)))                       \
            cufftDestroy(*handle);                                                                           \
        return result;                                                                                       \
    }                                                                                                        \
    cufftResult cufftEstimate##Shape(LIST parameters, size_t *work_size) {                                   \
        cufftHandle trial = 0;                                                                               \
        cufftResult result = cufftCreate(&trial);                                                            \
        result = result ? result : cufftMakePlan##Shape(trial, LIST arguments, work_size);                   \
        cufftDestroy(trial);                                                                                 \
        return result;                                                                                       \
    }                                                                                                        \
    cufftResult cufftGetSize##Shape(cufftHandle handle, LIST parameters, size_t *work_size) {                \
        cufftResult result = cufftGetSize(handle, work_size);                                                \
        return result ? result : cufftEstimate##Shape(LIST arguments, work_size);                            \
    }

DEFINE_PLANNERS(1d, (int nx, cufftType type, int batch), (nx, type, batch))
DEFINE_PLANNERS(2d, (int nx, int ny, cufftType type), (nx, ny, type))
DEFINE_PLANNERS(3d, (int nx, int ny, int nz, cufftType type), (nx, ny, nz, type))
DEFINE_PLANNERS(Many,
                (int rank, int *n, int *inembed, int istride, int idist, int *onembed, int ostride, int odist,
                 cufftType type, int batch),
                (rank, n, inembed, istride, idist, onembed, ostride, odist, type, batch))
