// cuFFT against FFTW, whose advanced layout has the same meaning.
#include "common.h"

#include <fftw3.h>
#include <stdio.h>

#include "cufftXt.h"

typedef struct {
    cufftType type;
    int rank, n[3], batch;
    bool is_in_place, is_embedded, is_inverse;
} Case;

typedef struct {
    int embedding[3], stride, distance, parts;
    size_t count; // of doubles
} Side;

static bool is_double(Case c) {
    return c.type == CUFFT_Z2Z || c.type == CUFFT_D2Z || c.type == CUFFT_Z2D;
}

static bool has_real_input(Case c) {
    return c.type == CUFFT_R2C || c.type == CUFFT_D2Z;
}

static bool has_real_output(Case c) {
    return c.type == CUFFT_C2R || c.type == CUFFT_Z2D;
}

static Side side_of(Case c, bool is_real, int gap) {
    Side side = {{c.n[0], c.n[1], c.n[2]}, 1 + gap, 1 + gap, is_real ? 1 : 2, 0};
    int *last = &side.embedding[c.rank - 1];
    if (has_real_input(c) || has_real_output(c))
        *last = !is_real ? *last / 2 + 1 : c.is_in_place ? 2 * (*last / 2 + 1) : *last;
    for (int axis = 0; axis < c.rank; axis++)
        side.distance *= side.embedding[axis] += gap;
    side.distance += 3 * gap;
    side.count = (size_t)side.distance * c.batch * side.parts;
    return side;
}

static void reference(Case c, bool is_inverse, double *from, Side in, double *to, Side out) {
    fftw_plan plan = NULL;
#define SIDES                                                                                                \
    (void *)from, in.embedding, in.stride, in.distance, (void *)to, out.embedding, out.stride, out.distance
    if (in.parts == 1)
        plan = fftw_plan_many_dft_r2c(c.rank, c.n, c.batch, SIDES, FFTW_ESTIMATE);
    else if (out.parts == 1)
        plan = fftw_plan_many_dft_c2r(c.rank, c.n, c.batch, SIDES, FFTW_ESTIMATE);
    else
        plan = fftw_plan_many_dft(c.rank, c.n, c.batch, SIDES, is_inverse ? 1 : -1, FFTW_ESTIMATE);
    fftw_execute(plan);
    fftw_destroy_plan(plan);
}

// `count` doubles, in the case's precision.
static void *narrowed(Case c, const double *values, size_t count) {
    double *copy = memcpy(malloc(count * sizeof *copy), values, count * sizeof *copy);
    for (size_t i = 0; i < count && !is_double(c); i++)
        memcpy((float *)copy + i, &(float){(float)values[i]}, sizeof(float));
    void *device = upload(copy, count * sizeof *copy);
    free(copy);
    return device;
}

