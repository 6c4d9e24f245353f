// The image functions of AMD's device library; see host_calls.cuh. Filters have exact weights.
#include "images.h"

#include <math.h>
#include <string.h>

typedef float Floats __attribute__((ext_vector_type(4)));
typedef float TwoFloats __attribute__((ext_vector_type(2)));
typedef int Ints __attribute__((ext_vector_type(4)));
typedef int TwoInts __attribute__((ext_vector_type(2)));

// HSA's numbers for formats and for orders of channels.
enum {
    SIGNED_BYTE = 8,
    UNSIGNED_BYTE = 11,
    HALF = 14,
    FLOAT = 15,
    ORDER_R = 1,
    ORDER_RG = 3,
    ORDER_RGBA = 8
};

static int channels(const Image *image) {
    return (int)texel_size(image->format) * 8 / image->format.x;
}

// NULL outside the image.
static char *channel_at(const Image *image, Ints at, int channel) {
    for (int axis = 0; axis < 3; axis++)
        if (at[axis] < 0 || at[axis] >= image->extent[axis])
            return NULL;
    return image->bytes + ((size_t)at.z * (size_t)image->extent[1] + (size_t)at.y) * image->pitch +
           (size_t)at.x * texel_size(image->format) + channel * image->format.x / 8;
}

static float float_of_half(int bits) {
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    float size = exponent == 31 ? fraction ? NAN : INFINITY
                 : exponent     ? ldexpf((float)(1024 + fraction), exponent - 25)
                                : ldexpf((float)fraction, -24);
    return bits >> 15 ? -size : size;
}

static int half_of(float value) {
    float size = fabsf(value);
    int exponent = size < 0x1p-14F ? -14 : ilogbf(size);
    int bits = isnan(size)     ? 0x7e00
               : size >= 65520 ? 0x7c00
                               : (exponent + 14) * 1024 + (int)rintf(ldexpf(size, 10 - exponent));
    return bits | (signbit(value) ? 0x8000 : 0);
}

static Floats load(const Texture *texture, Ints at) {
    hipChannelFormatDesc format = texture->image.format;
    bool is_signed = format.f == hipChannelFormatKindSigned;
    Floats words = 0;
    for (int i = 0; i < channels(&texture->image) && channel_at(&texture->image, at, i); i++) {
        union {
            int integer;
            float real;
        } word = {0};
        memcpy(&word, channel_at(&texture->image, at, i), (size_t)format.x / 8);
        if (is_signed && format.x < 32 && word.integer >> (format.x - 1))
            word.integer -= 1 << format.x;
        if (format.f == hipChannelFormatKindFloat && format.x == 16)
            word.real = float_of_half(word.integer);
        else if (format.x < 32 && texture->sampler.readMode == hipReadModeNormalizedFloat)
            word.real = fmaxf((float)word.integer / (float)((1 << (format.x - is_signed)) - 1), -1);
        words[i] = word.real;
    }
    return words;
}

static void store(const Image *image, Ints at, Floats words) {
    Ints bits = (Ints)words;
    for (int i = 0; i < channels(image) && channel_at(image, at, i); i++) {
        bool is_half = image->format.f == hipChannelFormatKindFloat && image->format.x == 16;
        int value = is_half ? half_of(words[i]) : bits[i];
        memcpy(channel_at(image, at, i), &value, (size_t)image->format.x / 8);
    }
}

// As in ROCm 6, the first axis decides, and only normalized coordinates wrap or mirror.
static enum hipTextureAddressMode mode_of(const hipTextureDesc *sampler) {
    bool counts = sampler->normalizedCoords || *sampler->addressMode == hipAddressModeBorder;
    return counts ? *sampler->addressMode : hipAddressModeClamp;
}

static int address(int index, int size, enum hipTextureAddressMode mode) {
    int period = (index % (2 * size) + 2 * size) % (2 * size);
    if (mode == hipAddressModeWrap || mode == hipAddressModeMirror)
        return period < size ? period : mode == hipAddressModeWrap ? period - size : 2 * size - 1 - period;
    return mode == hipAddressModeBorder ? index : index < 0 ? 0 : index < size ? index : size - 1;
}

