// Each unit has its own texture reference and its own variable, though their names are alike.
// modes: opencl ir wave64 wave32 wave64-hip5 wave32-hip5
#include <cstdio>

texture<float, 1, cudaReadModeElementType> samples;
__constant__ float gain = 2;

void add_other(float *sums, const float *input);

static __global__ void add(float *sums) {
    sums[threadIdx.x] += gain * tex1Dfetch(samples, threadIdx.x);
}

int main() {
    float host[8] = {1, 2, 3, 4, 5, 6, 7, 8}, *input, *sums;
    cudaMalloc(&input, sizeof host);
    cudaMalloc(&sums, sizeof host);
    cudaMemcpy(input, host, sizeof host, cudaMemcpyHostToDevice);
    cudaMemset(sums, 0, sizeof host);
    cudaBindTexture(0, samples, input, 3 * sizeof(float));
    add_other(sums, input + 4);
    add<<<1, 4>>>(sums);
    cudaMemcpy(host, sums, sizeof host, cudaMemcpyDeviceToHost);
    bool ok = host[0] == 502 && host[2] == 706 && host[3] == 800; // the last lies outside this binding
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
