/* The three generators, in C that serves both curand_kernel.h and the host library: Marsaglia's XORWOW,
 * Philox 4x32-10 of Salmon and others, and L'Ecuyer's MRG32k3a. They are seeded and split as cuRAND's are. */
#ifndef CU2PORT_RANDOM_ENGINES_H
#define CU2PORT_RANDOM_ENGINES_H

#include "../../vector_types.h"

#define CU2PORT_RANDOM static inline __host__ __device__

/* A double that is kept as its bits, so that a kernel which draws only floats needs no doubles. */
typedef struct cu2port_double_bits {
    unsigned long long word;
#ifdef __cplusplus
    __host__ __device__ operator double() const {
        double value;
        __builtin_memcpy(&value, &word, sizeof value);
        return value;
    }
    __host__ __device__ void operator=(double value) {
        __builtin_memcpy(&word, &value, sizeof value);
    }
#endif
} cu2port_double_bits;

/* A normal draw makes two values, and the state keeps the second. */
#define CU2PORT_SPARE_NORMALS                                                                                \
    int boxmuller_flag, boxmuller_flag_double;                                                               \
    float boxmuller_extra;                                                                                   \
    cu2port_double_bits boxmuller_extra_double;

typedef struct curandStateXORWOW {
    unsigned d, v[5];
    CU2PORT_SPARE_NORMALS
} curandStateXORWOW_t;

typedef struct curandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    unsigned STATE; /* how much of the output is used */
    CU2PORT_SPARE_NORMALS
} curandStatePhilox4_32_10_t;

typedef struct curandStateMRG32k3a {
    unsigned s1[3], s2[3];
    CU2PORT_SPARE_NORMALS
} curandStateMRG32k3a_t;

#undef CU2PORT_SPARE_NORMALS

CU2PORT_RANDOM void cu2port_xorshift(unsigned v[5]) {
    unsigned t = v[0] ^ v[0] >> 2;
    v[0] = v[1];
    v[1] = v[2];
    v[2] = v[3];
    v[3] = v[4];
    v[4] ^= v[4] << 4 ^ t ^ t << 1;
}

CU2PORT_RANDOM unsigned cu2port_xorwow_next(curandStateXORWOW_t *state) {
    cu2port_xorshift(state->v);
    state->d += 362437;
    return state->v[4] + state->d;
}

/* Takes count * 2^scale steps of the linear part. A jump is a sum of the next 160 states. */
CU2PORT_RANDOM void cu2port_xorwow_jump(curandStateXORWOW_t *state, unsigned long long count, int scale) {
    static const unsigned jumps[67 + 64][5] = {
#include "xorwow_jumps.def"
    };
    for (; count; count >>= 1, scale++) {
        if (!(count & 1))
            continue;
        unsigned sum[5] = {0, 0, 0, 0, 0};
        unsigned v[5] = {state->v[0], state->v[1], state->v[2], state->v[3], state->v[4]};
        for (int power = 0; power < 160; power++) {
            unsigned taken = 0u - (jumps[scale][power / 32] >> power % 32 & 1);
            for (int i = 0; i < 5; i++)
                sum[i] ^= v[i] & taken;
            cu2port_xorshift(v);
        }
        for (int i = 0; i < 5; i++)
            state->v[i] = sum[i];
    }
}

CU2PORT_RANDOM void cu2port_xorwow_skip(curandStateXORWOW_t *state, unsigned long long count) {
    cu2port_xorwow_jump(state, count, 0);
    state->d += 362437u * (unsigned)count;
}

CU2PORT_RANDOM void cu2port_xorwow_skip_subsequences(curandStateXORWOW_t *state, unsigned long long count) {
    cu2port_xorwow_jump(state, count, 67);
}

CU2PORT_RANDOM void cu2port_xorwow_seed(curandStateXORWOW_t *state, unsigned long long seed) {
    unsigned low = 1099087573u * ((unsigned)seed ^ 0xaad26b49u);
    unsigned high = 2591861531u * ((unsigned)(seed >> 32) ^ 0xf7dcefddu);
    state->d = 6615241 + low + high;
    state->v[0] = 123456789 + low;
    state->v[1] = 362436069 ^ low;
    state->v[2] = 521288629 + high;
    state->v[3] = 88675123 ^ high;
    state->v[4] = 5783321 + low;
}

CU2PORT_RANDOM uint4 curand_Philox4x32_10(uint4 counter, uint2 key) {
    for (int round = 0; round < 10; round++) {
        unsigned long long first = 0xd2511f53ULL * counter.x, second = 0xcd9e8d57ULL * counter.z;
        counter.x = (unsigned)(second >> 32) ^ counter.y ^ key.x;
        counter.y = (unsigned)second;
        counter.z = (unsigned)(first >> 32) ^ counter.w ^ key.y;
        counter.w = (unsigned)first;
        key.x += 0x9e3779b9u;
        key.y += 0xbb67ae85u;
    }
    return counter;
}

/* Adds to the 128-bit counter. */
CU2PORT_RANDOM void cu2port_philox_add(curandStatePhilox4_32_10_t *state, unsigned long long low,
                                       unsigned long long high) {
    unsigned long long old = (unsigned long long)state->ctr.y << 32 | state->ctr.x;
    low += old;
    high += ((unsigned long long)state->ctr.w << 32 | state->ctr.z) + (low < old);
    state->ctr.x = (unsigned)low;
    state->ctr.y = (unsigned)(low >> 32);
    state->ctr.z = (unsigned)high;
    state->ctr.w = (unsigned)(high >> 32);
    state->output = curand_Philox4x32_10(state->ctr, state->key);
}

