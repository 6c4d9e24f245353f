// SpMV, SpMM, SpSV and SpSM. A vector is a dense matrix of one column.
#include <stdlib.h>

#include "sparse.h"

// Apart, because in doubles it needs 64-bit atomics.
static const char scatter_kernels[] =
#include "entries.cl"
#include "scatter.cl"
    ;
static const Source scatter_source = {"cuSPARSE's scatter", layout_declarations, scatter_kernels};

static const Scalar zero = {0, 0};

static OpenDense scattered_product(Job *job, OpenSparse a, OpenDense b, int64_t rows) {
    const Device *device = job->stream->device;
    if (cu2port_type_of_part(job->type) == CUDA_R_64F && !device->info.has_atomics_64)
        job->error = cu2port_fault(device, cudaErrorNoKernelImageForDevice,
                                   "a transposed or unsorted sparse product in doubles needs 64-bit atomics "
                                   "(cl_khr_int64_base_atomics). The device '%s' lacks that; CU2PORT_DEVICE "
                                   "selects another",
                                   device->info.name);
    int64_t columns = b.layout.columns;
    OpenDense sums = {{rows, columns, 1, rows, job->type, false},
                      cu2port_job_scratch(job, (size_t)(rows * columns) * cu2port_type_size(job->type))};
    cu2port_sparse_combine(job, zero, (OpenDense){.layout = sums.layout}, zero, sums);
    Range range = {a.layout.has_row_indices ? a.layout.count : a.layout.rows, columns, 1};
    JOB_RUN(job, &scatter_source, "scatter", range, PASS_SPARSE(a), PASS_DENSE(b), PASS_DENSE(sums));
    return sums;
}

// a c = alpha b.
static void solve(Job *job, const OpenCall *call) {
    cu2port_sparse_combine(job, call->alpha, call->b, zero, call->c);
    JOB_RUN(job, &cu2port_sparse_source, "substitute", ((Range){call->c.layout.columns, 1, 1}),
            PASS_SPARSE(call->a), PASS_DENSE(call->c));
}

// c = alpha a b + beta c. The variant says that COO's rows are sorted, and the sum must be the same every
// time.
static void multiply(Job *job, const OpenCall *call) {
    const SparseLayout *a = &call->a.layout;
    if (a->is_transposed || (a->has_row_indices && !call->variant))
        cu2port_sparse_combine(job, call->alpha,
                               scattered_product(job, call->a, call->b, call->c.layout.rows), call->beta,
                               call->c);
    else
        JOB_RUN(job, &cu2port_sparse_source, "multiply", range_of(&call->c), PASS_SCALAR(call->alpha),
                PASS_SPARSE(call->a), PASS_DENSE(call->b), PASS_SCALAR(call->beta), PASS_DENSE(call->c));
}

static bool serves(cudaDataType stored, cudaDataType type) {
    cudaDataType widened = cu2port_type_widened(stored);
    return widened == type || widened == cu2port_type_of_part(type) ||
           (stored == CUDA_R_8I && type == CUDA_R_32I) || (stored == CUDA_R_32F && type == CUDA_R_64F);
}

static bool has_supported_types(const Call *call, cudaDataType type) {
    cudaDataType c = call->c.layout.type;
    if (cu2port_type_size(type) == 0 || cu2port_type_widened(type) != type || cu2port_type_widened(c) != type)
        return false;
    return serves(call->a.layout.type, type) && serves(call->b.layout.type, type) &&
           (call->work != solve || (c == type && type != CUDA_R_32I));
}

// The operands of any of the four calls, before they are checked.
typedef struct {
    cusparseHandle_t handle;
    cusparseOperation_t op, b_op;
    const void *alpha, *beta;
    const Sparse *a;
    const Dense *b, *c;
    cudaDataType type;
    bool is_solve, has_sorted_rows;
} Request;

static cusparseStatus_t describe(Request request, Call *call) {
    if (!request.handle || !request.a || !request.b || !request.c ||
        (unsigned)request.op > CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE)
        return CUSPARSE_STATUS_INVALID_VALUE;
    *call = (Call){request.is_solve ? solve : multiply, *request.a, *request.b, *request.c,
                   .variant = request.has_sorted_rows};
    SparseLayout *a = &call->a.layout;
    DenseLayout *b = &call->b.layout;
    a->is_transposed ^= request.op != CUSPARSE_OPERATION_NON_TRANSPOSE;
    a->is_conjugated = request.op == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
    if (!cu2port_sparse_apply(b, request.b_op) || !fits_batch(call->a.batch, call->c.batch) ||
        !fits_batch(call->b.batch, call->c.batch))
        return CUSPARSE_STATUS_INVALID_VALUE;
    if (call->c.layout.rows != (a->is_transposed ? a->columns : a->rows) ||
        b->rows != (a->is_transposed ? a->rows : a->columns) || b->columns != call->c.layout.columns ||
        (request.is_solve && a->rows != a->columns))
        return CUSPARSE_STATUS_INVALID_VALUE;
    return has_supported_types(call, request.type) ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_NOT_SUPPORTED;
}

