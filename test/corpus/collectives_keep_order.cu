// Reductions and scans with an operation that does not commute, in blocks that end in a short warp, in tiles of
// several warps and among scattered lanes.
// modes: opencl ir oclgrind wave64 wave32
// slow: gpus cache
#include "checks.h"
#include <cooperative_groups.h>
#include <cooperative_groups/scan.h>
#include <cub/cub.cuh>

namespace cg = cooperative_groups;

// The map x -> scale * x + shift, in six bytes.
struct Map {
  unsigned short scale, shift, count;
};
struct Then {
  __host__ __device__ Map operator()(Map a, Map b) const {
    Map both = {(unsigned short)(1u * a.scale * b.scale), (unsigned short)(1u * a.shift * b.scale + b.shift),
                (unsigned short)(a.count + b.count)};
    return both;
  }
};
struct Start {
  __device__ Map operator()(Map total) const { return total; }
};
struct Differs {
  __device__ bool operator()(int a, int b) const { return a != b; }
};
__host__ __device__ Map map_of(int t) {
  Map map = {(unsigned short)(2 * t + 3), (unsigned short)(t * t + 1), 1};
  return map;
}

const int RESULTS = 8;
enum { TOTAL, PART, INCLUSIVE, EXCLUSIVE, SCAN_TOTAL, ASKED, FIVE, FLAGS };

template <int Threads, cub::BlockScanAlgorithm Algorithm> __global__ void in_blocks(Map *output, int valid) {
  typedef cub::BlockReduce<Map, Threads> Reduce;
  typedef cub::BlockScan<Map, Threads, Algorithm> Scan;
  __shared__ typename Reduce::TempStorage reduce;
  __shared__ typename Scan::TempStorage scan;
  __shared__ typename cub::WarpReduce<Map, 5>::TempStorage five;
  int t = threadIdx.x, thirds[2] = {2 * t / 3, (2 * t + 1) / 3}, heads[2], tails[2];
  Map own = map_of(t), *r = output + t * RESULTS;
  Start start;
  r[TOTAL] = Reduce(reduce).Reduce(own, Then());
  Scan(scan).InclusiveScan(own, r[INCLUSIVE], Then());
  __syncthreads();
  r[PART] = Reduce(reduce).Reduce(own, Then(), valid);
#ifdef __HIPCC__ // hipCUB lacks the form with no first value, which CUB does not document
  Scan(scan).ExclusiveScan(own, r[EXCLUSIVE], Map{1, 0, 0}, Then(), r[SCAN_TOTAL]);
#else
  Scan(scan).ExclusiveScan(own, r[EXCLUSIVE], Then(), r[SCAN_TOTAL]);
#endif
  __syncthreads();
  Scan(scan).InclusiveScan(own, r[ASKED], Then(), start);
  if (t < 5) r[FIVE] = cub::WarpReduce<Map, 5>(five).Reduce(own, Then());
  cub::BlockDiscontinuity<int, Threads>().FlagHeadsAndTails(heads, tails, thirds, Differs());
  r[FLAGS].scale = heads[0], r[FLAGS].shift = tails[1];
}

enum { WIDE_TOTAL, WIDE_BEFORE, WIDE_SHUFFLE, VOTES, EIGHT, SCATTERED_TOTAL, SCATTERED_SCAN, SCATTERED_NEXT };

__global__ void in_groups(Map *output) {
  cg::thread_block block = cg::this_thread_block();
  auto wide = cg::tiled_partition<128>(block);
  int t = threadIdx.x;
  Map own = map_of(t), *r = output + t * RESULTS;
  r[WIDE_TOTAL] = cg::reduce(wide, own, Then());
  r[WIDE_BEFORE] = cg::exclusive_scan(wide, own, Then());
  r[WIDE_SHUFFLE] = wide.shfl(own, 70);
  r[VOTES].scale = wide.any(t == 200), r[VOTES].shift = wide.all(t != 200);
  r[EIGHT] = cg::reduce(cg::tiled_partition<8>(block), own, Then());
  cg::coalesced_group scattered = cg::labeled_partition(cg::tiled_partition<32>(block), t % 3);
  r[SCATTERED_TOTAL] = cg::reduce(scattered, own, Then());
  r[SCATTERED_SCAN] = cg::inclusive_scan(scattered, own, Then());
  r[SCATTERED_NEXT] = scattered.shfl_down(own, 1);
}

bool same(Map a, Map b) { return a.scale == b.scale && a.shift == b.shift && a.count == b.count; }

Map span(int begin, int end, int step = 1) {
  Map total = map_of(begin);
  for (int t = begin + step; t < end; t += step) total = Then()(total, map_of(t));
  return total;
}

template <int Threads, cub::BlockScanAlgorithm Algorithm> void check_block(int valid) {
  DeviceArray<Map> results(Threads * RESULTS);
  in_blocks<Threads, Algorithm><<<1, Threads>>>(results.data, valid);
  std::vector<Map> got = results.read();
  Map total = span(0, Threads);
  EXPECT(same(got[TOTAL], total) && same(got[PART], span(0, valid)) && same(got[FIVE], span(0, 5)), "%d", Threads);
  for (int t = 0; t < Threads; t++) {
    const Map *r = &got[t * RESULTS];
    EXPECT(same(r[INCLUSIVE], span(0, t + 1)) && (t == 0 || same(r[EXCLUSIVE], span(0, t))), "%d of %d", t, Threads);
    EXPECT(same(r[SCAN_TOTAL], total) && same(r[ASKED], Then()(total, span(0, t + 1))), "%d of %d", t, Threads);
    EXPECT(r[FLAGS].scale == (t % 3 == 0) && r[FLAGS].shift == (t % 3 == 2 || t == Threads - 1), "%d", t);
  }
}

int main() {
  check_block<7, cub::BLOCK_SCAN_RAKING>(6);
  check_block<75, cub::BLOCK_SCAN_RAKING>(33);
  check_block<128, cub::BLOCK_SCAN_WARP_SCANS>(100);

  DeviceArray<Map> results(256 * RESULTS);
  in_groups<<<1, 256>>>(results.data);
  std::vector<Map> got = results.read();
  for (int t = 0; t < 256; t++) {
    const Map *r = &got[t * RESULTS];
    int tile = t / 128 * 128, warp_end = t / 32 * 32 + 32, first = t - t % 32 / 3 * 3;
    EXPECT(same(r[WIDE_TOTAL], span(tile, tile + 128)) && same(r[WIDE_SHUFFLE], map_of(tile + 70)), "%d", t);
    EXPECT(same(r[WIDE_BEFORE], t == tile ? Map() : span(tile, t)), "%d", t);
    EXPECT(r[VOTES].scale == (t >= 128) && r[VOTES].shift == (t < 128), "%d", t);
    EXPECT(same(r[EIGHT], span(t / 8 * 8, t / 8 * 8 + 8)), "%d", t);
    EXPECT(same(r[SCATTERED_TOTAL], span(first, warp_end, 3)) && same(r[SCATTERED_SCAN], span(first, t + 1, 3)), "%d", t);
    EXPECT(same(r[SCATTERED_NEXT], map_of(t + 3 < warp_end ? t + 3 : t)), "%d", t);
  }
  return verdict();
}
