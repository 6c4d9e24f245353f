// Integer and packed intrinsics, on edge values and random ones, against loops over bits and lanes.
#include "checks.h"
#include <algorithm>

typedef unsigned long long Wide;

int leading_zeros(Wide x, int bits) { return bits == 0 || x >> (bits - 1) & 1 ? 0 : 1 + leading_zeros(x, bits - 1); }
int first_set(Wide x) { return x == 0 ? 0 : x & 1 ? 1 : 1 + first_set(x >> 1); }
int ones(Wide x) { return x ? (int)(x & 1) + ones(x >> 1) : 0; }
Wide reversed(Wide x, int bits) { return bits ? (x & 1) << (bits - 1) | reversed(x >> 1, bits - 1) : 0; }
long long field(unsigned x, int index, int bits, bool is_signed) {
  long long value = x >> index * bits & ((1LL << bits) - 1);
  return is_signed && value >> (bits - 1) ? value - (1LL << bits) : value;
}
template <class F> unsigned lanes(unsigned a, unsigned b, int bits, bool is_signed, F f) {
  unsigned result = 0;
  for (int i = 0; i < 32 / bits; i++)
    result |= (unsigned)(f(field(a, i, bits, is_signed), field(b, i, bits, is_signed)) & ((1 << bits) - 1)) << i * bits;
  return result;
}
template <class F> unsigned lane_sum(unsigned a, unsigned b, int bits, bool is_signed, F f) {
  unsigned sum = 0;
  for (int i = 0; i < 32 / bits; i++) sum += f(field(a, i, bits, is_signed), field(b, i, bits, is_signed));
  return sum;
}
long long clamped(long long x, long long low, long long high) { return x < low ? low : x > high ? high : x; }

#define OF(value) [](long long x, long long y) -> long long { return value; }
#define ROWS(ROW)                                                                                  \
  ROW(__clz(a), leading_zeros(a, 32)) ROW(__clzll(wide), leading_zeros(wide, 64))                  \
  ROW(__ffs(a), first_set(a)) ROW(__ffsll(wide), first_set(wide))                                  \
  ROW(__popc(a), ones(a)) ROW(__popcll(wide), ones(wide))                                          \
  ROW(__brev(a), reversed(a, 32)) ROW(__brevll(wide), reversed(wide, 64))                          \
  ROW(__mulhi(i, j), (long long)i * j >> 32) ROW(__umulhi(a, b), (Wide)a * b >> 32)                \
  ROW(__mul64hi(wide, ~wide), (__int128)(long long)wide * (long long)~wide >> 64)                  \
  ROW(__umul64hi(wide, ~wide), (unsigned __int128)wide * ~wide >> 64)                              \
  ROW(__mul24(i, j), (int)(field(a, 0, 24, true) * field(b, 0, 24, true)))                         \
  ROW(__umul24(a, b), (unsigned)(field(a, 0, 24, false) * field(b, 0, 24, false)))                 \
  ROW(__rhadd(i, j), ((long long)i + j + 1) >> 1) ROW(__uhadd(a, b), ((Wide)a + b) / 2)            \
  ROW(__sad(i, j, c), (unsigned)(llabs((long long)i - j) + c))                                     \
  ROW(__usad(a, b, c), (unsigned)(llabs((long long)a - b) + c))                                    \
  ROW(__byte_perm(a, b, 0x7041), (b & 0xff000000) | (a & 0xff) << 16 | (b & 0xff) << 8 | (a >> 8 & 0xff)) \
  ROW(__funnelshift_l(a, b, c), c % 32 ? b << c % 32 | a >> (32 - c % 32) : b)                     \
  ROW(__funnelshift_r(a, b, c), c % 32 ? a >> c % 32 | b << (32 - c % 32) : a)                     \
  ROW(__funnelshift_lc(a, b, 40), a) ROW(__funnelshift_rc(a, b, 40), b)                            \
  ROW(__fns(a, 0, 2), (unsigned)(first_set(a & (a - 1)) - 1))                                      \
  ROW(__dp4a(i, j, 5), (int)(5 + lane_sum(a, b, 8, true, OF(x * y))))                              \
  ROW(__dp4a(a, b, c), c + lane_sum(a, b, 8, false, OF(x * y)))                                    \
  ROW(__dp2a_hi(i, j, 0), field(a, 0, 16, true) * field(b, 2, 8, true) + field(a, 1, 16, true) * field(b, 3, 8, true)) \
  ROW(min(i, b), std::min(a, b)) ROW(max(i, j), std::max(i, j)) ROW(llabs(i), i < 0 ? -(long long)i : i) \
  ROW(__vadd4(a, b), lanes(a, b, 8, false, OF(x + y)))                                             \
  ROW(__vsub2(a, b), lanes(a, b, 16, false, OF(x - y)))                                            \
  ROW(__vaddss4(a, b), lanes(a, b, 8, true, OF(clamped(x + y, -128, 127))))                        \
  ROW(__vsubus2(a, b), lanes(a, b, 16, false, OF(clamped(x - y, 0, 65535))))                       \
  ROW(__vabsss2(a), lanes(a, a, 16, true, OF(clamped(llabs(x), 0, 32767))))                        \
  ROW(__vneg4(a), lanes(a, a, 8, true, OF(-x)))                                                    \
  ROW(__vavgu4(a, b), lanes(a, b, 8, false, OF((x + y + 1) / 2)))                                  \
  ROW(__vabsdiffs4(a, b), lanes(a, b, 8, true, OF(llabs(x - y))))                                  \
  ROW(__vmaxs2(a, b), lanes(a, b, 16, true, OF(std::max(x, y))))                                   \
  ROW(__vminu4(a, b), lanes(a, b, 8, false, OF(std::min(x, y))))                                   \
  ROW(__vcmpgts4(a, b), lanes(a, b, 8, true, OF(x > y ? 255 : 0)))                                 \
  ROW(__vsetleu2(a, b), lanes(a, b, 16, false, OF(x <= y)))                                        \
  ROW(__vsadu4(a, b), lane_sum(a, b, 8, false, OF(llabs(x - y))))
#define OPERANDS                                                                                   \
  unsigned a = input[3 * t], b = input[3 * t + 1], c = input[3 * t + 2];                           \
  int i = (int)a, j = (int)b;                                                                      \
  Wide wide = (Wide)a << 32 | b;

const int CASES = 256, MOST_ROWS = 64;

__global__ void evaluate(const unsigned *input, Wide *output) {
  int t = threadIdx.x, row = 0;
  OPERANDS
#define COMPUTE(call, reference) output[t * MOST_ROWS + row++] = (Wide)(call);
  ROWS(COMPUTE)
}

int main() {
  const unsigned edges[] = {0, 1, 0x7fffffff, 0x80000000, 0xffffffff, 0x00800000, 0x80807f7f, 0x8000};
  std::vector<unsigned> input;
  for (int t = 0; t < CASES; t++)
    input.insert(input.end(), {t < 64 ? edges[t / 8] : random_word(), t < 64 ? edges[t % 8] : random_word(), random_word()});
  DeviceArray<unsigned> operands(input);
  DeviceArray<Wide> results(CASES * MOST_ROWS);
  evaluate<<<1, CASES>>>(operands.data, results.data);
  std::vector<Wide> output = results.read();
  for (int t = 0; t < CASES; t++) {
    OPERANDS
    const Wide *got = &output[t * MOST_ROWS];
#define COMPARE(call, reference) EXPECT(*got++ == (Wide)(reference), "%s of %x, %x", #call, a, b);
    ROWS(COMPARE)
  }
  return verdict();
}
