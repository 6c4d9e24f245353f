// Attributes and occupancy of kernels.
#include "launch.h"

enum { COMPUTE_CAPABILITY = 80, NOMINAL_REGISTERS = 32 };

static cudaError_t get_attributes(struct cudaFuncAttributes *attributes, Kernel *kernel) {
    if (!kernel)
        return cudaErrorInvalidDeviceFunction;
    Device *device = cu2port_current_device();
    const Entry *built = cu2port_kernel_prepare(kernel, device);
    if (!built)
        return device->fault;
    struct cudaFuncAttributes found = {
        .sharedSizeBytes = kernel->description->static_shared_size,
        .localSizeBytes = built->private_size,
        .maxThreadsPerBlock = (int)smaller(built->max_block_size, cu2port_block_size_limit(kernel)),
        .numRegs = NOMINAL_REGISTERS,
        .ptxVersion = COMPUTE_CAPABILITY,
        .binaryVersion = COMPUTE_CAPABILITY,
        .maxDynamicSharedSizeBytes = (int)cu2port_dynamic_shared_limit(kernel, device),
        .preferredShmemCarveout = cudaSharedmemCarveoutDefault,
    };
    return ANSWER(attributes, found);
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel) {
    return API_CALL(get_attributes(attributes, cu2port_kernel_find(kernel)));
}

static cudaError_t set_attribute(const Kernel *kernel, enum cudaFuncAttribute attribute, int value) {
    const Device *device = cu2port_current_device();
    if (!kernel)
        return cudaErrorInvalidDeviceFunction;
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout)
        return value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared
                   ? cudaSuccess
                   : cudaErrorInvalidValue;
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize || value < 0 ||
        value + kernel->description->static_shared_size > cu2port_max_shared_size(device))
        return cudaErrorInvalidValue;
    kernel->built[device->ordinal].opted_shared_size = value;
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value) {
    return API_CALL(set_attribute(cu2port_kernel_find(kernel), attribute, value));
}

// CUDA is free to ignore these preferences, and OpenCL has no such settings.
static cudaError_t check_preference(const void *stub, bool is_valid) {
    if (!cu2port_kernel_find(stub))
        return cudaErrorInvalidDeviceFunction;
    return is_valid ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cudaFuncSetCacheConfig(const void *kernel, enum cudaFuncCache preference) {
    return API_CALL(check_preference(kernel, (unsigned)preference <= cudaFuncCachePreferEqual));
}

cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, enum cudaSharedMemConfig banks) {
    return API_CALL(check_preference(kernel, (unsigned)banks <= cudaSharedMemBankSizeEightByte));
}

// One block to a compute unit is all that OpenCL devices are known to run at once, and programs size their
// cooperative grids by this answer.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                   int block_size, size_t shared_size,
                                                                   unsigned int flags) {
    struct cudaFuncAttributes attributes = {0};
    if (!blocks || block_size <= 0 || flags > cudaOccupancyDisableCachingOverride)
        return cu2port_record(cudaErrorInvalidValue);
    cudaError_t error = cudaFuncGetAttributes(&attributes, kernel);
    if (!error)
        *blocks = block_size <= attributes.maxThreadsPerBlock &&
                  shared_size <= (size_t)attributes.maxDynamicSharedSizeBytes;
    return error;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int block_size,
                                                          size_t shared_size) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, kernel, block_size, shared_size,
                                                                  cudaOccupancyDefault);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *size, const void *kernel, int blocks,
                                                      int block_size) {
    struct cudaFuncAttributes attributes = {0};
    if (!size || blocks <= 0 || block_size <= 0)
        return cu2port_record(cudaErrorInvalidValue);
    cudaError_t error = cudaFuncGetAttributes(&attributes, kernel);
    if (!error)
        *size = (size_t)attributes.maxDynamicSharedSizeBytes / blocks;
    return error;
}
