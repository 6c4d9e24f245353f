// What the one device says of itself, and its settings.
#include "runtime.h"

#include <stdio.h>
#include <string.h>

enum { KILOHERTZ = 1000000 };

static size_t limits[] = {1 << 10, 0, 8 << 20}; // the stack, printf's buffer and the heap

hipError_t hipSetDevice(int index) {
    return amd_give(index ? hipErrorInvalidDevice : hipSuccess);
}

hipError_t hipGetDevice(int *index) {
    *index = 0;
    return amd_give(hipSuccess);
}

hipError_t hipGetDeviceCount(int *count) {
    *count = 1;
    return amd_give(hipSuccess);
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int index) {
    *properties = (hipDeviceProp_t){.name = "simulated",
                                    .warpSize = (int)wavefronts_width(),
                                    .totalGlobalMem = MEMORY_SIZE,
                                    .maxThreadsPerBlock = MAX_THREADS,
                                    .maxThreadsPerMultiProcessor = MAX_THREADS,
                                    .maxThreadsDim = {MAX_THREADS, MAX_THREADS, MAX_THREADS},
                                    .maxGridSize = {INT32_MAX, UINT16_MAX, UINT16_MAX},
                                    .sharedMemPerBlock = MAX_SHARED,
                                    .major = wavefronts_width() == MAX_LANES ? 9 : 10,
                                    .cooperativeLaunch = 1,
                                    .clockRate = KILOHERTZ,
                                    .memoryClockRate = KILOHERTZ,
                                    .memoryBusWidth = 64,
                                    .totalConstMem = MEMORY_SIZE,
                                    .maxSharedMemoryPerMultiProcessor = MAX_SHARED,
                                    .regsPerBlock = 64 << 10,
                                    .l2CacheSize = 1 << 20,
                                    .canMapHostMemory = 1,
                                    .managedMemory = 1,
                                    .concurrentManagedAccess = 1,
                                    .multiProcessorCount = 1};
#if HIP_VERSION_MAJOR >= 6
    properties->sharedMemPerBlockOptin = properties->sharedMemPerMultiprocessor = MAX_SHARED;
    properties->unifiedAddressing = 1;
#endif
    strcpy(properties->gcnArchName, wavefronts_width() == MAX_LANES ? "gfx90a" : "gfx1030");
    return hipSetDevice(index);
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int index) {
    hipDeviceProp_t device;
    hipError_t error = hipGetDeviceProperties(&device, index);
    switch (attribute) {
#define ATTRIBUTE(name, member)                                                                              \
    case hipDeviceAttribute##name:                                                                           \
        *value = (int)device.member;                                                                         \
        return error;
        ATTRIBUTE(WarpSize, warpSize)
        ATTRIBUTE(MultiprocessorCount, multiProcessorCount)
        ATTRIBUTE(CooperativeLaunch, cooperativeLaunch)
        ATTRIBUTE(MaxThreadsPerBlock, maxThreadsPerBlock)
        ATTRIBUTE(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor)
        ATTRIBUTE(MaxBlockDimX, maxThreadsDim[0])
        ATTRIBUTE(MaxBlockDimY, maxThreadsDim[1])
        ATTRIBUTE(MaxBlockDimZ, maxThreadsDim[2])
        ATTRIBUTE(MaxGridDimX, maxGridSize[0])
        ATTRIBUTE(MaxGridDimY, maxGridSize[1])
        ATTRIBUTE(MaxGridDimZ, maxGridSize[2])
        ATTRIBUTE(MaxSharedMemoryPerBlock, sharedMemPerBlock)
        ATTRIBUTE(SharedMemPerBlockOptin, sharedMemPerBlock)
        ATTRIBUTE(MaxSharedMemoryPerMultiprocessor, maxSharedMemoryPerMultiProcessor)
        ATTRIBUTE(MaxRegistersPerBlock, regsPerBlock)
        ATTRIBUTE(ComputeCapabilityMajor, major)
        ATTRIBUTE(ComputeCapabilityMinor, minor)
        ATTRIBUTE(ClockRate, clockRate)
        ATTRIBUTE(MemoryClockRate, memoryClockRate)
        ATTRIBUTE(MemoryBusWidth, memoryBusWidth)
        ATTRIBUTE(L2CacheSize, l2CacheSize)
        ATTRIBUTE(ManagedMemory, managedMemory)
        ATTRIBUTE(ConcurrentManagedAccess, concurrentManagedAccess)
        ATTRIBUTE(CanMapHostMemory, canMapHostMemory)
        ATTRIBUTE(ComputeMode, computeMode)
#undef ATTRIBUTE
    case hipDeviceAttributeMemoryPoolsSupported:
        *value = 1;
        return error;
    default:
        amd_lacks("an attribute");
    }
}

hipError_t hipDeviceGetPCIBusId(char *id, int length, int index) {
    (void)snprintf(id, (size_t)length, "0000:00:00.0");
    return hipSetDevice(index);
}

hipError_t hipDriverGetVersion(int *version) {
    *version = HIP_VERSION;
    return amd_give(hipSuccess);
}
hipError_t hipRuntimeGetVersion(int *version) {
    return hipDriverGetVersion(version);
}

// As in ROCm, printf's buffer has no limit to ask about.
hipError_t hipDeviceGetLimit(size_t *value, enum hipLimit_t limit) {
    bool is_known = limit < sizeof limits / sizeof *limits && limit != hipLimitPrintfFifoSize;
    *value = is_known ? limits[limit] : 0;
    return amd_give(is_known ? hipSuccess : hipErrorUnsupportedLimit);
}

hipError_t hipDeviceSetLimit(enum hipLimit_t limit, size_t value) {
    hipError_t error = hipDeviceGetLimit(&(size_t){0}, limit);
    if (!error)
        limits[limit] = value;
    return error;
}

hipError_t hipSetDeviceFlags(unsigned flags) {
    return amd_give(hipSuccess);
}
hipError_t hipDeviceSetCacheConfig(hipFuncCache_t config) {
    return amd_give(hipSuccess);
}
hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig config) {
    return amd_give(hipSuccess);
}

hipError_t hipDeviceCanAccessPeer(int *can, int index, int peer) {
    *can = 0;
    return hipSetDevice(index | peer);
}
hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags) {
    return amd_give(hipErrorInvalidDevice);
}
