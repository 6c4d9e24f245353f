// Defines the routines of cublas_routines.def, and the terms in which that file states their meaning.
#include "call.h"

// Operands

static Factor factor(cublasHandle_t handle, const void *pointer, cudaDataType type) {
    return cu2port_factor(pointer, type, handle->pointer_mode == CUBLAS_POINTER_MODE_DEVICE);
}

static Factor constant(double value) {
    return (Factor){.value = {value, 0}};
}

// `rows` and `columns` are those after the operation.
static Matrix operand(const void *address, cudaDataType type, cublasOperation_t operation, int rows,
                      int columns, int ld) {
    return applied(operation ? general(address, type, columns, rows, ld)
                             : general(address, type, rows, columns, ld),
                   operation);
}

static Matrix square(const void *address, cudaDataType type, cublasSideMode_t side, int m, int n, int ld) {
    return general(address, type, side ? n : m, side ? n : m, ld);
}

// Element (i, j) lies in row above + i - j of column j.
static Matrix banded(const void *address, cudaDataType type, int rows, int columns, int below, int above,
                     int ld) {
    Matrix matrix = general(address, type, rows, columns, rows);
    matrix.layout.origin = above;
    matrix.layout.column_step = ld - 1;
    matrix.layout.below = below;
    matrix.layout.above = above;
    matrix.is_invalid |= below < 0 || above < 0 || ld <= (int64_t)below + above;
    return matrix;
}

static Matrix banded_triangle(const void *address, cudaDataType type, int n, int k, int ld,
                              cublasFillMode_t uplo) {
    return triangle(banded(address, type, n, n, uplo ? 0 : k, uplo ? k : 0, ld), uplo);
}

static Matrix packed(const void *address, cudaDataType type, int n, cublasFillMode_t uplo) {
    Matrix matrix = triangle(general(address, type, n, n, n), uplo);
    matrix.layout.packing = uplo ? PACKED_UPPER : PACKED_LOWER;
    return matrix;
}

static Matrix diagonal(const void *address, cudaDataType type, int n, int step) {
    Matrix matrix = vector(address, type, n, step);
    matrix.layout.columns = n;
    matrix.layout.column_step = matrix.layout.below = matrix.layout.above = 0;
    return matrix;
}

static Matrix mirrored(Matrix matrix, int symmetry) {
    matrix.layout.symmetry = symmetry;
    return matrix;
}

static Matrix triangular(Matrix matrix, cublasOperation_t operation, cublasDiagType_t diag) {
    matrix.is_invalid |= (unsigned)diag > CUBLAS_DIAG_UNIT;
    matrix.layout.has_unit_diagonal = diag == CUBLAS_DIAG_UNIT;
    return applied(matrix, operation);
}

static Matrix listed(Matrix matrix, int count) {
    matrix.is_listed = true;
    return strided(matrix, 0, count);
}

static Matrix executed(Matrix matrix, cudaDataType type) {
    matrix.execution = type;
    return matrix;
}

// Above level 1, a vector's step cannot be zero.
static Matrix stepping(Matrix matrix) {
    matrix.is_invalid |= matrix.layout.columns == 1 && matrix.layout.row_step == 0;
    return matrix;
}

// Level 1

static bool is_computable(cudaDataType type, cudaDataType execution) {
    return cu2port_type_size(cu2port_type_of_part(type)) > 1 && type != CUDA_R_32I &&
           cu2port_type_widened(type) == execution;
}

// These routines take a negative length as zero.
static cublasStatus_t submit_vectors(cublasHandle_t handle, Call call) {
    if (!is_computable(call.a.layout.type, call.a.execution) || call.a.layout.type != call.c.layout.type)
        return CUBLAS_STATUS_NOT_SUPPORTED;
    if (call.c.layout.rows <= 0)
        return CUBLAS_STATUS_SUCCESS;
    if (call.c.layout.row_step == 0 && call.c.layout.rows > 1)
        return CUBLAS_STATUS_NOT_SUPPORTED;
    return cu2port_blas_submit(handle, call.a.execution, call);
}

