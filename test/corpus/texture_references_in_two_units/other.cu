texture<float, 1, cudaReadModeElementType> samples;
__constant__ float gain = 100;

static __global__ void add(float *sums) {
    sums[threadIdx.x] += gain * tex1Dfetch(samples, threadIdx.x);
}

void add_other(float *sums, const float *input) {
    cudaBindTexture(0, samples, input, 4 * sizeof(float));
    add<<<1, 4>>>(sums);
}
