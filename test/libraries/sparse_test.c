// cuSPARSE against direct loops over a dense copy of the matrix.
#include "common.h"

#include <complex.h>

#include "cusparse.h"

enum { MAX = 12, ROOM = MAX * MAX, COLUMNS = 3 };

typedef double complex Number;

static cusparseHandle_t handle;

static bool is_complex(cudaDataType type) {
    return type == CUDA_C_32F || type == CUDA_C_64F;
}

static bool is_double(cudaDataType type) {
    return type == CUDA_R_64F || type == CUDA_C_64F;
}

static Number random_number(cudaDataType type) {
    return next_random() + (is_complex(type) ? next_random() * I : 0);
}

typedef union {
    float singles[2 * ROOM];
    double doubles[2 * ROOM];
} Stored;

static Stored stored(cudaDataType type, const Number *numbers, int count) {
    Stored result = {{0}};
    for (int i = 0; i < count << is_complex(type); i++) {
        double part = ((const double *)numbers)[is_complex(type) ? i : 2 * i];
        if (is_double(type))
            result.doubles[i] = part;
        else
            result.singles[i] = (float)part;
    }
    return result;
}

static void *upload_numbers(cudaDataType type, const Number *numbers) {
    Stored bytes = stored(type, numbers, ROOM);
    return upload(&bytes, sizeof bytes);
}

static void download_numbers(cudaDataType type, Number *numbers, const void *device) {
    Stored bytes;
    download(&bytes, device, sizeof bytes);
    memset(numbers, 0, ROOM * sizeof *numbers);
    for (int i = 0; i < ROOM << is_complex(type); i++)
        ((double *)numbers)[is_complex(type) ? i : 2 * i] =
            is_double(type) ? bytes.doubles[i] : bytes.singles[i];
}

typedef struct {
    cudaDataType type;
    cusparseFormat_t format;
    int rows, columns, base;
    bool is_wide, is_shuffled;
    Number dense[MAX][MAX];
    int count;
    void *outer, *inner, *values;
    cusparseSpMatDescr_t descriptor;
} Matrix;

static void *upload_indices(const Matrix *a, const int *indices) {
    int64_t wide[ROOM];
    int narrow[ROOM];
    for (int i = 0; i < ROOM; i++)
        wide[i] = narrow[i] = indices[i] + a->base;
    return a->is_wide ? UPLOAD(wide) : UPLOAD(narrow);
}

// A square matrix gets a heavy diagonal; another has an empty row.
static void generate(Matrix *a) {
    bool is_csc = a->format == CUSPARSE_FORMAT_CSC, is_coo = a->format == CUSPARSE_FORMAT_COO;
    int outer[ROOM] = {0}, inner[ROOM] = {0};
    Number values[ROOM] = {0};
    for (int step = 0; step < (is_csc ? a->columns : a->rows); step++) {
        int major = a->is_shuffled ? a->rows - 1 - step : step;
        for (int minor = 0; minor < (is_csc ? a->rows : a->columns); minor++) {
            bool is_heavy = a->rows == a->columns && major == minor;
            if (!is_heavy && (major == 2 || next_random() < 0.2))
                continue;
            values[a->count] = random_number(a->type) + 4 * is_heavy;
            a->dense[is_csc ? minor : major][is_csc ? major : minor] = values[a->count];
            if (is_coo)
                outer[a->count] = major;
            inner[a->count++] = minor;
        }
        if (!is_coo)
            outer[step + 1] = a->count;
    }
    a->outer = upload_indices(a, outer);
    a->inner = upload_indices(a, inner);
    a->values = upload_numbers(a->type, values);
    cusparseIndexType_t index = a->is_wide ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I;
    if (is_coo)
        OK(cusparseCreateCoo(&a->descriptor, a->rows, a->columns, a->count, a->outer, a->inner, a->values,
                             index, a->base, a->type));
    else
        OK((is_csc ? cusparseCreateCsc : cusparseCreateCsr)(&a->descriptor, a->rows, a->columns, a->count,
                                                            a->outer, a->inner, a->values, index, index,
                                                            a->base, a->type));
}

