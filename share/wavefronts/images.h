// What an array, a texture object and a surface object are here. Each starts with an Image.
#pragma once

#include "runtime.h"

typedef struct {
    char *bytes;
    hipChannelFormatDesc format;
    int extent[3]; // layers are the last axis that is used
    size_t pitch;
} Image;

typedef struct {
    Image image;
    hipResourceDesc resource;
    hipTextureDesc sampler;
} Texture;

static inline size_t texel_size(hipChannelFormatDesc format) {
    return (size_t)(format.x + format.y + format.z + format.w) / 8;
}
