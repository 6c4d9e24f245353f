// Suffixes choose the rounding, a NaN is unordered, and the members of a pair are halves.
#include "checks.h"
#include <cuda_fp16.h>

__device__ float written(float value) {
  half2 pair = __float2half2_rn(0);
  pair.y = __float2half(value);
  return __high2float(pair);
}

// `zero` keeps the operands from the compiler.
__global__ void probe(int zero, int *wrong) {
  half nan = __ushort_as_half(0x7e00 + zero), one = __ushort_as_half(0x3c00 + zero);
  half2 pair = __floats2half2_rn(8 + zero, -0.5f);
  bool holds[] = {
      __half2float(__float2half_rz(4099.f + zero)) == 4096,
      __half2float(__float2half_ru(4097.f + zero)) == 4100,
      __int2float_rz(16777219 + zero) == 16777218.f,
      __double2float_ru(16777216.5 + zero) == 16777218.f,
      __uint2double_rn(3000000000u + zero) == 3e9,
      __half2int_rn(__float2half(6.75f + zero)) == 7,
      __half2int_rd(__float2half(-6.75f + zero)) == -7,
      __half2short_ru(__float2half(6.25f + zero)) == 7,
      __half2uint_rn(__float2half(0.75f + zero)) == 1,
      __half2float(__int2half_rz(4099 + zero)) == 4096,
      !(nan <= one) && !(nan >= one) && !__hne(nan, one) && __hltu(nan, one) && __hequ(nan, one),
      __half_as_ushort(__hadd_sat(nan, one)) == 0,
      __saturatef(__half2float(nan)) == 0,
      __half2float(__floats2half2_rn(1.5f + zero, 0.25f).x) == 1.5f,
      __half2float((pair * pair).y) == 0.25f,
      written(4.5f + zero) == 4.5f,
      __low2float(h2rcp(pair)) == 0.125f && __high2float(h2rcp(pair)) == -2,
      __half2float(hrcp(pair.x)) == 0.125f,
      __hadd(10 + zero, 31) == 20 && __rhadd(10 + zero, 31) == 21 && __hadd(zero - 50, 10) == -20,
      __uhadd(4000000000u + zero, 4000000001u) == 4000000000u,
      __urhadd(4000000000u + zero, 4000000001u) == 4000000001u,
  };
  for (int i = 0; i < (int)sizeof holds; i++) *wrong |= !holds[i] << i;
}

int main() {
  DeviceArray<int> wrong(1);
  probe<<<1, 1>>>(0, wrong.data);
  EXPECT(!wrong.read()[0], "%x", wrong.read()[0]);
  return verdict();
}
