// Reductions and scans by shuffles, in many shapes.
// The host plays each shuffle on a whole warp, so every lane's result is checked, rounding included.
#include "checks.h"
#include <algorithm>
#include <array>

const unsigned FULL = 0xffffffff;
const int N = 96;
enum { DOWN, UNROLLED, EIGHTS, SCAN, LEAST, WHERE, PAIR_X, PAIR_Y, BY_REFERENCE, ROW_0, ROW_1, WRAPPED, UPPER_HALF, ARMS, REPEATED, OWN_STEPS, RESULTS };

template <class T> __device__ T neighbour(T value, int distance) { return __shfl_xor_sync(FULL, value, distance); }

__device__ void total_into(double &value) {
  for (int d = 1; d < 32; d *= 2) value += __shfl_xor_sync(FULL, value, d);
}

__global__ void shuffle(const float *input, double *output, int rounds) {
  int t = threadIdx.y * blockDim.x + threadIdx.x, lane = t % 32;
  const float x = input[t];
  double *r = output + t * RESULTS;

  float down = x;
  for (int d = warpSize / 2; d > 0; d >>= 1) down += __shfl_down_sync(FULL, down, d);
  r[DOWN] = down;

  long long wide = (long long)(x * 1e12f);
  wide += __shfl_xor_sync(FULL, wide, 4);
  wide ^= __shfl_xor_sync(FULL, wide, 2);
  const long long last = __shfl_xor_sync(FULL, wide, 1);
  r[UNROLLED] = (double)(wide - last);

  float eights = x;
  for (int d = 4; d; d /= 2) eights = fmaxf(eights, __shfl_down_sync(FULL, eights, d, 8));
  r[EIGHTS] = eights;

  float scan = x;
  for (int d = 1; d < 32; d <<= 1) {
    float before = __shfl_up_sync(FULL, scan, d);
    if (threadIdx.y % 2 * 16 + threadIdx.x >= d) scan += before;
  }
  r[SCAN] = scan;

  float least = x;
  int where = t;
  for (int d = 16; d; d /= 2) {
    float other = __shfl_xor_sync(FULL, least, d);
    int place = __shfl_xor_sync(FULL, where, d);
    if (other < least) least = other, where = place;
  }
  r[LEAST] = least, r[WHERE] = where;

  float2 pair = make_float2(x, 1 - x);
  for (int d = 16; d; d /= 2) {
    pair.x += __shfl_xor_sync(FULL, pair.y, d);
    pair.y -= __shfl_xor_sync(FULL, pair.x, d);
  }
  r[PAIR_X] = pair.x, r[PAIR_Y] = pair.y;

  double total = x;
  total_into(total);
  r[BY_REFERENCE] = total;

  float rows[2] = {x, -x};
  for (int i = 0; i < rounds; i++)
    for (int d = 16; d; d /= 2) rows[i] += __shfl_down_sync(FULL, rows[i], d);
  r[ROW_0] = rows[0], r[ROW_1] = rows[1];

  float wrapped = x;
  for (int d = 1; d < 32; d *= 2) wrapped += neighbour(wrapped, d);
  r[WRAPPED] = wrapped;

  float half = x; // lane 0 takes no part, so another must lead
  if (lane >= 16)
    for (int d = 8; d; d /= 2) half += __shfl_xor_sync(0xffff0000, half, d);
  r[UPPER_HALF] = half;

  float arms = x;
  if (lane < 16)
    for (int d = 8; d; d /= 2) arms += __shfl_xor_sync(0x0000ffff, arms, d);
  else
    for (int d = 8; d; d /= 2) arms = fminf(arms, __shfl_xor_sync(0xffff0000, arms, d));
  r[ARMS] = arms;

  float carried = x; // it flows from one round's region to the next
  for (int round = 0; round < rounds; round++)
    for (int d = 2; d; d--) carried -= __shfl_xor_sync(FULL, carried, d + round);
  r[REPEATED] = carried;

  float steps = x; // each warp loops a different number of times
  for (int d = 0; d <= t / 32; d++) steps += __shfl_down_sync(FULL, steps, 1);
  r[OWN_STEPS] = steps;
}

// One step for all threads: v[t] = f(v[t], from[source(t)], t).
template <class T, class Source, class F> void step(std::array<T, N> &v, std::array<T, N> from, Source source, F f) {
  for (int t = 0; t < N; t++) v[t] = f(v[t], from[source(t)], t);
}
auto across(int d) { return [=](int t) { return t ^ d; }; }
auto above(int d, int width = 32) { return [=](int t) { return t % width + d < width ? t + d : t; }; }
#define BY(value) [&](auto a, auto b, int t) { return value; }

int main() {
  std::array<float, N> x, f[RESULTS];
  std::array<long long, N> wide;
  std::array<double, N> total;
  for (int t = 0; t < N; t++) total[t] = x[t] = random_word() / 4294967296.0f, wide[t] = (long long)(x[t] * 1e12f);
  for (auto &each : f) each = x;
  for (int t = 0; t < N; t++) f[PAIR_Y][t] = 1 - x[t], f[ROW_1][t] = -x[t];
  for (int d = 16; d; d /= 2) {
    int rising = 16 / d;
    for (int k : {DOWN, ROW_0, ROW_1}) step(f[k], f[k], above(d), BY(a + b));
    if (d < 8) step(f[EIGHTS], f[EIGHTS], above(d, 8), BY(std::max(a, b)));
    step(f[SCAN], f[SCAN], [=](int t) { return std::max(t - rising, 0); }, BY(t % 32 >= rising ? a + b : a));
    step(f[LEAST], f[LEAST], across(d), BY(std::min(a, b)));
    step(f[PAIR_X], f[PAIR_Y], across(d), BY(a + b));
    step(f[PAIR_Y], f[PAIR_X], across(d), BY(a - b));
    step(total, total, across(rising), BY(a + b));
    step(f[WRAPPED], f[WRAPPED], across(rising), BY(a + b));
    if (d == 16) continue;
    step(f[UPPER_HALF], f[UPPER_HALF], across(d), BY(t % 32 >= 16 ? a + b : a));
    step(f[ARMS], f[ARMS], across(d), BY(t % 32 < 16 ? a + b : std::min(a, b)));
  }
  step(wide, wide, across(4), BY(a + b));
  step(wide, wide, across(2), BY(a ^ b));
  for (int d : {2, 1, 3, 2}) step(f[REPEATED], f[REPEATED], across(d), BY(a - b));
  for (int d = 0; d < N / 32; d++) step(f[OWN_STEPS], f[OWN_STEPS], above(1), BY(d <= t / 32 ? a + b : a));

  DeviceArray<float> input({x.begin(), x.end()});
  DeviceArray<double> results(N * RESULTS);
  shuffle<<<1, dim3(16, N / 16)>>>(input.data, results.data, 2);
  std::vector<double> output = results.read();
  for (int t = 0; t < N; t++)
    for (int k = 0; k < RESULTS; k++) {
      double want = k == UNROLLED       ? (double)(wide[t] - wide[t ^ 1])
                    : k == WHERE        ? (double)(std::find(x.begin(), x.end(), f[LEAST][t]) - x.begin())
                    : k == BY_REFERENCE ? total[t]
                                        : f[k][t];
      EXPECT(output[t * RESULTS + k] == want, "thread %d, result %d", t, k);
    }
  return verdict();
}
