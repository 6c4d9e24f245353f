// Arithmetic and conversions in each rounding mode, bit for bit against the host's own modes.
// modes: opencl ir oclgrind wave64 wave32 wave64-hip5
#include "checks.h"
#include <cfenv>
#include <cfloat>
#include <cstring>

// Through volatiles, so that the host computes each in the mode of the moment.
#define ROWS(ROW)                                                                                  \
  ROW(__fadd, (a, b), float, a + b) ROW(__fsub, (a, b), float, a - b) ROW(__fmul, (a, b), float, a * b) \
  ROW(__fdiv, (a, b), float, a / b) ROW(__frcp, (a), float, 1 / a) ROW(__fsqrt, (a), float, sqrtf(a)) \
  ROW(__fmaf, (a, b, c), float, fmaf(a, b, c))                                                     \
  ROW(__dadd, (x, y), double, x + y) ROW(__dmul, (x, y), double, x * y) ROW(__ddiv, (x, y), double, x / y) \
  ROW(__dsqrt, (x), double, sqrt(x)) ROW(__fma, (x, y, z), double, fma(x, y, z))                   \
  ROW(__double2float, (x), float, (float)x) ROW(__int2float, (whole), float, (float)whole)         \
  ROW(__ll2double, (wide), double, (double)wide)                                                   \
  ROW(__float2int, (a), double, a != a ? 0 : fmin(fmax(nearbyintf(a), -2147483648.0), 2147483647.0) + 0) \
  ROW(__float2uint, (a), double, a != a ? 0 : fmin(fmax(nearbyintf(a), 0.0), 4294967295.0))

struct Operands {
  float a, b, c;
  int whole;
  double x, y, z;
  long long wide;
};
#define UNPACK(qualifier, from)                                                                    \
  qualifier float a = from.a, b = from.b, c = from.c;                                              \
  qualifier double x = from.x, y = from.y, z = from.z;                                             \
  qualifier int whole = from.whole;                                                                \
  qualifier long long wide = from.wide;

const int CASES = 1024, RESULTS = 17 * 4;

__global__ void evaluate(const Operands *input, double *output) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  UNPACK(const, input[t])
  output += t * RESULTS;
#define COMPUTE(name, arguments, Type, reference)                                                  \
  *output++ = name##_rn arguments, *output++ = name##_rz arguments;                                \
  *output++ = name##_ru arguments, *output++ = name##_rd arguments;
  ROWS(COMPUTE)
}

template <class Real> Real operand(int edge, Real least, Real most) {
  const Real edges[] = {0, -(Real)0, 1, -3, least, least / 8, most, -most, (Real)INFINITY, (Real)NAN};
  if (edge < 10) return edges[edge];
  double fraction = (int)random_word() + random_word() / 4294967296.0;
  return (Real)ldexp(fraction, (int)(random_word() % 40) - 50);
}

int main() {
  std::vector<Operands> input(CASES);
  for (int t = 0; t < CASES; t++) {
    int first = t < 100 ? t / 10 : 10, second = t < 100 ? t % 10 : 10;
    Operands &o = input[t];
    o = {operand(first, FLT_MIN, FLT_MAX), operand(second, FLT_MIN, FLT_MAX), operand(t % 16, FLT_MIN, FLT_MAX), (int)random_word(),
         operand(first, DBL_MIN, DBL_MAX), operand(second, DBL_MIN, DBL_MAX), operand(t % 16, DBL_MIN, DBL_MAX), (int)random_word() * 2000000011LL};
    if (t % 16 == 15) o.c = -o.a * o.b, o.z = -o.x * o.y; // all but the rounding error cancels
  }
  DeviceArray<Operands> operands(input);
  DeviceArray<double> results(CASES * RESULTS);
  evaluate<<<CASES / 64, 64>>>(operands.data, results.data);
  std::vector<double> output = results.read();
  const double *got = output.data();
  for (const Operands &o : input) {
    UNPACK(volatile, o)
#define COMPARE(name, arguments, Type, reference)                                                  \
  for (int mode : {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD}) {                         \
    fesetround(mode);                                                                              \
    volatile Type want = reference;                                                                \
    fesetround(FE_TONEAREST);                                                                      \
    EXPECT(strstr(#name, "float2") ? *got == want : identical(*got, want), "%s, mode %x: %a, not %a, of %a %a %a, %a %a %a", #name, mode, *got, \
           (double)want, o.a, o.b, o.c, o.x, o.y, o.z);                                            \
    got++;                                                                                         \
  }
    ROWS(COMPARE)
  }
  return verdict();
}
