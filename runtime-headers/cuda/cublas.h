/* cuBLAS without handles, as it was before CUDA 4: the routines that programs of that age commonly call. */
#ifndef CUBLAS_H_
#define CUBLAS_H_

#ifdef CUBLAS_V2_H_
#error "cublas.h and cublas_v2.h give the same names different meanings; include only one"
#endif

#define CU2PORT_CUBLAS_LEGACY
#include "cublas_api.h"

#define cublasStatus cublasStatus_t

CU2PORT_BEGIN_C

cublasStatus cublasInit(void);
cublasStatus cublasShutdown(void);
cublasStatus cublasGetError(void);
cublasStatus cublasAlloc(int n, int size, void **pointer);
cublasStatus cublasFree(void *pointer);
cublasStatus cublasSetKernelStream(cudaStream_t stream);

#define CU2PORT_LEGACY(name, parameters, arguments) void cublas##name parameters;
#define CU2PORT_LEGACY_RESULT(Result, name, parameters, arguments) Result cublas##name parameters;
#include "cu2port/cublas_legacy.def"
#undef CU2PORT_LEGACY
#undef CU2PORT_LEGACY_RESULT

CU2PORT_END_C

#endif
