// A host API generator: many subsequences, called lanes, that take turns in cuRAND's order.
#ifndef CU2PORT_RAND_GENERATOR_H
#define CU2PORT_RAND_GENERATOR_H

#include "curand.h"

#include "cu2port/random/engines.h"

#include <stdbool.h>

typedef union {
    curandStateXORWOW_t xorwow;
    curandStatePhilox4_32_10_t philox;
    curandStateMRG32k3a_t mrg;
} Lane;

struct curandGenerator_st {
    curandRngType_t type; // never the default, which is XORWOW
    curandOrdering_t order;
    bool on_host;
    cudaStream_t stream;
    unsigned long long seed, offset;
    Lane *lanes; // NULL until they are needed, and again after a setting changes
    size_t lane_count, next_lane;
    unsigned used; // how many values of the next lane's turn were handed out
};

// Philox gives four values in a turn, and the others one, or one pair of normal values.
enum { PHILOX_TURN = 4 };

#endif
