// What a device without virtual memory management answers, in CUDA too.
#include "calls.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter)

static CUresult refuse(const char *function) {
    cu2port_warn("error: %s needs virtual memory management, which OpenCL lacks", function);
    return CUDA_ERROR_NOT_SUPPORTED;
}

CUresult cuMemGetAllocationGranularity(size_t *granularity, const CUmemAllocationProp *properties,
                                       CUmemAllocationGranularity_flags option) {
    return refuse(__func__);
}

CUresult cuMemAddressReserve(CUdeviceptr *pointer, size_t size, size_t alignment, CUdeviceptr wanted,
                             unsigned long long flags) {
    return refuse(__func__);
}

CUresult cuMemAddressFree(CUdeviceptr pointer, size_t size) {
    return refuse(__func__);
}

CUresult cuMemCreate(CUmemGenericAllocationHandle *handle, size_t size, const CUmemAllocationProp *properties,
                     unsigned long long flags) {
    return refuse(__func__);
}

CUresult cuMemRelease(CUmemGenericAllocationHandle handle) {
    return refuse(__func__);
}

CUresult cuMemMap(CUdeviceptr pointer, size_t size, size_t offset, CUmemGenericAllocationHandle handle,
                  unsigned long long flags) {
    return refuse(__func__);
}

CUresult cuMemUnmap(CUdeviceptr pointer, size_t size) {
    return refuse(__func__);
}

CUresult cuMemSetAccess(CUdeviceptr pointer, size_t size, const CUmemAccessDesc *accesses, size_t count) {
    return refuse(__func__);
}

// NOLINTEND(misc-unused-parameters,readability-non-const-parameter)
