// The dominators and loops of a function, and from them the place of each block in structured code.
#pragma once

#include "support/map.h"
#include "support/vector.h"

#include <llvm-c/Core.h>
#include <stdbool.h>

typedef struct FlowBlock FlowBlock;
typedef VECTOR(FlowBlock *) FlowBlocks;

struct FlowBlock {
    LLVMBasicBlockRef source;
    size_t order; // in reverse postorder
    FlowBlocks predecessors;
    FlowBlock *dominator;
    FlowBlock *loop;       // the header of the innermost loop that holds it, which may be itself
    FlowBlock *outer_loop; // of a header
    bool dominates_others;
    // A block stands at the one branch that leads to it, or else in one of these lists of another block.
    bool stands_at_branch;
    FlowBlocks joins; // follow this block's branch
    FlowBlocks exits; // follow this header's loop
};

typedef struct {
    FlowBlocks blocks; // the reachable ones, in reverse postorder
    Map by_source;
    bool is_reducible; // if not, loops and places are missing
} Flow;

Flow flow_analyze(Arena *arena, LLVMValueRef function);

// A switch's default that cannot be reached goes to the last case. As a return, it would be a way around the
// barriers that follow.
LLVMBasicBlockRef flow_successor(LLVMValueRef terminator, unsigned index);
