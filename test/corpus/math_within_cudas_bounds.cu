// Each math function's largest error, in units in the last place of the correctly rounded result, against the bound
// in CUDA's programming guide. With an argument it prints them all.
// modes: opencl wave64 wave32 wave64-hip5 wave32-hip5
#include "checks.h"
#include <cstring>
#include <limits>

typedef long double Long;
const Long PI = 3.14159265358979323846264338327950288L;

static Long sine_of_turns(Long x) {
  Long whole = rintl(x);
  return (fmodl(whole, 2) ? -1 : 1) * sinl(PI * (x - whole));
}

// Newton's method, from the device's answer.
static Long inverse_of(Long (*f)(Long), Long sign, Long y, Long root) {
  for (int step = 0; step < 3; step++) root -= (f(root) - y) / (sign * 2 / sqrtl(PI) * expl(-root * root));
  return root;
}

static Long scaled_erfc(Long x) {
  Long square = x * x;
  return erfcl(x) * expl(square) * (1 + fmal(x, x, -square));
}

// The call, its exact value, the range of x and of y, and the bounds for float and double.
#define FUNCTIONS(F)                                                                                          \
  F(rsqrt(x), 1 / sqrtl(x), 0, 1e30, 2, 1)                                                                    \
  F(cbrt(x), cbrtl(x), -1e30, 1e30, 1, 1) F(rcbrt(x), 1 / cbrtl(x), -1e30, 1e30, 1, 1)                        \
  F(hypot(x, y), hypotl(x, y), -1e30, 1e30, 3, 2) F(wide_rhypot(x, y), 1 / hypotl(x, y), -1e30, 1e30, 2, 1)   \
  F(wide_norm3d(x, y), sqrtl(2 * x * x + y * y), -1e30, 1e30, 3, 2)                                           \
  F(wide_rnorm3d(x, y), 1 / sqrtl(2 * x * x + y * y), -1e30, 1e30, 2, 1)                                      \
  F(wide_norm4d(x, y), sqrtl(2 * x * x + 2 * y * y), -1e30, 1e30, 3, 2)                                       \
  F(wide_rnorm4d(x, y), 1 / sqrtl(2 * x * x + 2 * y * y), -1e30, 1e30, 2, 1)                                  \
  F(exp(x), expl(x), -80, 80, 2, 1) F(exp2(x), exp2l(x), -120, 120, 2, 1) F(exp10(x), exp10l(x), -35, 35, 2, 1) \
  F(expm1(x), expm1l(x), -20, 80, 1, 1) F(log(x), logl(x), 0, 8, 1, 1) F(log2(x), log2l(x), 0, 8, 1, 1)       \
  F(log10(x), log10l(x), 0, 8, 2, 1) F(log1p(x), log1pl(x), -1, 8, 1, 1)                                      \
  F(sin(x), sinl(x), -1e6, 1e6, 2, 2) F(cos(x), cosl(x), -1e6, 1e6, 2, 2) F(tan(x), tanl(x), -1e6, 1e6, 4, 2) \
  F(sinpi(x), sine_of_turns(x), -99, 99, 1, 2) F(cospi(x), sine_of_turns(0.5L - fabsl(x)), -99, 99, 1, 2)     \
  F(asin(x), asinl(x), -1, 1, 2, 2) F(acos(x), acosl(x), -1, 1, 2, 2) F(atan(x), atanl(x), -20, 20, 2, 2)     \
  F(atan2(x, y), atan2l(x, y), -20, 20, 3, 2) F(sinh(x), sinhl(x), -80, 80, 3, 2)                             \
  F(cosh(x), coshl(x), -80, 80, 2, 1) F(tanh(x), tanhl(x), -9, 9, 2, 1) F(asinh(x), asinhl(x), -99, 99, 3, 3) \
  F(acosh(x), acoshl(x), 1, 9, 4, 3) F(atanh(x), atanhl(x), -1, 1, 3, 2)                                      \
  F(pow(fabs(x), y / 4), powl(fabsl(x), y / 4), -12, 12, 4, 2)                                                \
  F(erf(x), erfl(x), -4, 4, 2, 2) F(erfc(x), erfcl(x), -4, 9, 4, 5) F(erfcx(x), scaled_erfc(x), -8, 60, 4, 4) \
  F(erfinv(x), inverse_of(erfl, 1, x, got), -1, 1, 2, 5) F(erfcinv(x), inverse_of(erfcl, -1, x, got), 0, 1, 4, 6) \
  F(normcdf(x), erfcl(-x / sqrtl(2)) / 2, -12, 6, 5, 5)                                                       \
  F(normcdfinv(x), -sqrtl(2) * inverse_of(erfcl, -1, 2 * x, -got / sqrtl(2)), 0, 0.49, 5, 8)                  \
  F(lgamma(x), lgammal(x), 0, 30, 6, 4) F(tgamma(x), tgammal(x), -20, 30, 5, 10)                              \
  F(fmod(x, y), fmodl(x, y), -1e9, 1e9, 0, 0) F(remainder(x, y), remainderl(x, y), -1e9, 1e9, 0, 0)

