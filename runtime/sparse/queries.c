// Reads back what a descriptor was made with.
#include "sparse.h"

static cusparseIndexType_t index_type(bool is_wide) {
    return is_wide ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I;
}

static cusparseFormat_t format_of(const SparseLayout *layout) {
    if (layout->has_row_indices)
        return CUSPARSE_FORMAT_COO;
    return layout->is_transposed ? CUSPARSE_FORMAT_CSC : CUSPARSE_FORMAT_CSR;
}

cusparseStatus_t cusparseGetProperty(libraryPropertyType property, int *value) {
    const int parts[] = {CUSPARSE_VER_MAJOR, CUSPARSE_VER_MINOR, CUSPARSE_VER_PATCH};
    return WHEN((size_t)property < COUNT_OF(parts) && value, *value = parts[property]);
}

cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t a, int64_t *rows, int64_t *columns,
                                      int64_t *count) {
    if (!a || !rows || !columns || !count)
        return CUSPARSE_STATUS_INVALID_VALUE;
    *(a->layout.is_transposed ? columns : rows) = a->layout.rows;
    *(a->layout.is_transposed ? rows : columns) = a->layout.columns;
    *count = a->layout.count;
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseDnVecGetValues(cusparseDnVecDescr_t x, void **values) {
    return WHEN(x && values, *values = (void *)x->dense.values);
}

cusparseStatus_t cusparseDnMatGetValues(cusparseDnMatDescr_t b, void **values) {
    return WHEN(b && values, *values = (void *)b->dense.values);
}

cusparseStatus_t cusparseSpMatGetValues(cusparseSpMatDescr_t a, void **values) {
    return WHEN(a && values, *values = (void *)a->values);
}

cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t a, cusparseFormat_t *format) {
    return WHEN(a && format, *format = format_of(&a->layout));
}

cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t a, cusparseIndexBase_t *base) {
    return WHEN(a && base, *base = a->layout.base);
}

static cusparseStatus_t get(cusparseFormat_t format, CU2PORT_SPARSE_PARTS, cusparseIndexType_t *outer_type,
                            cusparseIndexType_t *inner_type, cusparseIndexBase_t *base, cudaDataType *type) {
    if (!a || format_of(&a->layout) != format || !outer || !inner || !values || !outer_type || !inner_type ||
        !base || !type)
        return CUSPARSE_STATUS_INVALID_VALUE;
    *outer = (void *)a->outer;
    *inner = (void *)a->inner;
    *values = (void *)a->values;
    *outer_type = index_type(a->layout.is_outer_wide);
    *inner_type = index_type(a->layout.is_inner_wide);
    *base = a->layout.base;
    *type = a->layout.type;
    return cusparseSpMatGetSize(a, rows, columns, count);
}

#define GET(format, ...)                                                                                     \
    get(CUSPARSE_FORMAT_##format, a, rows, columns, count, outer, inner, values, __VA_ARGS__, base, type)

cusparseStatus_t cusparseCsrGet(CU2PORT_SPARSE_PARTS, cusparseIndexType_t *outer_type,
                                cusparseIndexType_t *inner_type, cusparseIndexBase_t *base,
                                cudaDataType *type) {
    return GET(CSR, outer_type, inner_type);
}

cusparseStatus_t cusparseCscGet(CU2PORT_SPARSE_PARTS, cusparseIndexType_t *outer_type,
                                cusparseIndexType_t *inner_type, cusparseIndexBase_t *base,
                                cudaDataType *type) {
    return GET(CSC, outer_type, inner_type);
}

cusparseStatus_t cusparseCooGet(CU2PORT_SPARSE_PARTS, cusparseIndexType_t *indices_type,
                                cusparseIndexBase_t *base, cudaDataType *type) {
    return GET(COO, indices_type, indices_type);
}

cusparseStatus_t cusparseDnVecGet(cusparseDnVecDescr_t x, int64_t *size, void **values, cudaDataType *type) {
    return WHEN(x && size && values && type, (*size = x->dense.layout.rows, *values = (void *)x->dense.values,
                                              *type = x->dense.layout.type));
}

cusparseStatus_t cusparseDnMatGet(cusparseDnMatDescr_t b, int64_t *rows, int64_t *columns, int64_t *ld,
                                  void **values, cudaDataType *type, cusparseOrder_t *order) {
    if (!b || !rows || !columns || !ld || !type || !order)
        return CUSPARSE_STATUS_INVALID_VALUE;
    const DenseLayout *layout = &b->dense.layout;
    *rows = layout->rows;
    *columns = layout->columns;
    *order = b->dense.order;
    *ld = *order == CUSPARSE_ORDER_ROW ? layout->row_step : layout->column_step;
    *type = layout->type;
    return cusparseDnMatGetValues(b, values);
}
