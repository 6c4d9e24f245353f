// A constant pointer leads to one function, and the others that its chooser names are not translated.
// flags: --lowering auto
// modes: opencl ir wave64 wave32 wave64-hip5 wave32-hip5
#include "checks.h"

typedef int (*Step)(int);
template <int N> __device__ int times(int x) { return N * x; }
__device__ int never_defined(int);

constexpr __device__ Step choose(int n) { return n == 2 ? times<2> : n == 3 ? times<3> : never_defined; }

template <int N> __global__ void scale(int *values) {
  constexpr Step step = choose(N);
  values[threadIdx.x] = step(values[threadIdx.x]);
}

int main() {
  DeviceArray<int> values(std::vector<int>({1, 2, 3}));
  scale<2><<<1, 3>>>(values.data);
  scale<3><<<1, 2>>>(values.data);
  EXPECT(values.read() == std::vector<int>({6, 12, 6}));
  return verdict();
}
