/* From a generator's words to uniform, normal and Poisson values. Uniform values lie in (0, 1]. */
#ifndef CU2PORT_RANDOM_DISTRIBUTIONS_H
#define CU2PORT_RANDOM_DISTRIBUTIONS_H

#include "engines.h"

#include <math.h>

#define CURAND_2POW32 4294967296.0f
#define CURAND_2POW32_DOUBLE 4294967296.0
#define CURAND_2POW32_INV (1 / CURAND_2POW32)
#define CURAND_2POW32_INV_DOUBLE (1 / CURAND_2POW32_DOUBLE)
#define CURAND_2POW53_INV_DOUBLE (1 / 9007199254740992.0)
#define CURAND_2PI 6.2831855f
#define CURAND_PI_DOUBLE 3.141592653589793
#define CURAND_2PI_DOUBLE (2 * CURAND_PI_DOUBLE)

CU2PORT_RANDOM float cu2port_uniform(unsigned word) {
    return (float)word * CURAND_2POW32_INV + CURAND_2POW32_INV / 2;
}
CU2PORT_RANDOM double cu2port_coarse_uniform(unsigned word) {
    return (word + 1.0) * CURAND_2POW32_INV_DOUBLE;
}
CU2PORT_RANDOM double cu2port_fine_uniform(unsigned first, unsigned second) {
    return (double)(first ^ (unsigned long long)second << 21) * CURAND_2POW53_INV_DOUBLE +
           CURAND_2POW53_INV_DOUBLE / 2;
}

CU2PORT_RANDOM double cu2port_mrg_uniform(unsigned word) {
    return word * (1.0 / CU2PORT_MRG_FIRST_MODULUS);
}
/* Spreads MRG32k3a's range over all of 32 bits. */
CU2PORT_RANDOM unsigned cu2port_mrg_bits(unsigned word) {
    double spread = word * 1.000000048662;
    return spread < CURAND_2POW32_DOUBLE ? (unsigned)spread : 0xffffffffu;
}

/* Box and Muller's two normal values from two uniform ones. */
CU2PORT_RANDOM float2 cu2port_normals(float u, float v) {
    float radius = sqrtf(-2 * logf(u));
    float2 pair = {radius * sinf(CURAND_2PI * v), radius * cosf(CURAND_2PI * v)};
    return pair;
}

CU2PORT_RANDOM double2 cu2port_double_normals(double u, double v) {
    double radius = sqrt(-2 * log(u));
    double2 pair = {radius * sin(CURAND_2PI_DOUBLE * v), radius * cos(CURAND_2PI_DOUBLE * v)};
    return pair;
}

/* A Poisson value from two uniform ones, or -1: draw two more and try again. Small means invert the
 * distribution, and the others use Hoermann's transformed rejection (PTRS). */
CU2PORT_RANDOM double cu2port_try_poisson(double mean, double u, double v) {
    double count = 0;
    if (!(mean >= 10)) {
        for (double mass = exp(-mean); u > mass && mass > 0; mass *= mean / count) {
            u -= mass;
            count++;
        }
        return count < 200 ? count : -1;
    }
    double b = 0.931 + 2.53 * sqrt(mean), a = -0.059 + 0.02483 * b;
    double margin = 0.5 - fabs(u - 0.5);
    count = floor((2 * a / margin + b) * (u - 0.5) + mean + 0.43);
    if (margin >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2))
        return count;
    if (count < 0 || (margin < 0.013 && v > margin))
        return -1;
    double height = v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (margin * margin) + b);
    return log(height) > count * log(mean) - mean - lgamma(count + 1) ? -1 : count;
}

#endif