static void run_scale(Job *job, const Call *call) {
    cu2port_blas_combine(job, call->alpha.value, call->a, scalar_zero, absent(call->c), call->c);
}

static cublasStatus_t copy(cublasHandle_t handle, Matrix x, Matrix y) {
    return submit_vectors(handle, (Call){run_scale, .a = x, .c = y, .alpha = constant(1)});
}

static cublasStatus_t scale(cublasHandle_t handle, Factor alpha, Matrix x) {
    if (x.layout.row_step <= 0)
        return CUBLAS_STATUS_SUCCESS;
    return submit_vectors(handle, (Call){run_scale, .a = x, .c = x, .alpha = alpha});
}

static void run_sum(Job *job, const Call *call) {
    Scalar alpha = call->alpha.value;
    Scalar beta = call->beta.value;
    cu2port_blas_combine(job, alpha, scalar_equals(alpha, 0) ? absent(call->a) : call->a, beta,
                         scalar_equals(beta, 0) ? absent(call->b) : call->b, call->c);
}

static cublasStatus_t add_scaled(cublasHandle_t handle, Factor alpha, Matrix x, Matrix y) {
    return submit_vectors(handle, (Call){run_sum, x, y, y, alpha, constant(1), .variant = 0});
}

static void rotate_pairs(Job *job, const Call *call, bool is_swap, const Scalar h[4]) {
    if (!call->a.view.buffer)
        cu2port_job_fail(job, cudaErrorInvalidValue);
    JOB_RUN(job, &cu2port_blas_source, "rotate_pairs", range_of(&call->c), PASS_MATRIX(call->a),
            PASS_MATRIX(call->c), PASS_LONG(is_swap), PASS_SCALAR(h[0]), PASS_SCALAR(h[1]), PASS_SCALAR(h[2]),
            PASS_SCALAR(h[3]));
}

static void run_swap(Job *job, const Call *call) {
    rotate_pairs(job, call, true, (Scalar[4]){{0, 0}});
}

static cublasStatus_t swap(cublasHandle_t handle, Matrix x, Matrix y) {
    return submit_vectors(handle, (Call){run_swap, .a = x, .c = y});
}

static void run_rotation(Job *job, const Call *call) {
    Scalar c = call->alpha.value;
    Scalar s = call->beta.value;
    rotate_pairs(job, call, false, (Scalar[]){c, s, {-s.real, s.imaginary}, c});
}

static cublasStatus_t rotate(cublasHandle_t handle, Matrix x, Matrix y, Factor c, Factor s) {
    return submit_vectors(handle, (Call){run_rotation, .a = x, .c = y, .alpha = c, .beta = s});
}

// The first of the five parameters says which of the other four are implied.
static void run_modified_rotation(Job *job, const Call *call) {
    Scalar p[5];
    for (size_t i = 0; i < COUNT_OF(p); i++)
        p[i] = cu2port_job_factor(job, call->others[i]);
    if (p[0].real == 0)
        rotate_pairs(job, call, false, (Scalar[]){scalar_one, p[3], p[2], scalar_one});
    else if (p[0].real > 0)
        rotate_pairs(job, call, false, (Scalar[]){p[1], scalar_one, {-1, 0}, p[4]});
    else if (p[0].real != -2)
        rotate_pairs(job, call, false, (Scalar[]){p[1], p[3], p[2], p[4]});
}

static cublasStatus_t rotate_modified(cublasHandle_t handle, Matrix x, Matrix y, const void *parameters) {
    if (!parameters)
        return CUBLAS_STATUS_INVALID_VALUE;
    Call call = {run_modified_rotation, .a = x, .c = y};
    for (size_t i = 0; i < COUNT_OF(call.others); i++)
        call.others[i] =
            factor(handle, (const char *)parameters + i * cu2port_type_size(x.execution), x.execution);
    return submit_vectors(handle, call);
}

