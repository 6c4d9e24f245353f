// The functions that CUDA adds to C's, the special functions and cuComplex, against the host's long doubles.
// An inverse is checked by undoing it.
// modes: opencl ir oclgrind wave64 wave32
// slow: gpus
#include "checks.h"
#include <complex>
#include <cuComplex.h>

const long double PI = 3.14159265358979323846L;
typedef std::complex<long double> Complex;

// `x` runs over (0, 1), `y` over (-20, 20), and `got` is the device's answer.
#define ROWS(ROW)                                                                                  \
  ROW(rsqrt(x), got, 1 / sqrtl(x)) ROW(rcbrt(y), got, 1 / cbrtl(y))                                \
  ROW(sinpi(y), got, sinl(PI * y)) ROW(cospi(y), got, cosl(PI * y))                                \
  ROW(exp10(x), got, powl(10, x)) ROW(rhypot(x, y), got, 1 / hypotl(x, y))                         \
  ROW(norm3d(x, y, x), got, sqrtl(2.0L * x * x + (long double)y * y))                              \
  ROW(erfinv(2 * x - 1), erfl(got), 2 * x - 1) ROW(erfcinv(x * x * x), erfcl(got) / (x * x * x), 1) \
  ROW(normcdfinv(x), erfcl(-got / sqrtl(2)) / 2, x) ROW(normcdf(y / 4), got, erfcl(-y / 4 / sqrtl(2)) / 2) \
  ROW(erfcx(40 * x), got, erfcl(40 * x) * expl((long double)(40 * x) * (40 * x)))                  \
  ROW(j0(y), got, j0l(y)) ROW(j1(y), got, j1l(y)) ROW(jn(5, y), got, jnl(5, y))                    \
  ROW(y0(40 * x), got, y0l(40 * x)) ROW(y1(40 * x), got, y1l(40 * x)) ROW(yn(3, 40 * x), got, ynl(3, 40 * x)) \
  ROW(cyl_bessel_i0(y), got, std::cyl_bessel_il(0, fabsl(y)))                                      \
  ROW(cyl_bessel_i1(40 * x), got, std::cyl_bessel_il(1, 40 * x))                                   \
  ROW(lround(y), got, roundl(y)) ROW(ilogb(y), got, logbl(y)) ROW(fmod(y, x), got, fmodl(y, x))    \
  ROW(__saturatef(y), got, y < 0 ? 0 : y > 1 ? 1 : (float)y)                                       \
  ROW(cuCreal(cuCdiv(make_cuDoubleComplex(x, y), make_cuDoubleComplex(y, 3))), got, (Complex(x, y) / Complex(y, 3)).real()) \
  ROW(cuCimag(cuCmul(make_cuDoubleComplex(x, y), cuConj(make_cuDoubleComplex(y, 3)))), got, (Complex(x, y) * Complex(y, -3)).imag()) \
  ROW(cuCabs(cuComplexFloatToDouble(make_cuComplex(x, y))), got, abs(Complex((float)x, (float)y)))

const int CASES = 128, MOST_ROWS = 32;

#define OPERANDS Real x = (Real)(2 * t + 1) / (2 * CASES), y = (Real)(2 * (t * 37 % CASES) - CASES + 1) * 20 / CASES;

template <class Real> __global__ void evaluate(double *output) {
  int t = threadIdx.x, row = 0;
  OPERANDS
#define COMPUTE(call, seen, wanted) output[t * MOST_ROWS + row++] = call;
  ROWS(COMPUTE)
}

template <class Real> void check(double tolerance) {
  DeviceArray<double> results(CASES * MOST_ROWS);
  evaluate<Real><<<1, CASES>>>(results.data);
  std::vector<double> output = results.read();
  for (int t = 0; t < CASES; t++) {
    OPERANDS
    const double *next = &output[t * MOST_ROWS];
    long double got;
#define COMPARE(call, seen, wanted)                                                                \
  got = *next++;                                                                                   \
  EXPECT(close_to(seen, wanted, tolerance), "%s is %.17Lg at %g, %g in %zu bytes", #call, got, x, y, sizeof x);
    ROWS(COMPARE)
  }
}

int main() {
  check<float>(1e-5);
  check<double>(1e-13);
  return verdict();
}
