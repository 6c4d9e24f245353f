// Arrays, and the texture and surface objects over them. There are no mipmaps or cubemaps.
#include "images.h"

#include <stdlib.h>
#include <string.h>

static const Image *image_in(hipArray_const_t array) {
    return array ? &((const Array *)array)->image : NULL;
}

hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind) {
    return (hipChannelFormatDesc){x, y, z, w, kind};
}

hipError_t hipMalloc3DArray(hipArray_t *array, const hipChannelFormatDesc *format, hipExtent extent,
                            unsigned flags) {
    if (flags & hipArrayCubemap)
        amd_lacks("cubemaps");
    size_t pitch = extent.width * texel_size(*format);
    size_t height = extent.height ? extent.height : 1, depth = extent.depth ? extent.depth : 1;
    Image image = {
        calloc(height * depth, pitch), *format, {(int)extent.width, (int)height, (int)depth}, pitch};
    if (!extent.height)
        image.extent[1] = (int)depth, image.extent[2] = 1;
    Array made = {.image = image, .extent = extent, .flags = flags};
#if HIP_VERSION_MAJOR < 6
    made.told = (hipArray){image.bytes, *format, flags, extent.width, extent.height, extent.depth};
#endif
    *array = amd_keep(&made, sizeof made);
    return amd_give(image.bytes ? hipSuccess : hipErrorOutOfMemory);
}

hipError_t hipMallocArray(hipArray_t *array, const hipChannelFormatDesc *format, size_t width, size_t height,
                          unsigned flags) {
    return hipMalloc3DArray(array, format, (hipExtent){width, height, 0}, flags);
}

hipError_t hipFreeArray(hipArray_t array) {
    if (array)
        free(image_in(array)->bytes);
    free(array);
    return amd_give(hipSuccess);
}

hipError_t hipMemcpy2DToArray(hipArray_t array, size_t x, size_t y, const void *from, size_t pitch,
                              size_t width, size_t height, hipMemcpyKind kind) {
    const Image *to = image_in(array);
    return hipMemcpy2D(to->bytes + y * to->pitch + x, to->pitch, from, pitch, width, height, kind);
}

hipError_t hipMemcpy2DFromArray(void *to, size_t pitch, hipArray_const_t array, size_t x, size_t y,
                                size_t width, size_t height, hipMemcpyKind kind) {
    const Image *from = image_in(array);
    return hipMemcpy2D(to, pitch, from->bytes + y * from->pitch + x, from->pitch, width, height, kind);
}

hipError_t hipMemcpyToArray(hipArray_t array, size_t x, size_t y, const void *from, size_t size,
                            hipMemcpyKind kind) {
    return hipMemcpy2DToArray(array, x, y, from, size, size, 1, kind);
}

// One side of a copy, from its first byte. In an array, x counts texels.
static hipPitchedPtr side_of(hipArray_t array, hipPitchedPtr side, hipPos at, size_t height) {
    const Image *image = image_in(array);
    if (image) {
        bool has_rows = image->extent[2] > 1 || height > 1 || at.y;
        side = (hipPitchedPtr){image->bytes, image->pitch, 0, has_rows ? (size_t)image->extent[1] : 1};
        at.x *= texel_size(image->format);
    }
    side.ptr = (char *)side.ptr + (at.z * side.ysize + at.y) * side.pitch + at.x;
    return side;
}

hipError_t hipMemcpy3D(const hipMemcpy3DParms *copy) {
    const Image *image = image_in(copy->srcArray ? copy->srcArray : copy->dstArray);
    hipPitchedPtr from = side_of(copy->srcArray, copy->srcPtr, copy->srcPos, copy->extent.height);
    hipPitchedPtr to = side_of(copy->dstArray, copy->dstPtr, copy->dstPos, copy->extent.height);
    for (size_t z = 0; z < copy->extent.depth; z++)
        hipMemcpy2D((char *)to.ptr + z * to.ysize * to.pitch, to.pitch,
                    (char *)from.ptr + z * from.ysize * from.pitch, from.pitch,
                    copy->extent.width * (image ? texel_size(image->format) : 1), copy->extent.height,
                    copy->kind);
    return amd_give(hipSuccess);
}

