// CUB's warp and block collectives, in a block of three warps, against loops on the host.
// modes: opencl ir oclgrind wave64 wave32
#include "checks.h"
#include <algorithm>
#include <cub/cub.cuh>
#include <numeric>

typedef std::vector<int> Ints;
const int THREADS = 96, ITEMS = 3, TILE = THREADS * ITEMS, N = 2 * TILE + 50, BINS = 10;
enum { BLOCK_SUM, PARTIAL_SUM, BEST_PLACE, WARP_SUM, SEGMENT_SUM, EIGHT_SCAN, EIGHT_TOTAL, RUNNING_MAX, RESULTS };

struct Greater {
  __device__ int operator()(int a, int b) const { return a > b ? a : b; }
};
struct Minus {
  __device__ int operator()(int a, int b) const { return a - b; }
};
struct Differs {
  __device__ bool operator()(int a, int b) const { return a / 50 != b / 50; }
};
struct Carry {
  int total;
  __device__ int operator()(int tile_total) {
    total += tile_total;
    return total - tile_total;
  }
};

__global__ void fold(const int *input, int *output) {
  typedef cub::KeyValuePair<int, double> Pair;
  __shared__ cub::BlockReduce<int, THREADS>::TempStorage sums[2];
  __shared__ cub::BlockReduce<Pair, THREADS>::TempStorage best;
  __shared__ cub::WarpReduce<int>::TempStorage warps[2][THREADS / 32];
  __shared__ cub::WarpScan<int, 8>::TempStorage eights[THREADS / 8];
  __shared__ cub::BlockScan<int, THREADS>::TempStorage scan;
  int t = threadIdx.x, v = input[t], *r = output + t * RESULTS;
  r[BLOCK_SUM] = cub::BlockReduce<int, THREADS>(sums[0]).Sum(v);
  r[PARTIAL_SUM] = cub::BlockReduce<int, THREADS>(sums[1]).Sum(v, 41);
  r[BEST_PLACE] = cub::BlockReduce<Pair, THREADS>(best).Reduce(Pair(t, v), cub::ArgMax()).key;
  r[WARP_SUM] = cub::WarpReduce<int>(warps[0][t / 32]).Sum(v);
  r[SEGMENT_SUM] = cub::WarpReduce<int>(warps[1][t / 32]).HeadSegmentedSum(v, t % 7 == 0);
  cub::WarpScan<int, 8>(eights[t / 8]).ExclusiveSum(v, r[EIGHT_SCAN], r[EIGHT_TOTAL]);
  cub::BlockScan<int, THREADS>(scan).ExclusiveScan(v, r[RUNNING_MAX], 30, Greater());
}

__global__ void scan_tiles(const int *input, int *output) {
  typedef cub::BlockLoad<int, THREADS, ITEMS, cub::BLOCK_LOAD_WARP_TRANSPOSE> Load;
  typedef cub::BlockScan<int, THREADS> Scan;
  typedef cub::BlockStore<int, THREADS, ITEMS, cub::BLOCK_STORE_TRANSPOSE> Store;
  __shared__ union {
    Load::TempStorage load;
    Scan::TempStorage scan;
    Store::TempStorage store;
  } storage;
  Carry carry = {0};
  for (int start = 0; start < N; start += TILE) {
    int items[ITEMS];
    Load(storage.load).Load(input + start, items, N - start, 0);
    __syncthreads();
    Scan(storage.scan).InclusiveSum(items, items, carry);
    __syncthreads();
    Store(storage.store).Store(output + start, items, N - start);
    __syncthreads();
  }
}

enum { DIFFERENCES, HEADS, SORTED_KEYS, SORTED_PLACES, COUNTS, TILE_RESULTS };

