// Thrust's sorts, merges, sets and searches against the standard library: in kernels, on the host, and within a thread.
// modes: opencl ir wave64 wave32
// slow: wave64 wave32
// no-ocloc: version 22.43 overflows its stack on these kernels, which a current one compiles.
#include "checks.h"
#include <algorithm>
#include <numeric>
#include <thrust/binary_search.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/merge.h>
#include <thrust/random.h>
#include <thrust/reduce.h>
#include <thrust/set_operations.h>
#include <thrust/shuffle.h>
#include <thrust/sort.h>

typedef std::vector<int> Ints;
typedef thrust::device_vector<int> DeviceInts;

Ints stable_order(const Ints &keys, int begin, int end) {
  Ints order(end - begin);
  std::iota(order.begin(), order.end(), begin);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return keys[a] < keys[b]; });
  return order;
}

void check_sorts(int n) {
  Ints x = random_ints(n, n / 3 + 1), sorted = x, places(n);
  std::sort(sorted.begin(), sorted.end());
  std::iota(places.begin(), places.end(), 0);
  DeviceInts keys = x, values = places;
  thrust::sort_by_key(keys.begin(), keys.end(), values.begin());
  EXPECT(keys == sorted && values == stable_order(x, 0, n), "%d", n);

  keys = x, values = places;
  auto pairs = thrust::make_zip_iterator(thrust::make_tuple(keys.begin(), values.begin()));
  thrust::sort(pairs, pairs + n);
  EXPECT(keys == sorted && values == stable_order(x, 0, n), "%d", n);

  thrust::host_vector<int> h = x;
  thrust::sort(h.rbegin(), h.rend(), thrust::greater<int>());
  EXPECT(h == sorted && thrust::is_sorted(h.begin(), h.end()), "%d", n);

  values = places;
  thrust::shuffle(values.begin(), values.end(), thrust::default_random_engine(n));
  h = values;
  EXPECT(n < 60 || h != places, "%d", n);
  std::sort(h.begin(), h.end());
  EXPECT(h == places, "%d", n);
}

void check_sorted_ranges(int left_count, int right_count) {
  Ints a = random_ints(left_count, 90), b = random_ints(right_count, 100), want;
  std::sort(a.begin(), a.end());
  std::sort(b.begin(), b.end());
  DeviceInts left = a, right = b, out(a.size() + b.size());
#define SAME(name)                                                                                 \
  want.clear();                                                                                    \
  std::name(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(want));                     \
  EXPECT(DeviceInts(out.begin(), thrust::name(left.begin(), left.end(), right.begin(), right.end(), out.begin())) == want, #name);
  SAME(merge) SAME(set_union) SAME(set_intersection) SAME(set_difference) SAME(set_symmetric_difference)

  want.clear();
  for (int value : b) want.push_back((int)(std::upper_bound(a.begin(), a.end(), value) - a.begin()));
  EXPECT(DeviceInts(out.begin(), thrust::upper_bound(left.begin(), left.end(), right.begin(), right.end(), out.begin())) == want);
  EXPECT(thrust::binary_search(left.begin(), left.end(), 50) == std::binary_search(a.begin(), a.end(), 50));
}

const int ROW = 77, ROWS = 8;

__global__ void sort_rows(int *keys, int *values, int *sums) {
  keys += threadIdx.x * ROW, values += threadIdx.x * ROW;
  thrust::stable_sort_by_key(thrust::seq, keys, keys + ROW, values);
  sums[threadIdx.x] = thrust::reduce(thrust::seq, keys, thrust::lower_bound(thrust::seq, keys, keys + ROW, 10));
}

void check_within_threads() {
  Ints x = random_ints(ROW * ROWS, 20), places(x.size()), want_values, want_sums(ROWS);
  std::iota(places.begin(), places.end(), 0);
  DeviceArray<int> keys(x), values(places), sums(ROWS);
  sort_rows<<<1, ROWS>>>(keys.data, values.data, sums.data);
  for (int row = 0; row < ROWS; row++)
    for (int place : stable_order(x, row * ROW, (row + 1) * ROW)) {
      want_values.push_back(place);
      want_sums[row] += x[place] < 10 ? x[place] : 0;
    }
  EXPECT(values.read() == want_values && sums.read() == want_sums);
}

int main() {
  for (int n : {0, 1, 2, 63, 64, 129, 5003}) check_sorts(n);
  check_sorted_ranges(0, 0), check_sorted_ranges(0, 70), check_sorted_ranges(300, 171);
  check_within_threads();
  return verdict();
}