static cusparseStatus_t check(Request request, const void *buffer) {
    (void)buffer;
    Call call;
    return describe(request, &call);
}

static cusparseStatus_t measure(Request request, size_t *size) {
    return cu2port_sparse_measure(check(request, NULL), size);
}

static cusparseStatus_t submit(Request request, const void *buffer) {
    (void)buffer;
    Call call;
    cusparseStatus_t status = describe(request, &call);
    if (status || call.c.layout.rows == 0 || call.c.layout.columns == 0)
        return status;
    call.alpha = cu2port_factor(request.alpha, request.type, request.handle->pointer_mode);
    if (!request.is_solve)
        call.beta = cu2port_factor(request.beta, request.type, request.handle->pointer_mode);
    return cu2port_sparse_submit(request.handle, request.type, call, call.c.batch);
}

// A solve analyses nothing ahead; its descriptor only has to exist.
struct cusparseSpSVDescr {
    char unused;
};

struct cusparseSpSMDescr {
    char unused;
};

#define SPMV                                                                                                 \
    (Request) {                                                                                              \
        handle, op, 0, alpha, beta, a, DENSE(x), DENSE(y), type, false, algorithm == CUSPARSE_SPMV_COO_ALG2  \
    }
#define SPMM                                                                                                 \
    (Request) {                                                                                              \
        handle, op, b_op, alpha, beta, a, DENSE(b), DENSE(c), type, false,                                   \
            algorithm == CUSPARSE_SPMM_COO_ALG2                                                              \
    }
#define SPSV                                                                                                 \
    (Request) {                                                                                              \
        analysis && !algorithm ? handle : NULL, op, 0, alpha, NULL, a, DENSE(x), DENSE(y), type, true, true  \
    }
#define SPSM                                                                                                 \
    (Request) {                                                                                              \
        analysis && !algorithm ? handle : NULL, op, b_op, alpha, NULL, a, DENSE(b), DENSE(c), type, true,    \
            true                                                                                             \
    }

#define DEFINE_PRODUCT(Name, NAME)                                                                           \
    cusparseStatus_t cusparse##Name##_bufferSize(CU2PORT_##NAME, size_t *size) {                             \
        return measure(NAME, size);                                                                          \
    }                                                                                                        \
    cusparseStatus_t cusparse##Name##_preprocess(CU2PORT_##NAME, void *buffer) {                             \
        return check(NAME, buffer);                                                                          \
    }                                                                                                        \
    cusparseStatus_t cusparse##Name(CU2PORT_##NAME, void *buffer) {                                          \
        return submit(NAME, buffer);                                                                         \
    }

#define DEFINE_SOLVE(Name, NAME)                                                                             \
    cusparseStatus_t cusparse##Name##_createDescr(cusparse##Name##Descr_t *analysis) {                       \
        return cu2port_sparse_status(ANSWER(analysis, cu2port_new(sizeof **analysis)));                      \
    }                                                                                                        \
    cusparseStatus_t cusparse##Name##_destroyDescr(cusparse##Name##Descr_t analysis) {                       \
        free(analysis);                                                                                      \
        return CUSPARSE_STATUS_SUCCESS;                                                                      \
    }                                                                                                        \
    cusparseStatus_t cusparse##Name##_bufferSize(CU2PORT_##NAME, size_t *size) {                             \
        return measure(NAME, size);                                                                          \
    }                                                                                                        \
    cusparseStatus_t cusparse##Name##_analysis(CU2PORT_##NAME, void *buffer) {                               \
        return check(NAME, buffer);                                                                          \
    }                                                                                                        \
    cusparseStatus_t cusparse##Name##_solve(CU2PORT_##NAME) {                                                \
        return submit(NAME, NULL);                                                                           \
    }

DEFINE_PRODUCT(SpMV, SPMV)
DEFINE_PRODUCT(SpMM, SPMM)
DEFINE_SOLVE(SpSV, SPSV)
DEFINE_SOLVE(SpSM, SPSM)
