// Integers of 65 to 128 bits. A record holds the two halves, and cu2port/device/wide.h does the arithmetic.
#include "kernel/import/ir/importer.h"
#include "kernel/tree/walk.h"

typedef struct {
    Expr *low, *high;
} Halves;

static const struct {
    LLVMOpcode opcode;
    const char *name;
    bool is_signed;
} operations[] = {
    {LLVMAdd, "add", false},   {LLVMSub, "sub", false},  {LLVMMul, "mul", false},  {LLVMUDiv, "udiv", false},
    {LLVMURem, "urem", false}, {LLVMSDiv, "sdiv", true}, {LLVMSRem, "srem", true}, {LLVMShl, "shl", false},
    {LLVMLShr, "lshr", false}, {LLVMAShr, "ashr", true}, {LLVMAnd, "and", false},  {LLVMOr, "or", false},
    {LLVMXor, "xor", false},
};

static Expr *word(IrImporter *importer, uint64_t value) {
    return expr_integer(importer->arena, type_scalar(TYPE_U64), value);
}

static Expr *half_of(IrImporter *importer, Variable *whole, int index) {
    Arena *arena = importer->arena;
    Expr *items = expr_member(arena, expr_variable(arena, whole), whole->type->record->fields.items[0]);
    return expr_index(arena, expr_decay(arena, items), expr_int(arena, index));
}

static Variable *new_pair(IrImporter *importer) {
    return ir_local(importer, "wide", ir_array_record(importer, type_scalar(TYPE_U64), 2));
}

static Halves halves_of(IrImporter *importer, Variable *pair) {
    return (Halves){half_of(importer, pair, 0), half_of(importer, pair, 1)};
}

static void check_width(IrImporter *importer, unsigned width) {
    if (width <= 64 || width > 128)
        ir_refuse(importer, RULE_UNSUPPORTED_CONSTRUCT, "split it into smaller ones",
                  "an integer, or a run of bit-fields, of %u bits has no translation", width);
}

static Expr *join(IrImporter *importer, Halves halves, unsigned width) {
    Arena *arena = importer->arena;
    check_width(importer, width);
    if (width < 128)
        halves.high =
            expr_binary(arena, OP_BIT_AND, halves.high, word(importer, UINT64_MAX >> (128 - width)));
    Variable *pair = new_pair(importer);
    ir_emit(importer, expr_assign(arena, half_of(importer, pair, 0), halves.low));
    ir_emit(importer, expr_assign(arena, half_of(importer, pair, 1), halves.high));
    return expr_variable(arena, pair);
}

// An integer of any width, extended to 128 bits.
static Halves split(IrImporter *importer, LLVMValueRef value, bool is_signed) {
    Arena *arena = importer->arena;
    unsigned width = ir_width(value);
    if (width <= 64) {
        Expr *low =
            expr_variable(arena, ir_save(importer, "low", ir_extended(importer, value, is_signed, 8)));
        Expr *high = is_signed
                         ? expr_binary(arena, OP_SHIFT_RIGHT, expr_clone(arena, low), expr_int(arena, 63))
                         : word(importer, 0);
        return (Halves){ir_cast(importer, type_scalar(TYPE_U64), low),
                        ir_cast(importer, type_scalar(TYPE_U64), high)};
    }
    check_width(importer, width);
    Expr *held = ir_value(importer, value);
    Halves halves =
        halves_of(importer, held->kind == EXPR_VARIABLE ? held->variable : ir_save(importer, "wide", held));
    uint64_t sign = (uint64_t)1 << (width - 65);
    if (is_signed && width < 128)
        halves.high =
            expr_binary(arena, OP_SUBTRACT, expr_binary(arena, OP_BIT_XOR, halves.high, word(importer, sign)),
                        word(importer, sign));
    return halves;
}

static Halves call_helper(IrImporter *importer, const char *name, Halves a, Halves b) {
    Arena *arena = importer->arena;
    LLVMValueRef helper =
        LLVMGetNamedFunction(importer->module, arena_printf(arena, "cu2port_wide_%s", name));
    if (!helper)
        ir_refuse(importer, RULE_UNSUPPORTED_CONSTRUCT, NULL,
                  "a 128-bit constant made from an address has no translation");
    Function *function = ir_function(importer, helper);
    Variable *result = new_pair(importer);
    Exprs arguments =
        EXPRS(arena, expr_address(arena, half_of(importer, result, 0)), a.low, a.high, b.low, b.high);
    for (size_t i = 0; i < arguments.count; i++)
        arguments.items[i] = ir_cast(importer, function->parameters.items[i]->type, arguments.items[i]);
    ir_emit(importer, expr_call(arena, function, arguments));
    return halves_of(importer, result);
}

