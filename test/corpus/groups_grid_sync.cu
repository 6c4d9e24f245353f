// A grid-wide barrier in a loop, in as many blocks as the occupancy query allows.
// modes: opencl ir oclgrind wave64 wave32 wave64-hip5
#include "checks.h"
#include <cooperative_groups.h>

const int N = 1000, STEPS = 6, THREADS = 64;

__global__ void spread(unsigned *from, unsigned *to) {
  cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  for (int step = 0; step < STEPS; step++) {
    for (int i = grid.thread_rank(); i < N; i += grid.size()) to[i] = 3 * from[N - 1 - i] + from[(i + THREADS) % N];
    grid.sync();
    unsigned *written = to;
    to = from;
    from = written;
  }
}

int main() {
  std::vector<unsigned> want(N);
  for (unsigned &value : want) value = random_word();
  DeviceArray<unsigned> one(want), other(N);
  int processors, each;
  cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, spread, THREADS, 0);
  void *arguments[] = {&one.data, &other.data};
  EXPECT(cudaLaunchCooperativeKernel((void *)spread, processors * each, THREADS, arguments) == cudaSuccess);
  for (int step = 0; step < STEPS; step++) {
    std::vector<unsigned> from = want;
    for (int i = 0; i < N; i++) want[i] = 3 * from[N - 1 - i] + from[(i + THREADS) % N];
  }
  EXPECT(one.read() == want);
  EXPECT(cudaLaunchCooperativeKernel((void *)spread, processors * each + 1, THREADS, arguments) == cudaErrorCooperativeLaunchTooLarge);
  return verdict();
}
