// Kernels, variables and errors.
#include "runtime.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct Entry {
    const struct Entry *next;
    const void *handle; // the host's; NULL until it is registered
    const char *name;
    void *address;
    size_t size;
    const size_t *sizes; // of a kernel's parameters, and then 0
    unsigned most_threads;
} Entry;

void *amd_code_object; // where relocatable units keep what __hipRegisterFatBinary gives

static const Entry *entries;
static pthread_mutex_t device = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local hipError_t last_error;
static hipError_t fault;
static _Thread_local struct {
    dim3 grid, block;
    size_t shared;
    hipStream_t stream;
} configured;

// Before HIP 7, a call that succeeds overwrites the last error too.
static hipError_t note(hipError_t result) {
    if (result || HIP_VERSION_MAJOR < 7)
        last_error = result;
    return result;
}

hipError_t amd_give(hipError_t error) {
    return note(fault ? fault : error);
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
    while (entry && entry->handle != handle)
        entry = entry->next;
    return (Entry *)entry;
}

void amd_announce(const char *name, void *address, const size_t *sizes, unsigned most_threads) {
    add_entry((Entry){.name = name, .address = address, .sizes = sizes, .most_threads = most_threads});
}

// Units announce and register in one order, so of two static names the earlier is meant.
static Entry *bind(const void *handle, const char *name, size_t size) {
    Entry *found = NULL;
    for (const Entry *entry = entries; entry; entry = entry->next)
        if (!entry->handle && !strcmp(entry->name, name))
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

void __hipRegisterTexture(void *unit, const void *handle, const char *name) {
    bind(handle, name, sizeof(textureReference));
}

void __hipRegisterManagedVar(void *unit, void **pointer, void *first_value, const char *name, size_t size) {
    *pointer = first_value;
    const Entry *entry = bind(first_value, name, size);
    if (entry)
        *(void **)entry->address = first_value;
}

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared, hipStream_t stream) {
    configured.grid = grid, configured.block = block, configured.shared = shared, configured.stream = stream;
    return note(hipSuccess);
}

hipError_t __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, hipStream_t *stream) {
    *grid = configured.grid, *block = configured.block, *shared = configured.shared,
    *stream = configured.stream;
    return note(hipSuccess);
}
// NOLINTEND(bugprone-reserved-identifier)

static void launch_now(void *launch) {
    pthread_mutex_lock(&device);
    if (!fault && !wavefronts_run(launch))
        fault = hipErrorLaunchFailure;
    pthread_mutex_unlock(&device);
}

static void **copy_arguments(void **arguments, const size_t *sizes) {
    size_t count = 0;
    while (sizes[count])
        count++;
    void **copies = amd_keep(arguments, count * sizeof *arguments);
    for (size_t i = 0; i < count; i++)
        copies[i] = amd_keep(arguments[i], sizes[i]);
    return copies;
}

hipError_t hipLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared,
                           hipStream_t stream) {
    const Entry *entry = find_entry(kernel);
    uint64_t threads = (uint64_t)block.x * block.y * block.z;
    if (!entry)
        return amd_give(hipErrorInvalidDeviceFunction);
    if (!threads || threads > MAX_THREADS || !grid.x || !grid.y || !grid.z)
        return amd_give(hipErrorInvalidConfiguration);
    if (shared > MAX_SHARED)
        return amd_give(hipErrorInvalidValue);
    if (threads > entry->most_threads)
        return amd_give(hipErrorLaunchFailure);
    Launch launch = {entry->address,
                     amd_is_capturing(stream) ? copy_arguments(arguments, entry->sizes) : arguments,
                     {grid.x, grid.y, grid.z},
                     {block.x, block.y, block.z}};
    amd_submit(stream, launch_now, &launch, sizeof launch);
    return note(hipSuccess);
}

// Blocks run one after another, so only one can be resident.
hipError_t hipLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                      unsigned shared, hipStream_t stream) {
    if (grid.x * grid.y * grid.z > 1)
        return amd_give(hipErrorCooperativeLaunchTooLarge);
    return hipLaunchKernel(kernel, grid, block, arguments, shared, stream);
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int threads,
                                                        size_t shared) {
    const Entry *entry = find_entry(kernel);
    *blocks = entry && (unsigned)threads <= entry->most_threads && shared <= MAX_SHARED;
    return amd_give(hipSuccess);
}

hipError_t hipOccupancyMaxPotentialBlockSize(int *blocks, int *threads, const void *kernel, size_t shared,
                                             int limit) {
    struct hipFuncAttributes attributes;
    hipError_t error = hipFuncGetAttributes(&attributes, kernel);
    *blocks = 1,
    *threads = limit > 0 && limit < attributes.maxThreadsPerBlock ? limit : attributes.maxThreadsPerBlock;
    return error;
}

hipError_t hipFuncGetAttributes(struct hipFuncAttributes *attributes, const void *kernel) {
    const Entry *entry = find_entry(kernel);
    *attributes = (struct hipFuncAttributes){.maxThreadsPerBlock = entry ? (int)entry->most_threads : 0,
                                             .maxDynamicSharedSizeBytes = MAX_SHARED};
    return amd_give(entry ? hipSuccess : hipErrorInvalidDeviceFunction);
}

hipError_t hipFuncSetAttribute(const void *kernel, hipFuncAttribute attribute, int value) {
    return amd_give(value > MAX_SHARED ? hipErrorInvalidValue : hipSuccess);
}
hipError_t hipFuncSetCacheConfig(const void *kernel, hipFuncCache_t config) {
    return amd_give(hipSuccess);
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

static char *symbol_bytes(const void *symbol, size_t offset, size_t size) {
    const Entry *entry = find_entry(symbol);
    hipError_t error = amd_give(!entry                        ? hipErrorInvalidSymbol
                                : offset + size > entry->size ? hipErrorInvalidValue
                                                              : hipSuccess);
    return error ? NULL : (char *)entry->address + offset;
}

hipError_t hipGetSymbolAddress(void **address, const void *symbol) {
    *address = symbol_bytes(symbol, 0, 0);
    return *address ? hipSuccess : last_error;
}

hipError_t hipGetSymbolSize(size_t *size, const void *symbol) {
    if (!symbol_bytes(symbol, 0, 0))
        return last_error;
    *size = find_entry(symbol)->size;
    return hipSuccess;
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
    char *to = symbol_bytes(symbol, offset, size);
    return to ? hipMemcpyAsync(to, from, size, kind, stream) : last_error;
}

hipError_t hipMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                    hipMemcpyKind kind, hipStream_t stream) {
    const char *from = symbol_bytes(symbol, offset, size);
    return from ? hipMemcpyAsync(to, from, size, kind, stream) : last_error;
}

hipError_t hipDeviceReset(void) {
    return amd_give(fault = hipSuccess);
}
hipError_t hipDeviceSynchronize(void) {
    return amd_give(hipSuccess);
}