CU2PORT_RANDOM unsigned cu2port_philox_next(curandStatePhilox4_32_10_t *state) {
    unsigned used = state->STATE;
    unsigned word = used == 0   ? state->output.x
                    : used == 1 ? state->output.y
                    : used == 2 ? state->output.z
                                : state->output.w;
    state->STATE = (used + 1) % 4;
    if (used == 3)
        cu2port_philox_add(state, 1, 0);
    return word;
}

CU2PORT_RANDOM void cu2port_philox_skip(curandStatePhilox4_32_10_t *state, unsigned long long count) {
    unsigned used = state->STATE + (unsigned)(count % 4);
    state->STATE = used % 4;
    cu2port_philox_add(state, count / 4 + used / 4, 0);
}

CU2PORT_RANDOM void cu2port_philox_skip_subsequences(curandStatePhilox4_32_10_t *state,
                                                     unsigned long long count) {
    cu2port_philox_add(state, 0, count);
}

CU2PORT_RANDOM void cu2port_philox_seed(curandStatePhilox4_32_10_t *state, unsigned long long seed) {
    state->ctr.x = state->ctr.y = state->ctr.z = state->ctr.w = state->STATE = 0;
    state->key.x = (unsigned)seed;
    state->key.y = (unsigned)(seed >> 32);
    cu2port_philox_add(state, 0, 0);
}

#define CU2PORT_MRG_FIRST_MODULUS 4294967087u
#define CU2PORT_MRG_SECOND_MODULUS 4294944443u

/* From 1 to the first modulus. */
CU2PORT_RANDOM unsigned cu2port_mrg_next(curandStateMRG32k3a_t *state) {
    const unsigned long long m1 = CU2PORT_MRG_FIRST_MODULUS, m2 = CU2PORT_MRG_SECOND_MODULUS;
    unsigned first = (unsigned)((1403580ULL * state->s1[1] + 810728 * (m1 - state->s1[0])) % m1);
    unsigned second = (unsigned)((527612ULL * state->s2[2] + 1370589 * (m2 - state->s2[0])) % m2);
    for (int i = 0; i < 2; i++) {
        state->s1[i] = state->s1[i + 1];
        state->s2[i] = state->s2[i + 1];
    }
    state->s1[2] = first;
    state->s2[2] = second;
    return first > second ? first - second : first - second + CU2PORT_MRG_FIRST_MODULUS;
}

/* Replaces a vector with its product by a 3 by 3 matrix, whose columns are consecutive. */
CU2PORT_RANDOM void cu2port_mrg_apply(const unsigned matrix[9], unsigned vector[3], unsigned modulus) {
    unsigned long long old[3] = {vector[0], vector[1], vector[2]};
    for (int row = 0; row < 3; row++) {
        unsigned long long sum = 0;
        for (int column = 0; column < 3; column++)
            sum = (sum + matrix[3 * column + row] * old[column]) % modulus;
        vector[row] = (unsigned)sum;
    }
}

CU2PORT_RANDOM void cu2port_mrg_square(unsigned matrix[9], unsigned modulus) {
    unsigned factor[9];
    for (int i = 0; i < 9; i++)
        factor[i] = matrix[i];
    for (int column = 0; column < 9; column += 3)
        cu2port_mrg_apply(factor, matrix + column, modulus);
}

/* The matrices that take each component some number of steps on. */
typedef struct {
    unsigned first[9], second[9];
} cu2port_mrg_leap;

CU2PORT_RANDOM void cu2port_mrg_double(cu2port_mrg_leap *leap) {
    cu2port_mrg_square(leap->first, CU2PORT_MRG_FIRST_MODULUS);
    cu2port_mrg_square(leap->second, CU2PORT_MRG_SECOND_MODULUS);
}

/* Of 2^scale steps. */
CU2PORT_RANDOM cu2port_mrg_leap cu2port_mrg_leap_of(int scale) {
    cu2port_mrg_leap leap = {{0, 0, CU2PORT_MRG_FIRST_MODULUS - 810728, 1, 0, 1403580, 0, 1, 0},
                             {0, 0, CU2PORT_MRG_SECOND_MODULUS - 1370589, 1, 0, 0, 0, 1, 527612}};
    for (; scale > 0; scale--)
        cu2port_mrg_double(&leap);
    return leap;
}

CU2PORT_RANDOM void cu2port_mrg_take(curandStateMRG32k3a_t *state, const cu2port_mrg_leap *leap) {
    cu2port_mrg_apply(leap->first, state->s1, CU2PORT_MRG_FIRST_MODULUS);
    cu2port_mrg_apply(leap->second, state->s2, CU2PORT_MRG_SECOND_MODULUS);
}

CU2PORT_RANDOM void cu2port_mrg_jump(curandStateMRG32k3a_t *state, unsigned long long count, int scale) {
    if (!count)
        return;
    for (cu2port_mrg_leap leap = cu2port_mrg_leap_of(scale); count; count >>= 1) {
        if (count & 1)
            cu2port_mrg_take(state, &leap);
        cu2port_mrg_double(&leap);
    }
}

enum { CU2PORT_MRG_SUBSEQUENCE_SCALE = 76, CU2PORT_MRG_SEQUENCE_SCALE = 127 };

CU2PORT_RANDOM void cu2port_mrg_seed(curandStateMRG32k3a_t *state, unsigned long long seed) {
    unsigned long long low = seed ? (unsigned)seed ^ 0x55555555u : 1;
    unsigned long long high = seed ? (unsigned)(seed >> 32) ^ 0xaaaaaaaau : 1;
    for (int i = 0; i < 3; i++) {
        state->s1[i] = (unsigned)(12345 * (i == 1 ? high : low) % CU2PORT_MRG_FIRST_MODULUS);
        state->s2[i] = (unsigned)(12345 * (i == 1 ? low : high) % CU2PORT_MRG_SECOND_MODULUS);
    }
}

#endif