typedef struct {
    int kind;
    Matrix x, y, result;
    bool is_for_host;
} Reduction;

static void run_reduction(Job *job, const void *data) {
    Reduction r = *(const Reduction *)data;
    size_t size = cu2port_type_size(r.result.layout.type);
    if (r.x.layout.rows > 0) {
        r.x.view = cu2port_job_view(job, r.x.address);
        r.y.view = cu2port_job_view(job, r.y.address);
    }
    r.result.view = r.is_for_host ? cu2port_job_scratch(job, size) : cu2port_job_view(job, r.result.address);
    cu2port_blas_reduce(job, r.kind, r.x, r.y, r.result);
    if (r.is_for_host)
        cu2port_job_read(job, (void *)r.result.address, r.result.view, size);
}

static cublasStatus_t submit_reduction(cublasHandle_t handle, int kind, Matrix x, Matrix y, void *result,
                                       cudaDataType type) {
    if (!result)
        return CUBLAS_STATUS_INVALID_VALUE;
    bool is_index = kind == REDUCE_LARGEST || kind == REDUCE_SMALLEST;
    cudaDataType result_type = x.layout.type;
    if (kind != REDUCE_DOT)
        result_type = cu2port_type_of_part(result_type);
    if (!is_computable(x.layout.type, x.execution) || x.layout.type != y.layout.type ||
        (!is_index && type != result_type))
        return CUBLAS_STATUS_NOT_SUPPORTED;
    if (x.layout.rows < 0 || (kind != REDUCE_DOT && x.layout.row_step <= 0))
        x.layout.rows = y.layout.rows = 0;
    Reduction reduction = {kind, x, y, vector(result, type, 1, 1),
                           handle->pointer_mode == CUBLAS_POINTER_MODE_HOST};
    return cu2port_blas_status(
        cu2port_job_submit(handle->stream, x.execution, run_reduction, &reduction, sizeof reduction));
}

static cublasStatus_t reduce(cublasHandle_t handle, int kind, Matrix x, void *result, cudaDataType type) {
    return submit_reduction(handle, kind, x, x, result, type);
}

static cublasStatus_t dot(cublasHandle_t handle, Matrix x, Matrix y, void *result, cudaDataType type) {
    return submit_reduction(handle, REDUCE_DOT, x, y, result, type);
}

// Levels 2 and 3

static void run_product(Job *job, const Call *call) {
    cu2port_blas_multiply(job, call->alpha.value, call->a, call->b, call->beta.value, call->c);
}

static cublasStatus_t product(cublasHandle_t handle, Factor alpha, Matrix a, Matrix b, Factor beta,
                              Matrix c) {
    return cu2port_blas_submit(handle, c.execution, (Call){run_product, a, b, c, alpha, beta, .variant = 0});
}

static cublasComputeType_t chosen(cublasComputeType_t compute, cublasGemmAlgo_t algorithm) {
    (void)algorithm; // every one gives the same product
    return compute;
}

static cublasStatus_t mixed_product(cublasHandle_t handle, cublasComputeType_t compute, const void *alpha,
                                    Matrix a, Matrix b, const void *beta, Matrix c) {
    cudaDataType type = CUDA_R_32F;
    if (!cu2port_blas_choose_types(compute, a.layout.type, b.layout.type, c.layout.type, &type))
        return CUBLAS_STATUS_NOT_SUPPORTED;
    return product(handle, factor(handle, alpha, type), a, b, factor(handle, beta, type), c);
}

// Unlike GEMM, it leaves y alone when the matrix has no columns.
static cublasStatus_t matrix_vector(cublasHandle_t handle, Factor alpha, Matrix a, Matrix x, Factor beta,
                                    Matrix y) {
    return product(handle, alpha, a, stepping(x), a.layout.columns == 0 ? constant(1) : beta, stepping(y));
}

static cublasStatus_t outer_product(cublasHandle_t handle, Factor alpha, Matrix x, Matrix y, Matrix a) {
    return product(handle, alpha, stepping(x), transposed(stepping(y)), constant(1), a);
}

