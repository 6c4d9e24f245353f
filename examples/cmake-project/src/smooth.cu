#include "smooth.h"

__global__ void smooth_kernel(const float *in, float *out, int size) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < size)
        out[i] = (in[(i + size - 1) % size] + in[i] + in[(i + 1) % size]) / 3;
}

cudaError_t smooth(const float *in, float *out, int size, cudaStream_t stream) {
    smooth_kernel<<<(size + 63) / 64, 64, 0, stream>>>(in, out, size);
    return cudaGetLastError();
}
