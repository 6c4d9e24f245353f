// modes: opencl
// on hip: tests a library of cu2port's
// slow: stepped intel32 intel64 cache limits
// Each of cuSOLVER's routines, in each type, judged by multiplying its results together again.
#include <complex>
#include <cstdio>
#include <cusolverDn.h>
#include <vector>

typedef std::complex<double> Number;
int failures = 0;
#define EXPECT(test) ((test) || (printf("FAIL: line %d in %s: %s\n", __LINE__, __func__, #test), failures++))
#define OK(call) EXPECT((call) == CUSOLVER_STATUS_SUCCESS && !info[0] && !info[1])

struct Matrix {
    int rows, columns;
    std::vector<Number> values;
    template <class F> Matrix(int rows, int columns, F value) : rows(rows), columns(columns) {
        for (int i = 0; i < rows * columns; i++)
            values.push_back(value(i % rows, i / rows));
    }
    Number operator()(int i, int j) const { return values[i + j * rows]; }
    Matrix adjoint() const { return {columns, rows, [&](int i, int j) { return conj((*this)(j, i)); }}; }
    Matrix lower(bool is_unit = false) const { return {rows, columns, [&](int i, int j) { return is_unit && i == j ? 1 : i >= j ? (*this)(i, j) : 0; }}; }
    Matrix upper() const { return adjoint().lower().adjoint(); }
    Matrix operator*(const Matrix &b) const {
        return {rows, b.columns, [&](int i, int j) {
                    Number sum = 0;
                    for (int k = 0; k < columns; k++)
                        sum += (*this)(i, k) * b(k, j);
                    return sum;
                }};
    }
    bool operator==(const Matrix &b) const {
        for (size_t i = 0; i < values.size(); i++)
            if (!(abs(values[i] - b.values[i]) < 1e-3))
                return false;
        return rows == b.rows && columns == b.columns;
    }
};
Matrix identity(int n) { return {n, n, [](int i, int j) { return Number(i == j); }}; }

const int N = 4, M = 5, LD = 7, ROOM = 2 * LD * LD;

template <class T> T *allocate(int count = ROOM) {
    T *memory;
    cudaMallocManaged(&memory, count * sizeof *memory);
    return memory;
}
// A number is one real, or two.
template <class R, class T> void put(T *to, const Matrix &from) {
    for (int j = 0; j < from.columns; j++)
        for (int i = 0; i < from.rows; i++)
            for (size_t part = 0; part < sizeof(T) / sizeof(R); part++)
                ((R *)&to[i + j * LD])[part] = part ? from(i, j).imag() : from(i, j).real();
}
template <class R, class T> Matrix get(const T *from, int rows, int columns) {
    return {rows, columns, [&](int i, int j) {
                const R *parts = (const R *)&from[i + j * LD];
                return Number(parts[0], sizeof(T) > sizeof(R) ? parts[1] : 0);
            }};
}
template <class R> Matrix diagonal(const R *values, int rows, int columns) {
    return {rows, columns, [&](int i, int j) { return Number(i == j ? values[i] : 0); }};
}

const cublasFillMode_t LOWER = CUBLAS_FILL_MODE_LOWER, UPPER = CUBLAS_FILL_MODE_UPPER;
const cusolverEigMode_t VECTORS = CUSOLVER_EIG_MODE_VECTOR;
cusolverDnHandle_t solver;
syevjInfo_t eigen;
gesvdjInfo_t singular;