static cublasStatus_t sided_product(cublasHandle_t handle, cublasSideMode_t side, Factor alpha, Matrix a,
                                    Matrix b, Factor beta, Matrix c) {
    c.is_invalid |= (unsigned)side > CUBLAS_SIDE_RIGHT;
    return side ? product(handle, alpha, b, a, beta, c) : product(handle, alpha, a, b, beta, c);
}

static cublasStatus_t sum(cublasHandle_t handle, Factor alpha, Matrix a, Factor beta, Matrix b, Matrix c) {
    const Matrix *terms[] = {&a, &b};
    for (size_t i = 0; i < COUNT_OF(terms); i++) // in place only as it lies
        c.is_invalid |=
            c.address && terms[i]->address == c.address &&
            (terms[i]->layout.row_step != 1 || terms[i]->layout.column_step != c.layout.column_step);
    return cu2port_blas_submit(handle, c.execution, (Call){run_sum, a, b, c, alpha, beta, .variant = 0});
}

static Matrix reflected(Matrix matrix, const Matrix *c) {
    return transposed(c->layout.symmetry == HERMITIAN ? conjugated(matrix) : matrix);
}

static cublasStatus_t update(cublasHandle_t handle, Factor alpha, Matrix a, Matrix b, Factor beta, Matrix c) {
    return product(handle, alpha, stepping(a), reflected(stepping(b), &c), beta, c);
}

static void run_two_updates(Job *job, const Call *call) {
    Scalar alpha = call->alpha.value;
    cu2port_blas_multiply(job, alpha, call->a, reflected(call->b, &call->c), call->beta.value, call->c);
    if (call->c.layout.symmetry == HERMITIAN)
        alpha.imaginary = -alpha.imaginary;
    cu2port_blas_multiply(job, alpha, call->b, reflected(call->a, &call->c), scalar_one, call->c);
}

static cublasStatus_t update_twice(cublasHandle_t handle, Factor alpha, Matrix a, Matrix b, Factor beta,
                                   Matrix c) {
    return cu2port_blas_submit(
        handle, c.execution, (Call){run_two_updates, stepping(a), stepping(b), c, alpha, beta, .variant = 0});
}

static void run_solve(Job *job, const Call *call) {
    Scalar alpha = call->alpha.value;
    bool is_zero = scalar_equals(alpha, 0);
    if (!scalar_equals(alpha, 1))
        cu2port_blas_combine(job, alpha, is_zero ? absent(call->c) : call->c, scalar_zero, absent(call->c),
                             call->c);
    if (!is_zero)
        cu2port_blas_substitute(job, call->a, call->c);
}

static cublasStatus_t solve(cublasHandle_t handle, cublasSideMode_t side, Factor alpha, Matrix a, Matrix b) {
    b.is_invalid |= (unsigned)side > CUBLAS_SIDE_RIGHT;
    return cu2port_blas_submit(
        handle, b.execution,
        (Call){run_solve, .a = side ? transposed(a) : a, .c = side ? transposed(b) : b, .alpha = alpha});
}

static cublasStatus_t triangular_multiply_vector(cublasHandle_t handle, Matrix a, Matrix x) {
    return matrix_vector(handle, constant(1), a, x, constant(0), x);
}

static cublasStatus_t triangular_solve_vector(cublasHandle_t handle, Matrix a, Matrix x) {
    return solve(handle, CUBLAS_SIDE_LEFT, constant(1), a, stepping(x));
}

#define CU2PORT_ROUTINE(name, parameters, meaning)                                                           \
    cublasStatus_t cublas##name(cublasHandle_t handle, CU2PORT_LIST parameters) {                            \
        return handle ? (meaning) : CUBLAS_STATUS_NOT_INITIALIZED;                                           \
    }
#define CU2PORT_ROUTINE_V2(name, parameters, meaning) CU2PORT_ROUTINE(name##_v2, parameters, meaning)
#include "cu2port/cublas_routines.def"
