// The part of HIP's runtime that the tests call. Work is done at once, and every call overwrites the last
// error, as before HIP 7.
#include "wavefronts.h"

#include <hip/hip_runtime_api.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct Entry {
    const struct Entry *next;
    const void *handle; // the host's; NULL until it is registered
    const char *name;
    void *address;
    size_t size;
    int kind;
} Entry;

enum { SYMBOL, ON_DEVICE, PINNED, MANAGED, ALIGNMENT = 256 };

#define MEMORY_SIZE (1ULL << 36)

static const Entry *entries;
static pthread_mutex_t device = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local hipError_t last_error;
static hipError_t fault;
static _Thread_local struct {
    dim3 grid, block;
    size_t shared;
    hipStream_t stream;
} configured;

static hipError_t give(hipError_t error) {
    return last_error = fault ? fault : error;
}

static void add_entry(Entry entry) {
    Entry *added = malloc(sizeof *added);
    pthread_mutex_lock(&device);
    *added = entry;
    added->next = entries;
    entries = added;
    pthread_mutex_unlock(&device);
}

static Entry *find_entry(const void *handle) {
    const Entry *entry = entries;
    while (entry && (entry->kind != SYMBOL || entry->handle != handle))
        entry = entry->next;
    return (Entry *)entry;
}

void amd_announce(const char *name, void *address) {
    add_entry((Entry){.name = name, .address = address});
}

// Units announce and register in one order, so of two static names the earlier is meant.
static Entry *bind(const void *handle, const char *name, size_t size) {
    Entry *found = NULL;
    for (const Entry *entry = entries; entry; entry = entry->next)
        if (entry->kind == SYMBOL && !entry->handle && !strcmp(entry->name, name))
            found = (Entry *)entry;
    if (found)
        found->handle = handle, found->size = size;
    return found;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler calls these
void *__hipRegisterFatBinary(void) {
    return &entries;
}
void __hipUnregisterFatBinary(void) {}

void __hipRegisterFunction(void *unit, const void *handle, const char *name) {
    bind(handle, name, 0);
}

void __hipRegisterVar(void *unit, const void *handle, const char *name, const char *same, int is_extern,
                      size_t size) {
    bind(handle, name, size);
}

void __hipRegisterManagedVar(void *unit, void **pointer, void *first_value, const char *name, size_t size) {
    *pointer = first_value;
    const Entry *entry = bind(first_value, name, size);
    if (entry)
        *(void **)entry->address = first_value;
}

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared, hipStream_t stream) {
    configured.grid = grid, configured.block = block, configured.shared = shared, configured.stream = stream;
    return last_error = hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, hipStream_t *stream) {
    *grid = configured.grid, *block = configured.block, *shared = configured.shared,
    *stream = configured.stream;
    return last_error = hipSuccess;
}
// NOLINTEND(bugprone-reserved-identifier)

hipError_t hipLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared,
                           hipStream_t stream) {
    const Entry *entry = find_entry(kernel);
    uint64_t threads = (uint64_t)block.x * block.y * block.z;
    if (!entry)
        return give(hipErrorInvalidDeviceFunction);
    if (!threads || threads > MAX_THREADS || !grid.x || !grid.y || !grid.z)
        return give(hipErrorInvalidConfiguration);
    if (shared > MAX_SHARED)
        return give(hipErrorInvalidValue);
    Launch launch = {entry->address, arguments, {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}};
    pthread_mutex_lock(&device);
    if (!fault && !wavefronts_run(&launch))
        fault = hipErrorLaunchFailure;
    pthread_mutex_unlock(&device);
    return last_error = hipSuccess;
}

// Blocks run one after another, so only one can be resident.
hipError_t hipLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                      unsigned shared, hipStream_t stream) {
    if (grid.x * grid.y * grid.z > 1)
        return give(hipErrorCooperativeLaunchTooLarge);
    return hipLaunchKernel(kernel, grid, block, arguments, shared, stream);
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int threads,
                                                        size_t shared) {
    *blocks = 1;
    return give(hipSuccess);
}

hipError_t hipFuncSetAttribute(const void *kernel, hipFuncAttribute attribute, int value) {
    return give(hipSuccess);
}
hipError_t hipFuncSetCacheConfig(const void *kernel, hipFuncCache_t config) {
    return give(hipSuccess);
}