static Number entry(const Matrix *a, cusparseOperation_t op, int i, int j) {
    return op == 0 ? a->dense[i][j] : op == 1 ? a->dense[j][i] : conj(a->dense[j][i]);
}

typedef struct {
    Number values[ROOM];
    cusparseOrder_t order;
    void *device;
    cusparseDnMatDescr_t matrix;
    cusparseDnVecDescr_t vector; // its first column, if it lies by columns
} Dense;

static Dense random_dense(cudaDataType type, int rows, int columns, cusparseOrder_t order) {
    Dense b = {.order = order};
    for (int i = 0; i < ROOM; i++)
        b.values[i] = random_number(type);
    b.device = upload_numbers(type, b.values);
    OK(cusparseCreateDnMat(&b.matrix, rows, columns, MAX, b.device, type, order));
    OK(cusparseCreateDnVec(&b.vector, rows, b.device, type));
    return b;
}

static Number *at(Dense *b, int i, int j) {
    return &b->values[b->order == CUSPARSE_ORDER_ROW ? i * MAX + j : i + j * MAX];
}

static void expect_close(cudaDataType type, Number actual, Number expected) {
    EXPECT_NEAR(cabs(actual - expected), 0, is_double(type) ? 1e-13 : 2e-5);
}

static void check_product(Matrix a, cusparseOperation_t op, cusparseOperation_t b_op, int columns, int turn) {
    generate(&a);
    int m = op ? a.columns : a.rows, k = op ? a.rows : a.columns;
    Dense b = random_dense(a.type, b_op ? columns : k, b_op ? k : columns, columns > 1 ? 1 + turn % 2 : 1);
    Dense c = random_dense(a.type, m, columns, columns > 1 ? 1 + turn / 2 % 2 : 1);
    Number alpha = random_number(a.type), beta = turn % 3 ? random_number(a.type) : 0, result[ROOM];
    Stored our_alpha = stored(a.type, &alpha, 1), our_beta = stored(a.type, &beta, 1);
    if (columns == 1)
        OK(cusparseSpMV(handle, op, &our_alpha, a.descriptor, b.vector, &our_beta, c.vector, a.type,
                        a.is_shuffled ? CUSPARSE_SPMV_ALG_DEFAULT : CUSPARSE_SPMV_COO_ALG2, NULL));
    else
        OK(cusparseSpMM(handle, op, b_op, &our_alpha, a.descriptor, b.matrix, &our_beta, c.matrix, a.type,
                        CUSPARSE_SPMM_ALG_DEFAULT, NULL));
    for (int i = 0; i < m * columns; i++) {
        int row = i % m, j = i / m;
        *at(&c, row, j) *= beta;
        for (int l = 0; l < k; l++)
            *at(&c, row, j) += alpha * entry(&a, op, row, l) *
                               (b_op == 0   ? *at(&b, l, j)
                                : b_op == 1 ? *at(&b, j, l)
                                            : conj(*at(&b, j, l)));
    }
    download_numbers(a.type, result, c.device);
    for (int i = 0; i < ROOM; i++)
        expect_close(a.type, result[i], c.values[i]);
}

// Multiplies the solution back.
static void check_solve(Matrix a, cusparseOperation_t op, int fill, int diagonal, int columns) {
    generate(&a);
    OK(cusparseSpMatSetAttribute(a.descriptor, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill));
    OK(cusparseSpMatSetAttribute(a.descriptor, CUSPARSE_SPMAT_DIAG_TYPE, &diagonal, sizeof diagonal));
    Dense b = random_dense(a.type, a.rows, columns, CUSPARSE_ORDER_COL);
    Dense x = random_dense(a.type, a.rows, columns, columns > 1 ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL);
    Number alpha = random_number(a.type);
    Stored our_alpha = stored(a.type, &alpha, 1);
    cusparseSpSVDescr_t for_vector = NULL;
    cusparseSpSMDescr_t for_matrix = NULL;
    OK(cusparseSpSV_createDescr(&for_vector));
    OK(cusparseSpSM_createDescr(&for_matrix));
    OK(columns == 1 ? cusparseSpSV_solve(handle, op, &our_alpha, a.descriptor, b.vector, x.vector, a.type, 0,
                                         for_vector)
                    : cusparseSpSM_solve(handle, op, 0, &our_alpha, a.descriptor, b.matrix, x.matrix, a.type,
                                         0, for_matrix));
    download_numbers(a.type, x.values, x.device);
    for (int i = 0; i < a.rows; i++)
        for (int j = 0; j < a.rows; j++)
            a.dense[i][j] = i == j && diagonal ? 1 : (fill ? j >= i : j <= i) ? a.dense[i][j] : 0;
    for (int i = 0; i < a.rows * columns; i++) {
        Number sum = 0;
        for (int l = 0; l < a.rows; l++)
            sum += entry(&a, op, i % a.rows, l) * *at(&x, l, i / a.rows);
        expect_close(a.type, sum, alpha * *at(&b, i % a.rows, i / a.rows));
    }
}

