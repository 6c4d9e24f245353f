// cublasLtMatmul: D = d_scale activation(alpha a_scale b_scale A B + beta c_scale C + bias).
#include "light.h"

static const char kernels[] =
#include "elements.cl"
#include "light.cl"
    ;
static const Source source = {"cuBLASLt", layout_declarations, kernels};

// An epilogue is a set of bits.
enum {
    ACTIVATIONS = CUBLASLT_EPILOGUE_RELU | CUBLASLT_EPILOGUE_GELU,
    HAS_AUXILIARY = CUBLASLT_EPILOGUE_GELU_AUX - CUBLASLT_EPILOGUE_GELU,
    SUMS_RESULT = CUBLASLT_EPILOGUE_DGELU_BGRAD - CUBLASLT_EPILOGUE_DGELU,
    GELU_SLOPE = CUBLASLT_EPILOGUE_DGELU - HAS_AUXILIARY,
    USES_BIAS = CUBLASLT_EPILOGUE_BIAS | SUMS_RESULT | CUBLASLT_EPILOGUE_BGRADA | CUBLASLT_EPILOGUE_BGRADB
};

typedef struct {
    LightMatmul options;
    Matrix a, b, c, d;
    Factor alpha, beta;
} Matmul;

static Matrix opened(Job *job, Matrix matrix) {
    if (!is_empty(&matrix))
        matrix.view = cu2port_job_view_or_null(job, matrix.address);
    return matrix;
}

static Scalar with_scale(Job *job, Scalar value, const float *scale) {
    double by = scale ? cu2port_job_factor(job, cu2port_factor(scale, CUDA_R_32F, true)).real : 1;
    return (Scalar){value.real * by, value.imaginary * by};
}

static bool is_eight_bit_float(cudaDataType type) {
    return type == CUDA_R_8F_E4M3 || type == CUDA_R_8F_E5M2;
}

// One column, repeated.
static Matrix bias_of(const Matmul *matmul) {
    const Layout *d = &matmul->d.layout;
    cudaDataType type = d->type;
    if (matmul->options.bias_type >= 0)
        type = matmul->options.bias_type;
    else if (is_eight_bit_float(matmul->a.layout.type) && type != CUDA_R_16F)
        type = is_eight_bit_float(type) && matmul->c.layout.type == CUDA_R_16F ? CUDA_R_16F : CUDA_R_16BF;
    else if (type == CUDA_R_8I)
        type = CUDA_R_32F;
    Matrix bias = general(matmul->options.bias, type, d->rows, d->columns, d->rows);
    bias.layout.column_step = 0;
    return strided(bias, matmul->options.bias_stride, matmul->d.count);
}

static Matrix auxiliary_of(const Matmul *matmul) {
    const LightMatmul *options = &matmul->options;
    const Layout *d = &matmul->d.layout;
    return strided(general(options->auxiliary, d->type, d->rows, d->columns, options->auxiliary_ld),
                   options->auxiliary_stride, matmul->d.count);
}

static void sum_rows_into_bias(Job *job, const Matmul *matmul, Matrix terms) {
    Matrix bias = opened(job, bias_of(matmul));
    if (!terms.view.buffer && !is_empty(&terms))
        cu2port_job_fail(job, cudaErrorInvalidValue);
    JOB_RUN(job, &source, "sum_rows", ((Range){terms.layout.rows, 1, terms.count}), PASS_MATRIX(terms),
            PASS_MATRIX(bias));
}

// What training asks for, between the bias and the activation.
static void keep_or_differentiate(Job *job, const Matmul *matmul, Matrix sum) {
    int epilogue = matmul->options.epilogue;
    Matrix auxiliary = epilogue & HAS_AUXILIARY ? opened(job, auxiliary_of(matmul)) : sum;
    if (epilogue & GELU_SLOPE)
        JOB_RUN(job, &source, "scale_by_gelu_slope", range_of(&sum), PASS_MATRIX(sum),
                PASS_MATRIX(auxiliary));
    else if (epilogue & HAS_AUXILIARY)
        cu2port_blas_combine(job, scalar_one, sum, scalar_zero, absent(sum), auxiliary);
    if (epilogue & SUMS_RESULT)
        sum_rows_into_bias(job, matmul, sum);
    else if (epilogue == CUBLASLT_EPILOGUE_BGRADA)
        sum_rows_into_bias(job, matmul, opened(job, matmul->a));
    else if (epilogue == CUBLASLT_EPILOGUE_BGRADB)
        sum_rows_into_bias(job, matmul, transposed(opened(job, matmul->b)));
}

