// The special functions that OpenCL C lacks: inverse error functions, the normal distribution, Bessel
// functions. They are series and iterations rather than fitted polynomials, so one text serves float and
// double.
#ifndef CU2PORT_DEVICE_SPECIAL_H
#define CU2PORT_DEVICE_SPECIAL_H

#include "math.h"

namespace cu2port {

template <class Real> struct constants {
    static constexpr Real pi = (Real)3.14159265358979323846;
    static constexpr Real two_over_root_pi = (Real)1.12837916709551257390;
    static constexpr Real euler_gamma = (Real)0.57721566490153286061;
    static constexpr Real root_half = (Real)0.70710678118654752440;
    static constexpr Real root_half_excess =
        sizeof(Real) == 4 ? (Real)1.2101617485882343e-8 : (Real)-4.8336466567264565e-17;
    static constexpr Real infinity = (Real)__builtin_inff();
    static constexpr Real not_a_number = (Real)__builtin_nanf("");
};

template <class Real> __host__ __device__ inline Real scaled_erfc(Real x) {
    Real square = x * x;
    if (x < (sizeof(Real) == 4 ? 9 : 25)) {
        Real scale = exp(square);
        return isinf(scale) ? scale : fma(scale, fma(x, x, -square), scale) * erfc(x);
    }
    Real series = 1;
    for (int odd = 15; odd > 0; odd -= 2)
        series = 1 - series * odd / (2 * square);
    return series * (constants<Real>::two_over_root_pi / 2) / x;
}

// Winitzki's estimate of erfinv(x), good to 0.2%, from log(1 - x * x).
template <class Real> __host__ __device__ inline Real estimate_inverse_erf(Real logarithm) {
    Real middle = 4.3307467f + logarithm / 2;
    return sqrt(sqrt(middle * middle - logarithm / 0.147f) - middle);
}

// For |x| <= 1/2: two steps of Halley's method from the start of the Maclaurin series.
template <class Real> __host__ __device__ inline Real central_inverse_erf(Real x) {
    Real root = x * (0.8862269f + x * x * (0.2320137f + x * x * 0.15f));
    for (int step = 0; step < 2; step++) {
        Real newton = (erf(root) - x) * exp(root * root) / constants<Real>::two_over_root_pi;
        root -= newton / (1 + root * newton);
    }
    return root;
}

// For y <= 1/2: Halley's method on log(erfc(x)), which stays well scaled far into the tail.
template <class Real> __host__ __device__ inline Real tail_inverse_erfc(Real y) {
    if (y == 0)
        return constants<Real>::infinity;
    Real logarithm = log(y);
    Real root = estimate_inverse_erf(logarithm + log(2 - y));
    for (int step = 0; step < 2; step++) {
        Real scaled = scaled_erfc(root);
        Real slope = constants<Real>::two_over_root_pi / scaled;
        Real newton = (log(scaled) - fma(root, root, logarithm)) / slope;
        root += newton / (1 + newton * (slope / 2 - root));
    }
    return root;
}

template <class Real> __host__ __device__ inline Real inverse_erf(Real x) {
    return fabs(x) <= 0.5f ? central_inverse_erf(x) : copysign(tail_inverse_erfc(1 - fabs(x)), x);
}

template <class Real> __host__ __device__ inline Real inverse_erfc(Real y) {
    return y <= 0.5f ? tail_inverse_erfc(y) : inverse_erf(1 - y);
}

template <class Real> __host__ __device__ inline Real normal_distribution(Real x) {
    Real scaled = -x * constants<Real>::root_half;
    Real value = erfc(scaled) / 2;
    if (scaled < 1 || value == 0)
        return value;
    // In the tail, erfc magnifies the rounding of its argument.
    Real excess = fma(-x, (Real)constants<Real>::root_half, -scaled) - x * constants<Real>::root_half_excess;
    return value - 2 * scaled * excess * value;
}

template <class Real> struct bessel_values {
    Real j0, j1, jn, y0, y1;
};

// Miller's downward recurrence for J, with Neumann's series for Y. Needs x > 0.
template <class Real> __device__ inline bessel_values<Real> bessel_by_recurrence(int order, Real x) {
    int reach = max(order, (int)x);
    // Below this, the leading term of each series is exact, and the recurrence would overflow.
    bool tiny = x < 1e-9f;
    Real above = 0, current = 1, total = 0, wanted = 0, even_series = 0, odd_series = 0;
    for (int k = tiny ? 0 : reach + 20 + (int)sqrtf(40.0f * reach); k > 0; k--) {
        int half_k = k / 2;
        Real signed_current = half_k % 2 ? -current : current;
        if (k % 2 == 0) {
            total += 2 * current;
            even_series += signed_current / half_k;
        } else {
            odd_series -= signed_current * (half_k ? (Real)k / half_k / (half_k + 1) : 1);
        }
        if (k == order)
            wanted = current;
        Real below = 2 * k / x * current - above;
        Real scale = fabs(below) > 1e10f ? 1 / fabs(below) : 1;
        above = current * scale;
        current = below * scale;
        total *= scale;
        wanted *= scale;
        even_series *= scale;
        odd_series *= scale;
    }
    total += current;
    bessel_values<Real> values;
    values.j0 = current / total;
    values.j1 = tiny ? x / 2 : above / total;
    values.jn = tiny ? pow(x / 2, (Real)order) / tgamma((Real)order + 1) : wanted / total;
    Real logarithm = log(x / 2) + constants<Real>::euler_gamma;
    values.y0 = (logarithm * values.j0 - 2 * even_series / total) * 2 / constants<Real>::pi;
    values.y1 = (logarithm * values.j1 - values.j0 / x + odd_series / total) * 2 / constants<Real>::pi;
    return values;
}

// Hankel's expansion of order 0 or 1, for x >= 25.
template <class Real> __device__ inline void bessel_by_expansion(int order, Real x, Real *j, Real *y) {
    Real term = 1, p = 1, q = 0;
    for (int k = 1; k <= 20; k++) {
        term *= (4 * order - (2 * k - 1) * (2 * k - 1)) / (x * (8 * k));
        if (k % 2) {
            q += term;
        } else {
            term = -term;
            p += term;
        }
    }
    Real sum = sin(x) + cos(x), difference = sin(x) - cos(x);
    Real cosine = order ? difference : sum, sine = order ? -sum : difference;
    Real amplitude = constants<Real>::two_over_root_pi / 2 / sqrt(x);
    *j = amplitude * (p * cosine - q * sine);
    *y = amplitude * (p * sine + q * cosine);
}

template <class Real> __device__ inline bessel_values<Real> bessel_start(Real x) {
    if (x < 25)
        return bessel_by_recurrence(1, x);
    bessel_values<Real> values;
    bessel_by_expansion(0, x, &values.j0, &values.y0);
    bessel_by_expansion(1, x, &values.j1, &values.y1);
    return values;
}

template <class Real> __device__ inline Real bessel_upward(int order, Real x, Real previous, Real current) {
    for (int k = 1; k < order && !isinf(current); k++) {
        Real next = 2 * k / x * current - previous;
        previous = current;
        current = next;
    }
    return order == 0 ? previous : current;
}

template <class Real> __device__ inline Real bessel_j(int order, Real x) {
    if (order < 0 || isnan(x))
        return constants<Real>::not_a_number;
    if (isinf(x))
        return 0;
    Real magnitude = fabs(x), value;
    if (order > 1 && order > magnitude) {
        value = bessel_by_recurrence(order, magnitude).jn;
    } else {
        bessel_values<Real> start = bessel_start(magnitude);
        value = bessel_upward(order, magnitude, start.j0, start.j1);
    }
    return x < 0 && order % 2 ? -value : value;
}

template <class Real> __device__ inline Real bessel_y(int order, Real x) {
    if (order < 0 || !(x >= 0))
        return constants<Real>::not_a_number;
    if (x == 0 || isinf(x))
        return x == 0 ? -constants<Real>::infinity : 0;
    bessel_values<Real> start = bessel_start(x);
    return bessel_upward(order, x, start.y0, start.y1);
}

// The modified function of order 0 or 1: its power series, or its expansion for large x.
template <class Real> __host__ __device__ inline Real bessel_i(int order, Real x) {
    Real magnitude = fabs(x), term = 1, sum = 1;
    if (magnitude < 20) {
        for (int k = 1; k <= 40; k++) {
            term *= x * x / (4 * k * (k + order));
            sum += term;
        }
        return order ? sum * x / 2 : sum;
    }
    for (int k = 1; k <= 24; k++) {
        term *= ((2 * k - 1) * (2 * k - 1) - 4 * order) / (magnitude * (8 * k));
        sum += term;
    }
    Real growth = exp(magnitude / 2);
    Real value = isinf(x) ? magnitude : growth * (sum / sqrt(2 * constants<Real>::pi * magnitude)) * growth;
    return order ? copysign(value, x) : value;
}

} // namespace cu2port