static void check_type(cudaDataType type) {
    for (int turn = 0; turn < 72; turn++) {
        cusparseOperation_t op = turn / 3 % 3;
        Matrix a = {type, 1 + turn % 3, 9, 9, turn % 2, .is_wide = turn % 4 < 2};
        check_solve(a, op, turn / 9 % 2, turn / 18 % 2, turn < 36 ? 1 : COLUMNS);
        a.rows = turn == 9 ? 0 : 7;
        a.columns = turn == 18 ? 0 : 11;
        a.is_shuffled = a.format == CUSPARSE_FORMAT_COO && turn % 2;
        check_product(a, op, turn < 27 ? 0 : turn / 9 % 3, turn < 27 ? 1 : COLUMNS, turn / 2);
    }
}

static void quick_complex_doubles(void **state) {
    (void)state;
    check_type(CUDA_C_64F);
}

static void other_types(void **state) {
    (void)state;
    check_type(CUDA_R_32F);
    check_type(CUDA_R_64F);
    check_type(CUDA_C_32F);
}

// By definition, L U equals the matrix wherever that has an entry.
static void quick_incomplete_factors(void **state) {
    (void)state;
    Matrix a = {CUDA_C_64F, CUSPARSE_FORMAT_CSR, 10, 10, .base = 1};
    generate(&a);
    cusparseMatDescr_t traits = NULL;
    csrilu02Info_t info = NULL;
    int position = 0;
    OK(cusparseCreateMatDescr(&traits));
    OK(cusparseSetMatIndexBase(traits, CUSPARSE_INDEX_BASE_ONE));
    OK(cusparseCreateCsrilu02Info(&info));
    OK(cusparseZcsrilu02_analysis(handle, a.rows, a.count, traits, a.values, a.outer, a.inner, info, 0,
                                  NULL));
    OK(cusparseZcsrilu02(handle, a.rows, a.count, traits, a.values, a.outer, a.inner, info, 0, NULL));
    OK(cusparseXcsrilu02_zeroPivot(handle, info, &position));
    Number values[ROOM], factors[MAX][MAX] = {{0}};
    download_numbers(a.type, values, a.values);
    for (int e = 0, next = 0; e < ROOM; e++)
        factors[e / MAX][e % MAX] = a.dense[e / MAX][e % MAX] != 0 ? values[next++] : 0;
    for (int e = 0; e < ROOM; e++) {
        int i = e / MAX, j = e % MAX;
        Number sum = 0;
        for (int l = 0; l <= i && l <= j; l++)
            sum += (l == i ? 1 : factors[i][l]) * factors[l][j];
        if (a.dense[i][j] != 0)
            expect_close(a.type, sum, a.dense[i][j]);
    }
    OK(cudaMemset(a.values, 0, sizeof(Number)));
    OK(cusparseZcsrilu02(handle, a.rows, a.count, traits, a.values, a.outer, a.inner, info, 0, NULL));
    assert_int_equal(cusparseXcsrilu02_zeroPivot(handle, info, &position), CUSPARSE_STATUS_ZERO_PIVOT);
    assert_int_equal(position, 1);
}

#define TYPE CUDA_C_64F
#define ONE &(cuDoubleComplex){1, 0}

