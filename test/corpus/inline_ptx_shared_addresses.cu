// 32-bit addresses in shared memory, and the instructions that take them.
// modes: opencl ir wave64 wave32 wave64-hip5
#include "checks.h"

__device__ unsigned shared_address(const void *pointer) {
  unsigned address;
  asm("{ .reg .u64 wide; cvta.to.shared.u64 wide, %1; cvt.u32.u64 %0, wide; }" : "=r"(address) : "l"(pointer));
  return address;
}

__global__ void stage(const int *input, int *output) {
  __shared__ int total;
  __shared__ alignas(16) int fixed[128];
  extern __shared__ int4 dynamic[];
  int t = threadIdx.x;
  unsigned to_fixed = __cvta_generic_to_shared(fixed), to_dynamic = shared_address(dynamic);
  if (t == 0) asm volatile("st.shared.u32 [%0], %1;" ::"r"(shared_address(&total)), "r"(0));
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to_fixed + 16 * t), "l"(input + 4 * t));
  asm volatile("cp.async.ca.shared::cta.global.L2::128B [%0], [%1], %2, %3;" ::"r"(to_dynamic + 16 * t),
               "l"(input + 4 * t), "n"(16), "r"(t % 17));
  asm volatile("cp.async.commit_group; cp.async.wait_group 0;");
  __syncthreads();
  asm volatile("red.shared.add.s32 [%0], %1;" ::"r"(shared_address(&total)), "r"(t));
  __syncthreads();
  int a, b;
  asm volatile("ld.shared.v2.s32 {%0, %1}, [%2+8];" : "=r"(a), "=r"(b) : "r"(to_fixed + 16 * (31 - t)));
  output[t] = a - b + *(int *)__cvta_shared_to_generic(to_fixed + 4) + total + to_dynamic % 16;
  ((int4 *)output)[8 + t] = dynamic[t];
}

int main() {
  std::vector<int> values = random_ints(128, 1 << 28);
  DeviceArray<int> input(values), output(32 + 128);
  stage<<<1, 32, 512>>>(input.data, output.data);
  std::vector<int> found = output.read();
  for (int t = 0; t < 32; t++) {
    EXPECT(found[t] == values[126 - 4 * t] - values[127 - 4 * t] + values[1] + 496, "thread %d", t);
    for (int byte = 0; byte < 16; byte++)
      EXPECT(((char *)&found[32 + 4 * t])[byte] == (byte < t % 17 ? ((char *)&values[4 * t])[byte] : 0));
  }
  return verdict();
}
