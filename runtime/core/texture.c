// Makes the descriptors that texture and surface objects point to.
#include "texture.h"

#include <stdlib.h>
#include <string.h>

#include "array.h"
#include "cu2port/texture_layout.h"
#include "memory.h"

enum { MAX_LEVELS = 32 };

typedef struct {
    char *descriptor; // in device memory
    struct cudaResourceDesc resource;
    struct cudaTextureDesc sampling;
} Texture;

static Texture *find(cudaTextureObject_t object) {
    return cu2port_tree_get(&cu2port_runtime.textures, (const void *)(uintptr_t)object);
}

static cudaError_t describe_linear(Array *array, void *pointer, const struct cudaChannelFormatDesc *format,
                                   struct cudaExtent extent, size_t pitch) {
    *array = (Array){.format = *format,
                     .extent = extent,
                     .element_size = cu2port_format_size(format),
                     .place = place_of_rows(pointer, pitch, extent.height)};
    if (array->element_size == 0)
        return cudaErrorInvalidChannelDescriptor;
    return cu2port_allocation_containing(pointer) ? cudaSuccess : cudaErrorInvalidValue;
}

// The size may be too large, as cudaBindTexture's default is.
static cudaError_t describe_range(Array *array, void *pointer, const struct cudaChannelFormatDesc *format,
                                  size_t size) {
    const Allocation *allocation = cu2port_allocation_containing(pointer);
    if (allocation)
        size = smaller(size, allocation->size - (size_t)((char *)pointer - allocation->address));
    size_t width = smaller(size / larger(cu2port_format_size(format), 1), INT_MAX);
    return describe_linear(array, pointer, format, make_cudaExtent(width, 1, 1), size);
}

// Sees any resource as arrays, one for each level.
static cudaError_t describe_resource(Array *levels, unsigned *count,
                                     const struct cudaResourceDesc *resource) {
    *count = 1;
    switch (resource->resType) {
    case cudaResourceTypeArray:
        if (!cu2port_array_is_live(resource->res.array.array))
            return cudaErrorInvalidResourceHandle;
        *levels = *resource->res.array.array;
        return cudaSuccess;
    case cudaResourceTypeMipmappedArray:
        if (!cu2port_mipmap_is_live(resource->res.mipmap.mipmap))
            return cudaErrorInvalidResourceHandle;
        *count = resource->res.mipmap.mipmap->level_count;
        memcpy(levels, resource->res.mipmap.mipmap->levels, *count * sizeof *levels);
        return cudaSuccess;
    case cudaResourceTypeLinear:
        return describe_range(levels, resource->res.linear.devPtr, &resource->res.linear.desc,
                              resource->res.linear.sizeInBytes);
    case cudaResourceTypePitch2D:
        return describe_linear(levels, resource->res.pitch2D.devPtr, &resource->res.pitch2D.desc,
                               make_cudaExtent(resource->res.pitch2D.width, resource->res.pitch2D.height, 1),
                               resource->res.pitch2D.pitchInBytes);
    }
    return cudaErrorInvalidValue;
}

static bool returns_floats(const Array *array, const struct cudaTextureDesc *sampling) {
    return array->format.f == cudaChannelFormatKindFloat || sampling->readMode == cudaReadModeNormalizedFloat;
}

static cudaError_t check_sampling(const Array *array, const struct cudaTextureDesc *sampling, bool is_range) {
    if (sampling->sRGB || sampling->seamlessCubemap)
        return cudaErrorNotSupported;
    if (sampling->readMode == cudaReadModeNormalizedFloat && array->format.x == 32 &&
        array->format.f != cudaChannelFormatKindFloat)
        return cudaErrorInvalidNormSetting;
    bool filters = sampling->filterMode == cudaFilterModeLinear && !is_range;
    return filters && !returns_floats(array, sampling) ? cudaErrorInvalidFilterSetting : cudaSuccess;
}

static void set_sampling(cu2port_texture *texture, const struct cudaTextureDesc *sampling,
                         bool gives_floats) {
    texture->reads_normalized = sampling->readMode == cudaReadModeNormalizedFloat;
    texture->has_normalized_coordinates = sampling->normalizedCoords != 0;
    texture->is_linear = sampling->filterMode == cudaFilterModeLinear;
    texture->blends_levels = gives_floats && sampling->mipmapFilterMode == cudaFilterModeLinear;
    texture->level_bias = sampling->mipmapLevelBias;
    for (int i = 0; i < 3; i++) {
        // Wrapping and mirroring need normalized coordinates.
        enum cudaTextureAddressMode mode = sampling->addressMode[i];
        texture->address_modes[i] =
            sampling->normalizedCoords || mode == cudaAddressModeBorder ? (int)mode : cudaAddressModeClamp;
    }
    // For integer formats, the program stores the integers' bits in these floats.
    memcpy(texture->border, sampling->borderColor, sizeof texture->border);
}

