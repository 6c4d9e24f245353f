// A call whose value is a constant still does what else it does.
// flags: --lowering source
// modes: opencl wave64 wave32
#include "checks.h"

__host__ __device__ constexpr int advance(int &position) {
  position += 2;
  return 1;
}
__host__ __device__ constexpr int bits(int n) { return n ? 1 + bits(n / 2) : 0; }

__global__ void walk(int *out) {
  int position = out[0];
  out[1] = advance(position) + bits(200);
  out[2] = position;
}

int main() {
  DeviceArray<int> out(std::vector<int>{5, 0, 0});
  walk<<<1, 1>>>(out.data);
  EXPECT((out.read() == std::vector<int>{5, 9, 7}), "the position did not advance");
  return verdict();
}
