// The cases of blas_test.c for one type: T, with parts R and the letters P and p.
#define OWN(name) JOIN(name, _, P)
#define CUBLAS(name) JOIN(cublas, P, name)
#define CBLAS(name) JOIN(cblas_, p, name)
#define PARTS (sizeof(T) / sizeof(R))
#define TOLERANCE (sizeof(R) == sizeof(float) ? 2e-4 : 1e-12)
#ifdef REAL_P
#define F(factor) &factor // CBLAS takes a complex factor by address
#define NUMBER(real, imaginary) {real, imaginary}
#else
#define F(factor) factor
#define NUMBER(real, imaginary) real
#endif

typedef struct {
    T a[CAPACITY], b[CAPACITY], c[CAPACITY];
} OWN(Arrays);

static OWN(Arrays) OWN(start), OWN(host), OWN(result), *OWN(device);

// With `heavy`, A is small but for its diagonal, wherever a layout puts that, so that solves are stable.
static void OWN(fill)(Options o, int heavy) {
    R *parts = (R *)&OWN(start);
    for (size_t i = 0; i < 3 * CAPACITY * PARTS; i++)
        parts[i] = (R)(next_random() / (heavy && i < CAPACITY * PARTS ? o.k + 1 : 1));
    for (int i = 0; heavy && i < o.k; i++) {
        int packed = o.uplo ? i * (i + 3) / 2 : i * (2 * o.n - i + 1) / 2;
        parts[PARTS * (heavy == 'f'   ? i * (o.ld + 1)
                       : heavy == 'b' ? i * o.ld + (o.uplo ? 2 : 0)
                                      : packed)] = 2;
    }
    if (!OWN(device))
        OK(cudaMalloc((void **)&OWN(device), sizeof OWN(start)));
}

static void OWN(begin)(void) {
    OWN(host) = OWN(start);
    OK(cudaMemcpy(OWN(device), &OWN(start), sizeof OWN(start), cudaMemcpyHostToDevice));
}

static void OWN(compare)(const char *call, Options o) {
    download(&OWN(result), OWN(device), sizeof OWN(result));
    const R *actual = (R *)&OWN(result), *expected = (R *)&OWN(host);
    for (size_t i = 0; i < 3 * CAPACITY * PARTS; i++)
        if (actual[i] != expected[i] && !is_near(actual[i], expected[i], TOLERANCE))
            fail_msg("%s, m %d, op %d %d, uplo %d, diag %d, side %d: part %zu is %g, not %g", call, o.m, o.op,
                     o.op2, o.uplo, o.diag, o.side, i, actual[i], expected[i]);
}

