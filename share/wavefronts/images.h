// What an array is here, and a texture or a surface object, which starts with its Image.
#pragma once

#include "runtime.h"

typedef struct {
    char *bytes;
    hipChannelFormatDesc format;
    int extent[3]; // layers are the last axis that is used
    size_t pitch;
} Image;

typedef struct {
#if HIP_VERSION_MAJOR < 6
    hipArray told; // programs read it
#endif
    Image image;
    hipExtent extent;
    unsigned flags;
} Array;

typedef struct {
    Image image;
    hipResourceDesc resource;
    hipTextureDesc sampler;
} Texture;

static inline size_t texel_size(hipChannelFormatDesc format) {
    return (size_t)(format.x + format.y + format.z + format.w) / 8;
}
