// nvcc does not need `template` before the name of a dependent member template.
// modes: opencl ir oclgrind wave64 wave32
#include "checks.h"

template <class T> struct Scaler {
  template <int N> __host__ __device__ static T repeat(T value) { return N * value; }
  template <int N> __host__ __device__ static int narrow(T value) { return (int)value / N; }
};

template <class T> __host__ __device__ T combine(T value) {
  return Scaler<T>::repeat<3>(value) + Scaler<T>::narrow<1>(value);
}

template <class T> __global__ void apply(T *output) {
  output[threadIdx.x] = combine(threadIdx.x * (T)0.5) + Scaler<T>::repeat<2>(1);
}

int main() {
  DeviceArray<float> output(3);
  apply<<<1, 3>>>(output.data);
  EXPECT(output.read() == std::vector<float>({2, 3.5f, 6}));
  EXPECT(combine(2.5f) == 9.5f);
  return verdict();
}