static Halves only_low(IrImporter *importer, Expr *low) {
    return (Halves){low, word(importer, 0)};
}

static Expr *compare(IrImporter *importer, LLVMValueRef comparison) {
    Arena *arena = importer->arena;
    bool is_signed = LLVMGetICmpPredicate(comparison) >= LLVMIntSGT;
    Operator op = ir_comparison_operator(comparison);
    Halves a = split(importer, LLVMGetOperand(comparison, 0), is_signed);
    Halves b = split(importer, LLVMGetOperand(comparison, 1), is_signed);
    Expr *is_tied = expr_binary(arena, OP_EQUAL, expr_clone(arena, a.high), expr_clone(arena, b.high));
    const Type *high = type_integer(8, is_signed);
    return expr_conditional(
        arena, is_tied, expr_binary(arena, op, a.low, b.low),
        expr_binary(arena, op, ir_cast(importer, high, a.high), ir_cast(importer, high, b.high)));
}

static Expr *convert(IrImporter *importer, LLVMValueRef cast, LLVMOpcode opcode) {
    Arena *arena = importer->arena;
    LLVMValueRef from = LLVMGetOperand(cast, 0);
    const Type *type = ir_type_of(importer, cast);
    Halves none = only_low(importer, word(importer, 0));
    if (ir_width(cast) && ir_width(from)) {
        Halves halves = split(importer, from, opcode == LLVMSExt);
        return ir_width(cast) > 64 ? join(importer, halves, ir_width(cast))
                                   : ir_narrowed(importer, cast, halves.low);
    }
    if (opcode == LLVMSIToFP || opcode == LLVMUIToFP) {
        const char *name = arena_printf(arena, "%s_to_%s", opcode == LLVMSIToFP ? "signed" : "unsigned",
                                        type_scalar_name(type));
        Halves bits = call_helper(importer, name, split(importer, from, opcode == LLVMSIToFP), none);
        return builtin_reinterpret(arena, type,
                                   ir_cast(importer, type_integer(type_size(type), false), bits.low));
    }
    Expr *bits = builtin_reinterpret(arena, type_scalar(TYPE_U64),
                                     expr_cast(arena, type_scalar(TYPE_F64), ir_value(importer, from)));
    return join(importer,
                call_helper(importer, opcode == LLVMFPToSI ? "double_to_signed" : "double_to_unsigned",
                            only_low(importer, bits), none),
                ir_width(cast));
}

Expr *ir_wide_operation(IrImporter *importer, LLVMValueRef operation) {
    LLVMOpcode opcode = ir_opcode(operation);
    if (!ir_is_wide(operation))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (operations[i].opcode != opcode)
            continue;
        Halves a = split(importer, LLVMGetOperand(operation, 0), operations[i].is_signed);
        Halves b = split(importer, LLVMGetOperand(operation, 1), operations[i].is_signed);
        return join(importer, call_helper(importer, operations[i].name, a, b), ir_width(operation));
    }
    if (opcode == LLVMICmp)
        return compare(importer, operation);
    const char *callee = ir_callee(operation) ? ir_name(ir_callee(operation)) : "";
    if (text_starts_with(callee, "llvm.fpto"))
        opcode = text_starts_with(callee, "llvm.fptosi") ? LLVMFPToSI : LLVMFPToUI;
    return opcode >= LLVMTrunc && opcode <= LLVMSIToFP ? convert(importer, operation, opcode) : NULL;
}

// The C API reads only 64 bits of a constant, but its builder folds a shift.
Expr *ir_wide_constant(IrImporter *importer, LLVMValueRef constant) {
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(importer->context);
    LLVMValueRef high = LLVMBuildLShr(builder, constant, LLVMConstInt(LLVMTypeOf(constant), 64, false), "");
    LLVMDisposeBuilder(builder);
    LLVMTypeRef half = LLVMInt64TypeInContext(importer->context);
    Halves halves = {word(importer, LLVMConstIntGetZExtValue(LLVMConstTrunc(constant, half))),
                     word(importer, LLVMConstIntGetZExtValue(LLVMConstTrunc(high, half)))};
    return join(importer, halves, ir_width(constant));
}