static float clamp_level(float level, unsigned count) {
    float last = (float)(count - 1);
    return level > last ? last : level > 0 ? level : 0;
}

static cu2port_texture lay_out_texture(const Array *array, const struct cudaTextureDesc *sampling,
                                       unsigned level_count) {
    cu2port_texture texture = {
        .data = cu2port_device_address(array->place.address),
        .strides = {array->element_size, array->place.pitch, array->place.slice_pitch},
        .extent = {(int)array->extent.width, (int)larger(array->extent.height, 1),
                   (int)larger(array->extent.depth, 1)},
        .channel_count = (int)array->element_size * 8 / array->format.x,
        .channel_size = array->format.x / 8,
        .kind = array->format.f,
        .min_level = clamp_level(sampling->minMipmapLevelClamp, level_count),
        .max_level = clamp_level(sampling->maxMipmapLevelClamp, level_count),
    };
    set_sampling(&texture, sampling, returns_floats(array, sampling));
    return texture;
}

cudaError_t cu2port_texture_create(cudaTextureObject_t *object, const struct cudaResourceDesc *resource,
                                   const struct cudaTextureDesc *sampling) {
    Array levels[MAX_LEVELS];
    unsigned count = 0;
    cudaError_t error =
        object && resource && sampling ? describe_resource(levels, &count, resource) : cudaErrorInvalidValue;
    if (!error)
        error = check_sampling(levels, sampling, resource->resType == cudaResourceTypeLinear);
    if (error)
        return error;
    cu2port_texture descriptors[MAX_LEVELS];
    for (unsigned i = 0; i < count; i++)
        descriptors[i] = lay_out_texture(&levels[i], sampling, count);
    Device *device = cu2port_current_device();
    const Allocation *allocation = cu2port_allocate(device, MEMORY_INTERNAL, count * sizeof *descriptors);
    if (!allocation)
        return cudaErrorMemoryAllocation;
    cu2port_copy_now(device, allocation->address, descriptors, allocation->size);
    Texture texture = {allocation->address, *resource, *sampling};
    cu2port_tree_put(&cu2port_runtime.textures, texture.descriptor, 0,
                     cu2port_duplicate(&texture, sizeof texture));
    *object = (uintptr_t)allocation->address;
    return cudaSuccess;
}

cudaError_t cu2port_texture_destroy(cudaTextureObject_t object) {
    Texture *texture = find(object);
    if (!texture)
        return object ? cudaErrorInvalidValue : cudaSuccess;
    cu2port_tree_remove(&cu2port_runtime.textures, texture->descriptor);
    cudaError_t error = cu2port_devices_wait();
    cu2port_release(cu2port_allocation_at(texture->descriptor));
    free(texture);
    return error;
}

void cu2port_textures_reset(const Device *device) {
    const void *cursor = NULL;
    while (cu2port_tree_next(&cu2port_runtime.textures, &cursor))
        if (cu2port_allocation_at(cursor)->device == device)
            cu2port_texture_destroy((uintptr_t)cursor);
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *object, const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *sampling,
                                    const struct cudaResourceViewDesc *view) {
    return API_CALL(view ? cudaErrorNotSupported : cu2port_texture_create(object, resource, sampling));
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object) {
    return API_CLEANUP(cu2port_texture_destroy(object));
}

cudaError_t cudaGetTextureObjectResourceDesc(struct cudaResourceDesc *resource, cudaTextureObject_t object) {
    return API_CALL(find(object) ? ANSWER(resource, find(object)->resource) : cudaErrorInvalidValue);
}

cudaError_t cudaGetTextureObjectTextureDesc(struct cudaTextureDesc *sampling, cudaTextureObject_t object) {
    return API_CALL(find(object) ? ANSWER(sampling, find(object)->sampling) : cudaErrorInvalidValue);
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *object, const struct cudaResourceDesc *resource) {
    struct cudaTextureDesc unused = {.filterMode = cudaFilterModePoint};
    bool is_array = resource && resource->resType == cudaResourceTypeArray;
    return API_CALL(is_array ? cu2port_texture_create(object, resource, &unused) : cudaErrorInvalidValue);
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object) {
    return cudaDestroyTextureObject(object);
}

cudaError_t cudaGetSurfaceObjectResourceDesc(struct cudaResourceDesc *resource, cudaSurfaceObject_t object) {
    return cudaGetTextureObjectResourceDesc(resource, object);
}
