// Device memory is the host's.
#include "runtime.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { ON_DEVICE, PINNED, MANAGED, REGISTERED, POOLED, OF_GRAPH, ALIGNMENT = 256 };

typedef struct Block {
    struct Block *next;
    void *address;
    size_t size;
    int kind;
} Block;

static Block *blocks;
static size_t used[OF_GRAPH + 1]; // by kind
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static hipError_t add_block(void *address, size_t size, int kind) {
    Block *block = address ? malloc(sizeof *block) : NULL;
    if (!block)
        return amd_give(hipErrorOutOfMemory);
    pthread_mutex_lock(&lock);
    *block = (Block){blocks, address, size, kind};
    blocks = block;
    used[kind] += size;
    pthread_mutex_unlock(&lock);
    return amd_give(hipSuccess);
}

// It has no address if there is none.
static Block find_block(const void *pointer, bool removes) {
    pthread_mutex_lock(&lock);
    Block **link = &blocks;
    while (*link && pointer != (*link)->address &&
           (removes || (uintptr_t)pointer - (uintptr_t)(*link)->address >= (*link)->size))
        link = &(*link)->next;
    Block found = *link ? **link : (Block){0};
    if (removes && *link) {
        used[found.kind] -= found.size;
        free(*link);
        *link = found.next;
    }
    pthread_mutex_unlock(&lock);
    return found;
}

static hipError_t allocate(void **pointer, size_t size, int kind) {
    *pointer = size >= MEMORY_SIZE ? NULL : aligned_alloc(ALIGNMENT, (size / ALIGNMENT + 1) * ALIGNMENT);
    return add_block(*pointer, size, kind);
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
    Block block = find_block(pointer, true);
    if (block.kind != OF_GRAPH) // the next launch of its graph has the same address
        free(block.address);
    return amd_give(pointer && !block.address ? hipErrorInvalidValue : hipSuccess);
}

hipError_t hipMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
    *pitch = (width + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return hipMalloc(pointer, *pitch * height);
}

static void allocate_again(void *data) {
    const Block *block = data;
    find_block(block->address, true);
    add_block(block->address, block->size, OF_GRAPH);
}

static void free_now(void *pointer) {
    hipFree(pointer);
}

hipError_t hipMallocAsync(void **pointer, size_t size, hipStream_t stream) {
    if (!amd_is_capturing(stream))
        return allocate(pointer, size, POOLED);
    hipError_t error = allocate(pointer, size, OF_GRAPH);
    Block block = find_block(*pointer, true);
    amd_submit(stream, allocate_again, &block, sizeof block);
    return error;
}

hipError_t hipFreeAsync(void *pointer, hipStream_t stream) {
    if (!amd_is_capturing(stream))
        return hipFree(pointer);
    amd_submit(stream, free_now, pointer, 0);
    return amd_give(hipSuccess);
}

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t *pool, int index) {
    *pool = (hipMemPool_t)&used[POOLED];
    return hipSetDevice(index);
}

// Its settings only tune it.
hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void *value) {
    return amd_give(hipSuccess);
}

hipError_t hipMemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void *value) {
    if (attribute != hipMemPoolAttrUsedMemCurrent && attribute != hipMemPoolAttrReservedMemCurrent)
        amd_lacks("an attribute of pools");
    *(uint64_t *)value = *(const size_t *)pool;
    return amd_give(hipSuccess);
}

hipError_t hipHostRegister(void *pointer, size_t size, unsigned flags) {
    return add_block(pointer, size, REGISTERED);
}
hipError_t hipHostUnregister(void *pointer) {
    return amd_give(find_block(pointer, true).address ? hipSuccess : hipErrorHostMemoryNotRegistered);
}

hipError_t hipMemGetInfo(size_t *unused, size_t *total) {
    *unused = MEMORY_SIZE - used[ON_DEVICE] - used[POOLED] - used[OF_GRAPH], *total = MEMORY_SIZE;
    return amd_give(hipSuccess);
}

