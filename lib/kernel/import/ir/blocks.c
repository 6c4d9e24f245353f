// Turns a basic block into statements. A value with one use is computed there; the others get variables.
#include "kernel/import/ir/importer.h"
#include "kernel/tree/walk.h"

#include <llvm-c/DebugInfo.h>

enum { DEEPEST_EXPRESSION = 8 };

// Where an instruction is computed.
typedef struct {
    size_t later_effects; // how many instructions of the block with effects come after that
    unsigned depth;
} Position;

static bool has_effects(LLVMValueRef instruction) {
    if (LLVMIsACallInst(instruction))
        return !ir_call_is_pure(instruction);
    if (LLVMIsALoadInst(instruction))
        return LLVMGetVolatile(instruction) || LLVMGetOrdering(instruction) != LLVMAtomicOrderingNotAtomic;
    return LLVMIsAStoreInst(instruction);
}

static LLVMValueRef incoming_value(LLVMValueRef phi, LLVMBasicBlockRef from) {
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
        if (LLVMGetIncomingBlock(phi, i) == from)
            return LLVMGetIncomingValue(phi, i);
    return NULL;
}

// A phi reads its value at the end of the block that it comes from.
static LLVMValueRef only_reader(LLVMValueRef instruction) {
    LLVMUseRef use = LLVMGetFirstUse(instruction);
    if (!use || LLVMGetNextUse(use))
        return NULL;
    LLVMValueRef user = LLVMGetUser(use);
    LLVMBasicBlockRef block = LLVMGetInstructionParent(instruction);
    if (LLVMIsAPHINode(user))
        return incoming_value(user, block) == instruction ? LLVMGetBasicBlockTerminator(block) : NULL;
    return user;
}

static LLVMMetadataRef inlined_call(LLVMValueRef instruction) {
    LLVMMetadataRef place = LLVMInstructionGetDebugLoc(instruction);
    return place ? LLVMDILocationGetInlinedAt(place) : NULL;
}

// OpenCL C may fuse a product with a sum in one expression, which __fmul_rn and __fadd_rn must not allow.
static bool could_fuse_across_call(LLVMValueRef instruction, LLVMValueRef reader) {
    return ir_opcode(instruction) == LLVMFMul && inlined_call(instruction) != inlined_call(reader);
}

static bool can_move(LLVMValueRef instruction) {
    LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(instruction));
    return !has_effects(instruction) && !LLVMIsAAllocaInst(instruction) && kind != LLVMStructTypeKind &&
           kind != LLVMArrayTypeKind && !ir_is_wide(instruction);
}

static void choose_folded(IrImporter *importer, LLVMBasicBlockRef block) {
    Arena *scratch = arena_new();
    Map positions = {0};
    size_t later_effects = 0;
    for (LLVMValueRef at = LLVMGetLastInstruction(block); at && !LLVMIsAPHINode(at);
         at = LLVMGetPreviousInstruction(at)) {
        later_effects += has_effects(at);
        Position position = {later_effects, 0};
        LLVMValueRef reader = can_move(at) ? only_reader(at) : NULL;
        const Position *target = reader ? map_get_pointer(&positions, reader) : NULL;
        if (target && target->depth < DEEPEST_EXPRESSION && !could_fuse_across_call(at, reader) &&
            (!LLVMIsALoadInst(at) || target->later_effects == later_effects || ir_coordinate(importer, at))) {
            position = (Position){target->later_effects, target->depth + 1};
            map_put_pointer(importer->arena, &importer->frame->folded, at, at);
        }
        map_put_pointer(scratch, &positions, at, arena_copy(scratch, &position, sizeof position));
    }
    arena_free(scratch);
}

