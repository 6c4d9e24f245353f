// What the parts of hazards.h share.
#pragma once

#include "kernel/analysis/hazards.h"
#include "kernel/analysis/samples/samples.h"

typedef struct Block {
    const SampledLaunch *launch;
    const Function *kernel;
    Hazards found;
    unsigned size[3], index;
    bool asks_for_row;
    Lanes threads;
    unsigned barriers;     // passed so far, from 1
    unsigned orderings;    // likewise of fences and a warp's operations
    Lanes absent;          // from a barrier
    Location skipped;      // the first that they missed
    bool parted_by_chance; // so it is not known which threads come to a barrier
    Map spins;
    struct Word *words; // see races.c
    Map polls;          // see polls.c
} Block;

// block.c
// The statement at hand, in the user's files.
Location block_location(const Sampler *sampler);
// Whether the lanes at hand were picked by lot or by a made-up number.
bool block_doubts_lanes(const Sampler *sampler);

// races.c
void races_note(Sampler *sampler, AccessKind kind, const Expr *place, const Value *address);

// polls.c
void polls_note(Sampler *sampler, AccessKind kind, const Expr *place, const Value *address);