static Matrix generated(cusparseFormat_t format, int rows, int columns, int base) {
    Matrix a = {TYPE, format, rows, columns, .base = base};
    generate(&a);
    return a;
}

// Every check of a sparse result goes through cusparseSparseToDense, which the first of them tests alone.
static void expect_matrix(const Matrix *a, Number expected[MAX][MAX]) {
    Dense b = random_dense(TYPE, a->rows, a->columns, CUSPARSE_ORDER_ROW);
    OK(cusparseSparseToDense(handle, a->descriptor, b.matrix, 0, NULL));
    download_numbers(TYPE, b.values, b.device);
    for (int i = 0; i < a->rows * a->columns; i++)
        expect_close(TYPE, *at(&b, i / a->columns, i % a->columns), expected[i / a->columns][i % a->columns]);
}

static void expect_same_arrays(const void *a, const void *b, size_t size) {
    Stored copies[2];
    download(&copies[0], a, size);
    download(&copies[1], b, size);
    assert_memory_equal(&copies[0], &copies[1], size);
}

static void quick_conversions(void **state) {
    (void)state;
    Matrix a = generated(CUSPARSE_FORMAT_CSR, 5, 8, 1), copies[3];
    expect_matrix(&a, a.dense);
    Dense b = random_dense(TYPE, 5, 8, CUSPARSE_ORDER_COL);
    OK(cusparseSparseToDense(handle, a.descriptor, b.matrix, 0, NULL));
    for (int i = 0; i < 3; i++) {
        copies[i] = generated(1 + i, 5, 8, 1);
        OK(cusparseDenseToSparse_analysis(handle, b.matrix, copies[i].descriptor, 0, NULL));
        OK(cusparseDenseToSparse_convert(handle, b.matrix, copies[i].descriptor, 0, NULL));
        expect_matrix(&copies[i], a.dense);
    }
    Matrix *csc = &copies[1], *coo = &copies[2], made = generated(CUSPARSE_FORMAT_CSC, 5, 8, 1);
    OK(cusparseCsr2cscEx2(handle, 5, 8, a.count, a.values, a.outer, a.inner, made.values, made.outer,
                          made.inner, TYPE, CUSPARSE_ACTION_NUMERIC, 1, CUSPARSE_CSR2CSC_ALG1, NULL));
    expect_same_arrays(made.outer, csc->outer, 9 * sizeof(int));
    expect_same_arrays(made.values, csc->values, a.count * sizeof(Number));
    OK(cusparseXcsr2coo(handle, a.outer, a.count, 5, made.outer, 1));
    expect_same_arrays(made.outer, coo->outer, a.count * sizeof(int));
    OK(cusparseXcoo2csr(handle, coo->outer, a.count, 5, made.outer, 1));
    expect_same_arrays(made.outer, a.outer, 6 * sizeof(int));

    cusparseMatDescr_t traits = NULL;
    int total = 0, counts[5], offsets[6];
    OK(cusparseCreateMatDescr(&traits));
    OK(cusparseZnnz(handle, CUSPARSE_DIRECTION_ROW, 5, 8, traits, b.device, MAX, made.outer, &total));
    download(counts, made.outer, sizeof counts);
    download(offsets, a.outer, sizeof offsets);
    assert_true(total == a.count && counts[2] == 0 && counts[4] == offsets[5] - offsets[4]);
}