// One of the texels around a point, and its share. An axis beyond those that are sampled has the layer.
static Floats corner_of(const Texture *texture, Floats point, int axes, bool is_linear, int corner,
                        float *share) {
    Ints at = 0;
    *share = 1;
    for (int axis = 0; axis < 3; axis++) {
        int size = texture->image.extent[axis], side = corner >> axis & 1;
        if (axis >= axes) {
            at[axis] = address((int)rintf(point[axis]), size, hipAddressModeClamp);
            continue;
        }
        float x =
            point[axis] * (float)(texture->sampler.normalizedCoords ? size : 1) - (is_linear ? 0.5F : 0);
        at[axis] = address((int)floorf(x) + side, size, mode_of(&texture->sampler));
        *share *= side ? x - floorf(x) : 1 - (x - floorf(x));
    }
    return load(texture, at);
}

static Floats sample(const Texture *texture, Floats point, int axes) {
    float share;
    if (texture->sampler.filterMode == hipFilterModePoint)
        return corner_of(texture, point, axes, false, 0, &share);
    Floats sum = 0;
    for (int corner = 0; corner < 1 << axes; corner++) {
        Floats texel = corner_of(texture, point, axes, true, corner, &share);
        sum += share * texel;
    }
    return sum;
}

static Floats gather(const Texture *texture, TwoFloats point, int channel) {
    static const int corners[] = {2, 3, 1, 0};
    Floats words;
    for (int i = 0; i < 4; i++)
        words[i] = corner_of(texture, (Floats){point.x, point.y}, 2, true, corners[i], &(float){0})[channel];
    return words;
}

static int format_of(const Image *image) {
    hipChannelFormatDesc format = image->format;
    if (format.f == hipChannelFormatKindFloat)
        return format.x == 16 ? HALF : FLOAT;
    return (format.f == hipChannelFormatKindSigned ? SIGNED_BYTE : UNSIGNED_BYTE) + format.x / 16;
}

#define EXTENT(name, axis)                                                                                   \
    int amd_host_image_##name(const Image *image) {                                                          \
        return image->extent[axis];                                                                          \
    }

#define SHAPE(shape, axes, Place, Point, ...)                                                                \
    Floats amd_host_image_load_##shape(const Texture *texture, Place at) {                                   \
        return load(texture, (Ints){__VA_ARGS__});                                                           \
    }                                                                                                        \
    void amd_host_image_store_##shape(const Image *image, Place at, Floats words) {                          \
        store(image, (Ints){__VA_ARGS__}, words);                                                            \
    }                                                                                                        \
    Floats amd_host_image_sample_##shape(const Texture *texture, const void *sampler, Point at) {            \
        return sample(texture, (Floats){__VA_ARGS__}, axes);                                                 \
    }                                                                                                        \
    int amd_host_image_channel_data_type_##shape(const Image *image) {                                       \
        return format_of(image);                                                                             \
    }                                                                                                        \
    int amd_host_image_channel_order_##shape(const Image *image) {                                           \
        return channels(image) == 1 ? ORDER_R : channels(image) == 2 ? ORDER_RG : ORDER_RGBA;                \
    }                                                                                                        \
    EXTENT(width_##shape, 0)

#define GATHER(letter, channel)                                                                              \
    Floats amd_host_image_gather4##letter##_2D(const Texture *texture, const void *sampler, TwoFloats at) {  \
        return gather(texture, at, channel);                                                                 \
    }

SHAPE(1D, 1, int, float, at)
SHAPE(1Db, 1, int, float, at)
SHAPE(1Da, 1, TwoInts, TwoFloats, at.x, at.y)
SHAPE(2D, 2, TwoInts, TwoFloats, at.x, at.y)
SHAPE(2Da, 2, Ints, Floats, at.x, at.y, at.z)
SHAPE(3D, 3, Ints, Floats, at.x, at.y, at.z)
EXTENT(height_2D, 1)
EXTENT(height_2Da, 1)
EXTENT(height_3D, 1)
EXTENT(depth_3D, 2)
EXTENT(array_size_1Da, 1)
EXTENT(array_size_2Da, 2)
GATHER(r, 0)
GATHER(g, 1)
GATHER(b, 2)
GATHER(a, 3)
