// Two warps, which share a wavefront on AMD, feed mma from ldmatrix and movmatrix.
// modes: opencl ir wave64 wave32 wave64-hip5
#include "checks.h"
#include <cuda_fp16.h>

__host__ __device__ int a_at(int warp, int row, int k) { return (row * 7 + k * 3 + warp) % 11 - 5; }
__host__ __device__ int b_at(int k, int column) { return (k * 5 + column * 2) % 7 - 3; }

__device__ unsigned bytes_of_a(int warp, int row, int k) {
  unsigned word = 0;
  for (int i = 0; i < 4; i++) word |= (a_at(warp, row, k + i) & 0xff) << 8 * i;
  return word;
}

enum { HALVES, HALF_SUMS, BYTES, TF32, KINDS };

__global__ void multiply(float *out) {
  __shared__ __align__(16) half a[2][16][16], b[16][8];
  int warp = threadIdx.x / 32, lane = threadIdx.x % 32, group = lane / 4, place = lane % 4;
  for (int i = lane; i < 256; i += 32) a[warp][i / 16][i % 16] = __int2half_rn(a_at(warp, i / 16, i % 16));
  for (int i = threadIdx.x; i < 128; i += 64) b[i / 8][i % 8] = __int2half_rn(b_at(i / 8, i % 8));
  __syncthreads();

  unsigned x[4], y[2], sums[2] = {}, bytes = 0;
  float d[KINDS][4] = {{1, 1, 1, 1}};
  int whole[4] = {};
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(x[0]), "=r"(x[1]), "=r"(x[2]), "=r"(x[3])
               : "r"((unsigned)__cvta_generic_to_shared(&a[warp][lane % 16][lane / 16 * 8])));
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.b16 {%0, %1}, [%2];" : "=r"(y[0]), "=r"(y[1]) : "l"(b[lane % 16]));
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(d[HALVES][0]), "+f"(d[HALVES][1]), "+f"(d[HALVES][2]), "+f"(d[HALVES][3])
      : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(y[0]), "r"(y[1]));

  unsigned untransposed = *(unsigned *)&b[group][2 * place];
  asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(y[0]) : "r"(untransposed));
  asm("mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %3}, {%4}, {%0, %1};"
      : "+r"(sums[0]), "+r"(sums[1])
      : "r"(x[0]), "r"(x[1]), "r"(y[0]));

  for (int i = 0; i < 4; i++) bytes |= (b_at(4 * place + i, group) & 0xff) << 8 * i;
  asm("mma.sync.aligned.m16n8k16.row.col.s32.s8.s8.s32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
      : "+r"(whole[0]), "+r"(whole[1]), "+r"(whole[2]), "+r"(whole[3])
      : "r"(bytes_of_a(warp, group, 4 * place)), "r"(bytes_of_a(warp, group + 8, 4 * place)), "r"(bytes));

  asm("mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
      : "+f"(d[TF32][0]), "+f"(d[TF32][1]), "+f"(d[TF32][2]), "+f"(d[TF32][3])
      : "r"(__float_as_uint(a_at(warp, group, place))), "r"(__float_as_uint(a_at(warp, group + 8, place))),
        "r"(__float_as_uint(b_at(place, group))));

  for (int i = 0; i < 4; i++) {
    d[HALF_SUMS][i] = __half2float(__ushort_as_half(sums[i / 2] >> i % 2 * 16));
    d[BYTES][i] = whole[i];
    for (int kind = 0; kind < KINDS; kind++)
      out[((kind * 2 + warp) * 16 + group + i / 2 * 8) * 8 + 2 * place + i % 2] = d[kind][i];
  }
}

int main() {
  const int depths[KINDS] = {16, 8, 16, 4};
  DeviceArray<float> out(KINDS * 2 * 128);
  multiply<<<1, 64>>>(out.data);
  std::vector<float> got = out.read();
  for (int at = 0; at < (int)got.size(); at++) {
    int kind = at / 256, want = kind == HALVES;
    for (int k = 0; k < depths[kind]; k++) want += a_at(at / 128 % 2, at / 8 % 16, k) * b_at(k, at % 8);
    EXPECT(got[at] == want, "kind %d, element %d: %g, not %d", kind, at % 256, got[at], want);
  }
  return verdict();
}