// The driver's own functions that are known to miss CUDA's bound, with OpenCL's. docs/device-library.md lists them.
static int allowed(const char *call, size_t size, int bound) {
  const struct { const char *call; size_t size; int bound; } looser[] = {
      {"sin(x)", 8, 4}, {"cos(x)", 8, 4}, {"tan(x)", 8, 5}, {"cosh(x)", 8, 4}, {"erf(x)", 4, 16},
      {"tanh(x)", 4, 5}, {"tanh(x)", 8, 5},
      {"erfinv(x)", 4, 4}}; // ours, but it refines its answer with erf
  for (auto &known : looser)
    if (!strcmp(call, known.call) && size == known.size) return known.bound;
  return bound;
}

// These have no overload for float.
#define BOTH(name, ...)                                                       \
  __device__ float wide_##name(float x, float y) { return name##f(__VA_ARGS__); } \
  __device__ double wide_##name(double x, double y) { return name(__VA_ARGS__); }
BOTH(rhypot, x, y) BOTH(norm3d, x, y, x) BOTH(rnorm3d, x, y, x) BOTH(norm4d, x, y, x, y) BOTH(rnorm4d, x, y, x, y)

const int SAMPLES = 8192;

template <class Real> __global__ void evaluate(int function, const Real *xs, const Real *ys, Real *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  Real x = xs[i], y = ys[i];
#define CALL(call, ...) \
  if (function-- == 0) out[i] = call;
  FUNCTIONS(CALL)
}

// Half are spread evenly, and half over the magnitudes.
template <class Real> std::vector<Real> samples(double low, double high) {
  std::vector<Real> values;
  while (values.size() < SAMPLES) {
    Real x = low + (high - low) * (random_word() + random_word() / 0x1p32) / 0x1p32;
    x = values.size() % 2 ? x : ldexp(x, -(int)(random_word() % 24));
    if (x > low && x < high && x != 0) values.push_back(x);
  }
  return values;
}

template <class Real, class Exact>
int worst_error(int function, const char *call, Exact exact, double low, double high, int bound) {
  std::vector<Real> xs = samples<Real>(low, high), ys = samples<Real>(low, high);
  DeviceArray<Real> x(xs), y(ys), out(SAMPLES);
  evaluate<<<SAMPLES / 64, 64>>>(function, x.data, y.data, out.data);
  std::vector<Real> got = out.read();
  double worst = 0, at = 0;
  for (int i = 0; i < SAMPLES; i++) {
    Real wanted = exact(xs[i], ys[i], got[i]);
    if (!std::isnormal(wanted)) continue;
    double error = fabsl((Long)got[i] - wanted) / ldexp(std::numeric_limits<Real>::epsilon(), ilogb(wanted));
    if (!(error <= worst)) worst = error, at = xs[i];
  }
  EXPECT(worst <= allowed(call, sizeof(Real), bound), "%s of %zu bytes is %g off at x = %.17g, where CUDA allows %d", call, sizeof(Real), worst, at, bound);
  return (int)ceil(worst);
}

int main(int argc, char **) {
  int function = 0;
#define MEASURE(call, value, low, high, float_bound, double_bound)                                      \
  {                                                                                                     \
    auto exact = [](Long x, Long y, Long got) { return value; };                                        \
    int narrow = worst_error<float>(function, #call, exact, low, high, float_bound);                    \
    int wide = worst_error<double>(function++, #call, exact, low, high, double_bound);                  \
    if (argc > 1) printf("%-24s %d of %d, %d of %d\n", #call, narrow, float_bound, wide, double_bound); \
  }
  FUNCTIONS(MEASURE)
  return verdict();
}
