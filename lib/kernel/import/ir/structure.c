// Lays a function's blocks out as loops, ifs and switches. Every other branch becomes a forward goto.
#include "kernel/import/ir/importer.h"
#include "kernel/import/ir/jumps.h"

typedef struct {
    IrImporter *importer;
    Flow flow;
    Label **starts, **repeats; // by block: its first statement, and the end of its loop's body
    Label *end;
} Layout;

static void append(Layout *layout, Stmt *stmt) {
    stmt->location = layout->importer->location;
    block_append(layout->importer->arena, layout->importer->frame->block, stmt);
}

static bool only_returns(const FlowBlock *block) {
    LLVMValueRef first = LLVMGetFirstInstruction(block->source);
    return LLVMIsAReturnInst(first) && !LLVMGetNumOperands(first);
}

static void lay_out(Layout *layout, const FlowBlock *block);

static void take_edge(Layout *layout, const FlowBlock *from, LLVMBasicBlockRef target) {
    Arena *arena = layout->importer->arena;
    const FlowBlock *to = map_get_pointer(&layout->flow.by_source, target);
    ir_import_edge(layout->importer, from->source, target);
    if (to->order <= from->order)
        append(layout, stmt_goto(arena, layout->repeats[to->order]));
    else if (to->stands_at_branch)
        lay_out(layout, to);
    else
        append(layout, stmt_goto(arena, only_returns(to) ? layout->end : layout->starts[to->order]));
}

static Stmt *edge_as_block(Layout *layout, const FlowBlock *from, LLVMBasicBlockRef target) {
    IrFrame *frame = layout->importer->frame;
    Stmt *outer = frame->block;
    Stmt *block = frame->block = stmt_block(layout->importer->arena);
    take_edge(layout, from, target);
    frame->block = outer;
    return block;
}

static void lay_out_branch(Layout *layout, const FlowBlock *block, LLVMValueRef branch) {
    if (!LLVMIsConditional(branch)) {
        take_edge(layout, block, LLVMGetSuccessor(branch, 0));
        return;
    }
    Stmt *choice =
        stmt_if(layout->importer->arena, ir_value(layout->importer, LLVMGetCondition(branch)), NULL, NULL);
    append(layout, choice);
    choice->body = edge_as_block(layout, block, LLVMGetSuccessor(branch, 0));
    choice->otherwise = edge_as_block(layout, block, LLVMGetSuccessor(branch, 1));
}

// Successor 0 is the default.
static Stmt *case_marker(Layout *layout, LLVMValueRef terminator, unsigned successor) {
    Stmt *marker = stmt_new(layout->importer->arena, STMT_CASE);
    if (successor)
        marker->expr = ir_extended(layout->importer, ir_case_value(terminator, successor), true, 4);
    return marker;
}

static void lay_out_switch(Layout *layout, const FlowBlock *block, LLVMValueRef terminator) {
    IrImporter *importer = layout->importer;
    Stmt *choice = stmt_new(importer->arena, STMT_SWITCH);
    choice->expr = ir_extended(importer, LLVMGetOperand(terminator, 0), true, 4);
    append(layout, choice);
    Stmt *outer = importer->frame->block;
    choice->body = importer->frame->block = stmt_block(importer->arena);
    unsigned count = LLVMGetNumSuccessors(terminator);
    Map done = {0};
    for (unsigned i = 1; i <= count; i++) {
        LLVMBasicBlockRef target = flow_successor(terminator, i % count);
        if (map_get_pointer(&done, target))
            continue;
        map_put_pointer(importer->arena, &done, target, target);
        for (unsigned same = i; same <= count; same++)
            if (flow_successor(terminator, same % count) == target)
                append(layout, case_marker(layout, terminator, same % count));
        take_edge(layout, block, target);
    }
    importer->frame->block = outer;
}

// `unreachable` returns too: it follows a fault, after which the thread has only to get out.
static void lay_out_return(Layout *layout, LLVMValueRef terminator) {
    IrImporter *importer = layout->importer;
    const Type *result = importer->frame->function->result;
    if (result->kind == TYPE_VOID) {
        append(layout, stmt_goto(importer->arena, layout->end));
        return;
    }
    Expr *value = LLVMGetNumOperands(terminator)
                      ? ir_cast(importer, result, ir_operand(importer, terminator, 0))
                      : expr_zero(importer->arena, result);
    append(layout, stmt_return(importer->arena, value));
}

