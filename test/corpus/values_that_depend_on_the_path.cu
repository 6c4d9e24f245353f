// Plain kernels that PoCL's compiler gets wrong without the marks of lib/opencl/quirks/pocl/pocl.h.
// modes: opencl ir oclgrind wave64 wave32
#include "checks.h"
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

__global__ void counter_outlives_its_loop(const int *in, int *out, int) {
  int t = threadIdx.x, length = 0;
  while (in[t + length]) length++;
  __syncthreads();
  out[t] = length;
}

__global__ void flag_set_on_either_of_two_tests(const int *in, int *out, int all) {
  int t = threadIdx.x, flag = 0;
  if (all || in[t]) {
    flag = 1;
    out[64 + t] = 3;
  }
  __syncthreads();
  out[t] = flag;
}

__global__ void switch_covers_all_values(const int *in, int *out, int) {
  __shared__ int chosen[64];
  int t = threadIdx.x;
  chosen[t] = 0;
  switch (in[t] & 3) {
  case 0: chosen[t] = in[t + 1] * 3; break;
  case 1: chosen[t] = in[t + 2] / 3, out[64 + t] = 1; break;
  case 2: chosen[t] = t % (in[t] + 1); break;
  case 3:
    switch (t & 3) {
    case 0: chosen[t] = 7, out[64 + t] = 2; break;
    case 1: chosen[t] = 7 + in[t + 2]; break;
    case 2: chosen[t] = 21 / in[t]; break;
    case 3: chosen[t] = 7, out[64 + t] = 3; break;
    }
  }
  __syncthreads();
  out[t] = chosen[63 - t];
}

__device__ int *take(int *pool, int wanted, int *complaints) {
  if (wanted < 8) return pool + wanted;
  atomicAdd(complaints, 1);
  return nullptr;
}

__global__ void result_that_could_be_null(const int *in, int *out, int) {
  int t = threadIdx.x, pool[8] = {};
  __syncthreads();
  if (t % 2) {
    for (int i = 0; i < in[t]; i++) *take(pool, in[t + i], out + 64) += 1;
    out[64 + t] = 1;
  }
  __syncthreads();
  out[t] = pool[2];
}

__global__ void two_loops_with_one_count(const int *in, int *out, int rounds) {
  __shared__ int ring[64];
  int t = threadIdx.x, value = in[t];
  for (int i = rounds; i > 0; i--) {
    ring[t] = value;
    __syncthreads();
    value = ring[(t + 1) % 64];
    __syncthreads();
  }
  for (int i = rounds; i > 0; i--)
    if (t % 3) value = value * value % 11 + in[t + i];
  if (blockIdx.x) out[64 + t] = 1;
  out[t] = value;
}

__global__ void private_array_around_a_break(const int *in, int *out, int rounds) {
  __shared__ int ring[64];
  struct { int first; short pair[2]; } own = {1, {2, 3}};
  int t = threadIdx.x;
  ring[t] = in[t];
  __syncthreads();
  own.pair[in[t] & 1] = t;
  for (int i = 0; i < rounds; i++) {
    if (ring[i] == 3) break;
    __syncthreads();
    own.first += ring[63 - t];
  }
  __syncthreads();
  out[t] = own.first + 100 * own.pair[0] + 10000 * own.pair[1];
}

__global__ void warps_reduce_for_unequal_turns(const int *in, int *out, int turns) {
  namespace cg = cooperative_groups;
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  int t = threadIdx.x;
  for (int turn = t / 32; turn < turns; turn++) {
    float sums[8] = {};
    for (int k = 0; k < 8; k++) sums[k] += in[t + k] + turn;
    for (int k = 0; k < 8; k++) sums[k] = cg::reduce(warp, sums[k], cg::plus<float>());
    out[t] = sums[t % 8];
  }
}

// More branches around barriers than PoCL should copy code for, and a nest that it should not unroll.
__global__ void many_branches_around_barriers(const int *in, int *out, int chosen) {
  __shared__ int ring[64];
  int t = threadIdx.x, value = in[t];
#define ROTATE(by) ring[t] = value, __syncthreads(), value = ring[(t + by) % 64], __syncthreads()
  if (chosen & 1) ROTATE(1);
  if (chosen & 2) ROTATE(2); else value += 100;
  if (chosen & 4) ROTATE(4); else ROTATE(8);
  for (int i = 0; i < chosen; i++) ROTATE(16);
#pragma unroll
  for (int i = 0; i < 2; i++)
#pragma unroll
    for (int j = 0; j < 3; j++) ROTATE(j);
  out[t] = value;
}

template <class Expected> void check(void (*kernel)(const int *, int *, int), int number, Expected expected) {
  std::vector<int> values(128);
  for (int i = 0; i < 128; i++) values[i] = i % 5;
  DeviceArray<int> in(values), out(128);
  kernel<<<1, 64>>>(in.data, out.data, number);
  std::vector<int> found = out.read();
  for (int t = 0; t < 64; t++) EXPECT(found[t] == expected(t), "thread %d", t);
}

int main() {
  check(counter_outlives_its_loop, 0, [](int t) { return (5 - t % 5) % 5; });
  check(flag_set_on_either_of_two_tests, 0, [](int t) { return t % 5 != 0; });
  check(switch_covers_all_values, 0, [](int t) {
    int s = 63 - t, cases[] = {(s + 1) % 5 * 3, (s + 2) % 5 / 3, s % 3, 7};
    return cases[s % 5 & 3];
  });
  check(result_that_could_be_null, 0, [](int t) {
    int count = 0;
    for (int i = 0; i < t % 5 && t % 2; i++) count += (t + i) % 5 == 2;
    return count;
  });
  check(two_loops_with_one_count, 2, [](int t) {
    int value = (t + 2) % 64 % 5;
    for (int i = 2; i > 0 && t % 3; i--) value = value * value % 11 + (t + i) % 5;
    return value;
  });
  check(private_array_around_a_break, 9,
        [](int t) { return 1 + 3 * ((63 - t) % 5) + (t % 5 & 1 ? 200 + 10000 * t : 100 * t + 30000); });
  check(warps_reduce_for_unequal_turns, 3, [](int t) {
    int sum = 0;
    for (int lane = 0; lane < 32; lane++) sum += (t / 32 * 32 + lane + t % 8) % 5 + 2;
    return sum;
  });
  check(many_branches_around_barriers, 5, [](int t) { return (t + 1 + 4 + 5 * 16 + 6) % 64 % 5 + 100; });
  return verdict();
}
