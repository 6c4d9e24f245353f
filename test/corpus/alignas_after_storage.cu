// nvcc takes alignas after __shared__ and __device__, where clang alone does not.
// modes: opencl ir oclgrind wave64 wave32
#include "checks.h"

__device__ alignas(32) int offsets[4] = {10, 20, 30, 40};

__global__ void gather(int *output) {
  __shared__ char before[3];
  __shared__ alignas(alignof(int4)) int values[4];
  extern __shared__ char bytes[];
  int t = threadIdx.x;
  if (t < 3) before[t] = 1;
  bytes[t] = t, values[t] = offsets[t];
  __syncthreads();
  output[t] = ((int4 *)values)->z + bytes[3 - t] + before[0] + (size_t)values % 16 + (size_t)offsets % 32;
}

int main() {
  DeviceArray<int> output(4);
  gather<<<1, 4, 16>>>(output.data);
  EXPECT(output.read() == std::vector<int>({34, 33, 32, 31}));
  return verdict();
}
