// Each update of cuda::atomic_ref, on each type that has an instruction for it and on one that has none.
// modes: opencl ir wave64 wave32
#include "checks.h"
#include <cuda/atomic>

template <class T, class Cell> __host__ __device__ void sums(Cell cell, T *seen) {
  *seen++ = cell.fetch_add(7);
  *seen++ = cell.fetch_sub(20);
  *seen++ = cell.fetch_max(3);
  *seen++ = cell.fetch_min(-2);
  *seen++ = cell.exchange(12);
}

template <class T, class Cell> __host__ __device__ void bits(Cell cell, T *seen, std::true_type) {
  *seen++ = cell.fetch_or(-250);
  *seen++ = cell.fetch_and(-3);
  *seen++ = cell.fetch_xor(77);
}
template <class T, class Cell> __host__ __device__ void bits(Cell, T *, std::false_type) {}

template <class T> __global__ void update(T *values) {
  cuda::atomic_ref<T, cuda::thread_scope_device> cell(*values);
  sums(cell, values + 1);
  bits(cell, values + 6, std::is_integral<T>());
}

template <class T> struct Plain {
  T *value;
  T exchange(T next) { std::swap(next, *value); return next; }
  T fetch_add(T x) { return exchange(*value + x); }
  T fetch_sub(T x) { return exchange(*value - x); }
  T fetch_max(T x) { return exchange(std::max(*value, x)); }
  T fetch_min(T x) { return exchange(std::min(*value, x)); }
  T fetch_or(T x) { return exchange(*value | x); }
  T fetch_and(T x) { return exchange(*value & x); }
  T fetch_xor(T x) { return exchange(*value ^ x); }
};

template <class T> void check(const char *name) {
  std::vector<T> wanted(9, 5);
  DeviceArray<T> values(wanted);
  update<<<1, 1>>>(values.data);
  sums(Plain<T>{&wanted[0]}, &wanted[1]);
  bits(Plain<T>{&wanted[0]}, &wanted[6], std::is_integral<T>());
  EXPECT(values.read() == wanted, "%s", name);
}

int main() {
#define CHECK_TYPE(T) check<T>(#T);
  CHECK_TYPE(short) CHECK_TYPE(int) CHECK_TYPE(unsigned) CHECK_TYPE(long) CHECK_TYPE(unsigned long)
  CHECK_TYPE(long long) CHECK_TYPE(unsigned long long) CHECK_TYPE(float) CHECK_TYPE(double)
  return verdict();
}
