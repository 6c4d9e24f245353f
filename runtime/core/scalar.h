// The libraries' data types, and single values of them on the host.
#ifndef CU2PORT_CORE_SCALAR_H
#define CU2PORT_CORE_SCALAR_H

#include <stdbool.h>
#include <stddef.h>

#include "library_types.h"

typedef struct {
    double real, imaginary;
} Scalar;

// 0 for a type that kernels cannot load and store.
size_t cu2port_type_size(cudaDataType type);
bool cu2port_type_is_complex(cudaDataType type);
// The type of a real or an imaginary part.
cudaDataType cu2port_type_of_part(cudaDataType type);
// The type in which arithmetic on this one is done: single precision for the narrow ones.
cudaDataType cu2port_type_widened(cudaDataType type);

// The type is CUDA_R_32I, or one of 16, 32 or 64 bits of IEEE floating point. Halves are only read.
Scalar cu2port_scalar_read(const void *pointer, cudaDataType type);
void cu2port_scalar_write(void *pointer, cudaDataType type, Scalar value);

static inline bool scalar_equals(Scalar value, double real) {
    return value.real == real && value.imaginary == 0;
}

#endif
