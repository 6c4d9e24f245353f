// The everyday part of HIP's runtime. A program that calls any other function fails to link.
#pragma once

#include "wavefronts.h"

#include <hip/hip_runtime_api.h>

#define MEMORY_SIZE (1ULL << 36)

// Makes this the last error, unless a kernel has trapped.
hipError_t amd_give(hipError_t error);

bool amd_is_capturing(hipStream_t stream);
// Does the work now, or adds it to the stream's graph with a copy of its data. Data of no size is not copied.
void amd_submit(hipStream_t stream, void (*work)(void *data), void *data, size_t size);
// A copy that lasts as long as the process.
void *amd_keep(const void *bytes, size_t size);