static Image image_of(const hipResourceDesc *resource) {
    if (resource->resType == hipResourceTypeArray)
        return *image_in(resource->res.array.array);
    if (resource->resType == hipResourceTypePitch2D)
        return (Image){resource->res.pitch2D.devPtr,
                       resource->res.pitch2D.desc,
                       {(int)resource->res.pitch2D.width, (int)resource->res.pitch2D.height, 1},
                       resource->res.pitch2D.pitchInBytes};
    hipChannelFormatDesc format = resource->res.linear.desc;
    return (Image){resource->res.linear.devPtr,
                   format,
                   {(int)(resource->res.linear.sizeInBytes / texel_size(format)), 1, 1}};
}

hipError_t hipCreateTextureObject(hipTextureObject_t *object, const hipResourceDesc *resource,
                                  const hipTextureDesc *sampler, const struct hipResourceViewDesc *view) {
    if (view)
        amd_lacks("views of a resource");
    *object = amd_keep(&(Texture){image_of(resource), *resource, *sampler}, sizeof(Texture));
    return amd_give(hipSuccess);
}

hipError_t hipGetTextureObjectResourceDesc(hipResourceDesc *resource, hipTextureObject_t object) {
    *resource = ((const Texture *)object)->resource;
    return amd_give(hipSuccess);
}

hipError_t hipCreateSurfaceObject(hipSurfaceObject_t *object, const hipResourceDesc *resource) {
    return hipCreateTextureObject((hipTextureObject_t *)object, resource, &(hipTextureDesc){0}, NULL);
}

// A captured launch may still name an object, so none is freed.
hipError_t hipDestroyTextureObject(hipTextureObject_t object) {
    return amd_give(hipSuccess);
}
hipError_t hipDestroySurfaceObject(hipSurfaceObject_t object) {
    return amd_give(hipSuccess);
}

// A reference's settings count as they are when it is bound.
static hipError_t bind(const textureReference *reference, size_t *offset, hipResourceDesc resource) {
    hipTextureDesc sampler = {.filterMode = reference->filterMode,
                              .readMode = reference->readMode,
                              .normalizedCoords = reference->normalized};
    memcpy(sampler.addressMode, reference->addressMode, sizeof sampler.addressMode);
    hipCreateTextureObject((hipTextureObject_t *)&reference->textureObject, &resource, &sampler, NULL);
    if (offset)
        *offset = 0;
    return hipMemcpyToSymbol(reference, reference, sizeof *reference, 0, hipMemcpyHostToDevice);
}

hipError_t hipBindTexture(size_t *offset, const textureReference *reference, const void *bytes,
                          const hipChannelFormatDesc *format, size_t size) {
    return bind(reference, offset,
                (hipResourceDesc){hipResourceTypeLinear, {.linear = {(void *)bytes, *format, size}}});
}

hipError_t hipBindTexture2D(size_t *offset, const textureReference *reference, const void *bytes,
                            const hipChannelFormatDesc *format, size_t width, size_t height, size_t pitch) {
    return bind(reference, offset,
                (hipResourceDesc){hipResourceTypePitch2D,
                                  {.pitch2D = {(void *)bytes, *format, width, height, pitch}}});
}

hipError_t hipBindTextureToArray(const textureReference *reference, hipArray_const_t array,
                                 const hipChannelFormatDesc *format) {
    return bind(reference, NULL, (hipResourceDesc){hipResourceTypeArray, {.array = {(hipArray_t)array}}});
}

hipError_t hipBindTextureToMipmappedArray(const textureReference *reference, hipMipmappedArray_const_t array,
                                          const hipChannelFormatDesc *format) {
    amd_lacks("mipmaps");
}

hipError_t hipArrayGetInfo(hipChannelFormatDesc *format, hipExtent *extent, unsigned *flags,
                           hipArray_t array) {
    *extent = ((const Array *)array)->extent, *flags = ((const Array *)array)->flags;
    return hipGetChannelDesc(format, array);
}

hipError_t hipGetChannelDesc(hipChannelFormatDesc *format, hipArray_const_t array) {
    *format = image_in(array)->format;
    return amd_give(hipSuccess);
}

hipError_t hipUnbindTexture(const textureReference *reference) {
    ((textureReference *)reference)->textureObject = NULL;
    return amd_give(hipSuccess);
}
