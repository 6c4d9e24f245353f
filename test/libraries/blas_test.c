// cuBLAS against OpenBLAS. Each case makes the same call on both, and then all of their arrays must agree, so
// that a write to padding or to the other triangle shows too.
#include "common.h"

#include <cblas.h>

#include "cublas_v2.h"

// Large enough for a product to go to CLBlast, and for a triangle to be halved.
enum { LARGE = 91, CAPACITY = 128 * 128 };

static cublasHandle_t handle;

static const cublasOperation_t operations[] = {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C};
static const enum CBLAS_TRANSPOSE transposes[] = {CblasNoTrans, CblasTrans, CblasConjTrans};

// One choice of all that the routines can be asked.
typedef struct {
    int m, n, k, ld, incx, incy;
    cublasOperation_t op, op2;
    cublasFillMode_t uplo;
    cublasDiagType_t diag;
    cublasSideMode_t side;
    enum CBLAS_TRANSPOSE trans, trans2;
    enum CBLAS_UPLO half;
    enum CBLAS_DIAG unit;
    enum CBLAS_SIDE hand;
} Options;

enum { CHOICES = 3 * 3 * 2 * 2 * 2 };

static Options choose(int choice, int size) {
    int first = choice % 3, second = choice / 24;
    bool upper = choice / 3 % 2, unit = choice / 6 % 2, right = choice / 12 % 2;
    const int steps[] = {1, 2, -3};
    int gap = size > 1 ? 2 : 0;
    return (Options){size,
                     size + gap,
                     size + 2 * gap,
                     size + 7,
                     steps[second],
                     steps[(choice + choice / 3) % 3],
                     operations[first],
                     operations[second],
                     upper,
                     unit,
                     right,
                     transposes[first],
                     transposes[second],
                     upper ? CblasUpper : CblasLower,
                     unit ? CblasUnit : CblasNonUnit,
                     right ? CblasRight : CblasLeft};
}

#define JOIN(a, b, c) JOIN_NOW(a, b, c)
#define JOIN_NOW(a, b, c) a##b##c

#define T float
#define R float
#define P S
#define p s
#include "blas_cases.inc"

#define T double
#define R double
#define P D
#define p d
#include "blas_cases.inc"

#define T cuComplex
#define R float
#define P C
#define p c
#define REAL_P S
#define real_p s
#include "blas_cases.inc"

#define T cuDoubleComplex
#define R double
#define P Z
#define p z
#define REAL_P D
#define real_p d
#include "blas_cases.inc"

static int setup(void **state) {
    (void)state;
    return (int)cublasCreate(&handle);
}

#define TESTS_OF(P)                                                                                          \
    cmocka_unit_test(level_1_##P), cmocka_unit_test(level_2_##P), cmocka_unit_test(level_3_##P),             \
        cmocka_unit_test(large_##P), cmocka_unit_test(large_batch_##P), cmocka_unit_test(factorizations_##P)

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TESTS_OF(S), TESTS_OF(D), TESTS_OF(C), TESTS_OF(Z)};
    return RUN_TESTS(tests, setup);
}
