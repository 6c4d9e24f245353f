// match and reduce across a warp, with full and partial masks, and the mask of the lanes that are active.
// modes: opencl ir oclgrind wave64 wave32 wave64-hip5
#include "checks.h"

const int N = 64;
const unsigned FULL = 0xffffffff, ODD = 0xaaaaaaaa;
enum { SAME, SAME_WIDE, ALL_SAME, LEAST, ODD_SUM, ACTIVE, RESULTS };

__global__ void compare(const int *input, unsigned *output) {
  int t = threadIdx.x, v = input[t], all;
  unsigned *r = output + t * RESULTS;
  r[SAME] = __match_any_sync(FULL, v);
  r[SAME_WIDE] = __match_any_sync(FULL, (long long)(v % 2) << 40);
  r[ALL_SAME] = __match_all_sync(FULL, t < 32 ? 7 : v, &all) & 0xfe | all;
  r[LEAST] = __reduce_min_sync(FULL, v - t);
  if (t % 2) r[ODD_SUM] = __reduce_add_sync(ODD, v);
  if (v < 3) r[ACTIVE] = __activemask();
}

int main() {
  std::vector<int> v = random_ints(N, 6);
  DeviceArray<int> input(v);
  DeviceArray<unsigned> results(N * RESULTS);
  compare<<<1, N>>>(input.data, results.data);
  std::vector<unsigned> output = results.read();
  for (int t = 0; t < N; t++) {
    unsigned want[RESULTS] = {0, 0, t < 32 ? 0xffu : 0, 100};
    for (int lane = 0, u = t / 32 * 32; lane < 32; lane++, u++) {
      want[SAME] |= (unsigned)(v[u] == v[t]) << lane;
      want[SAME_WIDE] |= (unsigned)(v[u] % 2 == v[t] % 2) << lane;
      want[LEAST] = min((int)want[LEAST], v[u] - u);
      want[ODD_SUM] += t % 2 && u % 2 ? v[u] : 0;
      want[ACTIVE] |= (unsigned)(v[t] < 3 && v[u] < 3) << lane;
    }
    for (int k = 0; k < RESULTS; k++) EXPECT(output[t * RESULTS + k] == want[k], "thread %d, result %d", t, k);
  }
  return verdict();
}
