// cuBLAS beyond the plain routines: mixed types, cuBLASLt, streams and graphs, other memory, and bad calls.
#include "common.h"

#include "cublasLt.h"
#include "cublas_v2.h"

enum { M = 5, N = 4, K = 7, LD = 8, SIZE = LD * LD };

static cublasHandle_t handle;
static const float one = 1, zero = 0;

typedef struct {
    cudaDataType type;
    int size, fraction_bits, bias; // a bias of zero is an integer's
} Format;

static const Format half = {CUDA_R_16F, 2, 10, 15}, bfloat = {CUDA_R_16BF, 2, 7, 127},
                    single = {CUDA_R_32F, 4, 23, 127}, e4m3 = {CUDA_R_8F_E4M3, 1, 3, 7},
                    e5m2 = {CUDA_R_8F_E5M2, 1, 2, 15}, byte = {CUDA_R_8I, 1, 0, 0},
                    word = {CUDA_R_32I, 4, 0, 0};

static double decode(Format format, const unsigned char *bytes, int index) {
    uint32_t bits = 0;
    memcpy(&bits, bytes + index * format.size, format.size);
    int width = 8 * format.size;
    if (format.bias == 0)
        return (int32_t)(bits << (32 - width)) >> (32 - width);
    uint32_t unit = 1U << format.fraction_bits, rest = bits & ((1U << (width - 1)) - 1);
    int exponent = (int)(rest / unit);
    double size = ldexp(rest % unit + (exponent ? unit : 0),
                        (exponent ? exponent : 1) - format.bias - format.fraction_bits);
    return rest == bits ? size : -size;
}

typedef struct {
    Format format;
    unsigned char bytes[SIZE * 4];
    void *device;
} Array;

// Floating-point values are below 2 in size, and above 1/16.
static Array random_array(Format format) {
    Array array = {.format = format};
    for (int i = 0; i < SIZE; i++) {
        uint32_t bits = (uint32_t)(int)(next_random() * 127);
        if (format.bias)
            bits = (uint32_t)ldexp(format.bias - 1 + 2 * next_random(), format.fraction_bits) |
                   (uint32_t)(next_random() < 0) << (8 * format.size - 1);
        memcpy(array.bytes + i * format.size, &bits, format.size);
    }
    array.device = UPLOAD(array.bytes);
    return array;
}

static double at(const Array *array, int i, int j) {
    return decode(array->format, array->bytes, i + j * LD);
}

// Of A transposed and B.
static double dot_of(const Array *a, const Array *b, int i, int j) {
    double sum = 0;
    for (int l = 0; l < K; l++)
        sum += at(a, l, i) * at(b, l, j);
    return sum;
}

// Within half a step of the format, which for a narrow one is correct rounding.
static void expect_rounded(Format format, double actual, double expected) {
    double step =
        format.bias ? ldexp(1, (int)fmax(ilogb(expected), 1 - format.bias) - format.fraction_bits) : 0;
    if (!(fabs(actual - expected) <= step / 2 + 1e-5))
        fail_msg("type %d: %g, not %g", format.type, actual, expected);
}

static void gemm_takes_mixed_types(void **state) {
    (void)state;
    const Format pairs[][2] = {{half, half},   {half, single}, {bfloat, bfloat}, {bfloat, single},
                               {byte, single}, {byte, word},   {half, half}};
    for (size_t p = 0; p < COUNT_OF(pairs); p++) {
        Array a = random_array(pairs[p][0]), b = random_array(pairs[p][0]), c = random_array(pairs[p][1]);
        Array result = c;
        bool is_integer = c.format.type == CUDA_R_32I;
        const void *factors = is_integer ? (const void *)(int[]){2, -1} : (const void *)(float[]){2, -1};
        if (p == 0)
            OK(cublasHgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, M, N, K, &(__half_raw){0x4000}, a.device, LD,
                           b.device, LD, &(__half_raw){0xbc00}, c.device, LD));
        else
            OK(cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, M, N, K, factors, a.device, a.format.type, LD,
                            b.device, b.format.type, LD, (const char *)factors + 4, c.device, c.format.type,
                            LD, is_integer ? CUBLAS_COMPUTE_32I : CUBLAS_COMPUTE_32F,
                            CUBLAS_GEMM_DEFAULT_TENSOR_OP));
        download(result.bytes, c.device, sizeof result.bytes);
        for (int i = 0; i < LD; i++)
            for (int j = 0; j < LD; j++)
                expect_rounded(c.format, at(&result, i, j),
                               i < M && j < N ? 2 * dot_of(&a, &b, i, j) - at(&c, i, j) : at(&c, i, j));
    }
}

