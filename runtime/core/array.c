// Makes CUDA arrays, and copies to and from them.
#include "array.h"

#include <stdlib.h>

#include "memory.h"

enum { MAX_EXTENT = 1 << 20, CUBE_FACES = 6 };

struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind kind) {
    return (struct cudaChannelFormatDesc){x, y, z, w, kind};
}

size_t cu2port_format_size(const struct cudaChannelFormatDesc *format) {
    int bits = format->x;
    bool is_valid_channel =
        bits == 16 || bits == 32 || (bits == 8 && format->f != cudaChannelFormatKindFloat);
    if (!is_valid_channel || (unsigned)format->f >= cudaChannelFormatKindNone || format->z != format->w)
        return 0;
    if (format->y == 0 && format->z == 0)
        return bits / 8;
    if (format->y == bits && (format->z == 0 || format->z == bits))
        return (bits + format->z) / 4;
    return 0;
}

bool cu2port_array_is_live(const Array *array) {
    return cu2port_tree_get(&cu2port_runtime.arrays, array);
}

bool cu2port_mipmap_is_live(const Mipmap *mipmap) {
    return cu2port_tree_get(&cu2port_runtime.mipmaps, mipmap);
}

static cudaError_t check_extent(const struct cudaChannelFormatDesc *format, struct cudaExtent extent,
                                unsigned flags) {
    if (!format || extent.width == 0 ||
        larger(extent.width, larger(extent.height, extent.depth)) > MAX_EXTENT)
        return cudaErrorInvalidValue;
    if (extent.height == 0 && extent.depth > 0 && !(flags & cudaArrayLayered))
        return cudaErrorInvalidValue;
    if ((flags & cudaArrayCubemap) &&
        (extent.width != extent.height || extent.depth == 0 || extent.depth % CUBE_FACES != 0))
        return cudaErrorInvalidValue;
    return cu2port_format_size(format) ? cudaSuccess : cudaErrorInvalidChannelDescriptor;
}

// Lays out an array, still without an address, and returns its size.
static size_t lay_out(Array *array, const struct cudaChannelFormatDesc *format, struct cudaExtent extent,
                      unsigned flags) {
    *array = (Array){
        .format = *format, .extent = extent, .flags = flags, .element_size = cu2port_format_size(format)};
    array->place = place_of_rows(NULL, extent.width * array->element_size, larger(extent.height, 1));
    return array->place.slice_pitch * larger(extent.depth, 1);
}

static cudaError_t create_array(cudaArray_t *result, const struct cudaChannelFormatDesc *format,
                                struct cudaExtent extent, unsigned flags) {
    cudaError_t error = result ? check_extent(format, extent, flags) : cudaErrorInvalidValue;
    if (error)
        return error;
    Array array;
    const Allocation *allocation =
        cu2port_allocate(cu2port_current_device(), MEMORY_INTERNAL, lay_out(&array, format, extent, flags));
    if (!allocation)
        return cudaErrorMemoryAllocation;
    array.place.address = allocation->address;
    *result = cu2port_duplicate(&array, sizeof array);
    tree_add_handle(&cu2port_runtime.arrays, *result);
    return cudaSuccess;
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                              struct cudaExtent extent, unsigned int flags) {
    return API_CALL(create_array(array, format, extent, flags));
}

cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format, size_t width,
                            size_t height, unsigned int flags) {
    return cudaMalloc3DArray(array, format, make_cudaExtent(width, height, 0), flags);
}

static cudaError_t release_array_storage(const Array *array) {
    cudaError_t error = cu2port_devices_wait();
    cu2port_release(cu2port_allocation_at(array->place.address));
    return error;
}

static cudaError_t free_array(Array *array) {
    if (!cu2port_array_is_live(array) || array->is_level)
        return cudaErrorInvalidValue;
    cu2port_tree_remove(&cu2port_runtime.arrays, array);
    cudaError_t error = release_array_storage(array);
    free(array);
    return error;
}

cudaError_t cudaFreeArray(cudaArray_t array) {
    return API_CLEANUP(array ? free_array(array) : cudaSuccess);
}

