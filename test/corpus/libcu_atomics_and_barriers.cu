// cuda::atomic and atomic_ref under contention, and copies staged through a barrier and a pipeline.
// modes: opencl ir oclgrind wave64 wave32 wave64-hip5
#include "checks.h"
#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>

const int BLOCKS = 4, THREADS = 64, N = BLOCKS * THREADS, TILES = 5;

struct Totals {
  cuda::atomic<int, cuda::thread_scope_device> count;
  cuda::atomic<unsigned long long> bits;
  float sum;
  int least, swapped;
  unsigned short narrow[2];
};

__global__ void contend(Totals *totals, int *tickets) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  tickets[totals->count.fetch_add(1, cuda::memory_order_relaxed)] += 1;
  totals->bits |= 1ULL << t % 40;
  cuda::atomic_ref<float, cuda::thread_scope_device>(totals->sum).fetch_add(0.5f);
  cuda::atomic_ref<int>(totals->least).fetch_min(100 - t);
  cuda::atomic_ref<unsigned short>(totals->narrow[t % 2])++;
  cuda::atomic_ref<int> swapped(totals->swapped);
  for (int seen = swapped.load(); !swapped.compare_exchange_weak(seen, seen + t);) {
  }
}

__global__ void stage(const int *input, int *output) {
  __shared__ int tiles[2][THREADS];
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  auto block = cooperative_groups::this_thread_block();
  int t = threadIdx.x;
  if (t == 0) init(&barrier, block.size());
  block.sync();
  cuda::memcpy_async(block, tiles[0], input, sizeof tiles[0], barrier);
  barrier.arrive_and_wait();
  output[t] = tiles[0][THREADS - 1 - t];
  barrier.arrive_and_wait();

  auto pipeline = cuda::make_pipeline(block, &state);
  for (int tile = 0, fetched = 0; tile < TILES; tile++) {
    for (; fetched < TILES && fetched < tile + 2; fetched++) {
      pipeline.producer_acquire();
      cuda::memcpy_async(block, tiles[fetched % 2], input + fetched * THREADS, sizeof tiles[0], pipeline);
      pipeline.producer_commit();
    }
    pipeline.consumer_wait();
    output[t] += tiles[tile % 2][(t + 33) % THREADS];
    pipeline.consumer_release();
  }
}

int main() {
  DeviceArray<Totals> totals(1);
  DeviceArray<int> tickets(N);
  contend<<<BLOCKS, THREADS>>>(totals.data, tickets.data);
  Totals got;
  cudaMemcpy(&got, totals.data, sizeof got, cudaMemcpyDeviceToHost);
  EXPECT(got.count.load() == N && tickets.read() == std::vector<int>(N, 1));
  EXPECT(got.bits.load() == (1ULL << 40) - 1);
  EXPECT(got.sum == N / 2 && got.least == 101 - N && got.swapped == N * (N - 1) / 2);
  EXPECT(got.narrow[0] == N / 2 && got.narrow[1] == N / 2);

  std::vector<int> values = random_ints(TILES * THREADS, 1000), want(THREADS);
  DeviceArray<int> input(values), output(THREADS);
  stage<<<1, THREADS>>>(input.data, output.data);
  for (int t = 0; t < THREADS; t++) {
    want[t] = values[THREADS - 1 - t];
    for (int tile = 0; tile < TILES; tile++) want[t] += values[tile * THREADS + (t + 33) % THREADS];
  }
  EXPECT(output.read() == want);
  return verdict();
}
