// Describes an OpenCL device in CUDA's terms: compute capability 8.0, within what the device can do.
#include <stdio.h>
#include <string.h>

#include "module.h"

enum {
    OPT_IN_SHARED_SIZE = 163 * 1024,
    TEXTURE_EXTENT = 65536,
    LAYER_EXTENT = 32768,
    VOLUME_EXTENT = 16384,
    LAYERS = 2048
};

size_t cu2port_max_shared_size(const Device *device) {
    return smaller(device->info.local_memory_size, OPT_IN_SHARED_SIZE);
}

static void describe_execution(struct cudaDeviceProp *p, const Device *device) {
    cl_uint megahertz = 0;
    clGetDeviceInfo(device->info.id, CL_DEVICE_MAX_CLOCK_FREQUENCY, sizeof megahertz, &megahertz, NULL);
    p->clockRate = (int)larger(megahertz, 1) * 1000;
    p->warpSize = (int)cu2port_runtime.warp_size;
    p->maxThreadsPerBlock = (int)smaller(device->info.max_block_size, MAX_BLOCK_SIZE);
    p->maxThreadsDim[0] = p->maxThreadsDim[1] = p->maxThreadsPerBlock;
    p->maxThreadsDim[2] = 64;
    p->maxGridSize[0] = INT_MAX;
    p->maxGridSize[1] = p->maxGridSize[2] = 65535;
    p->multiProcessorCount = (int)device->info.compute_units;
    p->maxThreadsPerMultiProcessor = 2048;
    p->maxBlocksPerMultiProcessor = 32;
    p->regsPerBlock = p->regsPerMultiprocessor = 65536;
    p->singleToDoublePrecisionPerfRatio = 2;
    p->deviceOverlap = p->asyncEngineCount = p->concurrentKernels = p->cooperativeLaunch = 1;
}

static void describe_memory(struct cudaDeviceProp *p, const Device *device) {
    cl_ulong cache_size = 0;
    clGetDeviceInfo(device->info.id, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, sizeof cache_size, &cache_size, NULL);
    p->l2CacheSize = (int)smaller(cache_size, INT_MAX);
    p->totalGlobalMem = device->info.global_memory_size;
    p->totalConstMem = 65536;
    p->memPitch = INT_MAX;
    p->sharedMemPerBlock = smaller(device->info.local_memory_size, DEFAULT_SHARED_SIZE);
    p->sharedMemPerBlockOptin = p->sharedMemPerMultiprocessor = cu2port_max_shared_size(device);
    // OpenCL does not tell these two, and programs divide by them.
    p->memoryClockRate = 1000000;
    p->memoryBusWidth = 128;
    p->globalL1CacheSupported = p->localL1CacheSupported = 1;
    p->canMapHostMemory = p->unifiedAddressing = p->managedMemory = 1;
    p->hostRegisterSupported = p->hostRegisterReadOnlySupported = p->memoryPoolsSupported = 1;
    p->concurrentManagedAccess = cu2port_runtime.svm == CU2PORT_SVM_FINE;
    p->canUseHostPointerForRegisteredMem = cu2port_runtime.is_direct;
}

static void describe_textures(struct cudaDeviceProp *p) {
    p->textureAlignment = p->surfaceAlignment = 256;
    p->texturePitchAlignment = 32;
    p->maxTexture1D = p->maxSurface1D = 2 * TEXTURE_EXTENT;
    p->maxTexture1DMipmap = p->maxTextureCubemap = LAYER_EXTENT;
    p->maxTexture1DLinear = 1 << 28;
    for (int i = 0; i < 2; i++) {
        p->maxTexture2D[i] = p->maxSurface2D[i] = p->maxTexture2DLinear[i] = TEXTURE_EXTENT;
        p->maxTexture2DMipmap[i] = p->maxTexture2DGather[i] = LAYER_EXTENT;
        p->maxTexture2DLayered[i] = p->maxSurface2DLayered[i] = LAYER_EXTENT;
    }
    for (int i = 0; i < 3; i++)
        p->maxTexture3D[i] = p->maxTexture3DAlt[i] = p->maxSurface3D[i] = VOLUME_EXTENT;
    p->maxSurfaceCubemap = p->maxTextureCubemapLayered[0] = p->maxSurfaceCubemapLayered[0] = LAYER_EXTENT;
    p->maxTextureCubemapLayered[1] = p->maxSurfaceCubemapLayered[1] = LAYERS / 6 * 6;
    p->maxTexture2DLinear[2] = 1 << 21;
    p->maxTexture1DLayered[0] = p->maxSurface1DLayered[0] = LAYER_EXTENT;
    p->maxTexture1DLayered[1] = p->maxSurface1DLayered[1] = LAYERS;
    p->maxTexture2DLayered[2] = p->maxSurface2DLayered[2] = LAYERS;
}

static cudaError_t get_properties(struct cudaDeviceProp *properties, int ordinal) {
    const Device *device = cu2port_device_at(ordinal);
    if (!properties)
        return cudaErrorInvalidValue;
    if (!device)
        return cudaErrorInvalidDevice;
    memset(properties, 0, sizeof *properties);
    snprintf(properties->name, sizeof properties->name, "%s", device->info.name);
    properties->uuid.bytes[0] = (char)(ordinal + 1);
    properties->pciBusID = ordinal;
    properties->major = 8;
    describe_execution(properties, device);
    describe_memory(properties, device);
    describe_textures(properties);
    return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int ordinal) {
    return API_QUERY(get_properties(properties, ordinal));
}

static cudaError_t get_attribute(int *value, enum cudaDeviceAttr attribute, int ordinal) {
    struct cudaDeviceProp properties;
    cudaError_t error = value ? get_properties(&properties, ordinal) : cudaErrorInvalidValue;
    if (error)
        return error;
    switch (attribute) {
#define CU2PORT_ATTRIBUTE(name, driver_name, number, field)                                                  \
    case name:                                                                                               \
        *value = (int)properties.field;                                                                      \
        return cudaSuccess;
#include "cu2port/attributes.def"
#undef CU2PORT_ATTRIBUTE
    }
    return cudaErrorInvalidValue;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int ordinal) {
    return API_QUERY(get_attribute(value, attribute, ordinal));
}

cudaError_t cudaDeviceGetPCIBusId(char *text, int length, int ordinal) {
    int bus = 0;
    if (!text || length <= 0)
        return cu2port_record(cudaErrorInvalidValue);
    cudaError_t error = cudaDeviceGetAttribute(&bus, cudaDevAttrPciBusId, ordinal);
    if (!error)
        snprintf(text, length, "0000:%02x:00.0", bus);
    return error;
}

cudaError_t cudaRuntimeGetVersion(int *version) {
    return cu2port_record(ANSWER(version, CUDART_VERSION));
}

cudaError_t cudaDriverGetVersion(int *version) {
    return cudaRuntimeGetVersion(version);
}
