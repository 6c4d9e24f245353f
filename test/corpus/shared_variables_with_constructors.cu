// nvcc takes a __shared__ variable whose type has a constructor, and does not run it.
// modes: wave64 wave64-hip5 hipcc wave32
// slow: wave32
#include "checks.h"

struct Range {
  float low, high;
  __host__ __device__ Range() : low(1e30f), high(-1e30f) {}
  __device__ void take(const Range &other) { low = fminf(low, other.low), high = fmaxf(high, other.high); }
};

struct Counter {
  int count = 7;
};

struct Tally {
  Counter inner;
};
typedef Tally Score;

__shared__ Counter in_file;

template <class T> __device__ T extremes(T mine) {
  __shared__ T part[64];
  part[threadIdx.x] = mine;
  auto fold = [=](int step) { part[threadIdx.x].take(part[threadIdx.x + step]); };
  for (int step = 32; step; step /= 2) {
    __syncthreads();
    if (threadIdx.x < step) fold(step);
  }
  __syncthreads();
  return part[0];
}

__global__ void measure(float *out) {
  static __shared__ Score first, grid[2][3];
  Range mine;
  mine.low = mine.high = (int)(threadIdx.x * 37 % 64) - 20;
  if (threadIdx.x == 5) first.inner.count = 1, grid[1][2].inner.count = 20, in_file.count = 300;
  Range all = extremes(mine);
  if (threadIdx.x == 63) {
    out[0] = all.low, out[1] = all.high;
    out[2] = first.inner.count + grid[1][2].inner.count + in_file.count + 1000 * sizeof grid;
  }
}

int main() {
  DeviceArray<float> out(3);
  measure<<<1, 64>>>(out.data);
  std::vector<float> got = out.read();
  EXPECT(got[0] == -20 && got[1] == 43 && got[2] == 24321, "%g %g %g", got[0], got[1], got[2]);
  return verdict();
}
