// thrust::complex, laid out as float2 and double2 are. The functions follow their textbook definitions, with
// no special care for infinite arguments.
#ifndef CU2PORT_THRUST_COMPLEX_H
#define CU2PORT_THRUST_COMPLEX_H
#pragma GCC system_header

#include "../cu2port/functors.h"
#include "../cuda_runtime.h"

#include <complex>

namespace thrust {

template <class T> class alignas(2 * sizeof(T)) complex {
    T re, im;

  public:
    typedef T value_type;

    complex() = default;
    CU2PORT_BOTH constexpr complex(const T &x, const T &y = T()) : re(x), im(y) {}
    template <class U> CU2PORT_BOTH constexpr complex(const complex<U> &z) : re(z.real()), im(z.imag()) {}
    template <class U>
    CU2PORT_BOTH constexpr complex(const std::complex<U> &z) : re(z.real()), im(z.imag()) {}
    operator std::complex<T>() const {
        return std::complex<T>(re, im);
    }

    CU2PORT_BOTH constexpr T real() const {
        return re;
    }
    CU2PORT_BOTH constexpr T imag() const {
        return im;
    }
    CU2PORT_BOTH void real(T x) {
        re = x;
    }
    CU2PORT_BOTH void imag(T y) {
        im = y;
    }

    template <class U> CU2PORT_BOTH complex &operator+=(const U &z) {
        return *this = *this + z;
    }
    template <class U> CU2PORT_BOTH complex &operator-=(const U &z) {
        return *this = *this - z;
    }
    template <class U> CU2PORT_BOTH complex &operator*=(const U &z) {
        return *this = *this * z;
    }
    template <class U> CU2PORT_BOTH complex &operator/=(const U &z) {
        return *this = *this / z;
    }
};

namespace detail {
template <class A, class B>
using promoted = cu2port::only_if<std::is_arithmetic<A>::value && std::is_arithmetic<B>::value,
                                  typename std::common_type<A, B>::type>;

template <class T> CU2PORT_BOTH complex<T> quotient(complex<T> a, complex<T> b) {
    T scale = ::fabs(b.real()) + ::fabs(b.imag());
    T x = a.real() / scale, y = a.imag() / scale, u = b.real() / scale, v = b.imag() / scale,
      square = u * u + v * v;
    return complex<T>((x * u + y * v) / square, (y * u - x * v) / square);
}
} // namespace detail

// Each operation has three forms: of two complex numbers, with a real one second, and with a real one first.
#define CU2PORT_FORM(name, Result, First, Second, value)                                                     \
    template <class A, class B, class T = detail::promoted<A, B>>                                            \
    CU2PORT_BOTH Result name(const First &a, const Second &b) {                                              \
        return value;                                                                                        \
    }
#define CU2PORT_FORMS(name, Result, both, real_second, real_first)                                           \
    CU2PORT_FORM(name, Result, complex<A>, complex<B>, both)                                                 \
    CU2PORT_FORM(name, Result, complex<A>, B, real_second)                                                   \
    CU2PORT_FORM(name, Result, A, complex<B>, real_first)

CU2PORT_FORMS(operator+, complex<T>, complex<T>(a.real() + b.real(), a.imag() + b.imag()),
              complex<T>(a.real() + b, a.imag()), b + a)
CU2PORT_FORMS(operator-, complex<T>, complex<T>(a.real() - b.real(), a.imag() - b.imag()),
              complex<T>(a.real() - b, a.imag()), complex<T>(a - b.real(), -b.imag()))
CU2PORT_FORMS(operator*, complex<T>,
              complex<T>(a.real() * b.real() - a.imag() * b.imag(),
                         a.real() * b.imag() + a.imag() * b.real()),
              complex<T>(a.real() * b, a.imag() * b), (b * a))
CU2PORT_FORMS(operator/, complex<T>, detail::quotient<T>(a, b), complex<T>(a.real() / b, a.imag() / b),
              detail::quotient<T>((T)a, b))
CU2PORT_FORMS(operator==, bool, a.real() == b.real() && a.imag() == b.imag(), a.real() == b && a.imag() == 0,
              b == a)
CU2PORT_FORMS(operator!=, bool, !(a == b), !(a == b), !(a == b))

template <class T> CU2PORT_BOTH T abs(const complex<T> &z) {
    return ::hypot(z.real(), z.imag());
}
template <class T> CU2PORT_BOTH T arg(const complex<T> &z) {
    return ::atan2(z.imag(), z.real());
}
template <class T> CU2PORT_BOTH T norm(const complex<T> &z) {
    return z.real() * z.real() + z.imag() * z.imag();
}
template <class A, class B = A, class T = detail::promoted<A, B>>
CU2PORT_BOTH complex<T> polar(const A &radius, const B &angle = B()) {
    return complex<T>(radius * ::cos((T)angle), radius * ::sin((T)angle));
}

#define CU2PORT_FUNCTION(name, ...)                                                                          \
    template <class T> CU2PORT_BOTH complex<T> name(const complex<T> &z) {                                   \
        T x = z.real(), y = z.imag();                                                                        \
        return complex<T>(__VA_ARGS__);                                                                      \
    }

CU2PORT_FUNCTION(operator+, x, y)
CU2PORT_FUNCTION(operator-, -x, -y)
CU2PORT_FUNCTION(conj, x, -y)
CU2PORT_FUNCTION(exp, thrust::polar((T)::exp(x), y))
CU2PORT_FUNCTION(log, ::log(::hypot(x, y)), ::atan2(y, x))
CU2PORT_FUNCTION(log10, thrust::log(z) / (T)2.302585092994046)
CU2PORT_FUNCTION(sin, ::sin(x) * ::cosh(y), ::cos(x) * ::sinh(y))
CU2PORT_FUNCTION(cos, ::cos(x) * ::cosh(y), -::sin(x) * ::sinh(y))
CU2PORT_FUNCTION(sinh, ::sinh(x) * ::cos(y), ::cosh(x) * ::sin(y))
CU2PORT_FUNCTION(cosh, ::cosh(x) * ::cos(y), ::sinh(x) * ::sin(y))
CU2PORT_FUNCTION(tanh, complex<T>(::tanh(x), ::tan(y)) / complex<T>(1, ::tanh(x) * ::tan(y)))
CU2PORT_FUNCTION(tan, complex<T>(::tan(x), ::tanh(y)) / complex<T>(1, -::tan(x) * ::tanh(y)))

template <class T> CU2PORT_BOTH complex<T> sqrt(const complex<T> &z) {
    T larger = ::sqrt((thrust::abs(z) + ::fabs(z.real())) / 2),
      smaller = larger == 0 ? 0 : ::fabs(z.imag()) / (2 * larger);
    return complex<T>(z.real() < 0 ? smaller : larger, ::copysign(z.real() < 0 ? larger : smaller, z.imag()));
}

CU2PORT_FORMS(pow, complex<T>, a == 0 ? complex<T>(b == 0) : thrust::exp(thrust::log(complex<T>(a)) * b),
              thrust::pow(a, complex<T>(b)), thrust::pow(complex<T>(a), b))

#undef CU2PORT_FUNCTION
#undef CU2PORT_FORMS
#undef CU2PORT_FORM

template <class T> std::ostream &operator<<(std::ostream &stream, const complex<T> &z) {
    return stream << std::complex<T>(z.real(), z.imag());
}

} // namespace thrust

#endif