hipError_t hipPeekAtLastError(void) {
    return last_error;
}

hipError_t hipGetLastError(void) {
    hipError_t error = last_error;
    last_error = hipSuccess;
    return error;
}

const char *hipGetErrorName(hipError_t error) {
    return error ? "hipError" : "hipSuccess";
}
const char *hipGetErrorString(hipError_t error) {
    return error ? "an error" : "no error";
}

static hipError_t allocate(void **pointer, size_t size, int kind) {
    *pointer = size >= MEMORY_SIZE ? NULL : aligned_alloc(ALIGNMENT, (size / ALIGNMENT + 1) * ALIGNMENT);
    if (*pointer)
        add_entry((Entry){.address = *pointer, .size = size, .kind = kind});
    return give(*pointer ? hipSuccess : hipErrorOutOfMemory);
}

static Entry *find_memory(const void *pointer) {
    const Entry *entry = entries;
    while (entry && (entry->kind == SYMBOL || (uintptr_t)pointer - (uintptr_t)entry->address >= entry->size))
        entry = entry->next;
    return (Entry *)entry;
}

hipError_t hipMalloc(void **pointer, size_t size) {
    return allocate(pointer, size, ON_DEVICE);
}
hipError_t hipHostMalloc(void **pointer, size_t size, unsigned flags) {
    return allocate(pointer, size, PINNED);
}
hipError_t hipMallocManaged(void **pointer, size_t size, unsigned flags) {
    return allocate(pointer, size, MANAGED);
}

hipError_t hipFree(void *pointer) {
    Entry *entry = find_memory(pointer);
    if (entry)
        entry->size = 0;
    free(pointer);
    return give(hipSuccess);
}

hipError_t hipHostGetDevicePointer(void **on_device, void *pointer, unsigned flags) {
    *on_device = pointer;
    return give(hipSuccess);
}

hipError_t hipHostFree(void *pointer) {
    return hipFree(pointer);
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *pointer) {
    const Entry *entry = find_memory(pointer);
    *attributes = (hipPointerAttribute_t){0};
    if (!entry)
        return give(HIP_VERSION_MAJOR < 6 ? hipErrorInvalidValue : hipSuccess);
    hipMemoryType type = entry->kind == ON_DEVICE ? hipMemoryTypeDevice : hipMemoryTypeHost;
#if HIP_VERSION_MAJOR < 6
    attributes->memoryType = type;
#else
    attributes->type = entry->kind == MANAGED ? hipMemoryTypeManaged : type;
#endif
    attributes->isManaged = entry->kind == MANAGED;
    attributes->devicePointer = (void *)pointer;
    attributes->hostPointer = entry->kind == ON_DEVICE ? NULL : (void *)pointer;
    return give(hipSuccess);
}

hipError_t hipMemcpy(void *to, const void *from, size_t size, hipMemcpyKind kind) {
    memmove(to, from, size);
    return give(hipSuccess);
}

hipError_t hipMemcpyAsync(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t stream) {
    return hipMemcpy(to, from, size, kind);
}

hipError_t hipMemcpyWithStream(void *to, const void *from, size_t size, hipMemcpyKind kind,
                               hipStream_t stream) {
    return hipMemcpy(to, from, size, kind);
}

hipError_t hipMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                       size_t height, hipMemcpyKind kind) {
    for (size_t row = 0; row < height; row++)
        memmove((char *)to + row * to_pitch, (const char *)from + row * from_pitch, width);
    return give(hipSuccess);
}

hipError_t hipMemPrefetchAsync(const void *pointer, size_t size, int index, hipStream_t stream) {
    return hipSetDevice(index == hipCpuDeviceId ? 0 : index);
}

hipError_t hipMemAdvise(const void *pointer, size_t size, hipMemoryAdvise advice, int index) {
    return hipMemPrefetchAsync(pointer, size, index, NULL);
}

hipError_t hipMemset(void *to, int value, size_t size) {
    memset(to, value, size);
    return give(hipSuccess);
}

hipError_t hipMemsetAsync(void *to, int value, size_t size, hipStream_t stream) {
    return hipMemset(to, value, size);
}

