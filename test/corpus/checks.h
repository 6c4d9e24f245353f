// What the library programs share: arrays on the device, repeatable random numbers, and the verdict.
#pragma once
#include <cmath>
#include <cstdio>
#include <cuda_runtime.h>
#include <vector>

inline int failures;

#define EXPECT(condition, ...)                                                                     \
  do {                                                                                             \
    if (!(condition) && failures++ < 20) {                                                         \
      printf("FAIL: line %d: %s", __LINE__, #condition);                                           \
      printf("; " __VA_ARGS__);                                                                    \
      puts("");                                                                                    \
    }                                                                                              \
  } while (0)

inline int verdict() {
  cudaError_t error = cudaDeviceSynchronize();
  EXPECT(error == cudaSuccess, "%s", cudaGetErrorString(error));
  if (!failures) puts("PASS");
  return failures != 0;
}

template <class T> struct DeviceArray {
  T *data = nullptr;
  size_t count;

  explicit DeviceArray(size_t size) : count(size) {
    cudaMalloc(&data, count * sizeof(T));
    cudaMemset(data, 0, count * sizeof(T));
  }
  DeviceArray(const std::vector<T> &values) : DeviceArray(values.size()) {
    cudaMemcpy(data, values.data(), count * sizeof(T), cudaMemcpyHostToDevice);
  }
  DeviceArray(const DeviceArray &) = delete;
  ~DeviceArray() { cudaFree(data); }

  std::vector<T> read(size_t size) const {
    std::vector<T> values(size);
    cudaMemcpy((void *)values.data(), data, size * sizeof(T), cudaMemcpyDeviceToHost);
    return values;
  }
  std::vector<T> read() const { return read(count); }
};

inline unsigned random_word() {
  static unsigned long long state = 1;
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (unsigned)(state >> 32);
}

inline std::vector<int> random_ints(size_t count, int bound) {
  std::vector<int> values(count);
  for (int &value : values) value = (int)(random_word() % bound);
  return values;
}

// Equal, with zeros of one sign, or both NaN.
inline bool identical(double a, double b) {
  return a != a ? b != b : a == b && std::signbit(a) == std::signbit(b);
}

inline bool close_to(double got, double want, double tolerance) {
  return identical(got, want) || std::fabs(got - want) <= tolerance * std::fmax(1, std::fabs(want));
}
