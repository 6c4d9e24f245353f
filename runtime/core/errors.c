// Names and descriptions of error codes.
#include "cuda_runtime_api.h"
#include "support.h"

typedef struct {
    cudaError_t code;
    const char *name, *description;
} ErrorRow;

static const ErrorRow *find_row(cudaError_t code) {
    static const ErrorRow rows[] = {
#define CU2PORT_ERROR(name, value, description) {name, #name, description},
#include "cu2port/errors.def"
#undef CU2PORT_ERROR
    };
    static const ErrorRow unknown = {cudaErrorUnknown, "unrecognized error code", "unrecognized error code"};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].code == code)
            return &rows[i];
    return &unknown;
}

const char *cudaGetErrorName(cudaError_t error) {
    return find_row(error)->name;
}

const char *cudaGetErrorString(cudaError_t error) {
    return find_row(error)->description;
}
