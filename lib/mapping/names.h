// One row for each name of CUDA and its libraries. translate, check, explain and the support pages read it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Enumerator, file name, title.
#define NAME_LIBRARIES(X)                                                                                    \
    X(RUNTIME, runtime, "Runtime API")                                                                       \
    X(DRIVER, driver, "Driver API")                                                                          \
    X(DEVICE, device, "Device functions and types")                                                          \
    X(NVRTC, nvrtc, "NVRTC")                                                                                 \
    X(CUBLAS, cublas, "cuBLAS")                                                                              \
    X(CUBLASLT, cublaslt, "cuBLASLt")                                                                        \
    X(CUFFT, cufft, "cuFFT")                                                                                 \
    X(CURAND, curand, "cuRAND")                                                                              \
    X(CUSPARSE, cusparse, "cuSPARSE")                                                                        \
    X(CUSOLVER, cusolver, "cuSOLVER")                                                                        \
    X(CUDNN, cudnn, "cuDNN")                                                                                 \
    X(NCCL, nccl, "NCCL")                                                                                    \
    X(NVTX, nvtx, "NVTX")                                                                                    \
    X(CUB, cub, "CUB")                                                                                       \
    X(THRUST, thrust, "Thrust")

typedef enum {
#define X(name, ...) LIBRARY_##name,
    NAME_LIBRARIES(X)
#undef X
        LIBRARY_COUNT
} NameLibrary;

typedef enum {
    HIP_SAME,    // AMD's headers declare it under the HIP name
    HIP_DIFFERS, // they do, with other parameters
    HIP_NONE,    // there is no counterpart, and the HIP name is ""
// It needs this helper header; names/helped.txt says which do.
#define HELPER(name, ...) HIP_##name,
#include "mapping/helpers.def"
#undef HELPER
} HipStatus;

typedef struct {
    const char *cuda, *hip;
    HipStatus hip_status;
    NameLibrary library;
    bool on_opencl;
} NameRow;

typedef struct {
    const char *id, *title;
    const NameRow *rows; // sorted by CUDA name
    size_t count;
} NameTable;

const NameTable *name_table(NameLibrary library);
// NULL when it is not CUDA's. Thrust's and CUB's names are spelled with their namespace.
const NameRow *name_find(const char *cuda_name);
// What to know or to do about the name on HIP, or "". One note serves a family of names.
const char *name_note(const NameRow *row);

// HIP's lower-case macros, which capture a program's own name in any scope. Ends with NULL.
const char *const *name_hip_macros(void);