static void quick_sorting_and_vectors(void **state) {
    (void)state;
    int *offsets = UPLOAD(((int[]){0, 3, 4})), *columns = UPLOAD(((int[]){5, 0, 2, 1})),
        *order = UPLOAD(((int[4]){0}));
    cusparseMatDescr_t traits = NULL;
    OK(cusparseCreateMatDescr(&traits));
    OK(cusparseCreateIdentityPermutation(handle, 4, order));
    OK(cusparseXcsrsort(handle, 2, 6, 4, traits, offsets, columns, order, NULL));
    expect_same_arrays(columns, UPLOAD(((int[]){0, 2, 5, 1})), 4 * sizeof(int));
    expect_same_arrays(order, UPLOAD(((int[]){1, 2, 0, 3})), 4 * sizeof(int));
    OK(cusparseXcoosortByRow(handle, 2, 6, 4, UPLOAD(((int[]){1, 1, 0, 1})), columns, order, NULL));
    expect_same_arrays(order, UPLOAD(((int[]){0, 1, 3, 2})), 4 * sizeof(int));

    // x takes y at 5, 0, 1 and 2; z gets them, and then 2 x + i z.
    Dense x = random_dense(TYPE, 4, 1, CUSPARSE_ORDER_COL), y = random_dense(TYPE, 6, 1, CUSPARSE_ORDER_COL),
          z = random_dense(TYPE, 6, 1, CUSPARSE_ORDER_COL);
    cusparseSpVecDescr_t vector = NULL;
    Number result[ROOM];
    OK(cusparseCreateSpVec(&vector, 6, 4, columns, x.device, CUSPARSE_INDEX_32I, 0, TYPE));
    OK(cusparseGather(handle, y.vector, vector));
    OK(cusparseScatter(handle, vector, z.vector));
    OK(cusparseAxpby(handle, &(Number){2}, vector, &(Number){I}, z.vector));
    download_numbers(TYPE, result, z.device);
    for (int i = 0; i < 6; i++)
        expect_close(TYPE, result[i], i == 3 || i == 4 ? I * z.values[i] : (2 + I) * y.values[i]);
}

static void quick_sparse_results(void **state) {
    (void)state;
    Matrix a = generated(CUSPARSE_FORMAT_CSR, 5, 8, 0), b = generated(CUSPARSE_FORMAT_CSR, 8, 6, 1),
           c = generated(CUSPARSE_FORMAT_CSR, 5, 6, 0), d = generated(CUSPARSE_FORMAT_CSR, 5, 6, 0),
           sum = generated(CUSPARSE_FORMAT_CSR, 5, 6, 0);
    Number alpha = 2 - I, zero = 0, expected[MAX][MAX] = {{0}};
    cusparseSpGEMMDescr_t product = NULL;
    size_t size = 0;
    int64_t rows = 0, columns = 0, count = 0;
    OK(cusparseSpGEMM_createDescr(&product));
#define PRODUCT handle, 0, 0, &alpha, a.descriptor, b.descriptor, &zero, c.descriptor, TYPE, 0, product
    OK(cusparseSpGEMM_workEstimation(PRODUCT, &size, NULL));
    OK(cusparseSpGEMM_estimateMemory(PRODUCT, 0.5F, &size, NULL, NULL));
    OK(cusparseSpGEMM_compute(PRODUCT, &size, a.values));
    OK(cusparseSpGEMM_copy(PRODUCT));
    for (int i = 0; i < 5 * 6 * 8; i++)
        expected[i / 48][i / 8 % 6] += alpha * a.dense[i / 48][i % 8] * b.dense[i % 8][i / 8 % 6];
    expect_matrix(&c, expected);

    cusparseMatDescr_t traits = NULL;
    OK(cusparseCreateMatDescr(&traits));
    OK(cusparseSpMatGetSize(c.descriptor, &rows, &columns, &count));
    OK(cusparseXcsrgeam2Nnz(handle, 5, 6, traits, (int)count, c.outer, c.inner, traits, d.count, d.outer,
                            d.inner, traits, sum.outer, &sum.count, NULL));
    OK(cusparseZcsrgeam2(handle, 5, 6, ONE, traits, (int)count, c.values, c.outer, c.inner, (void *)&alpha,
                         traits, d.count, d.values, d.outer, d.inner, traits, sum.values, sum.outer,
                         sum.inner, NULL));
    OK(cusparseCreateCsr(&sum.descriptor, 5, 6, sum.count, sum.outer, sum.inner, sum.values,
                         CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, 0, TYPE));
    for (int i = 0; i < 5 * 6; i++)
        expected[i / 6][i % 6] += alpha * d.dense[i / 6][i % 6];
    expect_matrix(&sum, expected);

    // A batch of two that adds to the same result: the second left factor starts 6 rows further on.
    Dense left = random_dense(TYPE, 5, 3, CUSPARSE_ORDER_COL),
          right = random_dense(TYPE, 6, 3, CUSPARSE_ORDER_ROW);
    OK(cusparseDnMatSetStridedBatch(left.matrix, 2, 6));
    OK(cusparseCsrSetStridedBatch(d.descriptor, 2, 0, 0));
    OK(cusparseSDDMM(handle, 0, CUSPARSE_OPERATION_TRANSPOSE, &alpha, left.matrix, right.matrix, ONE,
                     d.descriptor, TYPE, 0, NULL));
    OK(cusparseCsrSetStridedBatch(d.descriptor, 1, 0, 0));
    for (int i = 0; i < 5 * 6 * 3; i++)
        if (d.dense[i / 18][i / 3 % 6] != 0)
            d.dense[i / 18][i / 3 % 6] += alpha *
                                          (*at(&left, i / 18, i % 3) + *at(&left, i / 18 + 6, i % 3)) *
                                          *at(&right, i / 3 % 6, i % 3);
    expect_matrix(&d, d.dense);
}