static size_t halve(size_t size, unsigned times) {
    return size ? larger(size >> times, 1) : 0;
}

static cudaError_t create_mipmap(cudaMipmappedArray_t *result, const struct cudaChannelFormatDesc *format,
                                 struct cudaExtent extent, unsigned level_count, unsigned flags) {
    cudaError_t error = result ? check_extent(format, extent, flags) : cudaErrorInvalidValue;
    if (error)
        return error;
    if (flags & (cudaArrayLayered | cudaArrayCubemap))
        return cudaErrorNotSupported;
    unsigned levels = 1;
    while (levels < level_count && (extent.width | extent.height | extent.depth) >> levels)
        levels++;
    Mipmap *mipmap = cu2port_new(sizeof *mipmap + levels * sizeof(Array));
    mipmap->level_count = levels;
    size_t size = 0;
    for (unsigned i = 0; i < levels; i++)
        size += lay_out(
            &mipmap->levels[i], format,
            make_cudaExtent(halve(extent.width, i), halve(extent.height, i), halve(extent.depth, i)), flags);
    const Allocation *allocation = cu2port_allocate(cu2port_current_device(), MEMORY_INTERNAL, size);
    if (!allocation) {
        free(mipmap);
        return cudaErrorMemoryAllocation;
    }
    char *address = allocation->address;
    for (Array *level = mipmap->levels; level < mipmap->levels + levels; level++) {
        level->is_level = true;
        level->place.address = address;
        address += level->place.slice_pitch * larger(level->extent.depth, 1);
        tree_add_handle(&cu2port_runtime.arrays, level);
    }
    tree_add_handle(&cu2port_runtime.mipmaps, mipmap);
    *result = mipmap;
    return cudaSuccess;
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *mipmap, const struct cudaChannelFormatDesc *format,
                                     struct cudaExtent extent, unsigned int level_count, unsigned int flags) {
    return API_CALL(create_mipmap(mipmap, format, extent, level_count, flags));
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *array, cudaMipmappedArray_const_t mipmap,
                                       unsigned int level) {
    return API_CALL(cu2port_mipmap_is_live(mipmap) && level < mipmap->level_count
                        ? ANSWER(array, (Array *)&mipmap->levels[level])
                        : cudaErrorInvalidValue);
}

static cudaError_t free_mipmap(Mipmap *mipmap) {
    if (!cu2port_tree_remove(&cu2port_runtime.mipmaps, mipmap))
        return cudaErrorInvalidValue;
    for (unsigned i = 0; i < mipmap->level_count; i++)
        cu2port_tree_remove(&cu2port_runtime.arrays, &mipmap->levels[i]);
    cudaError_t error = release_array_storage(mipmap->levels);
    free(mipmap);
    return error;
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap) {
    return API_CLEANUP(mipmap ? free_mipmap(mipmap) : cudaSuccess);
}

static bool lies_on(const Array *array, const Device *device) {
    return cu2port_allocation_at(array->place.address)->device == device;
}

void cu2port_arrays_reset(const Device *device) {
    const void *cursor = NULL;
    for (Mipmap *mipmap; (mipmap = cu2port_tree_next(&cu2port_runtime.mipmaps, &cursor));)
        if (lies_on(mipmap->levels, device))
            free_mipmap(mipmap);
    cursor = NULL;
    for (Array *array; (array = cu2port_tree_next(&cu2port_runtime.arrays, &cursor));)
        if (!array->is_level && lies_on(array, device))
            free_array(array);
}

static cudaError_t get_array_info(struct cudaChannelFormatDesc *format, struct cudaExtent *extent,
                                  unsigned *flags, const Array *array) {
    if (!cu2port_array_is_live(array))
        return cudaErrorInvalidResourceHandle;
    if (format)
        *format = array->format;
    if (extent)
        *extent = array->extent;
    if (flags)
        *flags = array->flags;
    return cudaSuccess;
}

cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *format, struct cudaExtent *extent,
                             unsigned int *flags, cudaArray_t array) {
    return API_CALL(get_array_info(format, extent, flags, array));
}

cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format, cudaArray_const_t array) {
    return API_CALL(get_array_info(format, NULL, NULL, array));
}

bool cu2port_array_locate(const Array *array, struct cudaPos position, struct cudaExtent extent,
                          Place *place) {
    *place = array->place;
    place->address += position.z * place->slice_pitch + position.y * place->pitch + position.x;
    return position.x + extent.width <= place->pitch &&
           position.y + extent.height <= larger(array->extent.height, 1) &&
           position.z + extent.depth <= larger(array->extent.depth, 1);
}

// `end` is the end of the copy that lies in the array. A copy of one row may run on into the next rows.
static cudaError_t copy_array(Copy *copy, Place *end, const Array *array, size_t x, size_t y,
                              cudaStream_t stream) {
    if (!cu2port_array_is_live(array))
        return cudaErrorInvalidResourceHandle;
    if (!cu2port_array_locate(array, make_cudaPos(x, y, 0), copy->extent, end) && copy->extent.height != 1)
        return cudaErrorInvalidValue;
    return cu2port_copy_submit(*copy, stream);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, enum cudaMemcpyKind kind) {
    Copy copy = {.from = place_of_rows(from, pitch, height), .extent = {width, height, 1}, .kind = kind};
    return API_CALL(copy_array(&copy, &copy.to, to, x, y, NULL));
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                     size_t width, size_t height, enum cudaMemcpyKind kind,
                                     cudaStream_t stream) {
    Copy copy = {.from = place_of_rows(from, pitch, height),
                 .extent = {width, height, 1},
                 .kind = kind,
                 .is_async = true};
    return API_CALL(copy_array(&copy, &copy.to, to, x, y, stream));
}

cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y,
                                  size_t width, size_t height, enum cudaMemcpyKind kind) {
    Copy copy = {.to = place_of_rows(to, pitch, height), .extent = {width, height, 1}, .kind = kind};
    return API_CALL(copy_array(&copy, &copy.from, from, x, y, NULL));
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y,
                                       size_t width, size_t height, enum cudaMemcpyKind kind,
                                       cudaStream_t stream) {
    Copy copy = {
        .to = place_of_rows(to, pitch, height), .extent = {width, height, 1}, .kind = kind, .is_async = true};
    return API_CALL(copy_array(&copy, &copy.from, from, x, y, stream));
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t size,
                              enum cudaMemcpyKind kind) {
    return cudaMemcpy2DToArray(to, x, y, from, size, size, 1, kind);
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from, size_t size,
                                   enum cudaMemcpyKind kind, cudaStream_t stream) {
    return cudaMemcpy2DToArrayAsync(to, x, y, from, size, size, 1, kind, stream);
}

cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                                enum cudaMemcpyKind kind) {
    return cudaMemcpy2DFromArray(to, size, from, x, y, size, 1, kind);
}

static cudaError_t copy_arrays(Copy copy, const Array *to, struct cudaPos to_position, const Array *from,
                               struct cudaPos from_position) {
    if (!cu2port_array_is_live(from))
        return cudaErrorInvalidResourceHandle;
    if (!cu2port_array_locate(from, from_position, copy.extent, &copy.from) && copy.extent.height != 1)
        return cudaErrorInvalidValue;
    return copy_array(&copy, &copy.to, to, to_position.x, to_position.y, NULL);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from,
                                     size_t from_x, size_t from_y, size_t width, size_t height,
                                     enum cudaMemcpyKind kind) {
    Copy copy = {.extent = {width, height, 1}, .kind = kind};
    return API_CALL(
        copy_arrays(copy, to, make_cudaPos(to_x, to_y, 0), from, make_cudaPos(from_x, from_y, 0)));
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from,
                                   size_t from_x, size_t from_y, size_t size, enum cudaMemcpyKind kind) {
    return cudaMemcpy2DArrayToArray(to, to_x, to_y, from, from_x, from_y, size, 1, kind);
}
