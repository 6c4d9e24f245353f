// Thrust's random engines and distributions, for both sides.
#ifndef CU2PORT_THRUST_RANDOM_H
#define CU2PORT_THRUST_RANDOM_H
#pragma GCC system_header

#include "../cuda_runtime.h"
#include "detail/tuple.h"

#include <cmath>
#include <cstdint>
#include <limits>

namespace thrust {
namespace random {

// A modulus of 0 stands for the size of the type.
template <class Word, Word Multiplier, Word Increment, Word Modulus> class linear_congruential_engine {
    static_assert(Modulus <= 0xffffffffu,
                  "cu2port's linear_congruential_engine has no modulus of more than 32 bits");

    Word state;

    CU2PORT_BOTH static Word reduced(unsigned long long x) {
        return (Word)(Modulus ? x % (Modulus + !Modulus) : x);
    }

  public:
    typedef Word result_type;
    static constexpr Word multiplier = Multiplier, increment = Increment, modulus = Modulus, default_seed = 1;
    static constexpr Word min = Increment == 0, max = Modulus - 1u;

    CU2PORT_BOTH explicit linear_congruential_engine(Word value = default_seed) {
        seed(value);
    }
    CU2PORT_BOTH void seed(Word value = default_seed) {
        state = reduced(Increment) == 0 && reduced(value) == 0 ? 1 : reduced(value);
    }
    CU2PORT_BOTH Word operator()() {
        return state = reduced((unsigned long long)Multiplier * state + Increment);
    }
    CU2PORT_BOTH void discard(unsigned long long count) {
        for (unsigned long long factor = Multiplier, addend = Increment; count; count >>= 1) {
            if (count & 1)
                state = reduced(factor * state + addend);
            addend = reduced(factor * addend + addend);
            factor = reduced(factor * factor);
        }
    }
    CU2PORT_BOTH bool operator==(const linear_congruential_engine &other) const {
        return state == other.state;
    }
    CU2PORT_BOTH bool operator!=(const linear_congruential_engine &other) const {
        return state != other.state;
    }
};

typedef linear_congruential_engine<uint32_t, 16807, 0, 2147483647> minstd_rand0;
typedef linear_congruential_engine<uint32_t, 48271, 0, 2147483647> minstd_rand, default_random_engine;

// L'Ecuyer's combination of three Tausworthe generators.
class taus88 {
    uint32_t parts[3];

    CU2PORT_BOTH uint32_t step(int part, int degree, int tap, int shift) {
        uint32_t word = parts[part];
        return parts[part] =
                   (word & ~0u << (32 - degree)) << shift ^ (word << tap ^ word) >> (degree - shift);
    }

  public:
    typedef uint32_t result_type;
    static constexpr uint32_t min = 0, max = 0xffffffffu;

    CU2PORT_BOTH explicit taus88(uint32_t value = 341) {
        seed(value);
    }
    CU2PORT_BOTH void seed(uint32_t value = 341) {
        parts[0] = parts[1] = parts[2] = value;
    }
    CU2PORT_BOTH uint32_t operator()() {
        return step(0, 31, 13, 12) ^ step(1, 29, 2, 4) ^ step(2, 28, 3, 17);
    }
    CU2PORT_BOTH void discard(unsigned long long count) {
        for (; count; count--)
            (*this)();
    }
};

#define CU2PORT_DISTRIBUTION(name, T, first, first_default, second, second_default)                          \
    T first##_value, second##_value;                                                                         \
                                                                                                             \
  public:                                                                                                    \
    typedef T result_type;                                                                                   \
    typedef pair<T, T> param_type;                                                                           \
    CU2PORT_BOTH explicit name(T first = first_default, T second = second_default)                           \
        : first##_value(first), second##_value(second) {}                                                    \
    CU2PORT_BOTH explicit name(const param_type &both) : name(thrust::get<0>(both), thrust::get<1>(both)) {} \
    CU2PORT_BOTH T first() const {                                                                           \
        return first##_value;                                                                                \
    }                                                                                                        \
    CU2PORT_BOTH T second() const {                                                                          \
        return second##_value;                                                                               \
    }                                                                                                        \
    CU2PORT_BOTH param_type param() const {                                                                  \
        return param_type(first##_value, second##_value);                                                    \
    }                                                                                                        \
    CU2PORT_BOTH void param(const param_type &both) {                                                        \
        *this = name(both);                                                                                  \
    }                                                                                                        \
    CU2PORT_BOTH void reset() {}                                                                             \
    template <class Engine> CU2PORT_BOTH T operator()(Engine &engine, const param_type &both) {              \
        return name(both)(engine);                                                                           \
    }

template <class Real = double> class uniform_real_distribution {
    CU2PORT_DISTRIBUTION(uniform_real_distribution, Real, a, 0, b, 1)
    CU2PORT_BOTH Real min() const {
        return a_value;
    }
    CU2PORT_BOTH Real max() const {
        return b_value;
    }
    template <class Engine> CU2PORT_BOTH Real operator()(Engine &engine) {
        Real fraction = (Real)(engine() - Engine::min) / (1 + (Real)(Engine::max - Engine::min));
        return fraction * (b_value - a_value) + a_value;
    }
};

template <class Integer = int> class uniform_int_distribution {
    CU2PORT_DISTRIBUTION(uniform_int_distribution, Integer, a, 0, b, std::numeric_limits<Integer>::max())
    CU2PORT_BOTH Integer min() const {
        return a_value;
    }
    CU2PORT_BOTH Integer max() const {
        return b_value;
    }
    template <class Engine> CU2PORT_BOTH Integer operator()(Engine &engine) {
        return (Integer)uniform_real_distribution<double>((double)a_value, (double)b_value + 1)(engine);
    }
};

#ifdef __CUDACC__ // for erfcinv
template <class Real = double> class normal_distribution {
    CU2PORT_DISTRIBUTION(normal_distribution, Real, mean, 0, stddev, 1)
    // The upper half mirrors the lower, where fractions are finer.
    template <class Engine> CU2PORT_BOTH Real operator()(Engine &engine) {
        typename Engine::result_type range = Engine::max - Engine::min, drawn = engine() - Engine::min;
        bool is_upper = drawn > range / 2;
        Real unit = 1 / (Real)range, tail = (Real)(is_upper ? range - drawn : drawn) * unit + unit / 2;
        Real root_two = (Real)1.4142135623730951;
        return mean_value + stddev_value * (is_upper ? root_two : -root_two) * erfcinv(2 * tail);
    }
};
#endif

#undef CU2PORT_DISTRIBUTION

} // namespace random

using namespace random;

} // namespace thrust

#endif