// b's descriptor claims one entry more than its offsets hold, as programs get away with.
static void quick_reused_product(void **state) {
    (void)state;
    Matrix a = generated(CUSPARSE_FORMAT_CSR, 5, 8, 0), b = generated(CUSPARSE_FORMAT_CSR, 8, 6, 0),
           c = generated(CUSPARSE_FORMAT_CSR, 5, 6, 1);
    OK(cusparseCreateCsr(&b.descriptor, 8, 6, b.count + 1, b.outer, b.inner, b.values, CUSPARSE_INDEX_32I,
                         CUSPARSE_INDEX_32I, 0, TYPE));
    expect_matrix(&b, b.dense);
    Number zero = 0, expected[MAX][MAX] = {{0}};
    cusparseSpGEMMDescr_t product = NULL;
    size_t size = 0;
    int64_t count = 0;
    OK(cusparseSpGEMM_createDescr(&product));
#define PATTERNS handle, 0, 0, a.descriptor, b.descriptor, c.descriptor, 0, product
    OK(cusparseSpGEMMreuse_workEstimation(PATTERNS, &size, a.values));
    OK(cusparseSpGEMM_getNumProducts(product, &count));
    OK(cusparseSpGEMMreuse_nnz(PATTERNS, &size, a.values, &size, a.values, &size, a.values));
    OK(cusparseSpGEMMreuse_copy(PATTERNS, &size, a.values));
    for (int pass = 0; pass < 2; pass++)
        OK(cusparseSpGEMMreuse_compute(handle, 0, 0, ONE, a.descriptor, b.descriptor,
                                       pass ? &(Number){I} : &zero, c.descriptor, TYPE, 0, product));
    for (int i = 0; i < 5 * 6 * 8; i++) {
        Number term = a.dense[i / 48][i % 8] * b.dense[i % 8][i / 8 % 6];
        expected[i / 48][i / 8 % 6] += (1 + I) * term;
        count -= term != 0;
    }
    assert_int_equal(count, 0);
    expect_matrix(&c, expected);
    OK(cusparseSpGEMM_destroyDescr(product));
}

static void quick_batched_product(void **state) {
    (void)state;
    Matrix a = generated(CUSPARSE_FORMAT_CSR, 5, 4, 0);
    Dense b = random_dense(TYPE, 4, 2, CUSPARSE_ORDER_COL), c = random_dense(TYPE, 5, 2, CUSPARSE_ORDER_COL);
    Number result[ROOM];
    OK(cusparseDnMatSetStridedBatch(b.matrix, 3, 2 * MAX));
    OK(cusparseDnMatSetStridedBatch(c.matrix, 3, 2 * MAX));
    OK(cusparseSpMM(handle, 0, 0, ONE, a.descriptor, b.matrix, ONE, c.matrix, TYPE, 0, NULL));
    for (int i = 0; i < 5 * 6 * 4; i++)
        *at(&c, i / 24, i / 4 % 6) += a.dense[i / 24][i % 4] * *at(&b, i % 4, i / 4 % 6);
    download_numbers(TYPE, result, c.device);
    for (int i = 0; i < ROOM; i++)
        expect_close(TYPE, result[i], c.values[i]);
}