hipError_t hipHostGetDevicePointer(void **on_device, void *pointer, unsigned flags) {
    *on_device = pointer;
    return amd_give(hipSuccess);
}

hipError_t hipHostFree(void *pointer) {
    return hipFree(pointer);
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *pointer) {
    Block block = find_block(pointer, false);
    *attributes = (hipPointerAttribute_t){0};
    if (!block.address)
        return amd_give(HIP_VERSION_MAJOR < 6 ? hipErrorInvalidValue : hipSuccess);
    bool is_on_device = block.kind == ON_DEVICE || block.kind >= POOLED;
    hipMemoryType type = is_on_device ? hipMemoryTypeDevice : hipMemoryTypeHost;
#if HIP_VERSION_MAJOR < 6
    attributes->memoryType = type;
#else
    attributes->type = block.kind == MANAGED ? hipMemoryTypeManaged : type;
#endif
    attributes->isManaged = block.kind == MANAGED;
    attributes->devicePointer = (void *)pointer;
    attributes->hostPointer = is_on_device ? NULL : (void *)pointer;
    return amd_give(hipSuccess);
}

hipError_t hipMemcpy(void *to, const void *from, size_t size, hipMemcpyKind kind) {
    memmove(to, from, size);
    return amd_give(hipSuccess);
}

typedef struct {
    void *to;
    const void *from; // NULL to fill
    size_t size;
    int value;
} Transfer;

static void transfer_now(void *data) {
    const Transfer *transfer = data;
    if (transfer->from)
        memmove(transfer->to, transfer->from, transfer->size);
    else
        memset(transfer->to, transfer->value, transfer->size);
}

hipError_t hipMemcpyAsync(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t stream) {
    amd_submit(stream, transfer_now, &(Transfer){to, from, size}, sizeof(Transfer));
    return amd_give(hipSuccess);
}

hipError_t hipMemcpyWithStream(void *to, const void *from, size_t size, hipMemcpyKind kind,
                               hipStream_t stream) {
    return hipMemcpy(to, from, size, kind);
}

hipError_t hipMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                       size_t height, hipMemcpyKind kind) {
    for (size_t row = 0; row < height; row++)
        memmove((char *)to + row * to_pitch, (const char *)from + row * from_pitch, width);
    return amd_give(hipSuccess);
}

hipError_t hipMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                            size_t height, hipMemcpyKind kind, hipStream_t stream) {
    for (size_t row = 0; row < height; row++)
        hipMemcpyAsync((char *)to + row * to_pitch, (const char *)from + row * from_pitch, width, kind,
                       stream);
    return amd_give(hipSuccess);
}

hipError_t hipMemPrefetchAsync(const void *pointer, size_t size, int index, hipStream_t stream) {
    return hipSetDevice(index == hipCpuDeviceId ? 0 : index);
}

hipError_t hipMemAdvise(const void *pointer, size_t size, hipMemoryAdvise advice, int index) {
    return hipMemPrefetchAsync(pointer, size, index, NULL);
}

hipError_t hipStreamAttachMemAsync(hipStream_t stream, void *pointer, size_t size, unsigned flags) {
    return amd_give(find_block(pointer, false).address ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipMemset(void *to, int value, size_t size) {
    memset(to, value, size);
    return amd_give(hipSuccess);
}

hipError_t hipMemsetAsync(void *to, int value, size_t size, hipStream_t stream) {
    amd_submit(stream, transfer_now, &(Transfer){to, NULL, size, value}, sizeof(Transfer));
    return amd_give(hipSuccess);
}

hipError_t hipMemset2D(void *to, size_t pitch, int value, size_t width, size_t height) {
    for (size_t row = 0; row < height; row++)
        memset((char *)to + row * pitch, value, width);
    return amd_give(hipSuccess);
}
