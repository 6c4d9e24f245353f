// half, bfloat16 and the 8-bit floats. The reference lists every value of a format and searches for the nearest.
// modes: opencl ir oclgrind wave64 wave32
#include "checks.h"
#include <algorithm>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

struct Format {
  std::vector<long double> values; // from zero up; the last stands for infinity

  Format(int exponent_bits, int fraction_bits, int finite_count) {
    int bias = (1 << (exponent_bits - 1)) - 1, unit = 1 << fraction_bits;
    for (int bits = 0; bits <= finite_count; bits++)
      values.push_back(ldexpl(bits % unit + (bits >= unit ? unit : 0), std::max(bits / unit, 1) - bias - fraction_bits));
  }
  // The direction is that of the magnitude: 0 to nearest, -1 down, 1 up.
  double round(long double x, int direction = 0, bool saturate = false) const {
    if (x != x || (std::isinf(x) && !saturate)) return (double)x;
    size_t last = values.size() - 1, place = std::lower_bound(values.begin(), values.end() - 1, fabsl(x)) - values.begin();
    if (values[place] != fabsl(x) || place == last) {
      long double excess = 2 * fabsl(x) - values[place] - values[place - 1];
      place -= direction ? direction < 0 : excess < 0 || (excess == 0 && place % 2);
    }
    return std::copysign(place < last ? (double)values[place] : saturate ? (double)values[last - 1] : INFINITY, (double)x);
  }
};

const Format HALF(5, 10, 0x7c00), BFLOAT(8, 7, 0x7f80), E4M3(4, 3, 0x7f), E5M2(5, 2, 0x7c);

// The device's a, b and c are the host's x, y and z, which are `raw` and its neighbours rounded.
#define ARITHMETIC(ROW)                                                                            \
  ROW(a, x) ROW(a + b, f.round(x + y)) ROW(__hsub(a, b), f.round(x - y)) ROW(a * b, f.round(x * y)) \
  ROW(a / b, f.round(x / y)) ROW(__hfma(a, b, c), f.round(fmal(x, y, z))) ROW(-a, -x)              \
  ROW(hsqrt(__habs(a)), f.round(sqrtl(fabsl(x)))) ROW(hfloor(a), floorl(x))                        \
  ROW(__hadd_sat(a, b), x + y > 0 ? f.round(fminl(x + y, 1)) : 0) ROW(__hmax(a, b), fmaxl(x, y))   \
  ROW(a < b, x < y) ROW(__hgeu(a, b), !(x < y)) ROW(__hisnan(a), x != x)                           \
  ROW(__hmul2(pair, __lowhigh2highlow(pair)).x, f.round(x * y)) ROW((pair + pair).y, f.round(2 * y)) \
  ROW(One(raw[t] * 1.0000000001), f.round(raw[t] * 1.0000000001)) ROW(One(t * 4099), f.round(t * 4099)) \
  ROW(One() = raw[t] * 1.0000000001, f.round(raw[t] * 1.0000000001)) \
  ROW(One(t * 0x10100000001ll), f.round(t * 0x10100000001ll)) \
  ROW(__half(a), HALF.round(x)) ROW(__nv_bfloat16(a), BFLOAT.round(x)) \
  ROW(__shfl_xor_sync(0xffffffff, pair, 1).x, f.round(raw[t ^ 1]))
#define CONVERSIONS(ROW)                                                                           \
  ROW(__float2half_rz(raw[t]), HALF.round(raw[t], -1))                                             \
  ROW(__float2half_ru(raw[t]), HALF.round(raw[t], raw[t] < 0 ? -1 : 1))                            \
  ROW(__float2bfloat16_rd(raw[t]), BFLOAT.round(raw[t], raw[t] < 0 ? 1 : -1))                      \
  ROW(__half2short_rn(__float2half(raw[t])), raw[t] != raw[t] ? 0 : (int)fmin(fmax(rint(HALF.round(raw[t])), -32768), 32767)) \
  ROW(__nv_fp8_e4m3(raw[t]), E4M3.round(raw[t], 0, true)) ROW(__nv_fp8_e5m2(raw[t]), E5M2.round(raw[t], 0, true))

const int CASES = 1024, MOST_ROWS = 32;

template <class One, class Two> __global__ void evaluate(const float *raw, float *output, One *ones, Two *twos) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  One a = raw[t], b = raw[(t + 1) % CASES], c = raw[(t + 2) % CASES];
  Two pair(a, b);
  output += t * MOST_ROWS;
#define COMPUTE(call, reference) *output++ = (float)(call);
  ARITHMETIC(COMPUTE)
  CONVERSIONS(COMPUTE)
  if (t % 8 == 0) {
    atomicAdd(ones + t / 8 % 2, One(1));
    atomicAdd(twos, Two(One(1), One(-2)));
  }
}

template <class One, class Two> void check(const Format &f, const std::vector<float> &raw) {
  DeviceArray<float> input(raw), results(CASES * MOST_ROWS);
  DeviceArray<One> ones(2);
  DeviceArray<Two> twos(1);
  evaluate<<<CASES / 64, 64>>>(input.data, results.data, ones.data, twos.data);
  std::vector<float> output = results.read();
  for (int t = 0; t < CASES; t++) {
    long double x = f.round(raw[t]), y = f.round(raw[(t + 1) % CASES]), z = f.round(raw[(t + 2) % CASES]);
    const float *got = &output[t * MOST_ROWS];
#define COMPARE(call, reference)                                                                   \
  EXPECT(identical(*got, (double)(reference)), "%s is %a at %a, with %La, %La, %La", #call, *got, raw[t], x, y, z); \
  got++;
    ARITHMETIC(COMPARE)
    CONVERSIONS(COMPARE)
    EXPECT(identical((float)One(raw[t]), (double)x), "on the host, %a", raw[t]);
  }
  EXPECT((float)ones.read()[0] == 64 && (float)ones.read()[1] == 64);
  EXPECT((float)twos.read()[0].x == 128 && (float)twos.read()[0].y == -256);
}

int main() {
  std::vector<float> raw = {0, 1, -0.0f, 65504, 65519.99f, 65520, INFINITY, NAN, 2, -INFINITY, 0x1p-25f, 0x1.8p-24f, 3.4e38f, 448, 465};
  while (raw.size() < CASES) // few significant bits make ties common
    raw.push_back(ldexpf((float)((int)random_word() >> (raw.size() % 2 ? 8 : 19) | 1), (int)(random_word() % 40) - 38));
  check<__half, __half2>(HALF, raw);
  check<__nv_bfloat16, __nv_bfloat162>(BFLOAT, raw);
  return verdict();
}