static void finish(Job *job, const Matmul *matmul, Matrix sum, Matrix d) {
    const LightMatmul *options = &matmul->options;
    Matrix flat = vector(NULL, job->type, sum.layout.batch_step * sum.count, 1);
    flat.view = sum.view;
    if (options->epilogue & CUBLASLT_EPILOGUE_BIAS)
        cu2port_blas_combine(job, scalar_one, sum, scalar_one, opened(job, bias_of(matmul)), sum);
    keep_or_differentiate(job, matmul, sum);
    if (options->epilogue & ACTIVATIONS)
        JOB_RUN(job, &source, "activate", range_of(&flat), PASS_MATRIX(flat),
                PASS_LONG(options->epilogue & CUBLASLT_EPILOGUE_GELU));
    if (options->d_peak)
        cu2port_blas_reduce(job, REDUCE_PEAK, flat, flat,
                            opened(job, vector(options->d_peak, CUDA_R_32F, 1, 1)));
    cu2port_blas_combine(job, with_scale(job, scalar_one, options->d_scale), sum, scalar_zero, absent(d), d);
}

static void run(Job *job, const void *data) {
    const Matmul *matmul = data;
    const LightMatmul *options = &matmul->options;
    Scalar alpha = with_scale(job, cu2port_job_factor(job, matmul->alpha), options->a_scale);
    alpha = with_scale(job, alpha, options->b_scale);
    Scalar beta = with_scale(job, cu2port_job_factor(job, matmul->beta), options->c_scale);
    Matrix d = opened(job, matmul->d);
    bool is_direct = options->epilogue == CUBLASLT_EPILOGUE_DEFAULT && !options->d_scale &&
                     !options->d_peak && d.layout.type == (int32_t)job->type;
    Matrix sum = is_direct ? d : cu2port_blas_scratch(job, d);
    if (!scalar_equals(beta, 0) && !(is_direct && d.address == matmul->c.address))
        cu2port_blas_combine(job, scalar_one, opened(job, matmul->c), scalar_zero, absent(sum), sum);
    cu2port_blas_multiply(job, alpha, opened(job, matmul->a), opened(job, matmul->b), beta, sum);
    if (!is_direct)
        finish(job, matmul, sum, d);
}

static Matrix matrix_of(const void *address, const LightLayout *layout, cublasOperation_t operation) {
    Matrix matrix =
        layout->order == CUBLASLT_ORDER_ROW
            ? transposed(general(address, layout->type, layout->columns, layout->rows, layout->ld))
            : general(address, layout->type, layout->rows, layout->columns, layout->ld);
    return applied(strided(matrix, layout->stride, layout->count), operation);
}

static bool has_supported_types(const Matmul *matmul) {
    const LightMatmul *options = &matmul->options;
    cudaDataType a = matmul->a.layout.type;
    cudaDataType b = matmul->b.layout.type;
    cudaDataType c = matmul->c.layout.type;
    cudaDataType d = matmul->d.layout.type;
    cudaDataType type = CUDA_R_32F;
    if (is_eight_bit_float(a) && is_eight_bit_float(b))
        return options->compute == CUBLAS_COMPUTE_32F && options->scale_type == CUDA_R_32F &&
               cu2port_type_widened(c) == type && (d == c || is_eight_bit_float(d));
    // Bytes to bytes are scaled in single precision.
    if (options->compute == CUBLAS_COMPUTE_32I && options->scale_type == CUDA_R_32F)
        return a == CUDA_R_8I && b == a && c == a && d == a;
    return cu2port_blas_choose_types(options->compute, a, b, c, &type) && d == c &&
           options->scale_type == (int32_t)type;
}

static bool has_supported_epilogue(const Matmul *matmul) {
    int epilogue = matmul->options.epilogue;
    cudaDataType type = cu2port_type_widened(matmul->options.scale_type);
    if (epilogue == CUBLASLT_EPILOGUE_DEFAULT)
        return true;
    bool is_for_inference = epilogue != 0 && !(epilogue & ~(ACTIVATIONS | CUBLASLT_EPILOGUE_BIAS)) &&
                            (epilogue & ACTIVATIONS) != ACTIVATIONS;
    bool is_for_training = (epilogue & ~CUBLASLT_EPILOGUE_BIAS) == CUBLASLT_EPILOGUE_GELU_AUX ||
                           (epilogue & ~SUMS_RESULT) == CUBLASLT_EPILOGUE_DGELU ||
                           epilogue == CUBLASLT_EPILOGUE_BGRADA || epilogue == CUBLASLT_EPILOGUE_BGRADB;
    if (!is_for_inference &&
        !(is_for_training && cu2port_type_size(matmul->a.layout.type) > 1 && matmul->d.layout.row_step == 1))
        return false;
    return (type == CUDA_R_32F || type == CUDA_R_64F) &&
           cu2port_type_widened(bias_of(matmul).layout.type) == type;
}