static void vectors_take_narrow_types(void **state) {
    (void)state;
    Array x = random_array(half), y = random_array(half), result = y;
    OK(cublasDotEx(handle, K, x.device, half.type, 1, y.device, half.type, 1, result.bytes, half.type,
                   CUDA_R_32F));
    expect_rounded(half, at(&result, 0, 0), dot_of(&x, &y, 0, 0));
    OK(cublasNrm2Ex(handle, K, x.device, half.type, 1, result.bytes, half.type, CUDA_R_32F));
    expect_rounded(half, at(&result, 0, 0), sqrt(dot_of(&x, &x, 0, 0)));
    int largest = 0, smallest = 0;
    double sum = 0;
    OK(cublasAsumEx(handle, K, x.device, half.type, 1, result.bytes, half.type, CUDA_R_32F));
    OK(cublasIamaxEx(handle, K, x.device, half.type, 1, &largest) ||
       cublasIaminEx(handle, K, x.device, half.type, 1, &smallest));
    for (int i = 0; i < K; i++) {
        double size = fabs(at(&x, i, 0));
        assert_true(size <= fabs(at(&x, largest - 1, 0)) && size >= fabs(at(&x, smallest - 1, 0)));
        sum += size;
    }
    expect_rounded(half, at(&result, 0, 0), sum);
    OK(cublasScalEx(handle, K, &(float){4}, CUDA_R_32F, y.device, half.type, 1, CUDA_R_32F));
    OK(cublasAxpyEx(handle, K, &(float){3}, CUDA_R_32F, x.device, half.type, 1, y.device, half.type, 1,
                    CUDA_R_32F));
    download(result.bytes, y.device, sizeof result.bytes);
    for (int i = 0; i < K; i++)
        expect_rounded(half, at(&result, i, 0), 3 * at(&x, i, 0) + 4 * at(&y, i, 0));
}

