// Makes cuBLASLt's handles and descriptors, and reads and writes their attributes.
#include <stdlib.h>
#include <string.h>

#include "light.h"

// There is one algorithm, so preferences are only kept.
typedef struct cublasLtMatmulPreferenceOpaque {
    uint64_t workspace_size;
    uint32_t search_mode, reduction_schemes, alignments[4];
} Preference;

typedef struct {
    size_t offset, size;
} Field;

#define FIELD(Type, member) {offsetof(Type, member), sizeof(((Type *)0)->member)}

static const Field layout_fields[] = {
    [CUBLASLT_MATRIX_LAYOUT_TYPE] = FIELD(LightLayout, type),
    [CUBLASLT_MATRIX_LAYOUT_ORDER] = FIELD(LightLayout, order),
    [CUBLASLT_MATRIX_LAYOUT_ROWS] = FIELD(LightLayout, rows),
    [CUBLASLT_MATRIX_LAYOUT_COLS] = FIELD(LightLayout, columns),
    [CUBLASLT_MATRIX_LAYOUT_LD] = FIELD(LightLayout, ld),
    [CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT] = FIELD(LightLayout, count),
    [CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET] = FIELD(LightLayout, stride),
};

static const Field matmul_fields[] = {
    [CUBLASLT_MATMUL_DESC_COMPUTE_TYPE] = FIELD(LightMatmul, compute),
    [CUBLASLT_MATMUL_DESC_SCALE_TYPE] = FIELD(LightMatmul, scale_type),
    [CUBLASLT_MATMUL_DESC_POINTER_MODE] = FIELD(LightMatmul, pointer_mode),
    [CUBLASLT_MATMUL_DESC_TRANSA] = FIELD(LightMatmul, transa),
    [CUBLASLT_MATMUL_DESC_TRANSB] = FIELD(LightMatmul, transb),
    [CUBLASLT_MATMUL_DESC_TRANSC] = FIELD(LightMatmul, transc),
    [CUBLASLT_MATMUL_DESC_EPILOGUE] = FIELD(LightMatmul, epilogue),
    [CUBLASLT_MATMUL_DESC_BIAS_POINTER] = FIELD(LightMatmul, bias),
    [CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE] = FIELD(LightMatmul, bias_stride),
    [CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER] = FIELD(LightMatmul, auxiliary),
    [CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD] = FIELD(LightMatmul, auxiliary_ld),
    [CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE] = FIELD(LightMatmul, auxiliary_stride),
    [CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET] = FIELD(LightMatmul, multiprocessors),
    [CUBLASLT_MATMUL_DESC_A_SCALE_POINTER] = FIELD(LightMatmul, a_scale),
    [CUBLASLT_MATMUL_DESC_B_SCALE_POINTER] = FIELD(LightMatmul, b_scale),
    [CUBLASLT_MATMUL_DESC_C_SCALE_POINTER] = FIELD(LightMatmul, c_scale),
    [CUBLASLT_MATMUL_DESC_D_SCALE_POINTER] = FIELD(LightMatmul, d_scale),
    [CUBLASLT_MATMUL_DESC_AMAX_D_POINTER] = FIELD(LightMatmul, d_peak),
    [CUBLASLT_MATMUL_DESC_FAST_ACCUM] = FIELD(LightMatmul, may_accumulate_fast),
    [CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE] = FIELD(LightMatmul, bias_type),
};

static const Field preference_fields[] = {
    [CUBLASLT_MATMUL_PREF_SEARCH_MODE] = FIELD(Preference, search_mode),
    [CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES] = FIELD(Preference, workspace_size),
    [CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK] = FIELD(Preference, reduction_schemes),
    [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES] = FIELD(Preference, alignments[0]),
    [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES] = FIELD(Preference, alignments[1]),
    [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES] = FIELD(Preference, alignments[2]),
    [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES] = FIELD(Preference, alignments[3]),
};