// By definition, L L^H equals the lower triangle wherever that has an entry.
static void quick_incomplete_cholesky(void **state) {
    (void)state;
    Matrix a = generated(CUSPARSE_FORMAT_CSR, 10, 10, 1);
    cusparseMatDescr_t traits = NULL;
    csric02Info_t info = NULL;
    int position = 0;
    OK(cusparseCreateMatDescr(&traits) || cusparseSetMatIndexBase(traits, CUSPARSE_INDEX_BASE_ONE));
    OK(cusparseCreateCsric02Info(&info));
    OK(cusparseZcsric02_analysis(handle, a.rows, a.count, traits, a.values, a.outer, a.inner, info, 0, NULL));
    OK(cusparseXcsric02_zeroPivot(handle, info, &position));
    OK(cusparseZcsric02(handle, a.rows, a.count, traits, a.values, a.outer, a.inner, info, 0, NULL));
    OK(cusparseXcsric02_zeroPivot(handle, info, &position));
    Number values[ROOM], factor[MAX][MAX] = {{0}};
    download_numbers(TYPE, values, a.values);
    for (int e = 0, next = 0; e < ROOM; e++)
        factor[e / MAX][e % MAX] = a.dense[e / MAX][e % MAX] != 0 ? values[next++] : 0;
    for (int e = 0; e < ROOM; e++) {
        int i = e / MAX, j = e % MAX;
        Number sum = 0;
        for (int l = 0; l <= j; l++)
            sum += factor[i][l] * conj(factor[j][l]);
        if (a.dense[i][j] != 0)
            expect_close(TYPE, j <= i ? sum : factor[i][j], i == j ? creal(a.dense[i][j]) : a.dense[i][j]);
    }
    OK(cudaMemcpy(a.values, &(Number){-1}, sizeof(Number), cudaMemcpyHostToDevice));
    OK(cusparseZcsric02(handle, a.rows, a.count, traits, a.values, a.outer, a.inner, info, 0, NULL));
    assert_int_equal(cusparseXcsric02_zeroPivot(handle, info, &position), CUSPARSE_STATUS_ZERO_PIVOT);
    assert_int_equal(position, 1);
    OK(cusparseDestroyCsric02Info(info));
}

// Multiplies the solutions back. The diagonals are not heavy, so rows must be exchanged.
static void quick_tridiagonal_systems(void **state) {
    (void)state;
    for (int turn = 0; turn < 12; turn++) {
        int form = turn % 3, m = (int[]){0, 1, 2, 9}[turn / 3], step = form == 2 ? COLUMNS : 1,
            stride = form == 2 ? 1 : MAX;
        Dense arrays[4];
        for (int i = 0; i < 4; i++)
            arrays[i] = random_dense(TYPE, m, COLUMNS, CUSPARSE_ORDER_COL);
#define BANDS arrays[0].device, arrays[1].device, arrays[2].device, arrays[3].device
        OK(form == 0   ? cusparseZgtsv2(handle, m, COLUMNS, BANDS, MAX, NULL)
           : form == 1 ? cusparseZgtsv2StridedBatch(handle, m, BANDS, COLUMNS, MAX, NULL)
                       : cusparseZgtsvInterleavedBatch(handle, 0, m, BANDS, COLUMNS, NULL));
        assert_int_equal(cusparseZgtsv2(handle, m, 1, BANDS, m - 1, NULL), CUSPARSE_STATUS_INVALID_VALUE);
        Number x[ROOM];
        download_numbers(TYPE, x, arrays[3].device);
        for (int e = 0; e < m * COLUMNS; e++) {
            int i = e % m, place = e / m * stride + i * step;
            Number sum = 0;
            for (int side = i > 0 ? -1 : 0; side <= (i + 1 < m); side++)
                sum += arrays[1 + side].values[form == 0 ? i : place] * x[place + side * step];
            expect_close(TYPE, sum, arrays[3].values[place]);
        }
    }
}

