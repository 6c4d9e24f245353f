// CUB's device-wide algorithms on a stream, with empty and odd sizes, against the standard library.
// modes: opencl ir wave64 wave32
// slow: wave64 wave32
#include "checks.h"
#include <algorithm>
#include <cub/cub.cuh>
#include <numeric>

typedef std::vector<int> Ints;
cudaStream_t stream;

// Asks how much storage the call needs, and makes it.
#define RUN(function, ...)                                                                         \
  do {                                                                                             \
    size_t bytes = 0;                                                                              \
    EXPECT(function(nullptr, bytes, __VA_ARGS__, stream) == cudaSuccess && bytes > 0);             \
    DeviceArray<char> storage(bytes);                                                              \
    EXPECT(function(storage.data, bytes, __VA_ARGS__, stream) == cudaSuccess);                     \
    cudaStreamSynchronize(stream);                                                                 \
  } while (0)

struct IsSmall {
  __host__ __device__ bool operator()(int x) const { return x < 3; }
};

void check_folds(int n) {
  Ints x = random_ints(n, 8), want(n), lengths;
  DeviceArray<int> input(x), output(n), counts(n), one(Ints{-1});
  RUN(cub::DeviceReduce::Sum, input.data, one.data, n);
  EXPECT(one.read()[0] == std::accumulate(x.begin(), x.end(), 0), "%d", n);
  DeviceArray<cub::KeyValuePair<int, int>> least(1);
  RUN(cub::DeviceReduce::ArgMin, input.data, least.data, n);
  EXPECT(least.read()[0].key == (n ? std::min_element(x.begin(), x.end()) - x.begin() : 1), "%d", n);
  RUN(cub::DeviceScan::ExclusiveSum, input.data, output.data, n);
  std::exclusive_scan(x.begin(), x.end(), want.begin(), 0);
  EXPECT(output.read() == want, "%d", n);

  RUN(cub::DevicePartition::If, input.data, output.data, one.data, n, IsSmall());
  want = x;
  int small = (int)(std::stable_partition(want.begin(), want.end(), IsSmall()) - want.begin());
  std::reverse(want.begin() + small, want.end());
  EXPECT(output.read() == want && one.read()[0] == small, "%d", n);
  RUN(cub::DeviceSelect::If, input.data, output.data, one.data, n, IsSmall());
  want.resize(small);
  EXPECT(output.read(one.read()[0]) == want, "%d", n);

  RUN(cub::DeviceRunLengthEncode::Encode, input.data, output.data, counts.data, one.data, n);
  want.clear();
  for (int value : x) {
    if (want.empty() || want.back() != value) want.push_back(value), lengths.push_back(0);
    lengths.back()++;
  }
  EXPECT(output.read(one.read()[0]) == want && counts.read(want.size()) == lengths, "%d", n);

  DeviceArray<int> bins(Ints(3, -1));
  RUN(cub::DeviceHistogram::HistogramEven, input.data, bins.data, 4, 1, 7, n);
  want.assign(3, 0);
  for (int value : x)
    if (1 <= value && value < 7) want[(value - 1) / 2]++;
  EXPECT(bins.read() == want, "%d", n);
}

void check_sorts(int n) {
  Ints x = random_ints(n, 2000), places(n), order;
  std::iota(places.begin(), places.end(), 0);
  std::vector<float> reals(n);
  for (int i = 0; i < n; i++) x[i] -= 1000, reals[i] = x[i] / 7.0f;
  DeviceArray<int> keys(x), values(places), keys_out(n), values_out(n);
  RUN(cub::DeviceRadixSort::SortPairs, keys.data, keys_out.data, values.data, values_out.data, n, 2, 6);
  order = places;
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return (x[a] & 0x3c) < (x[b] & 0x3c); });
  EXPECT(values_out.read() == order, "%d", n);

  DeviceArray<float> one(reals), other(n);
  cub::DoubleBuffer<float> buffers(one.data, other.data);
  RUN(cub::DeviceRadixSort::SortKeysDescending, buffers, n, 0, 32);
  std::sort(reals.rbegin(), reals.rend());
  EXPECT((buffers.Current() == one.data ? one : other).read() == reals, "%d", n);

  Ints bounds = {0, n / 3, n / 3, n}, sums;
  DeviceArray<int> offsets(bounds), totals(3);
  RUN(cub::DeviceSegmentedReduce::Sum, keys.data, totals.data, 3, offsets.data, offsets.data + 1);
  RUN(cub::DeviceSegmentedSort::SortKeys, keys.data, keys_out.data, n, 3, offsets.data, offsets.data + 1);
  for (int i = 0; i < 3; i++) {
    sums.push_back(std::accumulate(x.begin() + bounds[i], x.begin() + bounds[i + 1], 0));
    std::sort(x.begin() + bounds[i], x.begin() + bounds[i + 1]);
  }
  EXPECT(totals.read() == sums && keys_out.read() == x, "%d", n);
}

int main() {
  cudaStreamCreate(&stream);
  for (int n : {0, 1, 5003}) check_folds(n), check_sorts(n);
  cudaStreamDestroy(stream);
  return verdict();
}
