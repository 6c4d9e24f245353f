// Each way to declare a __shared__ object whose constructor nvcc does not run.
// modes: opencl ir wave64 wave32
#include "checks.h"

template <class T> struct Cell {
  T value = 99;
};

__shared__ Cell<int> everywhere;

template <class T> __global__ void pass_round(T *out) {
  static __shared__ Cell<T> left[2][32],
      right[32];
  auto publish = [=](T value) { left[1][threadIdx.x].value = right[threadIdx.x].value = value; };
  publish(threadIdx.x);
  if (threadIdx.x == 0) everywhere.value = 100;
  __syncthreads();
  out[threadIdx.x] = left[1][31 - threadIdx.x].value + 2 * right[threadIdx.x ^ 1].value + everywhere.value;
}

int main() {
  DeviceArray<long> out(32);
  pass_round<<<1, 32>>>(out.data);
  std::vector<long> got = out.read();
  for (int i = 0; i < 32; i++) EXPECT(got[i] == 31 - i + 2 * (i ^ 1) + 100, "%d is %ld", i, got[i]);
  return verdict();
}
