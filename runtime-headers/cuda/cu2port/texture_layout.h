/* What a texture or surface object points to in device memory. Kernels sample it by plain arithmetic:
 * OpenCL's images cannot lie over pointers, be stored in structs, or be relied on to round as CUDA does. */
#ifndef CU2PORT_TEXTURE_LAYOUT_H
#define CU2PORT_TEXTURE_LAYOUT_H

/* A mipmapped texture has one of these for each level, one after another. */
typedef struct cu2port_texture {
    char *data;
    unsigned long long strides[3]; /* in bytes: of a texel, a row and a slice */
    int extent[3];                 /* in texels, at least 1; layers and faces are slices */
    int channel_count, channel_size, kind;
    int reads_normalized, has_normalized_coordinates, is_linear, blends_levels;
    int address_modes[3];
    unsigned border[4]; /* as a fetch returns it */
    float min_level, max_level, level_bias;
} cu2port_texture;

#endif
