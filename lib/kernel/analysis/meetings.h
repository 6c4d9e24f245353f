// Finds the kernels in which threads may meet from different places: one thread goes around a wait, and its
// next wait of that kind is another. Taking the block through both, one after the other, would not give that
// meeting.
#pragma once

#include "kernel/analysis/uniformity.h"

// Start with `{.uniformity = uniformity}`.
typedef struct {
    Uniformity *uniformity;
    Map summaries;
    Stmts assumed; // branches that lead to no such meeting if each warp takes them as one
    Map divided;   // branches on which some kernel's lanes do disagree
} Meetings;

typedef struct {
    const Stmt *wait; // one at which such a meeting may happen, or NULL
    bool assumes;     // it needs some of Meetings.assumed to hold
} Meeting;

// Needs: each wait in a statement of its own.
Meeting meetings_find(Meetings *meetings, Function *kernel);
