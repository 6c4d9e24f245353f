// Reads the text that cu2port/image.h lays down.
#ifndef CU2PORT_DRIVER_IMAGE_H
#define CU2PORT_DRIVER_IMAGE_H

#include "calls.h"

// Its address serves as its kernel's stub.
struct CUfunc_st {
    const char *name;
    const cu2port_kernel *kernel;
    const size_t *offsets; // of the parameters in a buffer, and then of their end
    // For launches as they were before CUDA 4.
    dim3 block;
    unsigned shared_size;
    char *arguments;
};

typedef struct {
    cu2port_module module;
    struct CUfunc_st *functions; // beside its kernels
} Unit;

typedef struct {
    List units;
    const char *start, *end; // of the units' text
    List memory;             // all that it owns
} Image;

// Returns NULL, or what is wrong with the text. It reads nothing past a NUL, or the module's end.
const char *cu2port_image_read(Image *image, const char *text, const char *name);
void cu2port_image_free(Image *image);

#endif
