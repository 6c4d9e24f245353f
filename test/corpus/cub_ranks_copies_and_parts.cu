// CUB's ranks, thread helpers, copies, merges, three-way partition, runs and image histograms, against loops.
// modes: opencl
// on hip: refused
#include "checks.h"
#include <algorithm>
#include <cub/cub.cuh>
#include <cuda/std/tuple>
#include <numeric>

#if CUB_CPP_DIALECT != 2017 || THRUST_HOST_SYSTEM != 1
#error "a macro that programs test is missing"
#endif

typedef std::vector<int> Ints;
#define ALL(vector) vector.begin(), vector.end()
#define RUN(function, ...)                                                                         \
  do {                                                                                             \
    size_t bytes = 0;                                                                              \
    EXPECT(function(nullptr, bytes, __VA_ARGS__) == cudaSuccess);                                  \
    DeviceArray<char> storage(bytes);                                                              \
    EXPECT(function(storage.data, bytes, __VA_ARGS__) == cudaSuccess);                             \
  } while (0)

struct Below {
  int bound;
  __host__ __device__ bool operator()(int x) const { return x < bound; }
};
struct Combine {
  __host__ __device__ int operator()(int a, int b) const { return 10 * a + b; }
};

void check_selections(int n) {
  Ints x = random_ints(n, 3), parts[3], offsets, lengths;
  for (int i = 0; i < n; i++) x[i] = 3 * i * (i % 7 == 0) + x[i];
  DeviceArray<int> input(x), a(n), b(n), c(n), counts(2);
  for (int value : x) parts[value < 1 ? 0 : value < 100 ? 1 : 2].push_back(value);
  RUN(cub::DevicePartition::If, input.data, a.data, b.data, c.data, counts.data, n, Below{1}, Below{100});
  EXPECT(counts.read() == Ints({(int)parts[0].size(), (int)parts[1].size()}), "%d", n);
  EXPECT(a.read(parts[0].size()) == parts[0] && b.read(parts[1].size()) == parts[1] && c.read(parts[2].size()) == parts[2], "%d", n);
  RUN(cub::DeviceSelect::FlaggedIf, input.data, input.data, a.data, counts.data, n, Below{1});
  EXPECT(a.read(counts.read()[0]) == parts[0], "%d", n);

  for (int i = 0, end; i < n; i = end) {
    for (end = i; end < n && x[end] == x[i];) end++;
    if (end - i > 1) offsets.push_back(i), lengths.push_back(end - i);
  }
  RUN(cub::DeviceRunLengthEncode::NonTrivialRuns, input.data, a.data, b.data, counts.data, n);
  EXPECT(a.read(counts.read()[0]) == offsets && b.read(offsets.size()) == lengths, "%d", n);
}

void check_elements(int n) {
  Ints x = random_ints(n, 50), y = random_ints(n, 50), expected(n);
  DeviceArray<int> left(x), right(y), output(2 * n), place(1), start(Ints{1000});
  cub::DeviceTransform::Transform(cuda::std::make_tuple(left.data, right.data), output.data, n, Combine());
  std::transform(ALL(x), y.begin(), expected.begin(), Combine());
  EXPECT(output.read(n) == expected);
  RUN(cub::DeviceScan::ExclusiveScan, left.data, output.data, cub::Sum(), cub::FutureValue<int>(start.data), n);
  std::exclusive_scan(ALL(x), expected.begin(), 1000);
  EXPECT(output.read(n) == expected);
  RUN(cub::DeviceScan::InclusiveScanInit, left.data, output.data, cub::Sum(), 5, n);
  std::inclusive_scan(ALL(x), expected.begin(), std::plus<>(), 5);
  EXPECT(output.read(n) == expected);
  RUN(cub::DeviceReduce::ArgMax, left.data, output.data, place.data, n);
  EXPECT(place.read()[0] == std::max_element(ALL(x)) - x.begin() && output.read(1)[0] == x[place.read()[0]]);

  DeviceArray<void *> sources({left.data + 1, right.data}), targets({output.data + 3, output.data});
  DeviceArray<int> sizes(Ints{8, 12});
  RUN(cub::DeviceMemcpy::Batched, sources.data, targets.data, sizes.data, 2);
  EXPECT(output.read(5) == Ints({y[0], y[1], y[2], x[1], x[2]}));

  DeviceArray<int> low(Ints{1, 4, 4}), high(Ints{0, 4, 9}), values(6);
  RUN(cub::DeviceMerge::MergePairs, low.data, left.data, 3, high.data, right.data, 3, output.data, values.data);
  EXPECT(output.read(6) == Ints({0, 1, 4, 4, 4, 9}) && values.read() == Ints({y[0], x[0], x[1], x[2], y[1], y[2]}));
}

