// always: ir
// flags: -rdc=true
// modes: opencl ir oclgrind wave64 wave32 wave64-hip5 wave32-hip5
// A kernel calls device code of two other files, and shares their variables with their own kernels.
#include "library.cuh"

#include <cstdio>

static __device__ int offset = 1000;
static __device__ int adjust(int x) { return x + offset; }

static __global__ void apply(Scaler scale, int *out) {
    board()[threadIdx.x] = 0;
    post(weights[0]);
    out[threadIdx.x] = adjust(scale(threadIdx.x)) + board()[threadIdx.x] + swapped({5, 0}, scale).high;
}

int main() {
    const int N = 8, table[4] = {7, 2, 3, 4};
    int *out, got[N], total = 0;
    cudaMalloc(&out, sizeof got);
    cudaMemcpyToSymbol(weights, table, sizeof(int));
    apply<<<1, N>>>(Scaler{3}, out);
    int raised = offset_used_by_library();
    apply<<<1, N>>>(Scaler{2}, out);
    cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
    cudaMemcpyFromSymbol(&total, calls, sizeof total);
    bool ok = raised == 5 + 100 + N && total == 100 + 2 * N;
    for (int t = 0; t < N; t++)
        ok = ok && got[t] == 2 * (t * table[t % 4] + raised) + 1000 + 7 + 10;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
