// Sums, products and triangular solves of open matrices. A large product goes to CLBlast, after whatever it
// cannot read has been written out densely. A small one is not worth the seconds that CLBlast takes to build.
#include "call.h"

enum { SMALL_PRODUCT = 1 << 15, NARROW = 8, SUBSTITUTION_BLOCK = 64 };

static const char kernels[] =
#include "elements.cl"
#include "operations.cl"
    ;
const Source cu2port_blas_source = {"cuBLAS", layout_declarations, kernels};

static const char reduction_kernels[] =
#include "elements.cl" // NOLINT(readability-duplicate-include): each source needs it
#include "reduce.cl"
    ;
static const Source reduction_source = {"cuBLAS's reductions", layout_declarations, reduction_kernels};

Matrix cu2port_blas_scratch(Job *job, Matrix like) {
    int64_t size = like.layout.rows * like.layout.columns;
    Matrix matrix = general(NULL, job->type, like.layout.rows, like.layout.columns, like.layout.rows);
    matrix.view = cu2port_job_scratch(job, (size_t)(size * like.count) * cu2port_type_size(job->type));
    return strided(matrix, size, like.count);
}

static void require_open(Job *job, const Matrix *matrix) {
    if (!matrix->layout.is_absent && !is_empty(matrix) && !matrix->view.buffer)
        cu2port_job_fail(job, cudaErrorInvalidValue);
}

static bool is_contiguous_vector(const Job *job, const Matrix *matrix) {
    const Layout *layout = &matrix->layout;
    return layout->columns == 1 && matrix->count == 1 && layout->row_step == 1 && layout->origin == 0 &&
           cu2port_blas_engine_takes(job, matrix) && !layout->is_conjugated && !layout->is_absent;
}

void cu2port_blas_combine(Job *job, Scalar alpha, Matrix a, Scalar beta, Matrix b, Matrix c) {
    require_open(job, &a);
    require_open(job, &b);
    if (is_contiguous_vector(job, &a) && is_contiguous_vector(job, &c) &&
        (b.layout.is_absent || is_contiguous_vector(job, &b)))
        JOB_RUN(job, &cu2port_blas_source, "combine_contiguous", range_of(&c), PASS_LONG(c.layout.rows),
                PASS_SCALAR(alpha), PASS_VIEW(a.view), PASS_LONG(!b.layout.is_absent), PASS_SCALAR(beta),
                PASS_VIEW(b.view), PASS_VIEW(c.view));
    else
        JOB_RUN(job, &cu2port_blas_source, "combine", range_of(&c), PASS_SCALAR(alpha), PASS_MATRIX(a),
                PASS_SCALAR(beta), PASS_MATRIX(b), PASS_MATRIX(c));
}

static Matrix dense_copy(Job *job, Matrix matrix) {
    Matrix copy = cu2port_blas_scratch(job, matrix);
    cu2port_blas_combine(job, scalar_one, matrix, scalar_zero, absent(matrix), copy);
    return copy;
}

static bool is_narrow(const Layout *layout) {
    return layout->below + layout->above < NARROW;
}

static bool is_for_engine(const Job *job, const Matrix *a, const Matrix *b, const Matrix *c) {
    double volume = (double)c->layout.rows * (double)c->layout.columns * (double)a->layout.columns;
    if (job->type == CUDA_R_32I || volume < SMALL_PRODUCT || a->layout.columns < NARROW)
        return false;
    if (c->layout.columns == 1) // writing the matrix out would cost more than the product
        return c->count == 1 && cu2port_blas_engine_takes(job, a);
    return !is_narrow(&a->layout) && !is_narrow(&b->layout);
}

static void multiply_on_engine(Job *job, Scalar alpha, Matrix a, Matrix b, Scalar beta, Matrix c) {
    if (!cu2port_blas_engine_takes(job, &a))
        a = dense_copy(job, a);
    if (!cu2port_blas_engine_takes(job, &b))
        b = dense_copy(job, b);
    if (cu2port_blas_engine_takes(job, &c) && c.layout.row_step == 1) {
        cu2port_blas_engine_multiply(job, alpha, a, b, beta, c);
        return;
    }
    Matrix product = cu2port_blas_scratch(job, c);
    cu2port_blas_engine_multiply(job, alpha, a, b, scalar_zero, product);
    cu2port_blas_combine(job, scalar_one, product, beta, scalar_equals(beta, 0) ? absent(c) : c, c);
}

