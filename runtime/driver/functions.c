// Launches of a module's kernels, and what they tell of themselves.
#include <stdlib.h>
#include <string.h>

#include "image.h"

enum { OCCUPANCY_STEP = 32 };

static CUresult check(CUfunction function) {
    return DRIVER_CALL(is_handle(function, HANDLE_FUNCTION) ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE);
}

static size_t buffer_size(CUfunction function) {
    return function->offsets[function->kernel->parameter_count];
}

static CUresult launch_from_buffer(CUfunction function, dim3 grid, dim3 block, unsigned shared_size,
                                   CUstream stream, char *buffer) {
    void **arguments = (void **)cu2port_new(function->kernel->parameter_count * sizeof *arguments);
    for (uint32_t i = 0; i < function->kernel->parameter_count; i++)
        arguments[i] = buffer + function->offsets[i];
    CUresult result = RESULT_OF(cudaLaunchKernel(function, grid, block, arguments, shared_size, stream));
    free((void *)arguments);
    return result;
}

CUresult cuLaunchKernel(CUfunction function, unsigned int grid_x, unsigned int grid_y, unsigned int grid_z,
                        unsigned int block_x, unsigned int block_y, unsigned int block_z,
                        unsigned int shared_size, CUstream stream, void **arguments, void **extra) {
    dim3 grid = {grid_x, grid_y, grid_z};
    dim3 block = {block_x, block_y, block_z};
    CUresult result = check(function);
    if (result || !extra || *extra == CU_LAUNCH_PARAM_END)
        return result ? result
                      : RESULT_OF(cudaLaunchKernel(function, grid, block, arguments, shared_size, stream));
    char *buffer = NULL;
    const size_t *size = NULL;
    for (; *extra == CU_LAUNCH_PARAM_BUFFER_POINTER || *extra == CU_LAUNCH_PARAM_BUFFER_SIZE; extra += 2) {
        if (*extra == CU_LAUNCH_PARAM_BUFFER_POINTER)
            buffer = extra[1];
        else
            size = extra[1];
    }
    // Programs point to an int as often as to a size_t.
    if (arguments || *extra != CU_LAUNCH_PARAM_END || !buffer || !size ||
        *(const unsigned *)size < buffer_size(function))
        return CUDA_ERROR_INVALID_VALUE;
    return launch_from_buffer(function, grid, block, shared_size, stream, buffer);
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned int grid_x, unsigned int grid_y,
                                   unsigned int grid_z, unsigned int block_x, unsigned int block_y,
                                   unsigned int block_z, unsigned int shared_size, CUstream stream,
                                   void **arguments) {
    CUresult result = check(function);
    return result ? result
                  : RESULT_OF(cudaLaunchCooperativeKernel(function, (dim3){grid_x, grid_y, grid_z},
                                                          (dim3){block_x, block_y, block_z}, arguments,
                                                          shared_size, stream));
}

CUresult cuFuncSetBlockShape(CUfunction function, int x, int y, int z) {
    CUresult result = check(function);
    if (!result)
        function->block = (dim3){x, y, z};
    return result;
}

CUresult cuFuncSetSharedSize(CUfunction function, unsigned int size) {
    CUresult result = check(function);
    if (!result)
        function->shared_size = size;
    return result;
}

// The module knows the size.
CUresult cuParamSetSize(CUfunction function, unsigned int size) {
    (void)size;
    return check(function);
}

// CUDA takes bytes past the last parameter, which no kernel reads.
CUresult cuParamSetv(CUfunction function, int offset, void *bytes, unsigned int size) {
    CUresult result = offset < 0 || !bytes ? CUDA_ERROR_INVALID_VALUE : check(function);
    if (!result && (size_t)offset < buffer_size(function))
        memcpy(function->arguments + offset, bytes, smaller(size, buffer_size(function) - offset));
    return result;
}

CUresult cuParamSeti(CUfunction function, int offset, unsigned int value) {
    return cuParamSetv(function, offset, &value, sizeof value);
}

CUresult cuParamSetf(CUfunction function, int offset, float value) {
    return cuParamSetv(function, offset, &value, sizeof value);
}

CUresult cuLaunchGridAsync(CUfunction function, int width, int height, CUstream stream) {
    CUresult result = check(function);
    return result ? result
                  : launch_from_buffer(function, (dim3){width, height, 1}, function->block,
                                       function->shared_size, stream, function->arguments);
}

CUresult cuLaunchGrid(CUfunction function, int width, int height) {
    return cuLaunchGridAsync(function, width, height, NULL);
}

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
    struct cudaFuncAttributes found = {0};
    CUresult result = RESULT_OF(cudaFuncGetAttributes(&found, function));
    const int values[] = {
        [CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = found.maxThreadsPerBlock,
        [CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES] = (int)found.sharedSizeBytes,
        [CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES] = (int)found.constSizeBytes,
        [CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES] = (int)found.localSizeBytes,
        [CU_FUNC_ATTRIBUTE_NUM_REGS] = found.numRegs,
        [CU_FUNC_ATTRIBUTE_PTX_VERSION] = found.ptxVersion,
        [CU_FUNC_ATTRIBUTE_BINARY_VERSION] = found.binaryVersion,
        [CU_FUNC_ATTRIBUTE_CACHE_MODE_CA] = found.cacheModeCA,
        [CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES] = found.maxDynamicSharedSizeBytes,
        [CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT] = found.preferredShmemCarveout,
    };
    if (result || (size_t)attribute >= COUNT_OF(values))
        return result ? result : CUDA_ERROR_INVALID_VALUE;
    return (CUresult)ANSWER(value, values[attribute]);
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
    return RESULT_OF(cudaFuncSetAttribute(function, (enum cudaFuncAttribute)attribute, value));
}

CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache preference) {
    return RESULT_OF(cudaFuncSetCacheConfig(function, (enum cudaFuncCache)preference));
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function, int block_size,
                                                     size_t shared_size) {
    return RESULT_OF(
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, block_size, shared_size));
}

// A compute unit runs one block of any size, so the largest that fits is the best.
CUresult cuOccupancyMaxPotentialBlockSizeWithFlags(int *grid_size, int *block_size, CUfunction function,
                                                   CUoccupancyB2DSize shared_size_of, size_t shared_size,
                                                   int limit, unsigned int flags) {
    struct cudaFuncAttributes found = {0};
    CUdevice device = 0;
    if (!grid_size || !block_size || limit < 0 || flags > cudaOccupancyDisableCachingOverride)
        return CUDA_ERROR_INVALID_VALUE;
    CUresult result = RESULT_OF(cudaFuncGetAttributes(&found, function));
    if (result || (result = RESULT_OF(cudaGetDevice(&device))))
        return result;
    int size = limit && limit < found.maxThreadsPerBlock ? limit : found.maxThreadsPerBlock;
    while (size > 0 &&
           (shared_size_of ? shared_size_of(size) : shared_size) > (size_t)found.maxDynamicSharedSizeBytes)
        size = (size - 1) / OCCUPANCY_STEP * OCCUPANCY_STEP;
    *block_size = size;
    *grid_size = 0;
    return size ? cuDeviceGetAttribute(grid_size, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, device)
                : CUDA_SUCCESS;
}

CUresult cuOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, CUfunction function,
                                          CUoccupancyB2DSize shared_size_of, size_t shared_size, int limit) {
    return cuOccupancyMaxPotentialBlockSizeWithFlags(grid_size, block_size, function, shared_size_of,
                                                     shared_size, limit, cudaOccupancyDefault);
}
