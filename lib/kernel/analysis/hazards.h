// Finds where a kernel counts on an order among its lanes, warps or blocks that no device promises.
//
// The sampler of exchanges.h runs the warps of one block together, and then those of the next blocks. Only
// what such a run shows is reported, and nothing that rests on data or on a made-up argument. So a finding is
// nearly always true, and the lack of one proves nothing.
#pragma once

#include "kernel/tree/tree.h"

// Two statements that are at odds. `at` has no path if none were found.
typedef struct {
    Location at, other;
} Clash;

typedef struct {
    Clash race;      // an access, and one that another warp made since the last barrier
    bool race_reads; // the first reads and the other wrote, and not the reverse
    Clash stale;     // a read, and another lane's store that neither `volatile` nor a wait or fence orders
    Clash barrier;   // part of a wavefront goes around this barrier, and then comes to the other
    Clash wait;      // a spin, and where a later block writes what it polls
} Hazards;

typedef struct {
    unsigned size[3]; // zeros if it is not known
    unsigned warp_size;
    bool blocks_may_queue; // there may be more of them than run at once
    Strings files;         // the user's: a place elsewhere is given as the call that led there
} SampledLaunch;

// Needs: spaces known, no recursion.
Hazards hazards_find(Function *kernel, const SampledLaunch *launch);