static void quick_dot_products_and_queries(void **state) {
    (void)state;
    int *rows = UPLOAD(((int[]){5, 0, 2})), *columns = UPLOAD(((int[]){1, 1, 0})),
        *order = UPLOAD(((int[]){0, 1, 2}));
    Dense x = random_dense(TYPE, 3, 2, CUSPARSE_ORDER_ROW), y = random_dense(TYPE, 6, 1, CUSPARSE_ORDER_COL);
    cusparseSpVecDescr_t vector = NULL;
    Number dot = 0;
    OK(cusparseCreateSpVec(&vector, 6, 3, rows, x.device, CUSPARSE_INDEX_32I, 0, TYPE));
    OK(cusparseSpVV(handle, CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE, vector, y.vector, &dot, TYPE, NULL));
    expect_close(TYPE, dot,
                 conj(x.values[0]) * y.values[5] + conj(x.values[1]) * y.values[0] +
                     conj(x.values[2]) * y.values[2]);
    OK(cusparseXcoosortByColumn(handle, 6, 2, 3, rows, columns, order, NULL));
    expect_same_arrays(order, UPLOAD(((int[]){2, 1, 0})), 3 * sizeof(int));

    Matrix a = generated(CUSPARSE_FORMAT_CSC, 5, 8, 1);
    int64_t sizes[3];
    void *arrays[3];
    cusparseIndexType_t index = 0;
    cusparseIndexBase_t base = 0;
    cusparseOrder_t lying = 0;
    cudaDataType type = 0;
#define PARTS                                                                                                \
    a.descriptor, sizes, sizes + 1, sizes + 2, arrays, arrays + 1, arrays + 2, &index, &index, &base, &type
    assert_int_equal(cusparseCsrGet(PARTS), CUSPARSE_STATUS_INVALID_VALUE);
    OK(cusparseCscGet(PARTS));
    assert_true(sizes[0] == 5 && sizes[1] == 8 && sizes[2] == a.count && arrays[1] == a.inner &&
                index == CUSPARSE_INDEX_32I && base == 1 && type == TYPE);
    OK(cusparseDnMatGet(x.matrix, sizes, sizes + 1, sizes + 2, arrays, &type, &lying));
    assert_true(sizes[1] == 2 && sizes[2] == MAX && arrays[0] == x.device && lying == CUSPARSE_ORDER_ROW);
}

static void quick_bad_calls(void **state) {
    (void)state;
    Matrix a = {CUDA_R_64F, CUSPARSE_FORMAT_CSR, 3, .columns = 4};
    generate(&a);
    Dense x = random_dense(a.type, 4, 1, CUSPARSE_ORDER_COL),
          y = random_dense(a.type, 3, 1, CUSPARSE_ORDER_COL);
    const double one = 1;
    assert_int_equal(cusparseSpMV(handle, 1, &one, a.descriptor, x.vector, &one, y.vector, a.type, 0, NULL),
                     CUSPARSE_STATUS_INVALID_VALUE);
    assert_int_equal(cusparseSpMV(handle, 0, &one, a.descriptor, x.vector, NULL, y.vector, a.type, 0, NULL),
                     CUSPARSE_STATUS_INVALID_VALUE);
    assert_int_equal(
        cusparseSpMV(handle, 0, &one, a.descriptor, x.vector, &one, y.vector, CUDA_R_32F, 0, NULL),
        CUSPARSE_STATUS_NOT_SUPPORTED);
}

static int setup(void **state) {
    (void)state;
    return (int)cusparseCreate(&handle);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quick_complex_doubles),     cmocka_unit_test(quick_incomplete_factors),
        cmocka_unit_test(quick_bad_calls),           cmocka_unit_test(quick_conversions),
        cmocka_unit_test(quick_sorting_and_vectors), cmocka_unit_test(quick_sparse_results),
        cmocka_unit_test(quick_batched_product),     cmocka_unit_test(quick_incomplete_cholesky),
        cmocka_unit_test(quick_tridiagonal_systems), cmocka_unit_test(quick_dot_products_and_queries),
        cmocka_unit_test(quick_reused_product),      cmocka_unit_test(other_types)};
    return RUN_TESTS(tests, setup);
}
