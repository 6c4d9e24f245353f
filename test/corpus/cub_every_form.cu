// The parts of CUB that the other programs leave out, once each, with answers small enough to check by eye.
// modes: opencl
// on hip: refused
#include "checks.h"
#include <cub/cub.cuh>

typedef std::vector<int> Ints;

#define RUN(function, ...)                                                                         \
  do {                                                                                             \
    size_t bytes = 0;                                                                              \
    function(nullptr, bytes, __VA_ARGS__);                                                         \
    DeviceArray<char> storage(bytes);                                                              \
    EXPECT(function(storage.data, bytes, __VA_ARGS__) == cudaSuccess);                             \
  } while (0)
#define HOLDS(array, ...) EXPECT(array.read(Ints({__VA_ARGS__}).size()) == Ints({__VA_ARGS__}))

struct Falling {
  __host__ __device__ bool operator()(int a, int b) const { return a > b; }
};
struct Twice {
  __host__ __device__ int operator()(int x) const { return 2 * x; }
};
struct Mark {
  int *marks;
  __device__ void operator()(int i) const { marks[i] = -i; }
};

// Four threads with two items each.
__global__ void small_tiles(const int *input, int *output) {
  __shared__ cub::WarpExchange<int, 2, 4>::TempStorage exchange;
  __shared__ cub::WarpMergeSort<int, 2, 4>::TempStorage warp_sort;
  __shared__ cub::WarpLoad<int, 2, cub::WARP_LOAD_STRIPED, 4>::TempStorage load;
  __shared__ cub::WarpStore<int, 2, cub::WARP_STORE_DIRECT, 4>::TempStorage store;
  int t = threadIdx.x, items[2], results[2], places[2] = {2 * t, 2 * t + 1};
  cub::WarpLoad<int, 2, cub::WARP_LOAD_STRIPED, 4>(load).Load(input, items, 6, 9);
  cub::WarpExchange<int, 2, 4>(exchange).StripedToBlocked(items, items);
  cub::WarpStore<int, 2, cub::WARP_STORE_DIRECT, 4>(store).Store(output, items);
  cub::BlockAdjacentDifference<int, 4>().SubtractLeft(items, results, cub::Difference(), 1);
  cub::StoreDirectBlocked(t, output + 8, results);
  cub::BlockDiscontinuity<int, 4>().FlagTails(results, items, cub::Inequality());
  cub::StoreDirectBlocked(t, output + 16, results);
  cub::BlockShuffle<int, 4>().Rotate(items[0], output[24 + t], 1);
  output[28 + t] = cub::ShuffleDown<4>(items[1], 2, 3, 0xf);
  cub::BlockMergeSort<int, 4, 2, int>().StableSort(items, places, Falling(), 6, -1);
  cub::StoreDirectBlocked(t, output + 32, places, 6);
  cub::WarpMergeSort<int, 2, 4>(warp_sort).Sort(places, Falling());
  output[38] = cub::WarpScan<int, 4>().Broadcast(places[1], 1);
}

int main() {
  DeviceArray<int> x(Ints{3, 3, 4, 1, 1, 6}), places(Ints{0, 1, 2, 3, 4, 5}), flags(Ints{1, 0, 0, 1, 0, 1}), y(6), z(6), count(1), tiles(39);
  small_tiles<<<1, 4>>>(x.data, tiles.data);
  HOLDS(tiles, 3, 3, 4, 1, 1, 6, 9, 9, /**/ 2, 0, 1, -3, 0, 5, 3, 0, /**/ 0, 1, 1, 0, 1, 1, 0, 1, /**/ 4, 1, 9, 3, /**/ 6, 9, 6, 9, /**/ 5, 2, 0, 1, 3, 4, /**/ 4);

  RUN(cub::DeviceReduce::Max, cub::TransformInputIterator<int, Twice, int *>(x.data, Twice()), y.data, 6);
  HOLDS(y, 12);
  RUN(cub::DeviceReduce::ReduceByKey, x.data, y.data, cub::CountingInputIterator<int>(10), z.data, count.data, cub::Sum(), 6);
  HOLDS(z, 21, 12, 27, 15);
  RUN(cub::DeviceScan::InclusiveScan, x.data, y.data, cub::Max(), 6);
  RUN(cub::DeviceScan::InclusiveSum, y.data, 6);
  HOLDS(y, 3, 6, 10, 14, 18, 24);
  RUN(cub::DeviceAdjacentDifference::SubtractRight, y.data, 6);
  HOLDS(y, -3, -4, -4, -4, -6, 24);
  RUN(cub::DeviceScan::ExclusiveSumByKey, x.data, x.data, y.data, 6);
  HOLDS(y, 0, 3, 0, 0, 1, 0);
  RUN(cub::DeviceSelect::Flagged, x.data, flags.data, y.data, count.data, 6);
  HOLDS(y, 3, 1, 6);
  RUN(cub::DeviceSelect::Unique, x.data, y.data, count.data, 6);
  RUN(cub::DeviceSelect::UniqueByKey, x.data, places.data, cub::DiscardOutputIterator<>(), z.data, count.data, 6);
  HOLDS(y, 3, 4, 1, 6);
  HOLDS(z, 0, 2, 3, 5);
  RUN(cub::DeviceMergeSort::SortPairsCopy, x.data, places.data, y.data, z.data, 6, Falling());
  HOLDS(z, 5, 2, 0, 1, 3, 4);

  DeviceArray<int> bounds(Ints{0, 2, 6});
  RUN(cub::DeviceSegmentedRadixSort::SortPairsDescending, x.data, y.data, places.data, z.data, 6, 2, bounds.data, bounds.data + 1);
  HOLDS(z, 0, 1, 5, 2, 3, 4);
  DeviceArray<cub::KeyValuePair<int, int>> best(2);
  RUN(cub::DeviceSegmentedReduce::ArgMax, x.data, best.data, 2, bounds.data, bounds.data + 1);
  EXPECT(best.read()[0].key == 0 && best.read()[1].key == 3 && best.read()[1].value == 6);
  RUN(cub::DeviceHistogram::HistogramRange, x.data, y.data, 3, bounds.data, 6);
  HOLDS(y, 2, 3);
  DeviceArray<__half> halves(std::vector<__half>{2.0f, 0.5f, 7.0f}), least(3);
  RUN(cub::DeviceReduce::Min, halves.data, least.data, 3);
  EXPECT((float)least.read()[0] == 0.5f);
  RUN(cub::DeviceRadixSort::SortKeysDescending, halves.data, least.data, 3);
  EXPECT((float)least.read()[1] == 2.0f);
  EXPECT(cub::DeviceFor::Bulk(3, Mark{y.data}) == cudaSuccess);
  HOLDS(y, 0, -1, -2);
  return verdict();
}
