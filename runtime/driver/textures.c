// Arrays, textures and surfaces: the runtime API's, described in other structs.
#include <string.h>

#include "calls.h"

// One that the runtime refuses, if there is no such format.
static struct cudaChannelFormatDesc format_of(CUarray_format format, unsigned channels) {
    static const struct {
        int bits;
        enum cudaChannelFormatKind kind;
    } formats[] = {[CU_AD_FORMAT_UNSIGNED_INT8] = {8, cudaChannelFormatKindUnsigned},
                   [CU_AD_FORMAT_UNSIGNED_INT16] = {16, cudaChannelFormatKindUnsigned},
                   [CU_AD_FORMAT_UNSIGNED_INT32] = {32, cudaChannelFormatKindUnsigned},
                   [CU_AD_FORMAT_SIGNED_INT8] = {8, cudaChannelFormatKindSigned},
                   [CU_AD_FORMAT_SIGNED_INT16] = {16, cudaChannelFormatKindSigned},
                   [CU_AD_FORMAT_SIGNED_INT32] = {32, cudaChannelFormatKindSigned},
                   [CU_AD_FORMAT_HALF] = {16, cudaChannelFormatKindFloat},
                   [CU_AD_FORMAT_FLOAT] = {32, cudaChannelFormatKindFloat}};
    size_t row = (size_t)format < COUNT_OF(formats) && channels >= 1 && channels <= 4 ? format : 0;
    int bits = formats[row].bits;
    return cudaCreateChannelDesc(bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0,
                                 channels > 3 ? bits : 0, formats[row].kind);
}

CUresult cuArray3DCreate(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *shape) {
    if (!shape || !array)
        return CUDA_ERROR_INVALID_VALUE;
    struct cudaChannelFormatDesc format = format_of(shape->Format, shape->NumChannels);
    struct cudaExtent extent = {shape->Width, shape->Height, shape->Depth};
    cudaArray_t made = NULL;
    CUresult result = RESULT_OF(cudaMalloc3DArray(&made, &format, extent, shape->Flags));
    *array = (CUarray)made;
    return result;
}

CUresult cuArrayCreate(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *shape) {
    if (!shape)
        return CUDA_ERROR_INVALID_VALUE;
    return cuArray3DCreate(array, &(CUDA_ARRAY3D_DESCRIPTOR){shape->Width, shape->Height, 0, shape->Format,
                                                             shape->NumChannels, 0});
}

CUresult cuArrayDestroy(CUarray array) {
    return RESULT_OF(cudaFreeArray((cudaArray_t)array));
}

static CUresult convert(struct cudaResourceDesc *to, struct cudaChannelFormatDesc *format,
                        const CUDA_RESOURCE_DESC *from) {
    to->resType = (enum cudaResourceType)from->resType;
    switch (from->resType) {
    case CU_RESOURCE_TYPE_ARRAY:
        to->res.array.array = (cudaArray_t)from->res.array.hArray;
        return RESULT_OF(cudaGetChannelDesc(format, to->res.array.array));
    case CU_RESOURCE_TYPE_LINEAR:
        to->res.linear.devPtr = pointer_of(from->res.linear.devPtr);
        to->res.linear.desc = *format = format_of(from->res.linear.format, from->res.linear.numChannels);
        to->res.linear.sizeInBytes = from->res.linear.sizeInBytes;
        return CUDA_SUCCESS;
    case CU_RESOURCE_TYPE_PITCH2D:
        to->res.pitch2D.devPtr = pointer_of(from->res.pitch2D.devPtr);
        to->res.pitch2D.desc = *format = format_of(from->res.pitch2D.format, from->res.pitch2D.numChannels);
        to->res.pitch2D.width = from->res.pitch2D.width;
        to->res.pitch2D.height = from->res.pitch2D.height;
        to->res.pitch2D.pitchInBytes = from->res.pitch2D.pitchInBytes;
        return CUDA_SUCCESS;
    }
    return CUDA_ERROR_INVALID_VALUE;
}

CUresult cuTexObjectCreate(CUtexObject *object, const CUDA_RESOURCE_DESC *resource,
                           const CUDA_TEXTURE_DESC *sampling, const CUDA_RESOURCE_VIEW_DESC *view) {
    struct cudaResourceDesc converted = {0};
    struct cudaChannelFormatDesc format = {0};
    CUresult result =
        resource && sampling ? convert(&converted, &format, resource) : CUDA_ERROR_INVALID_VALUE;
    if (result || view || sampling->flags & ~(CU_TRSF_READ_AS_INTEGER | CU_TRSF_NORMALIZED_COORDINATES))
        return result ? result : CUDA_ERROR_NOT_SUPPORTED;
    // Here narrow integers are read as floats unless the program says otherwise.
    bool is_promoted = !(sampling->flags & CU_TRSF_READ_AS_INTEGER) &&
                       format.f != cudaChannelFormatKindFloat && format.x < 32;
    struct cudaTextureDesc rules = {
        .filterMode = (enum cudaTextureFilterMode)sampling->filterMode,
        .readMode = is_promoted ? cudaReadModeNormalizedFloat : cudaReadModeElementType,
        .normalizedCoords = (sampling->flags & CU_TRSF_NORMALIZED_COORDINATES) != 0};
    for (size_t i = 0; i < COUNT_OF(rules.addressMode); i++)
        rules.addressMode[i] = (enum cudaTextureAddressMode)sampling->addressMode[i];
    memcpy(rules.borderColor, sampling->borderColor, sizeof rules.borderColor);
    return RESULT_OF(cudaCreateTextureObject(object, &converted, &rules, NULL));
}

CUresult cuTexObjectDestroy(CUtexObject object) {
    return RESULT_OF(cudaDestroyTextureObject(object));
}

CUresult cuSurfObjectCreate(CUsurfObject *object, const CUDA_RESOURCE_DESC *resource) {
    struct cudaResourceDesc converted = {0};
    CUresult result = resource ? convert(&converted, &(struct cudaChannelFormatDesc){0}, resource)
                               : CUDA_ERROR_INVALID_VALUE;
    return result ? result : RESULT_OF(cudaCreateSurfaceObject(object, &converted));
}

CUresult cuSurfObjectDestroy(CUsurfObject object) {
    return RESULT_OF(cudaDestroySurfaceObject(object));
}