static cublasStatus_t set(void *descriptor, Field field, const void *value, size_t size) {
    if (field.size == 0)
        return CUBLAS_STATUS_NOT_SUPPORTED;
    if (!descriptor || !value || size != field.size)
        return CUBLAS_STATUS_INVALID_VALUE;
    memcpy((char *)descriptor + field.offset, value, size);
    return CUBLAS_STATUS_SUCCESS;
}

// With a size of zero it asks only for the attribute's size.
static cublasStatus_t get(const void *descriptor, Field field, void *value, size_t size, size_t *written) {
    if (field.size == 0)
        return CUBLAS_STATUS_NOT_SUPPORTED;
    if (!descriptor || (size ? !value || size != field.size : !written))
        return CUBLAS_STATUS_INVALID_VALUE;
    if (size)
        memcpy(value, (const char *)descriptor + field.offset, size);
    if (written)
        *written = field.size;
    return CUBLAS_STATUS_SUCCESS;
}

#define FIELD_OF(fields) ((size_t)attribute < COUNT_OF(fields) ? (fields)[attribute] : (Field){0, 0})
#define DEFINE_DESCRIPTOR(Name, Attribute, fields)                                                           \
    cublasStatus_t Name##Destroy(Name##_t descriptor) {                                                      \
        free(descriptor);                                                                                    \
        return CUBLAS_STATUS_SUCCESS;                                                                        \
    }                                                                                                        \
    cublasStatus_t Name##SetAttribute(Name##_t descriptor, Attribute attribute, const void *value,           \
                                      size_t size) {                                                         \
        return set(descriptor, FIELD_OF(fields), value, size);                                               \
    }                                                                                                        \
    cublasStatus_t Name##GetAttribute(Name##_t descriptor, Attribute attribute, void *value, size_t size,    \
                                      size_t *written) {                                                     \
        return get(descriptor, FIELD_OF(fields), value, size, written);                                      \
    }

DEFINE_DESCRIPTOR(cublasLtMatrixLayout, cublasLtMatrixLayoutAttribute_t, layout_fields)
DEFINE_DESCRIPTOR(cublasLtMatmulDesc, cublasLtMatmulDescAttributes_t, matmul_fields)
DEFINE_DESCRIPTOR(cublasLtMatmulPreference, cublasLtMatmulPreferenceAttributes_t, preference_fields)

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t *layout, cudaDataType type, uint64_t rows,
                                          uint64_t columns, int64_t ld) {
    LightLayout made = {type, CUBLASLT_ORDER_COL, 1, (int64_t)rows, (int64_t)columns, ld, 0};
    return cu2port_blas_status(ANSWER(layout, cu2port_duplicate(&made, sizeof made)));
}

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t *matmul, cublasComputeType_t compute,
                                        cudaDataType_t scale_type) {
    LightMatmul made = {compute, scale_type, .epilogue = CUBLASLT_EPILOGUE_DEFAULT, .bias_type = -1};
    return cu2port_blas_status(ANSWER(matmul, cu2port_duplicate(&made, sizeof made)));
}

cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t *preference) {
    Preference made = {.reduction_schemes = 7, .alignments = {256, 256, 256, 256}};
    return cu2port_blas_status(ANSWER(preference, cu2port_duplicate(&made, sizeof made)));
}

// A cuBLAS handle serves as a light one, so they are the same thing.
cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle) {
    cublasHandle_t made = NULL;
    cublasStatus_t status = cublasCreate(handle ? &made : NULL);
    if (handle)
        *handle = (cublasLtHandle_t)made;
    return status;
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
    return cublasDestroy((cublasHandle_t)handle);
}

size_t cublasLtGetVersion(void) {
    return CUBLAS_VERSION;
}

const char *cublasLtGetStatusName(cublasStatus_t status) {
    return cublasGetStatusName(status);
}

const char *cublasLtGetStatusString(cublasStatus_t status) {
    return cublasGetStatusString(status);
}
