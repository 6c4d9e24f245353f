// CUDA arrays: the opaque memory behind textures and surfaces. Here it is dense rows in device memory.
#ifndef CU2PORT_CORE_ARRAY_H
#define CU2PORT_CORE_ARRAY_H

#include "copy.h"

typedef struct cudaArray {
    struct cudaChannelFormatDesc format;
    struct cudaExtent extent; // in elements, with 0 for a dimension that it lacks
    unsigned flags;
    size_t element_size;
    Place place;
    bool is_level; // of a mipmapped array, which owns it
} Array;

// The levels follow each other in one allocation.
typedef struct cudaMipmappedArray {
    unsigned level_count;
    Array levels[];
} Mipmap;

// 0 if textures cannot have this format.
size_t cu2port_format_size(const struct cudaChannelFormatDesc *format);
bool cu2port_array_is_live(const Array *array);
bool cu2port_mipmap_is_live(const Mipmap *mipmap);
void cu2port_arrays_reset(const Device *device);
// Finds a box in the array, or says that it does not fit. Horizontal measures are in bytes.
bool cu2port_array_locate(const Array *array, struct cudaPos position, struct cudaExtent extent,
                          Place *place);

#endif
