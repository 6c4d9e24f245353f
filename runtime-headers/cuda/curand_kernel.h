// cuRAND's device API for XORWOW, Philox and MRG32k3a. It works on the host as well.
#ifndef CURAND_KERNEL_H_ // programs test for this name
#define CURAND_KERNEL_H_

#include "cuda_runtime.h"
#include "curand.h"

#include "cu2port/random/distributions.h"

typedef curandStateXORWOW_t curandState_t, curandState;

#ifdef __cplusplus
#pragma GCC system_header

#define CU2PORT_GENERATOR(State, prefix, bits, uniform, uniform_double, fine_uniform)                        \
    CU2PORT_RANDOM unsigned curand(State *state) {                                                           \
        return bits(prefix##_next(state));                                                                   \
    }                                                                                                        \
    CU2PORT_RANDOM float curand_uniform(State *state) {                                                      \
        return (float)uniform(prefix##_next(state));                                                         \
    }                                                                                                        \
    CU2PORT_RANDOM double curand_uniform_double(State *state) {                                              \
        return uniform_double;                                                                               \
    }                                                                                                        \
    CU2PORT_RANDOM double cu2port_next_fine(State *state) {                                                  \
        return fine_uniform;                                                                                 \
    }                                                                                                        \
    CU2PORT_RANDOM void curand_init(unsigned long long seed, unsigned long long subsequence,                 \
                                    unsigned long long offset, State *state) {                               \
        prefix##_seed(state, seed);                                                                          \
        skipahead_subsequence(subsequence, state);                                                           \
        skipahead(offset, state);                                                                            \
        state->boxmuller_flag = state->boxmuller_flag_double = 0;                                            \
        state->boxmuller_extra = 0;                                                                          \
        state->boxmuller_extra_double.word = 0;                                                              \
    }

// Their subsequences are also called sequences. MRG32k3a has both.
#define CU2PORT_SKIPS(State, prefix)                                                                         \
    CU2PORT_RANDOM void skipahead(unsigned long long count, State *state) {                                  \
        prefix##_skip(state, count);                                                                         \
    }                                                                                                        \
    CU2PORT_RANDOM void skipahead_subsequence(unsigned long long count, State *state) {                      \
        prefix##_skip_subsequences(state, count);                                                            \
    }                                                                                                        \
    CU2PORT_RANDOM void skipahead_sequence(unsigned long long count, State *state) {                         \
        prefix##_skip_subsequences(state, count);                                                            \
    }                                                                                                        \
    CU2PORT_RANDOM double cu2port_two_words(State *state) {                                                  \
        unsigned first = prefix##_next(state);                                                               \
        return cu2port_fine_uniform(first, prefix##_next(state));                                            \
    }

CU2PORT_SKIPS(curandStateXORWOW_t, cu2port_xorwow)
CU2PORT_SKIPS(curandStatePhilox4_32_10_t, cu2port_philox)

CU2PORT_RANDOM void skipahead(unsigned long long count, curandStateMRG32k3a_t *state) {
    cu2port_mrg_jump(state, count, 0);
}
CU2PORT_RANDOM void skipahead_subsequence(unsigned long long count, curandStateMRG32k3a_t *state) {
    cu2port_mrg_jump(state, count, CU2PORT_MRG_SUBSEQUENCE_SCALE);
}
CU2PORT_RANDOM void skipahead_sequence(unsigned long long count, curandStateMRG32k3a_t *state) {
    cu2port_mrg_jump(state, count, CU2PORT_MRG_SEQUENCE_SCALE);
}

CU2PORT_GENERATOR(curandStateXORWOW_t, cu2port_xorwow, , cu2port_uniform, cu2port_two_words(state),
                  cu2port_two_words(state))
CU2PORT_GENERATOR(curandStatePhilox4_32_10_t, cu2port_philox, , cu2port_uniform,
                  cu2port_coarse_uniform(curand(state)), cu2port_two_words(state))
CU2PORT_GENERATOR(curandStateMRG32k3a_t, cu2port_mrg, cu2port_mrg_bits, cu2port_mrg_uniform,
                  cu2port_mrg_uniform(cu2port_mrg_next(state)), curand_uniform_double(state))

#undef CU2PORT_SKIPS
#undef CU2PORT_GENERATOR

// A spare value serves only the distribution that made it.
#define CU2PORT_NORMALS(Real, suffix, pair_of, uniform, exponential)                                         \
    template <class State> CU2PORT_RANDOM Real##2 curand_normal2##suffix(State *state) {                     \
        Real first = uniform(state);                                                                         \
        return pair_of(first, uniform(state));                                                               \
    }                                                                                                        \
    template <class State> CU2PORT_RANDOM Real cu2port_next_normal##suffix(State *state, int purpose) {      \
        if (state->boxmuller_flag##suffix == purpose) {                                                      \
            state->boxmuller_flag##suffix = 0;                                                               \
            return state->boxmuller_extra##suffix;                                                           \
        }                                                                                                    \
        Real##2 pair = curand_normal2##suffix(state);                                                        \
        state->boxmuller_flag##suffix = purpose;                                                             \
        state->boxmuller_extra##suffix = pair.y;                                                             \
        return pair.x;                                                                                       \
    }                                                                                                        \
    template <class State> CU2PORT_RANDOM Real curand_normal##suffix(State *state) {                         \
        return cu2port_next_normal##suffix(state, 1);                                                        \
    }                                                                                                        \
    template <class State>                                                                                   \
    CU2PORT_RANDOM Real curand_log_normal##suffix(State *state, Real mean, Real deviation) {                 \
        return exponential(mean + deviation * cu2port_next_normal##suffix(state, 2));                        \
    }                                                                                                        \
    template <class State>                                                                                   \
    CU2PORT_RANDOM Real##2 curand_log_normal2##suffix(State *state, Real mean, Real deviation) {             \
        Real##2 pair = curand_normal2##suffix(state);                                                        \
        return make_##Real##2(exponential(mean + deviation * pair.x),                                        \
                              exponential(mean + deviation * pair.y));                                       \
    }                                                                                                        \
    CU2PORT_RANDOM Real##4 curand_normal4##suffix(curandStatePhilox4_32_10_t *state) {                       \
        Real##2 low = curand_normal2##suffix(state), high = curand_normal2##suffix(state);                   \
        return make_##Real##4(low.x, low.y, high.x, high.y);                                                 \
    }                                                                                                        \
    CU2PORT_RANDOM Real##4 curand_log_normal4##suffix(curandStatePhilox4_32_10_t *state, Real mean,          \
                                                      Real deviation) {                                      \
        Real##2 low = curand_log_normal2##suffix(state, mean, deviation);                                    \
        Real##2 high = curand_log_normal2##suffix(state, mean, deviation);                                   \
        return make_##Real##4(low.x, low.y, high.x, high.y);                                                 \
    }

