// Addressing and filtering of textures, by the rules of the CUDA programming guide's "Texture Fetching".
#ifndef CU2PORT_DEVICE_SAMPLING_H
#define CU2PORT_DEVICE_SAMPLING_H

#include "../../texture_types.h"
#include "../texture_layout.h"
#include "conversions.h"

namespace cu2port {
namespace sampling {

__device__ float widen_half(__SIZE_TYPE__, const unsigned short *) CU2PORT_BUILTIN(vload_half, fLph);
__device__ float floor_of(float) CU2PORT_BUILTIN(floor, ff);
__device__ float clamp_of(float, float, float) CU2PORT_BUILTIN(clamp, ffff);

// Each channel is the bits of a 32-bit integer or float.
struct Texel {
    unsigned channels[4];
};

// The two texels around a coordinate, with -1 for the border, and the weight of the second.
struct Span {
    int indices[2];
    float weight;
};

__device__ inline const cu2port_texture *descriptor(cudaTextureObject_t object) {
    return (const cu2port_texture *)object;
}

__device__ inline unsigned read_channel(const cu2port_texture *texture, const char *texel, int channel) {
    if (channel >= texture->channel_count)
        return 0;
    if (texture->channel_size == 4)
        return ((const unsigned *)texel)[channel];
    if (texture->kind == cudaChannelFormatKindFloat)
        return __float_as_uint(widen_half(channel, (const unsigned short *)texel));
    bool is_byte = texture->channel_size == 1;
    int value = is_byte ? ((const unsigned char *)texel)[channel] : ((const unsigned short *)texel)[channel];
    int largest = is_byte ? 0xff : 0xffff;
    if (texture->kind == cudaChannelFormatKindSigned) {
        value = is_byte ? (signed char)value : (short)value;
        largest /= 2;
    }
    if (!texture->reads_normalized)
        return value;
    return __float_as_uint(clamp_of((float)value / (float)largest, -1.0f, 1.0f));
}

template <int Channels>
__device__ inline Texel read_texel(const cu2port_texture *texture, int x, int y, int z) {
    Texel texel = {{0, 0, 0, 0}};
    long long offset = x * texture->strides[0] + y * texture->strides[1] + z * texture->strides[2];
    for (int i = 0; i < Channels; i++)
        texel.channels[i] =
            (x | y | z) < 0 ? texture->border[i] : read_channel(texture, texture->data + offset, i);
    return texel;
}

__device__ inline int clamp_index(int index, int extent) {
    return index < 0 ? 0 : index < extent ? index : extent - 1;
}

// After a coordinate is folded, its texels are at most one step outside.
__device__ inline int resolve(int index, int extent, int mode) {
    if (index >= 0 && index < extent)
        return index;
    if (mode == cudaAddressModeBorder)
        return -1;
    if (mode == cudaAddressModeWrap)
        return index < 0 ? extent - 1 : 0;
    return clamp_index(index, extent);
}

__device__ inline float fold(float coordinate, int mode) {
    if (mode == cudaAddressModeWrap)
        return coordinate - floor_of(coordinate);
    if (mode != cudaAddressModeMirror)
        return coordinate;
    float phase = coordinate - 2 * floor_of(coordinate * 0.5f);
    return phase > 1 ? 2 - phase : phase;
}

// The hardware keeps eight bits of a weight.
__device__ inline float quantize(float weight) {
    return (float)(int)(weight * 256 + 0.5f) * (1.0f / 256);
}

__device__ inline Span span_at(float position, int extent, int mode, bool is_linear) {
    position = clamp_of(position == position ? position : 0, -2.0f, extent + 2.0f) - (is_linear ? 0.5f : 0);
    float first = floor_of(position);
    Span span = {{resolve((int)first, extent, mode), resolve((int)first + 1, extent, mode)},
                 quantize(position - first)};
    return span;
}

__device__ inline Span span_of(const cu2port_texture *texture, int axis, float coordinate, bool is_linear) {
    int extent = texture->extent[axis];
    int mode = texture->address_modes[axis];
    if (texture->has_normalized_coordinates)
        coordinate = fold(coordinate, mode) * extent;
    return span_at(coordinate, extent, mode, is_linear);
}

// Most coordinates are inside, where the address mode does not matter.
__device__ inline int nearest(const cu2port_texture *texture, int axis, float coordinate) {
    float extent = (float)texture->extent[axis];
    float position = texture->has_normalized_coordinates ? coordinate * extent : coordinate;
    if (position >= 0 && position < extent)
        return (int)position;
    return span_of(texture, axis, coordinate, false).indices[0];
}

__device__ inline Span around(const cu2port_texture *texture, int axis, float coordinate) {
    float extent = (float)texture->extent[axis];
    float position = (texture->has_normalized_coordinates ? coordinate * extent : coordinate) - 0.5f;
    if (!(position >= 0 && position < extent - 1))
        return span_of(texture, axis, coordinate, true);
    int first = (int)position;
    Span span = {{first, first + 1}, quantize(position - (float)first)};
    return span;
}

__device__ inline Span fixed_span(int index) {
    Span span = {{index, index}, 0};
    return span;
}

// A texel of no weight must not matter, though it be infinite.
template <int Channels> __device__ inline void accumulate(Texel &sum, Texel texel, float weight) {
    for (int i = 0; i < Channels && weight != 0; i++)
        sum.channels[i] =
            __float_as_uint(__uint_as_float(sum.channels[i]) + weight * __uint_as_float(texel.channels[i]));
}

template <int Channels>
__device__ inline void accumulate_row(Texel &sum, const cu2port_texture *texture, const Span &x, int y, int z,
                                      float weight) {
    if (weight == 0)
        return;
    accumulate<Channels>(sum, read_texel<Channels>(texture, x.indices[0], y, z), weight * (1 - x.weight));
    accumulate<Channels>(sum, read_texel<Channels>(texture, x.indices[1], y, z), weight * x.weight);
}

template <int Channels, int Axes>
__device__ inline Texel filter(const cu2port_texture *texture, const Span &x, const Span &y, const Span &z) {
    if (!texture->is_linear || x.weight + y.weight + z.weight == 0)
        return read_texel<Channels>(texture, x.indices[0], y.indices[0], z.indices[0]);
    Texel sum = {{0, 0, 0, 0}};
    for (int row = 0; row < 1 << (Axes - 1); row++)
        accumulate_row<Channels>(sum, texture, x, row & 1 ? y.indices[1] : y.indices[0],
                                 row & 2 ? z.indices[1] : z.indices[0],
                                 (row & 1 ? y.weight : 1 - y.weight) * (row & 2 ? z.weight : 1 - z.weight));
    return sum;
}

template <int Channels, int Axes>
__device__ inline Texel sample(const cu2port_texture *texture, float x, float y, float z, int layer) {
    layer = clamp_index(layer, texture->extent[2]);
    if (!texture->is_linear)
        return read_texel<Channels>(texture, nearest(texture, 0, x), Axes > 1 ? nearest(texture, 1, y) : 0,
                                    Axes > 2 ? nearest(texture, 2, z) : layer);
    return filter<Channels, Axes>(texture, around(texture, 0, x),
                                  Axes > 1 ? around(texture, 1, y) : fixed_span(0),
                                  Axes > 2 ? around(texture, 2, z) : fixed_span(layer));
}

template <int Channels, int Axes>
__device__ inline Texel sample_level(const cu2port_texture *levels, float x, float y, float z, float level) {
    level = clamp_of(level == level ? level + levels->level_bias : 0, levels->min_level, levels->max_level);
    if (!levels->blends_levels)
        return sample<Channels, Axes>(levels + (int)(level + 0.5f), x, y, z, 0);
    int first = (int)level;
    float weight = quantize(level - first);
    Texel sum = {{0, 0, 0, 0}};
    for (int i = 0; i < (weight > 0 ? 2 : 1); i++)
        accumulate<Channels>(sum, sample<Channels, Axes>(levels + first + i, x, y, z, 0),
                             i ? weight : 1 - weight);
    return sum;
}

// The axis of the largest magnitude picks the face.
template <int Channels>
__device__ inline Texel sample_cube(const cu2port_texture *texture, float x, float y, float z, int layer) {
    float along_x = x < 0 ? -x : x, along_y = y < 0 ? -y : y, along_z = z < 0 ? -z : z;
    int face = z < 0 ? 5 : 4;
    float major = along_z, s = z < 0 ? -x : x, t = -y;
    if (along_x > along_y && along_x > along_z) {
        face = x < 0 ? 1 : 0;
        major = along_x;
        s = x < 0 ? z : -z;
    } else if (along_y > along_z) {
        face = y < 0 ? 3 : 2;
        major = along_y;
        s = x;
        t = y < 0 ? -z : z;
    }
    int side = texture->extent[0];
    return filter<Channels, 2>(
        texture, span_at((s / major + 1) * 0.5f * side, side, cudaAddressModeClamp, texture->is_linear),
        span_at((t / major + 1) * 0.5f * side, side, cudaAddressModeClamp, texture->is_linear),
        fixed_span(6 * clamp_index(layer, texture->extent[2] / 6) + face));
}

// One channel of the four texels that linear filtering would use, counter-clockwise from the lower left.
__device__ inline Texel gather(const cu2port_texture *texture, float x, float y, int channel) {
    Span across = span_of(texture, 0, x, true), down = span_of(texture, 1, y, true);
    Texel gathered;
    for (int i = 0; i < 4; i++) {
        Texel texel = read_texel<4>(texture, across.indices[i == 1 || i == 2], down.indices[i < 2], 0);
        gathered.channels[i] = texel.channels[channel & 3];
    }
    return gathered;
}

} // namespace sampling
} // namespace cu2port

#endif
