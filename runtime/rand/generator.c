// Makes generators, keeps their settings and seeds their lanes.
#include "generator.h"

#include <stdlib.h>

enum { XORWOW_LANES = 4096, PHILOX_LANES = 65536, MRG_LANES = 81920, MRG_LEGACY_LANES = 4096 };

static curandStatus_t create(curandGenerator_t *generator, curandRngType_t type, bool on_host) {
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    if (type == CURAND_RNG_PSEUDO_DEFAULT)
        type = CURAND_RNG_PSEUDO_XORWOW;
    if (type != CURAND_RNG_PSEUDO_XORWOW && type != CURAND_RNG_PSEUDO_MRG32K3A &&
        type != CURAND_RNG_PSEUDO_PHILOX4_32_10)
        return CURAND_STATUS_TYPE_ERROR;
    *generator = malloc(sizeof **generator);
    if (!*generator)
        return CURAND_STATUS_ALLOCATION_FAILED;
    **generator = (struct curandGenerator_st){
        .type = type, .order = CURAND_ORDERING_PSEUDO_DEFAULT, .on_host = on_host};
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type) {
    return create(generator, type, false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t type) {
    return create(generator, type, true);
}

static curandStatus_t restart(curandGenerator_t generator) {
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    free(generator->lanes);
    generator->lanes = NULL;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
    curandStatus_t status = restart(generator);
    free(generator);
    return status;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    generator->stream = stream;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator, unsigned long long seed) {
    if (generator)
        generator->seed = seed;
    return restart(generator);
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
    if (generator)
        generator->offset = offset;
    return restart(generator);
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t order) {
    if (order != CURAND_ORDERING_PSEUDO_BEST && order != CURAND_ORDERING_PSEUDO_DEFAULT &&
        order != CURAND_ORDERING_PSEUDO_LEGACY && order != CURAND_ORDERING_PSEUDO_DYNAMIC)
        return CURAND_STATUS_OUT_OF_RANGE;
    if (generator)
        generator->order = order;
    return restart(generator);
}

// Each lane starts a subsequence after the one before it.
static void seed_lanes(curandGenerator_t generator, unsigned long long rounds) {
    cu2port_mrg_leap subsequence = cu2port_mrg_leap_of(CU2PORT_MRG_SUBSEQUENCE_SCALE);
    Lane lane = {.xorwow = {0}};
    if (generator->type == CURAND_RNG_PSEUDO_XORWOW) {
        cu2port_xorwow_seed(&lane.xorwow, generator->seed);
        cu2port_xorwow_skip(&lane.xorwow, rounds);
    } else if (generator->type == CURAND_RNG_PSEUDO_MRG32K3A) {
        cu2port_mrg_seed(&lane.mrg, generator->seed);
        cu2port_mrg_jump(&lane.mrg, rounds, 0);
    } else {
        cu2port_philox_seed(&lane.philox, generator->seed);
        cu2port_philox_add(&lane.philox, rounds, 0);
    }
    for (size_t i = 0; i < generator->lane_count; i++) {
        Lane *seeded = &generator->lanes[i];
        *seeded = lane;
        bool has_had_turn = i < generator->next_lane;
        if (generator->type == CURAND_RNG_PSEUDO_XORWOW) {
            cu2port_xorwow_skip(&seeded->xorwow, has_had_turn);
            cu2port_xorwow_skip_subsequences(&lane.xorwow, 1);
        } else if (generator->type == CURAND_RNG_PSEUDO_MRG32K3A) {
            cu2port_mrg_jump(&seeded->mrg, has_had_turn, 0);
            cu2port_mrg_take(&lane.mrg, &subsequence);
        } else {
            cu2port_philox_add(&seeded->philox, has_had_turn, 0);
            cu2port_philox_skip_subsequences(&lane.philox, 1);
        }
    }
}

static size_t count_lanes(curandGenerator_t generator) {
    if (generator->type == CURAND_RNG_PSEUDO_MRG32K3A)
        return generator->order == CURAND_ORDERING_PSEUDO_LEGACY ? MRG_LEGACY_LANES : MRG_LANES;
    return generator->type == CURAND_RNG_PSEUDO_XORWOW ? XORWOW_LANES : PHILOX_LANES;
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    if (generator->lanes)
        return CURAND_STATUS_SUCCESS;
    generator->lane_count = count_lanes(generator);
    generator->lanes = malloc(generator->lane_count * sizeof(Lane));
    if (!generator->lanes)
        return CURAND_STATUS_ALLOCATION_FAILED;
    unsigned turn = generator->type == CURAND_RNG_PSEUDO_PHILOX4_32_10 ? PHILOX_TURN : 1;
    generator->used = (unsigned)(generator->offset % turn);
    generator->next_lane = generator->offset / turn % generator->lane_count;
    seed_lanes(generator, generator->offset / turn / generator->lane_count);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGetVersion(int *version) {
    if (!version)
        return CURAND_STATUS_OUT_OF_RANGE;
    *version = CURAND_VERSION;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGetProperty(libraryPropertyType type, int *value) {
    static const int parts[] = {[MAJOR_VERSION] = CURAND_VER_MAJOR,
                                [MINOR_VERSION] = CURAND_VER_MINOR,
                                [PATCH_LEVEL] = CURAND_VER_PATCH};
    if (!value || (unsigned)type > PATCH_LEVEL)
        return CURAND_STATUS_OUT_OF_RANGE;
    *value = parts[type];
    return CURAND_STATUS_SUCCESS;
}