static bool shapes_agree(const Matmul *matmul) {
    const Layout *a = &matmul->a.layout;
    const Layout *b = &matmul->b.layout;
    const Layout *c = &matmul->c.layout;
    const Layout *d = &matmul->d.layout;
    int64_t count = matmul->d.count;
    return a->columns == b->rows && a->rows == d->rows && b->columns == d->columns && c->rows == d->rows &&
           c->columns == d->columns && matmul->a.count == count && matmul->b.count == count &&
           matmul->c.count == count;
}

static cublasStatus_t describe(Matmul *matmul, const LightMatmul *options,
                               const LightLayout *const layouts[4]) {
    if (!options || !layouts[0] || !layouts[1] || !layouts[2] || !layouts[3])
        return CUBLAS_STATUS_INVALID_VALUE;
    matmul->options = *options;
    Matrix *matrices[] = {&matmul->a, &matmul->b, &matmul->c, &matmul->d};
    cublasOperation_t operations[] = {options->transa, options->transb, options->transc, CUBLAS_OP_N};
    for (size_t i = 0; i < COUNT_OF(matrices); i++) {
        if ((unsigned)layouts[i]->order > CUBLASLT_ORDER_ROW)
            return CUBLAS_STATUS_NOT_SUPPORTED;
        *matrices[i] = matrix_of(matrices[i]->address, layouts[i], operations[i]);
        if (matrices[i]->is_invalid)
            return CUBLAS_STATUS_INVALID_VALUE;
    }
    if (!shapes_agree(matmul))
        return CUBLAS_STATUS_INVALID_VALUE;
    bool is_supported = has_supported_types(matmul) && has_supported_epilogue(matmul) &&
                        options->transc == CUBLAS_OP_N &&
                        (unsigned)options->pointer_mode <= CUBLASLT_POINTER_MODE_DEVICE;
    return is_supported ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_SUPPORTED;
}

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t matmul,
                                              cublasLtMatrixLayout_t a_layout,
                                              cublasLtMatrixLayout_t b_layout,
                                              cublasLtMatrixLayout_t c_layout,
                                              cublasLtMatrixLayout_t d_layout,
                                              cublasLtMatmulPreference_t preference, int capacity,
                                              cublasLtMatmulHeuristicResult_t results[], int *count) {
    if (!handle)
        return CUBLAS_STATUS_NOT_INITIALIZED;
    if (!preference || capacity <= 0 || !results || !count)
        return CUBLAS_STATUS_INVALID_VALUE;
    Matmul call = {0};
    cublasStatus_t status =
        describe(&call, matmul, (const LightLayout *[]){a_layout, b_layout, c_layout, d_layout});
    results[0] = (cublasLtMatmulHeuristicResult_t){.state = status, .wavesCount = 1};
    *count = status == CUBLAS_STATUS_SUCCESS;
    return status;
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t matmul, const void *alpha,
                              const void *a, cublasLtMatrixLayout_t a_layout, const void *b,
                              cublasLtMatrixLayout_t b_layout, const void *beta, const void *c,
                              cublasLtMatrixLayout_t c_layout, void *d, cublasLtMatrixLayout_t d_layout,
                              const cublasLtMatmulAlgo_t *algorithm, void *workspace, size_t workspace_size,
                              cudaStream_t stream) {
    (void)algorithm;
    if (!handle)
        return CUBLAS_STATUS_NOT_INITIALIZED;
    Matmul call = {.a.address = a, .b.address = b, .c.address = c, .d.address = d};
    cublasStatus_t status =
        describe(&call, matmul, (const LightLayout *[]){a_layout, b_layout, c_layout, d_layout});
    if (status || is_empty(&call.d))
        return status;
    if (!alpha || !beta || !d || (!workspace && workspace_size > 0))
        return CUBLAS_STATUS_INVALID_VALUE;
    if ((matmul->epilogue & USES_BIAS && !matmul->bias) ||
        (matmul->epilogue & HAS_AUXILIARY && (!matmul->auxiliary || auxiliary_of(&call).is_invalid)))
        return CUBLAS_STATUS_INVALID_VALUE;
    call.alpha = cu2port_factor(alpha, matmul->scale_type, matmul->pointer_mode);
    call.beta = cu2port_factor(beta, matmul->scale_type, matmul->pointer_mode);
    return cu2port_blas_status(
        cu2port_job_submit(stream, cu2port_type_widened(matmul->scale_type), run, &call, sizeof call));
}