void check_image() {
  enum { WIDTH = 13, HEIGHT = 7, ROW = 44 }; // three channels, of which two count, and padding
  Ints pixels = random_ints(ROW * HEIGHT, 12), expected[2] = {Ints(2), Ints(2)};
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      for (int channel = 0; channel < 2; channel++)
        if (int sample = pixels[y * ROW + 3 * x + channel]; sample >= 1 && sample < 10) expected[channel][sample >= 3]++;
  DeviceArray<int> image(pixels), red(2), green(2), bounds(Ints{1, 3, 10});
  int *counters[] = {red.data, green.data}, *levels[] = {bounds.data, bounds.data}, counts[] = {3, 3};
  RUN((cub::DeviceHistogram::MultiHistogramRange<3, 2>), image.data, counters, counts, levels, WIDTH, HEIGHT, ROW * sizeof(int));
  EXPECT(red.read() == expected[0] && green.read() == expected[1]);
}

enum { THREADS = 48, ITEMS = 3 };

__global__ void rank(const unsigned *keys, int *ranks, int *others) {
  typedef cub::BlockRadixRank<THREADS, 4, true> Rank;
  __shared__ Rank::TempStorage storage;
  unsigned own[ITEMS];
  int places[ITEMS];
  cub::LoadDirectBlocked(threadIdx.x, cub::CacheModifiedInputIterator<cub::LOAD_LDG, unsigned>(keys), own);
  Rank(storage).RankKeys(own, places, cub::BFEDigitExtractor<unsigned>(2, 4));
  cub::StoreDirectBlocked(threadIdx.x, ranks, places);
  if (threadIdx.x == 5) {
    const int sorted[] = {1, 3, 3, 8};
    others[0] = cub::ThreadReduce(sorted, cub::Sum());
    others[1] = 10 * cub::LowerBound(sorted, 4, 3) + cub::UpperBound(sorted, 4, 3);
    others[2] = cub::WarpMask<8>(1);
    others[3] = cub::RowMajorTid(THREADS, 1, 1);
  }
}

void check_ranks() {
  std::vector<unsigned> x(THREADS * ITEMS);
  for (unsigned &key : x) key = random_word();
  DeviceArray<unsigned> keys(x);
  DeviceArray<int> ranks(x.size()), others(4);
  rank<<<1, THREADS>>>(keys.data, ranks.data, others.data);
  Ints order(x.size()), expected(x.size());
  std::iota(ALL(order), 0);
  std::stable_sort(ALL(order), [&](int a, int b) { return (x[a] & 0x3c) > (x[b] & 0x3c); });
  for (size_t i = 0; i < x.size(); i++) expected[order[i]] = i;
  EXPECT(ranks.read() == expected && others.read() == Ints({15, 13, 0xff00, 5}));

  typedef cub::Traits<float> Float;
  EXPECT(Float::TwiddleIn(0xbf800000) == 0x407fffff && Float::TwiddleOut(Float::TwiddleIn(0x3f800000)) == 0x3f800000);
  typedef cub::KeyValuePair<int, int> Pair;
  EXPECT(cub::ReduceByKeyOp<cub::Sum>()(Pair(1, 2), Pair(1, 3)).value == 5 && cub::ReduceBySegmentOp<cub::Sum>()(Pair(1, 2), Pair(1, 3)).value == 3);
}

int main() {
  for (int n : {0, 1, 1003}) check_selections(n);
  check_elements(211);
  check_image();
  check_ranks();
  return verdict();
}
