/* cuFFT. Only what cu2port's runtime implements is declared. */
#ifndef _CUFFT_H_ /* programs test for this name */
#define _CUFFT_H_

#include "cuComplex.h"
#include "cuda_runtime_api.h"

#define CUFFT_VER_MAJOR 11
#define CUFFT_VER_MINOR 0
#define CUFFT_VER_PATCH 0
#define CUFFT_VERSION 11000
#define CUFFTAPI

#define CUFFT_FORWARD (-1)
#define CUFFT_INVERSE 1

typedef enum cufftResult_t {
    CUFFT_SUCCESS,
    CUFFT_INVALID_PLAN,
    CUFFT_ALLOC_FAILED,
    CUFFT_INVALID_TYPE,
    CUFFT_INVALID_VALUE,
    CUFFT_INTERNAL_ERROR,
    CUFFT_EXEC_FAILED,
    CUFFT_SETUP_FAILED,
    CUFFT_INVALID_SIZE,
    CUFFT_UNALIGNED_DATA,
    CUFFT_INCOMPLETE_PARAMETER_LIST,
    CUFFT_INVALID_DEVICE,
    CUFFT_PARSE_ERROR,
    CUFFT_NO_WORKSPACE,
    CUFFT_NOT_IMPLEMENTED,
    CUFFT_LICENSE_ERROR,
    CUFFT_NOT_SUPPORTED,
    CUFFT_MISSING_DEPENDENCY,
    CUFFT_NVRTC_FAILURE,
    CUFFT_NVJITLINK_FAILURE,
    CUFFT_NVSHMEM_FAILURE
} cufftResult;

typedef enum cufftType_t {
    CUFFT_R2C = 0x2a,
    CUFFT_C2R = 0x2c,
    CUFFT_C2C = 0x29,
    CUFFT_D2Z = 0x6a,
    CUFFT_Z2D = 0x6c,
    CUFFT_Z2Z = 0x69
} cufftType;

typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;

CU2PORT_BEGIN_C

cufftResult cufftCreate(cufftHandle *handle);
cufftResult cufftDestroy(cufftHandle handle);
cufftResult cufftSetStream(cufftHandle handle, cudaStream_t stream);
cufftResult cufftGetVersion(int *version);
cufftResult cufftGetProperty(libraryPropertyType property, int *value);

/* A plan takes its own work area, so the size that it reports is always zero. */
cufftResult cufftGetSize(cufftHandle handle, size_t *work_size);
cufftResult cufftSetAutoAllocation(cufftHandle handle, int allocates);
cufftResult cufftSetWorkArea(cufftHandle handle, void *area);

#define CU2PORT_PLANNERS(Shape, ...)                                                                         \
    cufftResult cufftPlan##Shape(cufftHandle *handle, __VA_ARGS__);                                          \
    cufftResult cufftMakePlan##Shape(cufftHandle handle, __VA_ARGS__, size_t *work_size);                    \
    cufftResult cufftGetSize##Shape(cufftHandle handle, __VA_ARGS__, size_t *work_size);                     \
    cufftResult cufftEstimate##Shape(__VA_ARGS__, size_t *work_size)
CU2PORT_PLANNERS(1d, int nx, cufftType type, int batch);
CU2PORT_PLANNERS(2d, int nx, int ny, cufftType type);
CU2PORT_PLANNERS(3d, int nx, int ny, int nz, cufftType type);
CU2PORT_PLANNERS(Many, int rank, int *n, int *inembed, int istride, int idist, int *onembed, int ostride,
                 int odist, cufftType type, int batch);
#undef CU2PORT_PLANNERS
cufftResult cufftMakePlanMany64(cufftHandle handle, int rank, long long *n, long long *inembed,
                                long long istride, long long idist, long long *onembed, long long ostride,
                                long long odist, cufftType type, long long batch, size_t *work_size);

cufftResult cufftExecC2C(cufftHandle handle, cufftComplex *input, cufftComplex *output, int direction);
cufftResult cufftExecR2C(cufftHandle handle, cufftReal *input, cufftComplex *output);
cufftResult cufftExecC2R(cufftHandle handle, cufftComplex *input, cufftReal *output);
cufftResult cufftExecZ2Z(cufftHandle handle, cufftDoubleComplex *input, cufftDoubleComplex *output,
                         int direction);
cufftResult cufftExecD2Z(cufftHandle handle, cufftDoubleReal *input, cufftDoubleComplex *output);
cufftResult cufftExecZ2D(cufftHandle handle, cufftDoubleComplex *input, cufftDoubleReal *output);

CU2PORT_END_C

#endif