CU2PORT_NORMALS(float, , cu2port_normals, curand_uniform, expf)
CU2PORT_NORMALS(double, _double, cu2port_double_normals, cu2port_next_fine, exp)

#undef CU2PORT_NORMALS

template <class State> CU2PORT_RANDOM unsigned curand_poisson(State *state, double mean) {
    double count;
    do {
        double first = curand_uniform_double(state);
        count = cu2port_try_poisson(mean, first, curand_uniform_double(state));
    } while (count < 0);
    return (unsigned)count;
}

template <class State>
CU2PORT_RANDOM unsigned curand_discrete(State *state, curandDiscreteDistribution_t distribution) {
    return curand_poisson(state, distribution->mean);
}

#define CU2PORT_FOUR(Type, name, draw, ...)                                                                  \
    CU2PORT_RANDOM Type name(__VA_ARGS__) {                                                                  \
        Type values;                                                                                         \
        values.x = draw;                                                                                     \
        values.y = draw;                                                                                     \
        values.z = draw;                                                                                     \
        values.w = draw;                                                                                     \
        return values;                                                                                       \
    }

CU2PORT_FOUR(uint4, curand4, curand(state), curandStatePhilox4_32_10_t *state)
CU2PORT_FOUR(float4, curand_uniform4, curand_uniform(state), curandStatePhilox4_32_10_t *state)
CU2PORT_FOUR(double4, curand_uniform4_double, cu2port_next_fine(state), curandStatePhilox4_32_10_t *state)
CU2PORT_FOUR(uint4, curand_poisson4, curand_poisson(state, mean), curandStatePhilox4_32_10_t *state,
             double mean)
CU2PORT_FOUR(uint4, curand_discrete4, curand_discrete(state, distribution), curandStatePhilox4_32_10_t *state,
             curandDiscreteDistribution_t distribution)

#undef CU2PORT_FOUR

CU2PORT_RANDOM double2 curand_uniform2_double(curandStatePhilox4_32_10_t *state) {
    double first = cu2port_next_fine(state);
    return make_double2(first, cu2port_next_fine(state));
}

#endif
#endif