#define SET(matmul, name, value)                                                                             \
    OK(cublasLtMatmulDescSetAttribute(matmul, CUBLASLT_MATMUL_DESC_##name, &(value), sizeof(value)))

static cublasLtMatrixLayout_t layout_of(Format format, int rows, int columns, int32_t order) {
    cublasLtMatrixLayout_t layout = NULL;
    OK(cublasLtMatrixLayoutCreate(&layout, format.type, rows, columns, LD));
    OK(cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order));
    return layout;
}

static double activated(double x, int epilogue) {
    if (epilogue & CUBLASLT_EPILOGUE_GELU)
        return x / 2 * (1 + tanh(sqrt(2 / M_PI) * (x + 0.044715 * x * x * x)));
    return epilogue & CUBLASLT_EPILOGUE_RELU ? fmax(x, 0) : x;
}

static void check_matmul(Format in, Format sum, Format out, int32_t epilogue, cublasLtOrder_t order) {
    Array a = random_array(in), b = random_array(in), c = random_array(sum), d = random_array(out),
          bias = random_array(sum);
    float scales[] = {in.size == 1 ? 0.5F : 1, out.size == 1 ? 0.125F : 1, 0};
    float *a_scale = UPLOAD(scales), *d_scale = a_scale + 1, *peak = a_scale + 2;
    cublasLtMatmulDesc_t matmul = NULL;
    OK(cublasLtMatmulDescCreate(&matmul, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    SET(matmul, TRANSA, (int32_t){CUBLAS_OP_T});
    SET(matmul, EPILOGUE, epilogue);
    SET(matmul, BIAS_POINTER, bias.device);
    if (out.size == 1) {
        SET(matmul, A_SCALE_POINTER, a_scale);
        SET(matmul, D_SCALE_POINTER, d_scale);
        SET(matmul, AMAX_D_POINTER, peak);
    }
    OK(cublasLtMatmul((cublasLtHandle_t)handle, matmul, &(float){1.5F}, a.device, layout_of(in, K, M, 0),
                      b.device, layout_of(in, K, N, 0), &one, c.device, layout_of(sum, M, N, order), d.device,
                      layout_of(out, M, N, order), NULL, NULL, 0, NULL));
    download(d.bytes, d.device, sizeof d.bytes);
    double largest = 0;
    for (int i = 0; i < M; i++)
        for (int j = 0; j < N; j++) {
            double x = 1.5 * scales[0] * dot_of(&a, &b, i, j) + (order ? at(&c, j, i) : at(&c, i, j));
            x = activated(x + (epilogue & CUBLASLT_EPILOGUE_BIAS ? at(&bias, i, 0) : 0), epilogue);
            largest = fmax(largest, fabs(x));
            expect_rounded(out, order ? at(&d, j, i) : at(&d, i, j), x * scales[1]);
        }
    download(scales, a_scale, sizeof scales);
    EXPECT_NEAR(scales[2], out.size == 1 ? largest : 0, 1e-6);
    OK(cublasLtMatmulDescDestroy(matmul));
}

static void light_matmul_applies_its_epilogue(void **state) {
    (void)state;
    check_matmul(single, single, single, CUBLASLT_EPILOGUE_DEFAULT, CUBLASLT_ORDER_ROW);
    check_matmul(single, single, single, CUBLASLT_EPILOGUE_RELU_BIAS, CUBLASLT_ORDER_COL);
    check_matmul(half, half, half, CUBLASLT_EPILOGUE_GELU_BIAS, CUBLASLT_ORDER_COL);
    check_matmul(bfloat, single, single, CUBLASLT_EPILOGUE_GELU, CUBLASLT_ORDER_ROW);
    check_matmul(e4m3, bfloat, e4m3, CUBLASLT_EPILOGUE_BIAS, CUBLASLT_ORDER_COL);
    check_matmul(e5m2, half, e5m2, CUBLASLT_EPILOGUE_DEFAULT, CUBLASLT_ORDER_COL);
}

static void check_training_epilogue(int32_t epilogue) {
    Array a = random_array(single), b = random_array(single), d = random_array(single),
          bias = random_array(single), kept = random_array(single), given_bias = bias, given = kept;
    cublasLtMatmulDesc_t matmul = NULL;
    OK(cublasLtMatmulDescCreate(&matmul, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    SET(matmul, TRANSA, (int32_t){CUBLAS_OP_T});
    SET(matmul, EPILOGUE, epilogue);
    SET(matmul, EPILOGUE_AUX_POINTER, kept.device);
    SET(matmul, EPILOGUE_AUX_LD, (int64_t){LD});
#define MULTIPLY()                                                                                           \
    cublasLtMatmul((cublasLtHandle_t)handle, matmul, &one, a.device, layout_of(single, K, M, 0), b.device,   \
                   layout_of(single, K, N, 0), &zero, d.device, layout_of(single, M, N, 0), d.device,        \
                   layout_of(single, M, N, 0), NULL, NULL, 0, NULL)
    assert_int_equal(MULTIPLY(), CUBLAS_STATUS_INVALID_VALUE);
    SET(matmul, BIAS_POINTER, bias.device);
    OK(MULTIPLY());
    Array *results[] = {&d, &bias, &kept};
    for (size_t i = 0; i < COUNT_OF(results); i++)
        download(results[i]->bytes, results[i]->device, sizeof d.bytes);
    double sums[M] = {0};
    for (int e = 0; e < M * N; e++) {
        int i = e % M, j = e / M;
        double x = dot_of(&a, &b, i, j), input = at(&given, i, j);
        if (epilogue == CUBLASLT_EPILOGUE_GELU_AUX_BIAS) {
            expect_rounded(single, at(&kept, i, j), x + at(&given_bias, i, 0));
            x = activated(at(&kept, i, j), CUBLASLT_EPILOGUE_GELU);
            sums[i] = at(&given_bias, i, 0);
        } else if (epilogue == CUBLASLT_EPILOGUE_DGELU_BGRAD) {
            x *= (activated(input + 1e-6, CUBLASLT_EPILOGUE_GELU) -
                  activated(input - 1e-6, CUBLASLT_EPILOGUE_GELU)) /
                 2e-6;
            sums[i] += x;
        }
        expect_rounded(single, at(&d, i, j), x);
    }
    for (int i = 0; i < (epilogue == CUBLASLT_EPILOGUE_BGRADB ? N : M); i++) {
        for (int l = 0; l < K && epilogue >= CUBLASLT_EPILOGUE_BGRADA; l++)
            sums[i] += at(epilogue == CUBLASLT_EPILOGUE_BGRADA ? &a : &b, l, i);
        expect_rounded(single, at(&bias, i, 0), sums[i]);
    }
}

static void light_matmul_serves_training(void **state) {
    (void)state;
    check_training_epilogue(CUBLASLT_EPILOGUE_GELU_AUX_BIAS);
    check_training_epilogue(CUBLASLT_EPILOGUE_DGELU_BGRAD);
    check_training_epilogue(CUBLASLT_EPILOGUE_BGRADA);
    check_training_epilogue(CUBLASLT_EPILOGUE_BGRADB);
}

static void reductions_keep_range_and_order(void **state) {
    (void)state;
    static float values[40000];
    values[20001] = values[39000] = -4e30F;
    values[7] = values[300] = 3e30F;
    const float *x = UPLOAD(values);
    float norm = 0;
    int index = 0;
    OK(cublasSnrm2(handle, COUNT_OF(values), x, 1, &norm));
    EXPECT_NEAR(norm, sqrt(50) * 1e30, 1e-6);
    OK(cublasIsamax(handle, COUNT_OF(values), x, 1, &index));
    assert_int_equal(index, 20002);
    OK(cublasIsamin(handle, COUNT_OF(values) - 7, x + 7, 1, &index));
    assert_int_equal(index, 2);
}

// y += (x . x) x, where the factor never leaves the device.
static void a_graph_reads_device_factors_at_each_run(void **state) {
    (void)state;
    float values[] = {1, 2, 0, 0, 0};
    float *x = UPLOAD(values), *y = x + 2, *factor = x + 4;
    cudaStream_t stream = NULL;
    cudaGraph_t graph = NULL;
    cudaGraphExec_t executable = NULL;
    OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    OK(cublasSetStream(handle, stream));
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(cublasSscal(handle, 2, &(float){2}, x, 1));
    OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
    OK(cublasSdot(handle, 2, x, 1, x, 1, factor));
    OK(cublasSaxpy(handle, 2, factor, x, 1, y, 1));
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaGraphLaunch(executable, stream));
    OK(cublasGetVectorAsync(2, sizeof(float), y, 1, values, 3, stream));
    OK(cudaStreamSynchronize(stream));
    assert_true(values[0] == 20 * 2 + 80 * 4 && values[3] == 20 * 4 + 80 * 8);
    OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
    OK(cublasSetStream(handle, NULL));
}

static void managed_and_registered_memory_serve(void **state) {
    (void)state;
    static float registered[3] = {1, 2, 3};
    float *managed = NULL;
    OK(cudaMallocManaged((void **)&managed, sizeof registered, cudaMemAttachGlobal));
    OK(cudaHostRegister(registered, sizeof registered, cudaHostRegisterMapped));
    OK(cublasSetMatrix(1, 3, sizeof(float), registered, 1, managed, 1));
    OK(cublasSaxpy(handle, 3, &one, registered, 1, managed, 1));
    OK(cublasSaxpy(handle, 3, &one, managed, 1, registered, 1));
    OK(cudaDeviceSynchronize());
    assert_true(managed[2] == 6 && registered[2] == 9);
}

static void bad_calls_return_a_status(void **state) {
    (void)state;
    float host[SIZE] = {0};
    float *a = UPLOAD(host);
    assert_int_equal(cublasSscal(NULL, 1, &one, a, 1), CUBLAS_STATUS_NOT_INITIALIZED);
    const cublasStatus_t invalid[] = {
        cublasSgemm(handle, 0, 0, M, N, K, &one, a, M - 1, a, LD, &zero, a, LD),
        cublasSgemm(handle, 0, 0, M, -1, K, &one, a, LD, a, LD, &zero, a, LD),
        cublasSgemm(handle, 9, 0, M, N, K, &one, a, LD, a, LD, &zero, a, LD),
        cublasSgemm(handle, 0, 0, M, N, K, NULL, a, LD, a, LD, &zero, a, LD),
        cublasSgemm(handle, 0, 0, M, N, K, &one, host, LD, a, LD, &zero, a, LD),
        cublasSgemm(handle, 0, 0, M, N, K, &one, NULL, LD, a, LD, &zero, a, LD),
        cublasSgemv(handle, 0, M, N, &one, a, LD, a, 0, &zero, a, 1),
        cublasSsyrk(handle, CUBLAS_FILL_MODE_FULL, 0, N, K, &one, a, LD, &zero, a, LD),
        cublasSgeam(handle, CUBLAS_OP_T, 0, N, N, &one, a, LD, &zero, NULL, LD, a, LD),
        cublasSetVector(1, 0, host, 1, a, 1),
    };
    for (size_t i = 0; i < COUNT_OF(invalid); i++)
        if (invalid[i] != CUBLAS_STATUS_INVALID_VALUE)
            fail_msg("call %zu gives %s", i, cublasGetStatusName(invalid[i]));
    assert_int_equal(cublasGemmEx(handle, 0, 0, M, N, K, &one, a, CUDA_R_64F, LD, a, CUDA_R_32F, LD, &zero, a,
                                  CUDA_R_32F, LD, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT),
                     CUBLAS_STATUS_NOT_SUPPORTED);
    OK(cudaGetLastError());
}

static int setup(void **state) {
    (void)state;
    return (int)cublasCreate(&handle);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gemm_takes_mixed_types),
        cmocka_unit_test(vectors_take_narrow_types),
        cmocka_unit_test(light_matmul_applies_its_epilogue),
        cmocka_unit_test(light_matmul_serves_training),
        cmocka_unit_test(reductions_keep_range_and_order),
        cmocka_unit_test(a_graph_reads_device_factors_at_each_run),
        cmocka_unit_test(managed_and_registered_memory_serve),
        cmocka_unit_test(bad_calls_return_a_status),
    };
    return RUN_TESTS(tests, setup);
}
