#pragma once

#include <cuda_runtime.h>

// Replaces each value by the mean of itself and its two neighbours, around a ring.
cudaError_t smooth(const float *in, float *out, int size, cudaStream_t stream);