static double *filled(size_t count, bool is_random) {
    double *values = calloc(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = is_random ? next_random() : NAN;
    return values;
}

static void execute(Case c, cufftHandle plan, void *input, void *output) {
    int direction = c.is_inverse ? CUFFT_INVERSE : CUFFT_FORWARD;
    if (has_real_input(c))
        OK(is_double(c) ? cufftExecD2Z(plan, input, output) : cufftExecR2C(plan, input, output));
    else if (has_real_output(c))
        OK(is_double(c) ? cufftExecZ2D(plan, input, output) : cufftExecC2R(plan, input, output));
    else
        OK(is_double(c) ? cufftExecZ2Z(plan, input, output, direction)
                        : cufftExecC2C(plan, input, output, direction));
}

static void check(Case c) {
    Side in = side_of(c, has_real_input(c), c.is_embedded);
    Side out = side_of(c, has_real_output(c), c.is_embedded * (c.is_in_place ? 1 : 2));
    double *input = filled(in.count, true), *expected = filled(out.count, false),
           *result = filled(out.count, true);
    if (has_real_output(c)) // the input must be the spectrum of something real
        reference(c, false, result, out, input, in);
    void *device_input = narrowed(c, input, in.count);
    void *device_output = c.is_in_place ? device_input : narrowed(c, expected, out.count);
    reference(c, c.is_inverse, input, in, expected, out);

    cufftHandle plan = 0;
    OK(cufftPlanMany(&plan, c.rank, c.n, c.is_embedded ? in.embedding : NULL, in.stride, in.distance,
                     c.is_embedded ? out.embedding : NULL, out.stride, out.distance, c.type, c.batch));
    execute(c, plan, device_input, device_output);
    OK(cufftDestroy(plan));
    download(result, device_output, out.count * (is_double(c) ? sizeof(double) : sizeof(float)));
    double error = 0, norm = 0;
    for (size_t i = 0; i < out.count; i++) {
        double actual = is_double(c) ? result[i] : ((float *)result)[i];
        if (isnan(expected[i])) { // padding, which keeps its value unless it held the input
            assert_true(c.is_in_place || isnan(actual));
            continue;
        }
        error += (actual - expected[i]) * (actual - expected[i]);
        norm += expected[i] * expected[i];
    }
    if (!(sqrt(error / norm) < (is_double(c) ? 1e-13 : 2e-6)))
        fail_msg("type %#x, %d x %d x %d, batch %d, in place %d, embedded %d: relative error %g", c.type,
                 c.n[0], c.n[1], c.n[2], c.batch, c.is_in_place, c.is_embedded, sqrt(error / norm));
    OK(cudaFree(device_input));
    OK(cudaFree(c.is_in_place ? NULL : device_output));
    free(input), free(expected), free(result);
}

static void quick_transforms(void **state) {
    (void)state;
    const Case cases[] = {
        {CUFFT_C2C, 1, {256}, 3, .is_in_place = true},
        {CUFFT_Z2Z, 2, {3, 5}, 2, .is_embedded = true, .is_inverse = true},
        {CUFFT_R2C, 1, {9}, 3, .is_in_place = true},
        {CUFFT_C2R, 2, {4, 6}, 1, .is_embedded = false},
        {CUFFT_Z2D, 2, {3, 2}, 2, .is_embedded = true},
        {CUFFT_D2Z, 1, {1}, 4, .is_embedded = false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check(cases[i]);
}

static void quick_bad_calls(void **state) {
    (void)state;
    cufftHandle plan = 0;
    cufftComplex host[8] = {{0, 0}};
    size_t size = 1;
    assert_int_equal(cufftPlan1d(&plan, 0, CUFFT_C2C, 1), CUFFT_INVALID_SIZE);
    assert_int_equal(cufftPlan2d(&plan, 2, 2, 7), CUFFT_INVALID_TYPE);
    assert_int_equal(cufftPlanMany(&plan, 4, (int[]){2, 2, 2, 2}, NULL, 1, 0, NULL, 1, 0, CUFFT_C2C, 1),
                     CUFFT_INVALID_VALUE);
    assert_int_equal(
        cufftPlanMany(&plan, 2, (int[]){4, 4}, (int[]){4, 3}, 1, 16, (int[]){4, 4}, 1, 16, CUFFT_C2C, 1),
        CUFFT_INVALID_VALUE);
    OK(cufftEstimate3d(2, 3, 4, CUFFT_Z2D, &size));
    OK(cufftPlan1d(&plan, 1, CUFFT_C2C, 8));
    assert_int_equal(cufftExecC2C(plan, host, host, CUFFT_FORWARD), CUFFT_INVALID_VALUE);
    assert_int_equal(cufftExecC2C(plan, UPLOAD(host), UPLOAD(host), 0), CUFFT_INVALID_VALUE);
    assert_int_equal(cufftExecR2C(plan, UPLOAD(host), UPLOAD(host)), CUFFT_INVALID_TYPE);
    OK(cufftDestroy(plan));
    assert_int_equal(cufftExecC2C(plan, host, host, CUFFT_FORWARD), CUFFT_INVALID_PLAN);
}

// The spectrum of 1, 2, 0, -1 is 2, 1 - 3i, 0.
static void quick_half_precision(void **state) {
    (void)state;
    uint16_t values[6] = {0x3c00, 0x4000, 0, 0xbc00};
    void *data = UPLOAD(values);
    cufftHandle plan = 0;
    size_t size = 0;
    OK(cufftCreate(&plan));
    OK(cufftXtMakePlanMany(plan, 1, &(long long){4}, NULL, 1, 1, CUDA_R_16F, NULL, 1, 1, CUDA_C_16F, 1, &size,
                           CUDA_C_16F));
    OK(cufftXtExec(plan, data, data, CUFFT_FORWARD));
    download(values, data, sizeof values);
    assert_memory_equal(values, ((uint16_t[]){0x4000, 0, 0x3c00, 0xc200, 0, 0}), sizeof values);
}

// Each shape in each kind; precision, place and layout take turns.
static void check_shape(int rank, const int n[3], int turn) {
    static const cufftType types[][2] = {
        {CUFFT_C2C, CUFFT_Z2Z}, {CUFFT_R2C, CUFFT_D2Z}, {CUFFT_C2R, CUFFT_Z2D}};
    for (int kind = 0; kind < 3; kind++, turn++) {
        bool is_in_place = turn % 3 == 0;
        check((Case){types[kind][turn % 2],
                     rank,
                     {n[0], n[1], n[2]},
                     1 + turn % 5 % 3,
                     is_in_place,
                     turn % 4 == 1 && (kind == 0 || !is_in_place),
                     turn % 7 < 3});
    }
}

static void lengths(void **state) {
    (void)state;
    const int sizes[] = {2, 3, 7, 17, 64, 100, 143, 211, 1024, 4096, 5005, 65536, 100003, 177147, 1 << 20};
    for (int i = 0; i < (int)COUNT_OF(sizes); i++)
        check_shape(1, (int[3]){sizes[i]}, i);
}

static void planes_and_volumes(void **state) {
    (void)state;
    const int sizes[][3] = {{1, 8},     {8, 1},    {19, 23},  {256, 256},  {20000, 6},
                            {6, 20000}, {4, 1, 6}, {5, 6, 7}, {32, 17, 64}};
    for (int i = 0; i < (int)COUNT_OF(sizes); i++)
        check_shape(sizes[i][2] ? 3 : 2, sizes[i], i);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(quick_transforms), cmocka_unit_test(quick_bad_calls),
                                       cmocka_unit_test(quick_half_precision), cmocka_unit_test(lengths),
                                       cmocka_unit_test(planes_and_volumes)};
    return RUN_TESTS(tests, NULL);
}