#define CU2PORT_SPECIAL(name, value)                                                                         \
    CU2PORT_YIELDING __host__ __device__ double name(double x) {                                             \
        return value;                                                                                        \
    }                                                                                                        \
    CU2PORT_YIELDING __host__ __device__ float name(float x) {                                               \
        return value;                                                                                        \
    }                                                                                                        \
    CU2PORT_YIELDING __host__ __device__ float name##f(float x) {                                            \
        return value;                                                                                        \
    }

CU2PORT_SPECIAL(erfinv, cu2port::inverse_erf(x))
CU2PORT_SPECIAL(erfcinv, cu2port::inverse_erfc(x))
CU2PORT_SPECIAL(erfcx, cu2port::scaled_erfc(x))
CU2PORT_SPECIAL(normcdf, cu2port::normal_distribution(x))
CU2PORT_SPECIAL(normcdfinv, -cu2port::inverse_erfc(2 * x) / cu2port::constants<decltype(x)>::root_half)
CU2PORT_SPECIAL(cyl_bessel_i0, cu2port::bessel_i(0, x))
CU2PORT_SPECIAL(cyl_bessel_i1, cu2port::bessel_i(1, x))

#undef CU2PORT_SPECIAL

// The C library has the host's.
#ifdef __CUDA__
#define CU2PORT_BESSEL(Real, kind, f)                                                                        \
    CU2PORT_YIELDING __device__ Real kind##0##f(Real x) {                                                    \
        return cu2port::bessel_##kind(0, x);                                                                 \
    }                                                                                                        \
    CU2PORT_YIELDING __device__ Real kind##1##f(Real x) {                                                    \
        return cu2port::bessel_##kind(1, x);                                                                 \
    }                                                                                                        \
    CU2PORT_YIELDING __device__ Real kind##n##f(int order, Real x) {                                         \
        return cu2port::bessel_##kind(order, x);                                                             \
    }

CU2PORT_BESSEL(double, j, )
CU2PORT_BESSEL(double, y, )
CU2PORT_BESSEL(float, j, )
CU2PORT_BESSEL(float, y, )
CU2PORT_BESSEL(float, j, f)
CU2PORT_BESSEL(float, y, f)

#undef CU2PORT_BESSEL
#endif

#endif
