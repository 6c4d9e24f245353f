#include "kernel/import/ir/flow.h"

typedef struct {
    FlowBlock *block;
    unsigned successors_left;
} Visit;

LLVMBasicBlockRef flow_successor(LLVMValueRef terminator, unsigned index) {
    LLVMBasicBlockRef target = LLVMGetSuccessor(terminator, index);
    bool is_dead_default = index == 0 && LLVMIsASwitchInst(terminator) &&
                           LLVMIsAUnreachableInst(LLVMGetFirstInstruction(target));
    return is_dead_default ? LLVMGetSuccessor(terminator, LLVMGetNumSuccessors(terminator) - 1) : target;
}

static Visit begin_visit(Arena *arena, Flow *flow, LLVMBasicBlockRef source) {
    FlowBlock *block = ARENA_NEW(arena, FlowBlock);
    block->source = source;
    map_put_pointer(arena, &flow->by_source, source, block);
    return (Visit){block, LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(source))};
}

// The last successor is visited first, which keeps the order of the source.
static void order_blocks(Arena *arena, Flow *flow, LLVMValueRef function) {
    FlowBlocks postorder = {0};
    VECTOR(Visit) stack = {0};
    VECTOR_PUSH(arena, &stack, begin_visit(arena, flow, LLVMGetEntryBasicBlock(function)));
    while (stack.count) {
        Visit *top = &stack.items[stack.count - 1];
        FlowBlock *from = top->block;
        if (!top->successors_left) {
            VECTOR_PUSH(arena, &postorder, from);
            stack.count--;
            continue;
        }
        LLVMBasicBlockRef next =
            flow_successor(LLVMGetBasicBlockTerminator(from->source), --top->successors_left);
        if (!map_get_pointer(&flow->by_source, next))
            VECTOR_PUSH(arena, &stack, begin_visit(arena, flow, next));
        FlowBlock *to = map_get_pointer(&flow->by_source, next);
        VECTOR_PUSH(arena, &to->predecessors, from);
    }
    while (postorder.count) {
        FlowBlock *block = postorder.items[--postorder.count];
        block->order = flow->blocks.count;
        VECTOR_PUSH(arena, &flow->blocks, block);
    }
}

static FlowBlock *common_dominator(FlowBlock *a, FlowBlock *b) {
    while (a != b) {
        if (a->order > b->order)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

// Forward edges alone decide the dominators exactly when every backward edge goes to one of them.
static bool find_dominators(const Flow *flow) {
    FOR_EACH (at, flow->blocks) {
        FlowBlock *block = *at;
        FOR_EACH (from, block->predecessors)
            if ((*from)->order < block->order)
                block->dominator = block->dominator ? common_dominator(block->dominator, *from) : *from;
        if (block->dominator)
            block->dominator->dominates_others = true;
    }
    FOR_EACH (block, flow->blocks)
        FOR_EACH (from, (*block)->predecessors)
            if ((*from)->order >= (*block)->order && common_dominator(*from, *block) != *block)
                return false;
    return true;
}

// Outer loops are marked first, so inner ones overwrite them.
static void mark_loop(Arena *arena, FlowBlock *header) {
    FlowBlocks waiting = {0};
    FOR_EACH (from, header->predecessors)
        if ((*from)->order >= header->order)
            VECTOR_PUSH(arena, &waiting, *from);
    if (!waiting.count)
        return;
    header->outer_loop = header->loop;
    header->loop = header;
    while (waiting.count) {
        FlowBlock *block = waiting.items[--waiting.count];
        if (block->loop == header)
            continue;
        block->loop = header;
        FOR_EACH (from, block->predecessors)
            VECTOR_PUSH(arena, &waiting, *from);
    }
}

static bool loop_holds(const FlowBlock *header, const FlowBlock *block) {
    const FlowBlock *loop = block->loop;
    while (loop && loop != header)
        loop = loop->outer_loop;
    return loop != NULL;
}

static bool has_one_way_in(const FlowBlock *block) {
    size_t ways = 0;
    FOR_EACH (from, block->predecessors) {
        if ((*from)->order >= block->order)
            continue;
        if (*from != block->dominator)
            return false;
        ways++;
    }
    return ways == 1 || LLVMIsASwitchInst(LLVMGetBasicBlockTerminator(block->dominator->source));
}

// The statements before a `break`. A call could be a barrier, at which threads meet only after the loop.
static bool can_stay_in_loop(const FlowBlock *block) {
    for (LLVMValueRef at = LLVMGetFirstInstruction(block->source); at; at = LLVMGetNextInstruction(at))
        if (LLVMIsACallInst(at) || (LLVMIsALoadInst(at) && LLVMGetVolatile(at)))
            return false;
    return !block->dominates_others && block->loop != block && block->dominator->loop != block->dominator;
}

static void place_block(Arena *arena, FlowBlock *block) {
    FlowBlock *left = NULL;
    for (FlowBlock *loop = block->dominator->loop; loop && !loop_holds(loop, block); loop = loop->outer_loop)
        left = loop;
    block->stands_at_branch = has_one_way_in(block) && (!left || can_stay_in_loop(block));
    if (!block->stands_at_branch)
        VECTOR_PUSH(arena, left ? &left->exits : &block->dominator->joins, block);
}

Flow flow_analyze(Arena *arena, LLVMValueRef function) {
    Flow flow = {0};
    order_blocks(arena, &flow, function);
    flow.is_reducible = find_dominators(&flow);
    if (!flow.is_reducible)
        return flow;
    FOR_EACH (block, flow.blocks)
        mark_loop(arena, *block);
    for (size_t i = 1; i < flow.blocks.count; i++)
        place_block(arena, flow.blocks.items[i]);
    return flow;
}
