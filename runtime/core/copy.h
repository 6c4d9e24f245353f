// Copies and fills of boxes of bytes. A plain range is a box of one row.
#ifndef CU2PORT_CORE_COPY_H
#define CU2PORT_CORE_COPY_H

#include "stream.h"

typedef struct {
    char *address;
    size_t pitch, slice_pitch;
} Place;

typedef struct {
    Place to, from;
    struct cudaExtent extent; // the width is in bytes
    enum cudaMemcpyKind kind;
    bool is_async;
} Copy;

typedef struct {
    Place to;
    struct cudaExtent extent;
    uint32_t pattern;
    size_t pattern_size;
    bool is_async;
} Fill;

static inline Place place_of_rows(const void *address, size_t pitch, size_t height) {
    return (Place){(char *)address, pitch, pitch * height};
}

static inline Copy copy_of_range(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                                 bool is_async) {
    return (Copy){place_of_rows(to, size, 1), place_of_rows(from, size, 1), {size, 1, 1}, kind, is_async};
}

cudaError_t cu2port_copy_check(const Copy *copy);
cudaError_t cu2port_fill_check(const Fill *fill);
Operation cu2port_copy_operation(const Copy *copy);
Operation cu2port_fill_operation(const Fill *fill);
// Checks and submits.
cudaError_t cu2port_copy_submit(Copy copy, cudaStream_t stream);
cudaError_t cu2port_fill_submit(Fill fill, cudaStream_t stream);

// Resolves the positions and arrays of a three-dimensional copy.
cudaError_t cu2port_copy_describe(Copy *copy, const struct cudaMemcpy3DParms *parameters);

// Copies at once, whatever the streams are doing, and keeps the lock.
void cu2port_copy_now(const Device *device, void *to, const void *from, size_t size);

#endif
