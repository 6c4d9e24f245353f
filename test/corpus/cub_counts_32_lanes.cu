// CUB's warps have 32 lanes, in its defaults, its masks and its warp-striped order.
// modes: opencl wave64 wave32
#include "checks.h"
#include <cub/cub.cuh>

namespace cb = cub;

__global__ void probe(const int *in, int *wrong) {
  typedef cub::WarpLoad<int, 2, cub::WARP_LOAD_STRIPED> Load;
  typedef cb::WarpReduce<int> Reduce;
  typedef cub::BlockExchange<int, 64, 2> Exchange;
  __shared__ Load::TempStorage loading[2];
  __shared__ Reduce::TempStorage reducing[2];
  __shared__ Exchange::TempStorage exchanging;
  int t = threadIdx.x, warp = t / 32, lane = t % 32, loaded[2], striped[2], blocked[2];
  int sum = Reduce(reducing[warp]).Sum(1);
  cub::LoadDirectWarpStriped(t, in, striped);
  Exchange(exchanging).WarpStripedToBlocked(striped, blocked);
  __syncthreads();
  Exchange(exchanging).BlockedToWarpStriped(blocked, loaded);
  int below = cub::ShuffleUp<32>(t, 2, 4, ~0u), odd = cub::WARP_BALLOT(t == 33, ~0u);
  wrong[t] = (loaded[1] != 64 * warp + 32 + lane) | (lane == 0 && sum != 32) << 1 | (striped[1] != loaded[1]) << 2 |
             (blocked[1] != 2 * t + 1) << 3 | (cub::LaneId() != lane || cub::WarpId() != warp) << 4 |
             (cub::LaneMaskLt() != (1u << lane) - 1) << 5 | (below != (lane >= 6 ? t - 2 : t)) << 6 |
             (odd != 2 * warp) << 7;
  Load(loading[warp]).Load(in + 64 * warp, loaded);
  wrong[t] |= (loaded[1] != 64 * warp + 32 + lane) << 8;
}

// Half a wavefront.
__global__ void transpose_one_warp(int *values) {
  typedef cub::BlockLoad<int, 32, 2, cub::BLOCK_LOAD_WARP_TRANSPOSE> Load;
  typedef cub::BlockStore<int, 32, 2, cub::BLOCK_STORE_WARP_TRANSPOSE> Store;
  __shared__ Load::TempStorage loading;
  __shared__ Store::TempStorage storing;
  int items[2];
  Load(loading).Load(values, items);
  items[0] += 100 * threadIdx.x;
  Store(storing).Store(values, items);
}

int main() {
  std::vector<int> numbers(128);
  for (int i = 0; i < 128; i++) numbers[i] = i;
  DeviceArray<int> in(numbers), wrong(64);
  probe<<<1, 64>>>(in.data, wrong.data);
  for (int bits : wrong.read()) EXPECT(!bits, "%x", bits);
  transpose_one_warp<<<1, 32>>>(in.data);
  EXPECT(in.read()[62] == 3162 && in.read()[63] == 63);
  return verdict();
}
