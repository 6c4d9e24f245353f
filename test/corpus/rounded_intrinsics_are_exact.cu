// __fmul_rn and __fadd_rn are never fused; __fdiv_rn, __fsqrt_rn and __frsqrt_rn round correctly, with
// -use_fast_math too.
// flags: -use_fast_math
#include <cmath>
#include <cstdio>
#include <cuda_runtime.h>

__global__ void round_all(const float *in, float4 *out) {
  float x = in[threadIdx.x], y = in[255 - threadIdx.x];
  out[threadIdx.x] = make_float4(__fadd_rn(__fmul_rn(x, y), -x), __fdiv_rn(x, y), __fsqrt_rn(x), __frsqrt_rn(x));
}

int main() {
  float h[256], *in;
  float4 got[256], *out;
  for (int i = 0; i < 256; i++) h[i] = 1 + i / 97.0f;
  cudaMalloc(&in, sizeof h);
  cudaMalloc(&out, sizeof got);
  cudaMemcpy(in, h, sizeof h, cudaMemcpyHostToDevice);
  round_all<<<1, 256>>>(in, out);
  cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
  int fused = 0, quotients = 0, roots = 0, reciprocals = 0;
  for (int i = 0; i < 256; i++) {
    volatile float product = h[i] * h[255 - i];
    fused += got[i].x != product - h[i];
    quotients += got[i].y != (float)((double)h[i] / h[255 - i]);
    roots += got[i].z != (float)sqrt((double)h[i]);
    reciprocals += got[i].w != (float)(1 / sqrtl(h[i]));
  }
  if (fused + quotients + roots + reciprocals) {
    printf("FAIL of 256: %d sums, %d quotients, %d roots, %d reciprocal roots\n", fused, quotients, roots, reciprocals);
    return 1;
  }
  puts("PASS");
  return 0;
}
