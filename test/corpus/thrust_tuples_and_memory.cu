// Thrust beside cuda::std's tuples, its allocators and policies, the set operations by key, and the radix sort
// that numbers take, against the standard library.
// modes: opencl
// on hip: needs a later ROCm
#include "checks.h"
#include <algorithm>
#include <cuda/std/tuple>
#include <thrust/device_new.h>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/tabulate_output_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/mr/allocator.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/system/cpp/execution_policy.h>
#include <thrust/system/cuda/memory_resource.h>

typedef std::vector<int> Ints;
#define ALL(vector) vector.begin(), vector.end()

void check_radix_sorts(int n) {
  std::vector<double> reals(n);
  for (double &x : reals) x = random_word() % 8 ? std::ldexp((int)random_word(), (int)(random_word() % 200) - 100) : random_word() % 2 ? 0.0 : -0.0;
  thrust::device_vector<double> sorted = reals;
  thrust::stable_sort(ALL(sorted), thrust::greater<double>());
  std::stable_sort(ALL(reals), std::greater<double>());
  thrust::host_vector<double> got = sorted;
  EXPECT(std::equal(ALL(reals), got.begin(), identical), "%d", n);

  std::vector<short> shorts(n);
  Ints order(n);
  for (int i = 0; i < n; i++) shorts[i] = (short)random_word(), order[i] = i;
  thrust::device_vector<short> keys = shorts;
  thrust::device_vector<int> values = order;
  thrust::sort_by_key(ALL(keys), values.begin());
  std::stable_sort(ALL(order), [&](int a, int b) { return shorts[a] < shorts[b]; });
  EXPECT(values == order, "%d", n);
}

// A value tells which range, and which place, its key came from.
void check_sets_by_key() {
  typedef std::vector<std::pair<int, int>> Pairs;
  Ints a = random_ints(150, 90), b = random_ints(131, 90), a_values(150), b_values(131);
  std::sort(ALL(a)), std::sort(ALL(b));
  Pairs left, right, expected;
  for (int i = 0; i < 150; i++) left.push_back({a[i], a_values[i] = i});
  for (int i = 0; i < 131; i++) right.push_back({b[i], b_values[i] = -1 - i});
  auto by_key = [](auto x, auto y) { return x.first < y.first; };
  thrust::device_vector<int> x = a, y = b, u = a_values, v = b_values, keys(281), values(281);
  auto matches = [&](auto ends) {
    thrust::host_vector<int> k(keys.begin(), ends.first), w(values.begin(), ends.second);
    Pairs found;
    for (size_t i = 0; i < k.size(); i++) found.push_back({k[i], w[i]});
    return found == std::exchange(expected, {});
  };
#define CHECK_SET(name, ...)                                                                  \
  std::name(ALL(left), ALL(right), std::back_inserter(expected), by_key);                     \
  EXPECT(matches(thrust::name##_by_key(ALL(x), ALL(y), __VA_ARGS__, keys.begin(), values.begin())))
  CHECK_SET(set_union, u.begin(), v.begin());
  CHECK_SET(set_difference, u.begin(), v.begin());
  CHECK_SET(set_symmetric_difference, u.begin(), v.begin());
  std::set_intersection(ALL(left), ALL(right), std::back_inserter(expected), by_key);
  Ints k(150), w(150);
  auto [k_end, w_end] = thrust::set_intersection_by_key(thrust::cpp::par, ALL(a), ALL(b), a_values.begin(), k.begin(), w.begin(), thrust::less<int>());
  EXPECT(k_end - k.begin() == (long)expected.size() && w_end[-1] == expected.back().second);
}

struct SumAndDifference {
  __host__ __device__ cuda::std::tuple<int, int> operator()(cuda::std::tuple<int, int> t) const {
    return {cuda::std::get<0>(t) + cuda::std::get<1>(t), cuda::std::get<0>(t) - cuda::std::get<1>(t)};
  }
};

void check_tuples() {
  thrust::device_vector<int> x = Ints{5, 9, 2}, y = Ints{1, 2, 3};
  auto both = thrust::make_zip_iterator(cuda::std::make_tuple(x.begin(), y.begin()));
  thrust::transform(both, both + 3, thrust::zip_iterator(x.begin(), y.begin()), SumAndDifference());
  EXPECT(x == Ints({6, 11, 5}) && y == Ints({4, 7, -1}));
  auto [least, greatest] = thrust::minmax_element(ALL(x));
  EXPECT(*least == 5 && greatest - x.begin() == 1);
  auto [first, second] = thrust::make_tuple(1, 2.5);
  thrust::tuple<int, double> held(first, second), other(3, 4);
  held.swap(other);
  EXPECT(cuda::std::get<1>(other) == 2.5 && cuda::std::get<0>(held) == 3);
}

template <class System> void fill_with(const thrust::execution_policy<System> &policy, int *first, int value) {
  thrust::uninitialized_fill_n(policy, first, 3, value);
}

struct StoreReversed {
  int *target;
  __host__ __device__ void operator()(ptrdiff_t i, int value) const { target[2 - i] = value; }
};

void check_memory() {
  typedef thrust::mr::stateless_resource_allocator<int, thrust::universal_host_pinned_memory_resource> Pinned;
  thrust::host_vector<int, Pinned> pinned(3, 7);
  cudaPointerAttributes attributes;
  cudaPointerGetAttributes(&attributes, pinned.data());
  EXPECT(attributes.type == cudaMemoryTypeHost);
  fill_with(thrust::host, pinned.data(), 1);
  thrust::universal_host_pinned_vector<int> shared(3);
  fill_with(thrust::device, shared.data().get(), 2);
  EXPECT(pinned[2] == 1 && shared[2] == 2);

  thrust::device_ptr<int> made = thrust::device_new<int>(3), raw = thrust::malloc<int>(thrust::device, 3);
  made[0] = 8;
  thrust::copy_n(made, 3, thrust::make_tabulate_output_iterator(StoreReversed{raw.get()}));
  thrust::device_vector<int> copy(raw, raw + 3, thrust::device_allocator<int>());
  EXPECT(copy == Ints({0, 0, 8}));
  thrust::device_delete(made, 3);
  thrust::free(thrust::device, raw);
}

// Its assignment does nothing to an object that was never constructed.
struct Guarded {
  int value, guard = 0x600d;
  __host__ __device__ Guarded(int start = 0) : value(start) {}
  Guarded(const Guarded &) = default;
  __host__ __device__ Guarded &operator=(const Guarded &other) {
    if (guard == 0x600d) value = other.value;
    return *this;
  }
  __host__ __device__ bool operator<(const Guarded &other) const { return value < other.value; }
};

template <class Vector> void check_own_assignment() {
  Vector items({Guarded(3), Guarded(1), Guarded(2)}, typename Vector::allocator_type());
  thrust::sort(ALL(items));
  EXPECT(Guarded(items[0]).value == 1 && Guarded(items[2]).value == 3);
}

int main() {
  check_own_assignment<thrust::host_vector<Guarded>>();
  check_own_assignment<thrust::device_vector<Guarded>>();
  for (int n : {0, 1, 1025, 70001}) check_radix_sorts(n);
  check_sets_by_key();
  check_tuples();
  check_memory();
  return verdict();
}