#define DEFINE_TEST(X, T, R, SY, ORG, ORM) \
    void test_##X() { \
        const bool is_complex = sizeof(T) > sizeof(R); \
        const cublasOperation_t adjoint = is_complex ? CUBLAS_OP_C : CUBLAS_OP_T; \
        auto value = [&](int i, int j) { return Number(sin(1 + i * i + 3 * j * (i + 1)), is_complex * cos(2 * i + 5 * j * j)); }; \
        const Matrix tall(M, N, value), square(N, N, value), side(N, 1, value); \
        const Matrix product = tall.adjoint() * tall, positive(N, N, [&](int i, int j) { return product(i, j) + Number(i == j); }); \
        T *a = allocate<T>(), *b = allocate<T>(), *c = allocate<T>(), *work = allocate<T>(), **lists = allocate<T *>(); \
        R *w = allocate<R>(); \
        int *info = allocate<int>(), *pivots = allocate<int>(), size = 0; \
        info[0] = info[1] = 0; \
        \
        put<R>(a, positive), put<R>(b, side); \
        OK(cusolverDn##X##potrf_bufferSize(solver, LOWER, N, a, LD, &size)); \
        OK(cusolverDn##X##potrf(solver, LOWER, N, a, LD, work, size, info)); \
        EXPECT(get<R>(a, N, N).lower() * get<R>(a, N, N).lower().adjoint() == positive); \
        OK(cusolverDn##X##potrs(solver, LOWER, N, 1, a, LD, b, LD, info)); \
        EXPECT(positive * get<R>(b, N, 1) == side); \
        OK(cusolverDn##X##potri_bufferSize(solver, LOWER, N, a, LD, &size)); \
        OK(cusolverDn##X##potri(solver, LOWER, N, a, LD, work, size, info)); \
        EXPECT(positive * get<R>(a, N, 1) == Matrix(N, 1, identity(N))); \
        lists[0] = a, lists[1] = c, lists[2] = b, lists[3] = b + LD; \
        put<R>(a, identity(N)), put<R>(c, positive), put<R>(b, side), put<R>(b + LD, side); \
        OK(cusolverDn##X##potrfBatched(solver, UPPER, N, lists, LD, info, 2)); \
        OK(cusolverDn##X##potrsBatched(solver, UPPER, N, 1, lists, LD, lists + 2, LD, info, 2)); \
        EXPECT(get<R>(b, N, 1) == side && positive * get<R>(b + LD, N, 1) == side); \
        put<R>(a, Matrix(N, N, [](int i, int j) { return Number(i == j ? 2 - i : 0); })); \
        EXPECT(!cusolverDn##X##potrf(solver, LOWER, N, a, LD, work, size, info) && info[0] == 3); \
        EXPECT(cusolverDn##X##potrf(solver, LOWER, N, a, N - 1, work, size, info) == CUSOLVER_STATUS_INVALID_VALUE); \
        info[0] = 0; \
        \
        for (int *rows : {pivots, (int *)0}) { \
            const Matrix &system = rows ? square : positive; \
            put<R>(a, system), put<R>(b, side); \
            OK(cusolverDn##X##getrf_bufferSize(solver, N, N, a, LD, &size)); \
            OK(cusolverDn##X##getrf(solver, N, N, a, LD, work, rows, info)); \
            EXPECT(rows || get<R>(a, N, N).lower(true) * get<R>(a, N, N).upper() == system); \
            OK(cusolverDn##X##getrs(solver, adjoint, N, 1, a, LD, rows, b, LD, info)); \
            EXPECT(system.adjoint() * get<R>(b, N, 1) == side); \
        } \
        \
        put<R>(a, tall), put<R>(c, tall); \
        OK(cusolverDn##X##geqrf_bufferSize(solver, M, N, a, LD, &size)); \
        OK(cusolverDn##X##geqrf(solver, M, N, a, LD, b, work, size, info)); \
        const Matrix triangle = get<R>(a, N, N).upper(); \
        OK(cusolverDn##X##ORM##qr_bufferSize(solver, CUBLAS_SIDE_LEFT, adjoint, M, N, N, a, LD, b, c, LD, &size)); \
        OK(cusolverDn##X##ORM##qr(solver, CUBLAS_SIDE_LEFT, adjoint, M, N, N, a, LD, b, c, LD, work, size, info)); \
        OK(cusolverDn##X##ORG##qr_bufferSize(solver, M, N, N, a, LD, b, &size)); \
        OK(cusolverDn##X##ORG##qr(solver, M, N, N, a, LD, b, work, size, info)); \
        EXPECT(get<R>(c, N, N) == triangle && get<R>(a, M, N) * triangle == tall); \
        \
        auto is_spectrum = [&](const T *vectors, const R *values) { \
            return get<R>(vectors, N, N) * diagonal(values, N, N) * get<R>(vectors, N, N).adjoint() == positive && values[0] < values[1]; \
        }; \
        put<R>(a, positive.lower()); \
        OK(cusolverDn##X##SY##evd_bufferSize(solver, VECTORS, LOWER, N, a, LD, w, &size)); \
        OK(cusolverDn##X##SY##evd(solver, VECTORS, LOWER, N, a, LD, w, work, size, info)); \
        EXPECT(is_spectrum(a, w)); \
        put<R>(a, positive.upper()); \
        OK(cusolverDn##X##SY##evj_bufferSize(solver, VECTORS, UPPER, N, a, LD, w, &size, eigen)); \
        OK(cusolverDn##X##SY##evj(solver, VECTORS, UPPER, N, a, LD, w, work, size, info, eigen)); \
        EXPECT(is_spectrum(a, w)); \
        put<R>(a, identity(N)), put<R>(a + N * LD, positive); \
        OK(cusolverDn##X##SY##evjBatched_bufferSize(solver, VECTORS, LOWER, N, a, LD, w, &size, eigen, 2)); \
        OK(cusolverDn##X##SY##evjBatched(solver, VECTORS, LOWER, N, a, LD, w, work, size, info, eigen, 2)); \
        EXPECT(w[0] == 1 && is_spectrum(a + N * LD, w + N)); \
        const Matrix symmetric = square.adjoint() * square; \
        put<R>(a, symmetric), put<R>(b, positive); \
        OK(cusolverDn##X##SY##gvd_bufferSize(solver, CUSOLVER_EIG_TYPE_1, VECTORS, LOWER, N, a, LD, b, LD, w, &size)); \
        OK(cusolverDn##X##SY##gvd(solver, CUSOLVER_EIG_TYPE_1, VECTORS, LOWER, N, a, LD, b, LD, w, work, size, info)); \
        EXPECT(w[N - 1] > 0.1 && symmetric * get<R>(a, N, N) == positive * get<R>(a, N, N) * diagonal(w, N, N)); \
        \
        put<R>(a, tall); \
        OK(cusolverDn##X##gesvd_bufferSize(solver, M, N, &size)); \
        OK(cusolverDn##X##gesvd(solver, 'A', 'A', M, N, a, LD, w, b, LD, c, LD, work, size, 0, info)); \
        EXPECT(get<R>(b, M, M) * diagonal(w, M, N) * get<R>(c, N, N) == tall); \
        put<R>(a, tall.adjoint()); \
        OK(cusolverDn##X##gesvdj_bufferSize(solver, VECTORS, 1, N, M, a, LD, w, b, LD, c, LD, &size, singular)); \
        OK(cusolverDn##X##gesvdj(solver, VECTORS, 1, N, M, a, LD, w, b, LD, c, LD, work, size, info, singular)); \
        EXPECT(get<R>(b, N, N) * diagonal(w, N, N) * get<R>(c, M, N).adjoint() == tall.adjoint()); \
        put<R>(a, tall), put<R>(a + N * LD, tall); \
        OK(cusolverDn##X##gesvdjBatched_bufferSize(solver, VECTORS, M, N, a, LD, w, b, LD, c, LD, &size, singular, 2)); \
        OK(cusolverDn##X##gesvdjBatched(solver, VECTORS, M, N, a, LD, w, b, LD, c, LD, work, size, info, singular, 2)); \
        EXPECT(get<R>(b + M * LD, M, M) * diagonal(w + N, M, N) * get<R>(c + N * LD, N, N).adjoint() == tall); \
    }

DEFINE_TEST(S, float, float, sy, org, orm)
DEFINE_TEST(D, double, double, sy, org, orm)
DEFINE_TEST(C, cuComplex, float, he, ung, unm)
DEFINE_TEST(Z, cuDoubleComplex, double, he, ung, unm)

int main() {
    cudaStream_t stream, told;
    double residual = 1;
    int sweeps = -1;
    cudaStreamCreate(&stream);
    EXPECT(!cusolverDnCreate(&solver) && !cusolverDnSetStream(solver, stream) && !cusolverDnGetStream(solver, &told) && told == stream);
    EXPECT(!cusolverDnCreateSyevjInfo(&eigen) && !cusolverDnXsyevjSetTolerance(eigen, 1e-7) &&
           !cusolverDnXsyevjSetMaxSweeps(eigen, 50) && !cusolverDnXsyevjSetSortEig(eigen, 1));
    EXPECT(!cusolverDnCreateGesvdjInfo(&singular) && !cusolverDnXgesvdjSetTolerance(singular, 1e-7) &&
           !cusolverDnXgesvdjSetMaxSweeps(singular, 50) && !cusolverDnXgesvdjSetSortEig(singular, 1));
    test_S(), test_D(), test_C(), test_Z();
    EXPECT(!cusolverDnXsyevjGetResidual(solver, eigen, &residual) && !cusolverDnXsyevjGetSweeps(solver, eigen, &sweeps));
    EXPECT(!cusolverDnXgesvdjGetResidual(solver, singular, &residual) && !cusolverDnXgesvdjGetSweeps(solver, singular, &sweeps));
    EXPECT(residual < 1e-3 && sweeps >= 0);
    EXPECT(!cusolverDnDestroySyevjInfo(eigen) && !cusolverDnDestroyGesvdjInfo(singular) && !cusolverDnDestroy(solver));
    if (!failures)
        puts("PASS");
    return failures;
}