__global__ void rearrange(const int *input, int *output) {
  typedef cub::BlockExchange<int, THREADS, ITEMS> Exchange;
  typedef cub::BlockRadixSort<float, THREADS, ITEMS, int> Sort;
  __shared__ Exchange::TempStorage exchange;
  __shared__ Sort::TempStorage sort;
  __shared__ int bins[BINS];
  int t = threadIdx.x, items[ITEMS], results[ITEMS];
  cub::LoadDirectStriped<THREADS>(t, input, items);
  Exchange(exchange).StripedToBlocked(items, items);
  cub::BlockAdjacentDifference<int, THREADS>().SubtractRight(items, results, Minus());
  cub::StoreDirectBlocked(t, output + DIFFERENCES * TILE, results);
  cub::BlockDiscontinuity<int, THREADS>().FlagHeads(results, items, Differs());
  cub::StoreDirectBlocked(t, output + HEADS * TILE, results);
  float keys[ITEMS];
  for (int i = 0; i < ITEMS; i++) keys[i] = items[i] - 50, results[i] = t * ITEMS + i, items[i] %= BINS;
  Sort(sort).SortDescendingBlockedToStriped(keys, results);
  cub::StoreDirectStriped<THREADS>(t, output + SORTED_KEYS * TILE, keys);
  cub::StoreDirectStriped<THREADS>(t, output + SORTED_PLACES * TILE, results);
  cub::BlockHistogram<int, THREADS, ITEMS, BINS, cub::BLOCK_HISTO_ATOMIC>().Histogram(items, bins);
  __syncthreads();
  if (t < BINS) output[COUNTS * TILE + t] = bins[t];
}

int main() {
  Ints v = random_ints(N, 100), want(N);
  auto sum = [&](int begin, int end) { return std::accumulate(v.begin() + begin, v.begin() + end, 0); };
  DeviceArray<int> input(v), folded(THREADS * RESULTS), scanned(N), rearranged(TILE_RESULTS * TILE);
  fold<<<1, THREADS>>>(input.data, folded.data);
  Ints got = folded.read();
  EXPECT(got[BLOCK_SUM] == sum(0, THREADS) && got[PARTIAL_SUM] == sum(0, 41));
  EXPECT(got[BEST_PLACE] == std::max_element(v.begin(), v.begin() + THREADS) - v.begin());
  for (int t = 0, greatest = 30; t < THREADS; greatest = std::max(greatest, v[t++])) {
    const int *r = &got[t * RESULTS];
    EXPECT(t % 32 || r[WARP_SUM] == sum(t, t + 32), "%d", t);
    EXPECT(t % 7 || r[SEGMENT_SUM] == sum(t, std::min(t + 7, t / 32 * 32 + 32)), "%d", t);
    EXPECT(r[EIGHT_SCAN] == sum(t / 8 * 8, t) && r[EIGHT_TOTAL] == sum(t / 8 * 8, t / 8 * 8 + 8), "%d", t);
    EXPECT(r[RUNNING_MAX] == greatest, "%d", t);
  }

  scan_tiles<<<1, THREADS>>>(input.data, scanned.data);
  std::partial_sum(v.begin(), v.end(), want.begin());
  EXPECT(scanned.read() == want);

  rearrange<<<1, THREADS>>>(input.data, rearranged.data);
  got = rearranged.read();
  Ints order(TILE);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return v[a] > v[b]; });
  want.assign(got.size(), 0);
  for (int i = 0; i < TILE; i++) {
    want[DIFFERENCES * TILE + i] = i + 1 < TILE ? v[i] - v[i + 1] : v[i];
    want[HEADS * TILE + i] = i == 0 || v[i] / 50 != v[i - 1] / 50;
    want[SORTED_KEYS * TILE + i] = v[order[i]] - 50;
    want[SORTED_PLACES * TILE + i] = order[i];
    want[COUNTS * TILE + v[i] % BINS]++;
  }
  for (int i = 0; i < (int)got.size(); i++) EXPECT(got[i] == want[i], "result %d, item %d", i / TILE, i % TILE);
  return verdict();
}