static void import_alloca(IrImporter *importer, LLVMValueRef alloca) {
    Arena *arena = importer->arena;
    LLVMValueRef count = LLVMGetOperand(alloca, 0);
    if (!LLVMIsAConstantInt(count))
        ir_refuse(importer, RULE_UNSUPPORTED_CONSTRUCT, "give the array a constant size, or use malloc",
                  "OpenCL has no local arrays of variable size");
    const Type *type = ir_memory_type(importer, LLVMGetAllocatedType(alloca));
    if (LLVMConstIntGetZExtValue(count) != 1)
        type = type_array(arena, type, LLVMConstIntGetZExtValue(count));
    Variable *object =
        ir_local(importer, ir_local_name(arena, alloca), type_size(type) ? type : type_scalar(TYPE_U8));
    if (LLVMGetAlignment(alloca) > type_align(object->type))
        object->align = LLVMGetAlignment(alloca);
    map_put_pointer(arena, &importer->frame->objects, alloca, object);
}

static void import_instruction(IrImporter *importer, LLVMValueRef instruction) {
    Expr *result = ir_compute(importer, instruction);
    if (!result)
        return;
    if (!LLVMGetFirstUse(instruction)) {
        if (expr_has_effects(result))
            ir_emit(importer, result);
        return;
    }
    if (result->type->kind == TYPE_POINTER)
        result = ir_cast(importer, ir_type_of(importer, instruction), result);
    Variable *variable = ir_save(importer, ir_local_name(importer->arena, instruction), result);
    map_put_pointer(importer->arena, &importer->frame->values, instruction, variable);
}

void ir_import_block(IrImporter *importer, LLVMBasicBlockRef block) {
    choose_folded(importer, block);
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at != terminator;
         at = LLVMGetNextInstruction(at)) {
        if (LLVMIsAPHINode(at) || map_get_pointer(&importer->frame->folded, at))
            continue;
        importer->location = ir_location(importer->unit, at, importer->location);
        if (LLVMIsAAllocaInst(at))
            import_alloca(importer, at);
        else
            import_instruction(importer, at);
    }
}

static Variable *phi_variable(IrImporter *importer, LLVMValueRef phi) {
    Variable *variable = map_get_pointer(&importer->frame->values, phi);
    if (!variable) {
        variable = ir_local(importer, ir_local_name(importer->arena, phi), ir_type_of(importer, phi));
        map_put_pointer(importer->arena, &importer->frame->values, phi, variable);
    }
    return variable;
}

static bool is_use_of(const Expr *expr, void *variable) {
    return expr->kind == EXPR_VARIABLE && expr->variable == variable;
}

// The first assignment whose variable none of the others reads; their count when they form a cycle.
static size_t find_free(Exprs assignments) {
    for (size_t i = 0; i < assignments.count; i++) {
        Variable *target = operand(assignments.items[i], 0)->variable;
        bool is_read = false;
        for (size_t other = 0; other < assignments.count && !is_read; other++)
            is_read = other != i && expr_any(operand(assignments.items[other], 1), is_use_of, target);
        if (!is_read)
            return i;
    }
    return assignments.count;
}

// Phis take their values all at once, so each is assigned only after the others have read it.
void ir_import_edge(IrImporter *importer, LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
    Arena *arena = importer->arena;
    Exprs waiting = {0};
    for (LLVMValueRef phi = LLVMGetFirstInstruction(to); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi)) {
        Variable *target = phi_variable(importer, phi);
        LLVMValueRef value = incoming_value(phi, from);
        if (value != phi)
            VECTOR_PUSH(arena, &waiting,
                        expr_assign(arena, expr_variable(arena, target),
                                    ir_cast(importer, target->type, ir_value(importer, value))));
    }
    for (size_t saved = 0; waiting.count;) {
        size_t chosen = find_free(waiting);
        if (chosen == waiting.count) {
            Expr **parts = waiting.items[saved++]->operands.items;
            parts[1] = expr_variable(arena, ir_save(importer, parts[0]->variable->name, parts[1]));
            continue;
        }
        ir_emit(importer, waiting.items[chosen]);
        saved -= chosen < saved;
        for (waiting.count--; chosen < waiting.count; chosen++)
            waiting.items[chosen] = waiting.items[chosen + 1];
    }
}
