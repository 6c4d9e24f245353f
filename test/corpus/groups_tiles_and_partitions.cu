// Cooperative groups in a 2D block: tiles, coalesced groups and partitions, with their reductions and scans.
// modes: opencl ir oclgrind wave64 wave32 wave64-hip5
#include "checks.h"
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

const int N = 128;
enum { RANK, META, SHUFFLE, BALLOT, SUM, GREATEST, SCAN, BEFORE, WIDE_SUM, TREE, ACTIVE, LABELED, SIDE, STRUCT, RESULTS };

struct Triple {
  int a, b, c;
};

__device__ int tree_sum(cg::thread_group group, int *shared, int value) {
  int rank = group.thread_rank();
  for (int half = group.size() / 2; half > 0; half /= 2) {
    shared[rank] = value;
    group.sync();
    if (rank < half) value += shared[rank + half];
    group.sync();
  }
  return value;
}

__global__ void cooperate(const int *input, int *output) {
  __shared__ int values[N], work[N];
  cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, values, input, sizeof values);
  cg::wait(block);
  int t = block.thread_rank(), v = values[t], *r = output + t * RESULTS;

  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  auto eight = cg::tiled_partition<8>(warp);
  r[RANK] = eight.thread_rank();
  r[META] = 10 * warp.meta_group_rank() + eight.meta_group_rank();
  r[SHUFFLE] = eight.shfl_down(v, 3);
  r[BALLOT] = eight.ballot(v & 1);
  r[SUM] = cg::reduce(warp, v, cg::plus<int>());
  r[GREATEST] = cg::reduce(eight, v, cg::greater<int>());
  r[SCAN] = cg::inclusive_scan(warp, v);
  r[BEFORE] = cg::exclusive_scan(eight, v);
  r[WIDE_SUM] = cg::reduce(cg::tiled_partition<64>(block), v, cg::plus<int>());
  r[TREE] = tree_sum(cg::tiled_partition(block, 16), work + t / 16 * 16, v);
  if (v % 3 == 0) {
    cg::coalesced_group active = cg::coalesced_threads();
    r[ACTIVE] = 100 * cg::reduce(active, v, cg::plus<int>()) + active.thread_rank();
  }
  r[LABELED] = cg::labeled_partition(warp, v % 4).size();
  r[SIDE] = cg::binary_partition(warp, v < 50).shfl(t, 0);
  r[STRUCT] = warp.shfl_xor(Triple{t, 0, v}, 5).c;
}

int main() {
  std::vector<int> v = random_ints(N, 100);
  DeviceArray<int> input(v), results(N * RESULTS);
  cooperate<<<1, dim3(16, N / 16)>>>(input.data, results.data);
  std::vector<int> output = results.read();
  for (int t = 0; t < N; t++) {
    int want[RESULTS] = {t % 8, 10 * (t / 32) + t % 32 / 8, v[t % 8 < 5 ? t + 3 : t]};
    for (int u = N - 1; u >= 0; u--) {
      if (u / 64 == t / 64) want[WIDE_SUM] += v[u];
      if (u / 16 == t / 16) want[TREE] += v[u];
      if (u / 32 != t / 32) continue;
      want[SUM] += v[u];
      want[SCAN] += u <= t ? v[u] : 0;
      want[ACTIVE] += v[t] % 3 == 0 && v[u] % 3 == 0 ? 100 * v[u] + (u < t) : 0;
      want[LABELED] += v[u] % 4 == v[t] % 4;
      if ((v[u] < 50) == (v[t] < 50)) want[SIDE] = u;
      if (u / 8 != t / 8) continue;
      want[BALLOT] |= (v[u] & 1) << u % 8;
      want[GREATEST] = max(want[GREATEST], v[u]);
      want[BEFORE] += u < t ? v[u] : 0;
    }
    want[STRUCT] = v[t ^ 5];
    for (int k = 0; k < RESULTS; k++)
      EXPECT(output[t * RESULTS + k] == want[k] || (k == TREE && t % 16), "thread %d, result %d", t, k);
  }
  return verdict();
}
