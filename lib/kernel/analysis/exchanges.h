// Older programs pass values between the lanes of a warp with nothing to order them, because a GPU's lanes
// take each step together. This finds where a lane's access depends on another lane's.
//
// Whether two indices can meet is a question of arithmetic, under the conditions and loops around them. So
// the kernel is run, for a few sample warps with made-up arguments, on all that does not come from data. How
// it is spelled plays no part. A store and another access depend on each other:
// - in shared memory, if two lanes come to one address;
// - in any memory, if one is volatile and they may come to one address, or if a fence stands between them;
// - in plain global memory, if a lane reads what another stored, whatever the made-up numbers.
#pragma once

#include "kernel/analysis/waits.h"

// Where the warp must wait. The sets grow from kernel to kernel, since those share functions.
typedef struct {
    Arena *arena;
    unsigned warp_size;
    Map before_statements;
    Map before_stores; // after its operands
    Map after_stores;
    struct Ledger *ledger; // kept for the next kernel
} Exchanges;

// Needs: spaces known, no recursion.
void exchanges_find(Exchanges *exchanges, Function *kernel);