void cu2port_blas_multiply(Job *job, Scalar alpha, Matrix a, Matrix b, Scalar beta, Matrix c) {
    if (scalar_equals(alpha, 0) || a.layout.columns == 0) {
        if (!scalar_equals(beta, 1))
            cu2port_blas_combine(job, beta, scalar_equals(beta, 0) ? absent(c) : c, scalar_zero, absent(c),
                                 c);
        return;
    }
    if (c.layout.column_step == 1 && c.layout.row_step > 1 && c.layout.columns > 1) { // stored by rows
        cu2port_blas_multiply(job, alpha, transposed(b), transposed(a), beta, transposed(c));
        return;
    }
    require_open(job, &a);
    require_open(job, &b);
    if (a.address && a.address == c.address)
        a = dense_copy(job, a);
    if (b.address && b.address == c.address)
        b = dense_copy(job, b);
    if (is_for_engine(job, &a, &b, &c))
        multiply_on_engine(job, alpha, a, b, beta, c);
    else
        JOB_RUN(job, &cu2port_blas_source, "multiply", range_of(&c), PASS_SCALAR(alpha), PASS_MATRIX(a),
                PASS_MATRIX(b), PASS_SCALAR(beta), PASS_MATRIX(c));
}

// Halves a full triangle, so that most of the work is a product.
void cu2port_blas_substitute(Job *job, Matrix a, Matrix b) {
    require_open(job, &a);
    int64_t n = a.layout.rows;
    int64_t columns = b.layout.columns;
    if (n <= SUBSTITUTION_BLOCK || a.layout.packing || a.layout.below + a.layout.above < n) {
        JOB_RUN(job, &cu2port_blas_source, "substitute", ((Range){columns, 1, b.count}), PASS_MATRIX(a),
                PASS_MATRIX(b));
        return;
    }
    bool is_lower = a.layout.above == 0;
    int64_t size = n / 2;
    int64_t first = is_lower ? 0 : n - size;
    int64_t rest = is_lower ? size : 0;
    Matrix solved = block(b, first, 0, size, columns);
    Matrix remaining = block(b, rest, 0, n - size, columns);
    remaining.address = NULL; // it does not overlap the other blocks
    cu2port_blas_substitute(job, block(a, first, first, size, size), solved);
    cu2port_blas_multiply(job, (Scalar){-1, 0}, block(a, rest, first, n - size, size), solved, scalar_one,
                          remaining);
    cu2port_blas_substitute(job, block(a, rest, rest, n - size, n - size), remaining);
}

void cu2port_blas_reduce(Job *job, int kind, Matrix x, Matrix y, Matrix result) {
    require_open(job, &x);
    require_open(job, &y);
    View candidates = {0};
    for (int64_t length = x.layout.rows, parts = 0; parts != 1; length = parts) {
        parts = length > 0 ? (length + REDUCTION_WIDTH - 1) / REDUCTION_WIDTH : 1;
        Matrix partial = parts == 1 ? result : cu2port_blas_scratch(job, vector(NULL, job->type, parts, 1));
        if (kind == REDUCE_LARGEST || kind == REDUCE_SMALLEST) {
            JOB_RUN(job, &reduction_source, "search", range_of(&partial), PASS_LONG(kind), PASS_MATRIX(x),
                    PASS_LONG(length), PASS_VIEW(candidates), PASS_MATRIX(partial));
            candidates = partial.view;
            continue;
        }
        JOB_RUN(job, &reduction_source, "reduce", range_of(&partial), PASS_LONG(kind), PASS_MATRIX(x),
                PASS_MATRIX(y), PASS_MATRIX(partial));
        x = partial;
        kind = kind == REDUCE_DOT || kind == REDUCE_MAGNITUDES ? REDUCE_SUM : kind;
    }
}