// In each call, a, b and c are that side's arrays.
#define SAME(ours, theirs)                                                                                   \
    do {                                                                                                     \
        OWN(begin)();                                                                                        \
        T *a = OWN(device)->a, *b = OWN(device)->b, *c = OWN(device)->c;                                     \
        (void)a, (void)b, (void)c;                                                                           \
        OK(ours);                                                                                            \
        a = OWN(host).a, b = OWN(host).b, c = OWN(host).c;                                                   \
        theirs;                                                                                              \
        OWN(compare)(#ours, o);                                                                              \
    } while (0)

static const T OWN(alpha) = NUMBER(0.75, -0.5), OWN(beta) = NUMBER(-1.5, 0.25), OWN(zero),
               OWN(one) = NUMBER(1, 0);
static const R OWN(real) = 0.625;
#define alpha OWN(alpha)
#define beta OWN(beta)
#define zero OWN(zero)
#define real OWN(real)
#define COL CblasColMajor

// Results go to c, by the device's pointer mode.
static void OWN(reductions)(Options o, int n) {
    OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
    int step = abs(o.incx);
#ifdef REAL_P
    SAME(CUBLAS(dotu)(handle, n, a, o.incx, b, o.incy, c), CBLAS(dotu_sub)(n, a, o.incx, b, o.incy, c));
    SAME(CUBLAS(dotc)(handle, n, a, o.incx, b, o.incy, c), CBLAS(dotc_sub)(n, a, o.incx, b, o.incy, c));
#define REAL_CUBLAS(name) JOIN(cublas, REAL_P, JOIN(p, name, ))
#define REAL_CBLAS(name) JOIN(cblas_, real_p, JOIN(p, name, ))
#else
    SAME(CUBLAS(dot)(handle, n, a, o.incx, b, o.incy, c), *c = CBLAS(dot)(n, a, o.incx, b, o.incy));
#define REAL_CUBLAS CUBLAS
#define REAL_CBLAS CBLAS
#endif
    SAME(REAL_CUBLAS(asum)(handle, n, a, step, (R *)c), *(R *)c = REAL_CBLAS(asum)(n, a, step));
    SAME(REAL_CUBLAS(nrm2)(handle, n, a, step, (R *)c), *(R *)c = REAL_CBLAS(nrm2)(n, a, step));
    OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
    int index = -1;
    OK(JOIN(cublasI, p, amax)(handle, n, OWN(device)->a, step, &index));
    assert_int_equal(index, n ? JOIN(cblas_i, p, amax)(n, OWN(host).a, step) + 1 : 0);
    OK(JOIN(cublasI, p, amin)(handle, n, OWN(device)->a, step, &index));
    assert_int_equal(index, n ? JOIN(cblas_i, p, amin)(n, OWN(host).a, step) + 1 : 0);
}

static void OWN(rotations)(Options o, int n) {
    R cosine = 0.6, sine = 0.8;
#ifdef REAL_P
    SAME(JOIN(CUBLAS(), real_p, rot)(handle, n, a, o.incx, b, o.incy, &cosine, &sine),
         JOIN(CBLAS(), real_p, rot)(n, a, o.incx, b, o.incy, cosine, sine));
    SAME(JOIN(CUBLAS(), real_p, scal)(handle, n, &real, a, 2), JOIN(CBLAS(), real_p, scal)(n, real, a, 2));
    // The rotation that is made from two numbers must take them to (r, 0).
    T pair[2] = {OWN(start).a[0], OWN(start).a[1]}, s, *on_device = UPLOAD(pair);
    OK(CUBLAS(rotg)(handle, &pair[0], &pair[1], &cosine, &s));
    OK(CUBLAS(rot)(handle, 1, on_device, 1, on_device + 1, 1, &cosine, &s));
    T r = pair[0];
    download(pair, on_device, sizeof pair);
    EXPECT_NEAR(hypot(pair[0].x - r.x, pair[0].y - r.y) + hypot(pair[1].x, pair[1].y), 0, TOLERANCE);
#else
    SAME(CUBLAS(rot)(handle, n, a, o.incx, b, o.incy, &cosine, &sine),
         CBLAS(rot)(n, a, o.incx, b, o.incy, cosine, sine));
    T h[5] = {(T)o.op - 1, 0.5, -2, 3, 0.25};
    SAME(CUBLAS(rotm)(handle, n, a, o.incx, b, o.incy, h), CBLAS(rotm)(n, a, o.incx, b, o.incy, h));
    OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
    SAME(CUBLAS(rotg)(handle, a, a + 1, a + 2, a + 3), CBLAS(rotg)(a, a + 1, a + 2, a + 3));
    OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
    T v[2][9] = {{1 + OWN(start).a[0], o.uplo ? 1e-9 : 2, OWN(start).a[1], OWN(start).a[2]}};
    memcpy(v[1], v[0], sizeof v[0]);
    OK(CUBLAS(rotmg)(handle, v[0], v[0] + 1, v[0] + 2, v[0] + 3, v[0] + 4));
    CBLAS(rotmg)(v[1], v[1] + 1, v[1] + 2, v[1][3], v[1] + 4);
    for (int i = 0; i < 9; i++)
        if (i < 5 || v[1][i] != 0) // the entries that the flag implies are left out
            EXPECT_NEAR(v[0][i], v[1][i], TOLERANCE);
#endif
}

static void OWN(level_1)(void **state) {
    (void)state;
    const int sizes[] = {0, 1, 13, 129, 5003};
    for (int choice = 0; choice < CHOICES; choice += 4) {
        Options o = choose(choice, sizes[choice % 5]);
        int n = o.m;
        OWN(fill)(o, 0);
        SAME(CUBLAS(copy)(handle, n, a, o.incx, b, o.incy), CBLAS(copy)(n, a, o.incx, b, o.incy));
        SAME(CUBLAS(swap)(handle, n, a, o.incx, b, o.incy), CBLAS(swap)(n, a, o.incx, b, o.incy));
        SAME(CUBLAS(scal)(handle, n, &alpha, a, o.incx), CBLAS(scal)(n, F(alpha), a, o.incx));
        SAME(CUBLAS(axpy)(handle, n, &alpha, a, o.incx, b, o.incy),
             CBLAS(axpy)(n, F(alpha), a, o.incx, b, o.incy));
        OWN(reductions)(o, n);
        OWN(rotations)(o, n);
    }
}

#ifdef REAL_P
#define MIRRORED(name) JOIN(he, name, )
#define COMPACT(name) JOIN(h, name, )
#else
#define MIRRORED(name) JOIN(sy, name, )
#define COMPACT(name) JOIN(s, name, )
#endif

// What follows alpha in each call is the same on both sides.
#define MATRIX_VECTOR(name, ours, theirs, ...)                                                               \
    SAME(CUBLAS(name)(handle, LIST ours, &alpha, __VA_ARGS__, b, o.incx, &beta, c, o.incy),                  \
         CBLAS(name)(COL, LIST theirs, F(alpha), __VA_ARGS__, b, o.incx, F(beta), c, o.incy))
#define UPDATE(name, ours, theirs, ...)                                                                      \
    SAME(CUBLAS(name)(handle, LIST ours, __VA_ARGS__), CBLAS(name)(COL, LIST theirs, __VA_ARGS__))
#define TRIANGULAR(name, ...)                                                                                \
    UPDATE(name, (o.uplo, o.op, o.diag), (o.half, o.trans, o.unit), __VA_ARGS__, b, o.incx)
#define LIST(...) __VA_ARGS__

static void OWN(level_2_with)(Options o) {
    OWN(fill)(o, 'f');
    MATRIX_VECTOR(gemv, (o.op, o.m, o.n), (o.trans, o.m, o.n), a, o.ld);
    MATRIX_VECTOR(gbmv, (o.op, o.m, o.n, 2, 1), (o.trans, o.m, o.n, 2, 1), a, o.ld);
    MATRIX_VECTOR(MIRRORED(mv), (o.uplo, o.n), (o.half, o.n), a, o.ld);
    MATRIX_VECTOR(COMPACT(bmv), (o.uplo, o.n, 2), (o.half, o.n, 2), a, o.ld);
    MATRIX_VECTOR(COMPACT(pmv), (o.uplo, o.n), (o.half, o.n), a);
#ifdef REAL_P
    UPDATE(geru, (o.m, o.n, &alpha), (o.m, o.n, &alpha), b, o.incx, c, o.incy, a, o.ld);
    UPDATE(gerc, (o.m, o.n, &alpha), (o.m, o.n, &alpha), b, o.incx, c, o.incy, a, o.ld);
#else
    UPDATE(ger, (o.m, o.n, &alpha), (o.m, o.n, alpha), b, o.incx, c, o.incy, a, o.ld);
#endif
    UPDATE(MIRRORED(r), (o.uplo, o.n, &real), (o.half, o.n, real), b, o.incx, a, o.ld);
    UPDATE(COMPACT(pr), (o.uplo, o.n, &real), (o.half, o.n, real), b, o.incx, a);
    UPDATE(MIRRORED(r2), (o.uplo, o.n, &alpha), (o.half, o.n, F(alpha)), b, o.incx, c, o.incy, a, o.ld);
    UPDATE(COMPACT(pr2), (o.uplo, o.n, &alpha), (o.half, o.n, F(alpha)), b, o.incx, c, o.incy, a);
    TRIANGULAR(trmv, o.n, a, o.ld);
    TRIANGULAR(trsv, o.n, a, o.ld);
    OWN(fill)(o, 'b');
    TRIANGULAR(tbmv, o.n, 2, a, o.ld);
    TRIANGULAR(tbsv, o.n, 2, a, o.ld);
    OWN(fill)(o, 'p');
    TRIANGULAR(tpmv, o.n, a);
    TRIANGULAR(tpsv, o.n, a);
}

static void OWN(level_2)(void **state) {
    (void)state;
    for (int choice = 0; choice < CHOICES; choice += 5)
        OWN(level_2_with)(choose(choice, choice < 10 ? choice / 5 : choice % 4 ? 7 : LARGE));
    for (int choice = 0; choice < 12; choice++)
        OWN(level_2_with)(choose(choice + 24 * (choice % 3), 5));
}

static void OWN(geam_reference)(Options o, const T *a, const T *b, T *c) {
    static T identity[CAPACITY];
    for (int i = 0; i < o.n * o.n; i++)
        identity[i] = i % (o.n + 1) ? zero : OWN(one);
    int ld = o.n ? o.n : 1;
    CBLAS(gemm)(COL, o.trans, CblasNoTrans, o.m, o.n, o.n, F(alpha), a, o.ld, identity, ld, F(zero), c, o.ld);
    CBLAS(gemm)(COL, o.trans2, CblasNoTrans, o.m, o.n, o.n, F(beta), b, o.ld, identity, ld, F(OWN(one)), c,
                o.ld);
}

static void OWN(dgmm_reference)(Options o, const T *a, const T *x, T *c) {
    int length = o.side ? o.n : o.m;
    for (int i = 0; i < length; i++) {
        T factor = x[o.incx > 0 ? i * o.incx : (i - length + 1) * o.incx];
        int start = o.side ? i * o.ld : i, step = o.side ? 1 : o.ld, count = o.side ? o.m : o.n;
        CBLAS(copy)(count, a + start, step, c + start, step);
        CBLAS(scal)(count, F(factor), c + start, step);
    }
}

#define MATRIX_MATRIX(name, ours, theirs, factor, reference_factor, ...)                                     \
    SAME(CUBLAS(name)(handle, LIST ours, __VA_ARGS__, factor, c, o.ld),                                      \
         CBLAS(name)(COL, LIST theirs, __VA_ARGS__, reference_factor, c, o.ld))
#define GEMM(m, n, k, factor)                                                                                \
    MATRIX_MATRIX(gemm, (o.op, o.op2, m, n, k, &alpha), (o.trans, o.trans2, m, n, k, F(alpha)), &factor,     \
                  F(factor), a + 1, o.ld, b + 3, o.ld)

static void OWN(level_3_with)(Options o) {
    OWN(fill)(o, 'f');
    GEMM(o.m, o.n, o.k, beta);
    GEMM(o.m, o.n, 0, beta);
    MATRIX_MATRIX(symm, (o.side, o.uplo, o.m, o.n, &alpha), (o.hand, o.half, o.m, o.n, F(alpha)), &beta,
                  F(beta), a, o.ld, b, o.ld);
    int t = o.op != CUBLAS_OP_N;
    MATRIX_MATRIX(syrk, (o.uplo, t, o.n, o.k, &alpha), (o.half, transposes[t], o.n, o.k, F(alpha)), &beta,
                  F(beta), b, o.ld);
    MATRIX_MATRIX(syr2k, (o.uplo, t, o.n, o.k, &alpha), (o.half, transposes[t], o.n, o.k, F(alpha)), &beta,
                  F(beta), a, o.ld, b, o.ld);
#ifdef REAL_P
    t *= 2;
    MATRIX_MATRIX(hemm, (o.side, o.uplo, o.m, o.n, &alpha), (o.hand, o.half, o.m, o.n, &alpha), &beta, &beta,
                  a, o.ld, b, o.ld);
    MATRIX_MATRIX(herk, (o.uplo, t, o.n, o.k, &real), (o.half, transposes[t], o.n, o.k, real), &real, real, b,
                  o.ld);
    MATRIX_MATRIX(her2k, (o.uplo, t, o.n, o.k, &alpha), (o.half, transposes[t], o.n, o.k, &alpha), &real,
                  real, a, o.ld, b, o.ld);
#endif
    SAME(CUBLAS(trmm)(handle, o.side, o.uplo, o.op, o.diag, o.m, o.n, &alpha, a, o.ld, b, o.ld, b, o.ld),
         CBLAS(trmm)(COL, o.hand, o.half, o.trans, o.unit, o.m, o.n, F(alpha), a, o.ld, b, o.ld));
    UPDATE(trsm, (o.side, o.uplo, o.op, o.diag, o.m, o.n, &alpha),
           (o.hand, o.half, o.trans, o.unit, o.m, o.n, F(alpha)), a, o.ld, b, o.ld);
    SAME(CUBLAS(geam)(handle, o.op, o.op2, o.m, o.n, &alpha, a, o.ld, &beta, b, o.ld, c, o.ld),
         OWN(geam_reference)(o, a, b, c));
    SAME(CUBLAS(dgmm)(handle, o.side, o.m, o.n, a, o.ld, b, o.incx, c, o.ld),
         OWN(dgmm_reference)(o, a, b, c));
    memset(OWN(start).c, 0xff, sizeof OWN(start).c); // NaNs, which a beta of zero must not let through
    GEMM(o.m, o.n, o.k, zero);
}

// The lists are in an order that is evenly spaced only in part.
static T **OWN(list)(T *first, int stride) {
    T *list[] = {first, first + stride, first + 3 * stride, first + 2 * stride};
    return UPLOAD(list);
}

#define EACH_OF(count, call)                                                                                 \
    for (int i = 0; i < (count); i++)                                                                        \
    call

static void OWN(batches_with)(Options o) {
    int s = o.ld * o.k;
    OWN(fill)(o, 'f');
    SAME(CUBLAS(gemmStridedBatched)(handle, o.op, o.op2, o.m, o.n, o.k, &alpha, a, o.ld, 0, b, o.ld, s, &beta,
                                    c, o.ld, s, 4),
         EACH_OF(4, CBLAS(gemm)(COL, o.trans, o.trans2, o.m, o.n, o.k, F(alpha), a, o.ld, b + i * s, o.ld,
                                F(beta), c + i * s, o.ld)));
    SAME(CUBLAS(gemmBatched)(handle, o.op, o.op2, o.m, o.n, o.k, &alpha, (const T **)OWN(list)(a, s), o.ld,
                             (const T **)OWN(list)(b, s), o.ld, &beta, OWN(list)(c, s), o.ld, 4),
         EACH_OF(4, CBLAS(gemm)(COL, o.trans, o.trans2, o.m, o.n, o.k, F(alpha), a + i * s, o.ld, b + i * s,
                                o.ld, F(beta), c + i * s, o.ld)));
    SAME(CUBLAS(gemvStridedBatched)(handle, o.op, o.m, o.n, &alpha, a, o.ld, s, b, o.incx, s, &beta, c,
                                    o.incy, s, 4),
         EACH_OF(4, CBLAS(gemv)(COL, o.trans, o.m, o.n, F(alpha), a + i * s, o.ld, b + i * s, o.incx, F(beta),
                                c + i * s, o.incy)));
    SAME(CUBLAS(gemvBatched)(handle, o.op, o.m, o.n, &alpha, (const T **)OWN(list)(a, s), o.ld,
                             (const T **)OWN(list)(b, s), o.incx, &beta, OWN(list)(c, s), o.incy, 4),
         EACH_OF(4, CBLAS(gemv)(COL, o.trans, o.m, o.n, F(alpha), a + i * s, o.ld, b + i * s, o.incx, F(beta),
                                c + i * s, o.incy)));
    SAME(CUBLAS(trsmBatched)(handle, o.side, o.uplo, o.op, o.diag, o.m, o.n, &alpha,
                             (const T **)OWN(list)(a, 0), o.ld, OWN(list)(b, s), o.ld, 4),
         EACH_OF(4, CBLAS(trsm)(COL, o.hand, o.half, o.trans, o.unit, o.m, o.n, F(alpha), a, o.ld, b + i * s,
                                o.ld)));
}

static void OWN(level_3)(void **state) {
    (void)state;
    for (int choice = 0; choice < CHOICES; choice += choice < 24 ? 1 : 7)
        OWN(level_3_with)(choose(choice, 6));
    OWN(level_3_with)(choose(0, 0));
    OWN(level_3_with)(choose(40, 1));
    for (int choice = 0; choice < CHOICES; choice += 17)
        OWN(batches_with)(choose(choice, 9));
}

static void OWN(large)(void **state) {
    (void)state;
    for (int choice = 0; choice < CHOICES; choice += 7)
        OWN(level_3_with)(choose(choice, LARGE));
}

// Products that go to CLBlast as a batch, or as a matrix and a vector.
static void OWN(large_batch)(void **state) {
    (void)state;
    for (int choice = 0; choice < CHOICES; choice += 25) {
        Options o = choose(choice, 40);
        OWN(fill)(o, 0);
        int ld[] = {o.op ? 400 : 40, o.op2 ? 40 : 400};
        SAME(CUBLAS(gemmStridedBatched)(handle, o.op, o.op2, 37, 39, 399, &alpha, a, ld[0], 5, b, ld[1], 0,
                                        &beta, c, 41, 1700, 3),
             EACH_OF(3, CBLAS(gemm)(COL, o.trans, o.trans2, 37, 39, 399, F(alpha), a + 5 * i, ld[0], b, ld[1],
                                    F(beta), c + 1700 * i, 41)));
    }
    enum { N = 801 };
    static T big[N * N];
    for (size_t i = 0; i < N * N * PARTS; i++)
        ((R *)big)[i] = (R)next_random();
    const T *on_device = UPLOAD(big);
    for (int choice = 0; choice < CHOICES; choice += 13) {
        Options o = choose(choice, N - 2);
        memset(OWN(start).c, choice % 2 ? 0 : 0xff, sizeof OWN(start).c);
        SAME(CUBLAS(gemv)(handle, o.op, o.m, o.n, &alpha, on_device, N, b, o.incx, &zero, c, o.incy),
             CBLAS(gemv)(COL, o.trans, o.m, o.n, F(alpha), big, N, b, o.incx, F(zero), c, o.incy));
    }
}

void JOIN(p, getrf_, )(const int *m, const int *n, T *a, const int *lda, int *pivots, int *info);
void JOIN(p, getrs_, )(const char *trans, const int *n, const int *columns, const T *a, const int *lda,
                       const int *pivots, T *b, const int *ldb, int *info, size_t);
void JOIN(p, getri_, )(const int *n, T *a, const int *lda, const int *pivots, T *work, const int *size,
                       int *info);
void JOIN(p, gels_, )(const char *trans, const int *m, const int *n, const int *columns, T *a, const int *lda,
                      T *b, const int *ldb, T *work, const int *size, int *info, size_t);

static void OWN(factorizations)(void **state) {
    (void)state;
    enum { N = 6, LD = 8, STRIDE = 64, ROOM = 512 };
    const int n = N, ld = LD, columns = 3, room = ROOM, order[] = {0, 1, 3, 2};
    int pivots[4][N] = {{0}}, found[4][N], infos[4] = {0}, info = -1;
    int *device_pivots = UPLOAD(pivots), *device_infos = UPLOAD(infos);
    T work[ROOM];
    Options o = choose(0, N);
    OWN(fill)(o, 0);
    for (int i = 0; i < 4 * N; i++) // heavy entries off the diagonal, so that rows must be exchanged
        *(R *)&OWN(start).a[i / N * STRIDE + i % N * LD + (i + 2) % N] = 4;
    SAME(CUBLAS(gelsBatched)(handle, CUBLAS_OP_N, LD, N, columns, OWN(list)(a, STRIDE), LD,
                             OWN(list)(c, STRIDE), LD, &info, device_infos, 4),
         EACH_OF(4, JOIN(p, gels_, )("N", &ld, &n, &columns, a + i * STRIDE, &ld, c + i * STRIDE, &ld, work,
                                     &room, &info, 1)));
    memcpy(OWN(start).c, OWN(start).a, sizeof OWN(start).c);
    SAME(CUBLAS(matinvBatched)(handle, N, (const T **)OWN(list)(a, STRIDE), LD, OWN(list)(c, STRIDE), LD,
                               device_infos, 4),
         EACH_OF(4, (JOIN(p, getrf_, )(&n, &n, c + order[i] * STRIDE, &ld, pivots[i], &info),
                     JOIN(p, getri_, )(&n, c + order[i] * STRIDE, &ld, pivots[i], work, &room, &info))));
    SAME(CUBLAS(getrfBatched)(handle, N, OWN(list)(a, STRIDE), LD, device_pivots, device_infos, 4),
         EACH_OF(4, JOIN(p, getrf_, )(&n, &n, a + order[i] * STRIDE, &ld, pivots[i], &info)));
    download(found, device_pivots, sizeof found);
    assert_memory_equal(found, pivots, sizeof found);
    OWN(start) = OWN(host);
    for (int op = 0; op < 3; op++)
        SAME(CUBLAS(getrsBatched)(handle, op, N, columns, (const T **)OWN(list)(a, STRIDE), LD, device_pivots,
                                  OWN(list)(b, STRIDE), LD, &info, 4),
             EACH_OF(4, JOIN(p, getrs_, )(&"NTC"[op], &n, &columns, a + order[i] * STRIDE, &ld, pivots[i],
                                          b + order[i] * STRIDE, &ld, &info, 1)));
    memcpy(OWN(start).c, OWN(start).a, sizeof OWN(start).c);
    SAME(CUBLAS(getriBatched)(handle, N, (const T **)OWN(list)(a, STRIDE), LD, device_pivots,
                              OWN(list)(c, STRIDE), LD, device_infos, 4),
         EACH_OF(4, JOIN(p, getri_, )(&n, c + order[i] * STRIDE, &ld, pivots[i], work, &room, &info)));
    OK(cudaMemset(OWN(device)->a + 3 * STRIDE + LD, 0, N * sizeof(T)));
    OK(CUBLAS(getrfBatched)(handle, N, OWN(list)(OWN(device)->a, STRIDE), LD, device_pivots, device_infos,
                            4));
    download(infos, device_infos, sizeof infos);
    assert_memory_equal(infos, ((int[]){0, 0, 2, 0}), sizeof infos);
}

#undef T
#undef R
#undef P
#undef p
#undef REAL_P
#undef real_p
#undef F
#undef NUMBER
#undef REAL_CUBLAS
#undef REAL_CBLAS
#undef MIRRORED
#undef COMPACT
#undef alpha
#undef beta
#undef zero
#undef real