static char *symbol_bytes(const void *symbol, size_t offset, size_t size) {
    const Entry *entry = find_entry(symbol);
    give(!entry ? hipErrorInvalidSymbol : offset + size > entry->size ? hipErrorInvalidValue : hipSuccess);
    return last_error ? NULL : (char *)entry->address + offset;
}

hipError_t hipGetSymbolAddress(void **address, const void *symbol) {
    *address = symbol_bytes(symbol, 0, 0);
    return last_error;
}

hipError_t hipGetSymbolSize(size_t *size, const void *symbol) {
    if (symbol_bytes(symbol, 0, 0))
        *size = find_entry(symbol)->size;
    return last_error;
}

hipError_t hipMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                             hipMemcpyKind kind) {
    char *to = symbol_bytes(symbol, offset, size);
    return to ? hipMemcpy(to, from, size, kind) : last_error;
}

hipError_t hipMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset, hipMemcpyKind kind) {
    const char *from = symbol_bytes(symbol, offset, size);
    return from ? hipMemcpy(to, from, size, kind) : last_error;
}

hipError_t hipMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size, size_t offset,
                                  hipMemcpyKind kind, hipStream_t stream) {
    return hipMemcpyToSymbol(symbol, from, size, offset, kind);
}

hipError_t hipMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                    hipMemcpyKind kind, hipStream_t stream) {
    return hipMemcpyFromSymbol(to, symbol, size, offset, kind);
}

hipError_t hipStreamCreate(hipStream_t *stream) {
    return allocate((void **)stream, 1, PINNED);
}
hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned flags) {
    return hipStreamCreate(stream);
}
hipError_t hipStreamDestroy(hipStream_t stream) {
    return hipFree(stream);
}
hipError_t hipStreamQuery(hipStream_t stream) {
    return give(hipSuccess);
}
hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags) {
    return give(hipSuccess);
}

hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void *data,
                                unsigned flags) {
    callback(stream, fault, data);
    return give(hipSuccess);
}

hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void *data) {
    function(data);
    return give(hipSuccess);
}

hipError_t hipEventCreate(hipEvent_t *event) {
    return allocate((void **)event, sizeof(clock_t), PINNED);
}
hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags) {
    return hipEventCreate(event);
}
hipError_t hipEventDestroy(hipEvent_t event) {
    return hipFree(event);
}
hipError_t hipEventQuery(hipEvent_t event) {
    return give(hipSuccess);
}
hipError_t hipEventSynchronize(hipEvent_t event) {
    return give(hipSuccess);
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
    *(clock_t *)event = clock();
    return give(hipSuccess);
}

hipError_t hipEventElapsedTime(float *milliseconds, hipEvent_t start, hipEvent_t stop) {
    *milliseconds = (float)(*(clock_t *)stop - *(clock_t *)start) * 1000 / CLOCKS_PER_SEC;
    return give(hipSuccess);
}

hipError_t hipDeviceReset(void) {
    return give(fault = hipSuccess);
}
hipError_t hipDeviceSynchronize(void) {
    return give(hipSuccess);
}
hipError_t hipStreamSynchronize(hipStream_t stream) {
    return give(hipSuccess);
}
hipError_t hipSetDevice(int index) {
    return give(index ? hipErrorInvalidDevice : hipSuccess);
}

hipError_t hipGetDevice(int *index) {
    *index = 0;
    return give(hipSuccess);
}

hipError_t hipGetDeviceCount(int *count) {
    *count = 1;
    return give(hipSuccess);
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
                                    .multiProcessorCount = 1};
    strcpy(properties->gcnArchName, wavefronts_width() == MAX_LANES ? "gfx90a" : "gfx1030");
    return hipSetDevice(index);
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int index) {
    if (attribute == hipDeviceAttributeWarpSize)
        *value = (int)wavefronts_width();
    else if (attribute == hipDeviceAttributeMultiprocessorCount ||
             attribute == hipDeviceAttributeCooperativeLaunch)
        *value = 1;
    else if (attribute == hipDeviceAttributeMaxThreadsPerBlock ||
             attribute == hipDeviceAttributeMaxThreadsPerMultiProcessor)
        *value = MAX_THREADS;
    else if (attribute == hipDeviceAttributeMaxSharedMemoryPerBlock)
        *value = MAX_SHARED;
    else
        amd_lacks("an attribute");
    return hipSetDevice(index);
}
