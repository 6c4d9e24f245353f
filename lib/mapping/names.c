#include "mapping/names.h"

#include "support/arena.h"
#include "support/text.h"

#include <fnmatch.h>
#include <stdlib.h>

enum { NO, YES };

#define NAME(cuda, hip, how, opencl) {#cuda, #hip, HIP_##how, LIBRARY, opencl},
static const NameRow runtime_rows[] = {
#define LIBRARY LIBRARY_RUNTIME
#include "mapping/names/runtime.def"
#undef LIBRARY
};
static const NameRow driver_rows[] = {
#define LIBRARY LIBRARY_DRIVER
#include "mapping/names/driver.def"
#undef LIBRARY
};
static const NameRow device_rows[] = {
#define LIBRARY LIBRARY_DEVICE
#include "mapping/names/device.def"
#undef LIBRARY
};
static const NameRow nvrtc_rows[] = {
#define LIBRARY LIBRARY_NVRTC
#include "mapping/names/nvrtc.def"
#undef LIBRARY
};
static const NameRow cublas_rows[] = {
#define LIBRARY LIBRARY_CUBLAS
#include "mapping/names/cublas.def"
#undef LIBRARY
};
static const NameRow cublaslt_rows[] = {
#define LIBRARY LIBRARY_CUBLASLT
#include "mapping/names/cublaslt.def"
#undef LIBRARY
};
static const NameRow cufft_rows[] = {
#define LIBRARY LIBRARY_CUFFT
#include "mapping/names/cufft.def"
#undef LIBRARY
};
static const NameRow curand_rows[] = {
#define LIBRARY LIBRARY_CURAND
#include "mapping/names/curand.def"
#undef LIBRARY
};
static const NameRow cusparse_rows[] = {
#define LIBRARY LIBRARY_CUSPARSE
#include "mapping/names/cusparse.def"
#undef LIBRARY
};
static const NameRow cusolver_rows[] = {
#define LIBRARY LIBRARY_CUSOLVER
#include "mapping/names/cusolver.def"
#undef LIBRARY
};
static const NameRow cudnn_rows[] = {
#define LIBRARY LIBRARY_CUDNN
#include "mapping/names/cudnn.def"
#undef LIBRARY
};
static const NameRow nccl_rows[] = {
#define LIBRARY LIBRARY_NCCL
#include "mapping/names/nccl.def"
#undef LIBRARY
};
static const NameRow nvtx_rows[] = {
#define LIBRARY LIBRARY_NVTX
#include "mapping/names/nvtx.def"
#undef LIBRARY
};
static const NameRow cub_rows[] = {
#define LIBRARY LIBRARY_CUB
#include "mapping/names/cub.def"
#undef LIBRARY
};
static const NameRow thrust_rows[] = {
#define LIBRARY LIBRARY_THRUST
#include "mapping/names/thrust.def"
#undef LIBRARY
};
#undef NAME

static const NameTable tables[] = {
#define X(name, id, title) {#id, title, id##_rows, COUNT_OF(id##_rows)},
    NAME_LIBRARIES(X)
#undef X
};

const NameTable *name_table(NameLibrary library) {
    return &tables[library];
}

static int compare_name_to_row(const void *name, const void *row) {
    return strcmp(name, ((const NameRow *)row)->cuda);
}

const NameRow *name_find(const char *cuda_name) {
    for (const NameTable *table = tables; table < tables + LIBRARY_COUNT; table++) {
        const NameRow *row = bsearch(cuda_name, table->rows, table->count, sizeof *row, compare_name_to_row);
        if (row)
            return row;
    }
    return NULL;
}

const char *name_note(const NameRow *row) {
    static const struct {
        HipStatus status;
        const char *pattern, *text;
    } notes[] = {
#define NOTE(status, pattern, text) {HIP_##status, pattern, text},
#include "mapping/notes.def"
#undef NOTE
    };
    for (size_t i = 0; i < COUNT_OF(notes); i++)
        if (notes[i].status == row->hip_status && fnmatch(notes[i].pattern, row->cuda, FNM_EXTMATCH) == 0)
            return notes[i].text;
    return "";
}

const char *const *name_hip_macros(void) {
    static const char *const macros[] = {
#define MACRO(name) #name,
#include "mapping/names/hip_macros.def"
#undef MACRO
        NULL};
    return macros;
}