static void lay_out_each(Layout *layout, FlowBlocks blocks) {
    FOR_EACH (block, blocks) {
        if (only_returns(*block))
            continue;
        append(layout, stmt_label(layout->importer->arena, layout->starts[(*block)->order]));
        lay_out(layout, *block);
    }
}

static void lay_out_code(Layout *layout, const FlowBlock *block) {
    IrImporter *importer = layout->importer;
    ir_import_block(importer, block->source);
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block->source);
    importer->location = ir_location(importer->unit, terminator, importer->location);
    if (LLVMIsASwitchInst(terminator))
        lay_out_switch(layout, block, terminator);
    else if (LLVMIsABranchInst(terminator))
        lay_out_branch(layout, block, terminator);
    else if (LLVMIsAReturnInst(terminator) || LLVMIsAUnreachableInst(terminator))
        lay_out_return(layout, terminator);
    else
        ir_refuse(importer, RULE_UNSUPPORTED_CONSTRUCT, "use a switch", "a computed goto has no translation");
    lay_out_each(layout, block->joins);
}

static IrValues node_operands(Arena *arena, LLVMValueRef node) {
    size_t count = node && LLVMIsAMDNode(node) ? LLVMGetMDNodeNumOperands(node) : 0;
    IrValues operands = {ARENA_ARRAY(arena, LLVMValueRef, count + 1), count, count};
    if (count)
        LLVMGetMDNodeOperands(node, operands.items);
    return operands;
}

static const char *hint_as_pragma(Arena *arena, IrValues hint) {
    unsigned length = 0;
    const char *text = hint.count && hint.items[0] ? LLVMGetMDString(hint.items[0], &length) : NULL;
    const char *name = text ? arena_strndup(arena, text, length) : "";
    if (text_equal(name, "llvm.loop.unroll.count") && hint.count == 2)
        return arena_printf(arena, "unroll %llu", LLVMConstIntGetZExtValue(hint.items[1]));
    if (text_equal(name, "llvm.loop.unroll.disable"))
        return "unroll 1";
    return text_starts_with(name, "llvm.loop.unroll.") ? "unroll" : NULL;
}

static const char *loop_pragma(IrImporter *importer, const FlowBlock *header) {
    Arena *arena = importer->arena;
    unsigned kind = LLVMGetMDKindIDInContext(importer->context, "llvm.loop", strlen("llvm.loop"));
    FOR_EACH (latch, header->predecessors) {
        if ((*latch)->order < header->order)
            continue;
        IrValues hints =
            node_operands(arena, LLVMGetMetadata(LLVMGetBasicBlockTerminator((*latch)->source), kind));
        FOR_EACH (hint, hints) {
            const char *pragma = hint_as_pragma(arena, node_operands(arena, *hint));
            if (pragma)
                return pragma;
        }
    }
    return NULL;
}

static void lay_out(Layout *layout, const FlowBlock *block) {
    if (block->loop != block) {
        lay_out_code(layout, block);
        return;
    }
    Arena *arena = layout->importer->arena;
    IrFrame *frame = layout->importer->frame;
    Stmt *loop = stmt_loop(arena, NULL, stmt_block(arena));
    loop->pragma = loop_pragma(layout->importer, block);
    append(layout, loop);
    Stmt *outer = frame->block;
    frame->block = loop->body;
    lay_out_code(layout, block);
    append(layout, stmt_label(arena, layout->repeats[block->order]));
    frame->block = outer;
    lay_out_each(layout, block->exits);
}

void ir_import_body(IrImporter *importer) {
    Arena *arena = importer->arena;
    Layout layout = {.importer = importer,
                     .flow = flow_analyze(arena, importer->frame->source),
                     .end = label_new(arena, "end")};
    if (!layout.flow.is_reducible)
        ir_refuse(importer, RULE_UNSUPPORTED_CONSTRUCT, "enter the loop at its top",
                  "a jump into a loop has no translation here");
    layout.starts = ARENA_ARRAY(arena, Label *, layout.flow.blocks.count);
    layout.repeats = ARENA_ARRAY(arena, Label *, layout.flow.blocks.count);
    FOR_EACH (block, layout.flow.blocks) {
        layout.starts[(*block)->order] =
            label_new(arena, ir_local_name(arena, LLVMBasicBlockAsValue((*block)->source)));
        layout.repeats[(*block)->order] = label_new(arena, "next");
    }
    lay_out(&layout, layout.flow.blocks.items[0]);
    jumps_tidy(arena, importer->frame->block, layout.end);
}
