// Every operand of BLAS as one kind of thing. A vector is a column; a transpose, a band, a triangle and a
// symmetric matrix are ways of reading memory. So a few kernels serve all routines.
#ifndef CU2PORT_BLAS_MATRIX_H
#define CU2PORT_BLAS_MATRIX_H

#include "../core/job.h"
#include "cublas_api.h"

// clang-format off
SHARED_WITH_KERNELS(layout_declarations,
enum { UNMIRRORED, SYMMETRIC, HERMITIAN };
enum { UNPACKED, PACKED_UPPER, PACKED_LOWER };
enum { REDUCE_SUM, REDUCE_DOT, REDUCE_MAGNITUDES, REDUCE_NORM, REDUCE_LARGEST, REDUCE_SMALLEST, REDUCE_PEAK };
enum { UNBOUNDED = 0x7fffffff, REDUCTION_WIDTH = 128 };

typedef struct {
    int64_t rows, columns;
    int64_t origin, row_step, column_step, batch_step; // in elements
    int64_t below, above; // how many diagonals are stored on each side of the main one
    int32_t type, symmetry, packing, is_conjugated, has_unit_diagonal;
    int32_t is_absent; // counts as zero, and is not read
} Layout;
);
// clang-format on

typedef struct {
    Layout layout;
    const void *address;
    int64_t count;  // of matrices in the batch
    bool is_listed; // `address` is that of a device array of pointers
    bool is_invalid;
    cudaDataType execution; // the type that a call on it computes in
    View view;              // once a job has opened it
} Matrix;

// What kernels take as MATRIX(name).
#define PASS_MATRIX(matrix) PASS_VIEW((matrix).view), PASS((matrix).layout)

static inline int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline Matrix general(const void *address, cudaDataType type, int64_t rows, int64_t columns,
                             int64_t ld) {
    Layout layout = {
        rows,        columns, .row_step = 1, .column_step = ld, .below = UNBOUNDED, .above = UNBOUNDED,
        .type = type};
    return (Matrix){layout, address, 1, .is_invalid = rows < 0 || columns < 0 || ld < rows,
                    .execution = cu2port_type_widened(type)};
}

// With a negative step, the first element is the last in memory.
static inline Matrix vector(const void *address, cudaDataType type, int64_t length, int64_t step) {
    Matrix matrix = general(address, type, length, 1, length);
    matrix.layout.row_step = step;
    matrix.layout.origin = step < 0 ? (1 - length) * step : 0;
    return matrix;
}

static inline Matrix transposed(Matrix matrix) {
    Layout old = matrix.layout;
    matrix.layout.rows = old.columns;
    matrix.layout.columns = old.rows;
    matrix.layout.row_step = old.column_step;
    matrix.layout.column_step = old.row_step;
    matrix.layout.below = old.above;
    matrix.layout.above = old.below;
    return matrix;
}

static inline Matrix conjugated(Matrix matrix) {
    matrix.layout.is_conjugated ^= cu2port_type_is_complex(matrix.layout.type);
    return matrix;
}

static inline Matrix applied(Matrix matrix, cublasOperation_t operation) {
    matrix.is_invalid |= (unsigned)operation > CUBLAS_OP_C;
    if (operation == CUBLAS_OP_N)
        return matrix;
    return transposed(operation == CUBLAS_OP_C ? conjugated(matrix) : matrix);
}

static inline Matrix triangle(Matrix matrix, cublasFillMode_t uplo) {
    matrix.is_invalid |= (unsigned)uplo > CUBLAS_FILL_MODE_UPPER;
    *(uplo == CUBLAS_FILL_MODE_UPPER ? &matrix.layout.below : &matrix.layout.above) = 0;
    return matrix;
}

static inline Matrix strided(Matrix matrix, int64_t stride, int64_t count) {
    matrix.layout.batch_step = stride;
    matrix.count = count;
    matrix.is_invalid |= count < 0;
    return matrix;
}

static inline Matrix absent(Matrix matrix) {
    matrix.layout.is_absent = true;
    return matrix;
}

// Of a matrix that is not packed. A block of a triangle lies on the diagonal, or wholly inside.
static inline Matrix block(Matrix matrix, int64_t row, int64_t column, int64_t rows, int64_t columns) {
    Layout *layout = &matrix.layout;
    layout->origin += row * layout->row_step + column * layout->column_step;
    layout->rows = rows;
    layout->columns = columns;
    if (row != column) {
        layout->below = layout->above = UNBOUNDED;
        layout->has_unit_diagonal = false;
    }
    return matrix;
}

static inline bool is_empty(const Matrix *matrix) {
    return matrix->layout.rows <= 0 || matrix->layout.columns <= 0 || matrix->count <= 0;
}

static inline Range range_of(const Matrix *matrix) {
    return (Range){matrix->layout.rows, matrix->layout.columns, matrix->count};
}

#endif
