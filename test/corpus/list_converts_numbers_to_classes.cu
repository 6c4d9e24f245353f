// The numbers of a nested list become the class that the element's constructor takes.
#include <cstdio>
#include <cuda_fp16.h>

struct Tile {
    half2 pairs[3] = {{1.5f, 2.0f}};
};

__global__ void sum(float *out, float x) {
    half2 pairs[2] = {{x, 4.0f}, {8.0f, x * 2}};
    Tile tile;
    out[0] = __low2float(pairs[0]) + __high2float(pairs[0]) + __low2float(pairs[1]) + __high2float(pairs[1]);
    out[1] = __low2float(tile.pairs[0]) * __high2float(tile.pairs[0]) + __low2float(tile.pairs[2]);
}

int main() {
    float *out, got[2] = {};
    cudaMalloc(&out, sizeof got);
    sum<<<1, 1>>>(out, 0.5f);
    cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
    bool ok = got[0] == 13.5f && got[1] == 3;
    ok ? puts("PASS") : printf("FAIL: %g %g\n", got[0], got[1]);
    return !ok;
}
