// Instructions that compute a value. LLVM's integers have no sign, so each operation casts to the one it
// needs.
#include "kernel/import/ir/importer.h"
#include "kernel/tree/walk.h"

static bool is_odd_width(unsigned width) {
    return width != 8 && width != 16 && width != 32 && width != 64;
}

Expr *ir_cast(IrImporter *importer, const Type *type, Expr *value) {
    Arena *arena = importer->arena;
    if (type_is_integer(type) && value->kind == EXPR_INTEGER)
        return expr_integer(arena, type, value->integer);
    if (type->kind == TYPE_POINTER && value->type->kind == TYPE_POINTER)
        return expr_cast(arena, type, ir_pointer_to(importer, type->element, value));
    // Of two casts between integers, the first is idle if it keeps every bit that the second does.
    while (value->kind == EXPR_CAST && type_is_integer(type) && type_is_integer(value->type) &&
           type_is_integer(operand(value, 0)->type) && type->kind != TYPE_BOOL &&
           value->type->kind != TYPE_BOOL && type_size(value->type) >= type_size(type))
        value = operand(value, 0);
    return expr_cast(arena, type, value);
}

Expr *ir_value(IrImporter *importer, LLVMValueRef value) {
    Arena *arena = importer->arena;
    if (LLVMIsConstant(value))
        return ir_constant(importer, value);
    Variable *variable = map_get_pointer(&importer->frame->values, value);
    if (variable)
        return expr_variable(arena, variable);
    variable = map_get_pointer(&importer->frame->objects, value);
    return variable ? expr_address(arena, expr_variable(arena, variable)) : ir_compute(importer, value);
}

Expr *ir_operand(IrImporter *importer, LLVMValueRef user, unsigned index) {
    return ir_value(importer, LLVMGetOperand(user, index));
}

static void check_width(IrImporter *importer, unsigned width) {
    if (width > 64)
        ir_refuse(importer, RULE_UNSUPPORTED_CONSTRUCT, "compute with 64-bit halves, and __umul64hi",
                  "this operation on %u-bit integers has no translation", width);
}

Expr *ir_extended(IrImporter *importer, LLVMValueRef value, bool is_signed, uint64_t size) {
    Arena *arena = importer->arena;
    unsigned width = ir_width(value);
    check_width(importer, width);
    Expr *held = ir_value(importer, value);
    if (held->type->kind == TYPE_POINTER)
        return ir_cast(importer, type_integer(8, is_signed), held);
    uint64_t own = type_size(held->type);
    const Type *type = type_integer(own > size ? own : size, is_signed);
    if (!is_odd_width(width))
        return ir_cast(importer, type, ir_cast(importer, type_integer(own, is_signed), held));
    if (!is_signed)
        return ir_cast(importer, type, held);
    if (LLVMIsAConstantInt(value))
        return expr_integer(arena, type, (uint64_t)LLVMConstIntGetSExtValue(value));
    const Type *wide = type_integer(own > 4 ? 8 : 4, true);
    uint64_t sign = (uint64_t)1 << (width - 1);
    Expr *flipped =
        expr_binary(arena, OP_BIT_XOR, ir_cast(importer, wide, held), expr_integer(arena, wide, sign));
    return ir_cast(importer, type, expr_binary(arena, OP_SUBTRACT, flipped, expr_integer(arena, wide, sign)));
}

Expr *ir_narrowed(IrImporter *importer, LLVMValueRef instruction, Expr *result) {
    Arena *arena = importer->arena;
    unsigned width = ir_width(instruction);
    check_width(importer, width);
    const Type *type = ir_value_type(importer, LLVMTypeOf(instruction));
    if (!is_odd_width(width))
        return type_size(result->type) == type_size(type) && result->type->kind != TYPE_BOOL
                   ? result
                   : ir_cast(importer, type, result);
    const Type *wide = type_integer(width > 32 ? 8 : 4, false);
    Expr *mask = expr_integer(arena, wide, ((uint64_t)1 << width) - 1);
    return ir_cast(importer, type, expr_binary(arena, OP_BIT_AND, ir_cast(importer, wide, result), mask));
}

typedef enum { SIGNED, UNSIGNED, SIGNED_IF_NO_WRAP, EITHER, FLOATING } Arithmetic;

static const struct {
    LLVMOpcode opcode;
    Operator op;
    Arithmetic arithmetic;
} binary_operations[] = {
    {LLVMAdd, OP_ADD, SIGNED_IF_NO_WRAP},
    {LLVMSub, OP_SUBTRACT, SIGNED_IF_NO_WRAP},
    {LLVMMul, OP_MULTIPLY, SIGNED_IF_NO_WRAP},
    {LLVMUDiv, OP_DIVIDE, UNSIGNED},
    {LLVMSDiv, OP_DIVIDE, SIGNED},
    {LLVMURem, OP_REMAINDER, UNSIGNED},
    {LLVMSRem, OP_REMAINDER, SIGNED},
    {LLVMShl, OP_SHIFT_LEFT, UNSIGNED},
    {LLVMLShr, OP_SHIFT_RIGHT, UNSIGNED},
    {LLVMAShr, OP_SHIFT_RIGHT, SIGNED},
    {LLVMAnd, OP_BIT_AND, EITHER},
    {LLVMOr, OP_BIT_OR, EITHER},
    {LLVMXor, OP_BIT_XOR, EITHER},
    {LLVMFAdd, OP_ADD, FLOATING},
    {LLVMFSub, OP_SUBTRACT, FLOATING},
    {LLVMFMul, OP_MULTIPLY, FLOATING},
    {LLVMFDiv, OP_DIVIDE, FLOATING},
};

// Saves casts where the sign makes no difference.
static bool is_held_signed(IrImporter *importer, LLVMValueRef value) {
    const Variable *variable = map_get_pointer(&importer->frame->values, value);
    return variable && type_is_signed(variable->type) && ir_width(value) >= 32;
}

static Expr *import_binary(IrImporter *importer, LLVMValueRef operation, Operator op, Arithmetic arithmetic) {
    Arena *arena = importer->arena;
    LLVMValueRef left = LLVMGetOperand(operation, 0);
    LLVMValueRef right = LLVMGetOperand(operation, 1);
    if (arithmetic == FLOATING) {
        Expr *first = ir_value(importer, left);
        return expr_binary(arena, op, first, ir_value(importer, right));
    }
    if (arithmetic == EITHER && ir_width(operation) == 1) {
        Expr *first = ir_value(importer, left);
        if (op == OP_BIT_XOR && LLVMIsAConstantInt(right) && !LLVMIsNull(right))
            return expr_unary(arena, OP_NOT, first);
        if (op != OP_BIT_XOR)
            return expr_binary(arena, op == OP_BIT_AND ? OP_AND : OP_OR, first, ir_value(importer, right));
        const Type *number = type_scalar(TYPE_I32);
        return expr_binary(arena, OP_NOT_EQUAL, ir_cast(importer, number, first),
                           ir_cast(importer, number, ir_value(importer, right)));
    }
    bool is_signed =
        arithmetic == SIGNED || (arithmetic == EITHER && is_held_signed(importer, left)) ||
        (arithmetic == SIGNED_IF_NO_WRAP && LLVMIsAInstruction(operation) && LLVMGetNSW(operation));
    Expr *first = ir_extended(importer, left, is_signed, 4);
    return ir_narrowed(importer, operation,
                       expr_binary(arena, op, first, ir_extended(importer, right, is_signed, 4)));
}

Operator ir_comparison_operator(LLVMValueRef integer_comparison) {
    static const Operator operators[] = {OP_EQUAL, OP_NOT_EQUAL,  OP_GREATER, OP_GREATER_EQUAL,
                                         OP_LESS,  OP_LESS_EQUAL, OP_GREATER, OP_GREATER_EQUAL,
                                         OP_LESS,  OP_LESS_EQUAL};
    return operators[LLVMGetICmpPredicate(integer_comparison) - LLVMIntEQ];
}

static Expr *compare_integers(IrImporter *importer, LLVMValueRef comparison) {
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(comparison);
    LLVMValueRef left = LLVMGetOperand(comparison, 0);
    Operator op = ir_comparison_operator(comparison);
    if (!ir_width(left)) {
        Expr *first = ir_cast(importer, ir_type_of(importer, left), ir_value(importer, left));
        return expr_binary(importer->arena, op, first,
                           ir_cast(importer, first->type, ir_operand(importer, comparison, 1)));
    }
    bool is_signed = predicate >= LLVMIntSGT || (predicate <= LLVMIntNE && is_held_signed(importer, left));
    Expr *first = ir_extended(importer, left, is_signed, 4);
    return expr_binary(importer->arena, op, first,
                       ir_extended(importer, LLVMGetOperand(comparison, 1), is_signed, 4));
}

static Expr *compare(IrImporter *importer, Operator op, LLVMValueRef left, LLVMValueRef right) {
    Expr *first = ir_value(importer, left);
    return expr_binary(importer->arena, op, first, ir_value(importer, right));
}

// Each unordered predicate is the opposite of the ordered one at the mirrored place in the enumeration.
static Expr *compare_floats(IrImporter *importer, LLVMRealPredicate predicate, LLVMValueRef a,
                            LLVMValueRef b) {
    static const Operator operators[] = {[LLVMRealOEQ] = OP_EQUAL,
                                         [LLVMRealOGT] = OP_GREATER,
                                         [LLVMRealOGE] = OP_GREATER_EQUAL,
                                         [LLVMRealOLT] = OP_LESS,
                                         [LLVMRealOLE] = OP_LESS_EQUAL};
    Arena *arena = importer->arena;
    if (predicate == LLVMRealUNE)
        return compare(importer, OP_NOT_EQUAL, a, b);
    if (predicate >= LLVMRealUNO)
        return expr_unary(
            arena, OP_NOT,
            compare_floats(importer, (LLVMRealPredicate)(LLVMRealPredicateTrue - predicate), a, b));
    if (predicate == LLVMRealPredicateFalse)
        return expr_bool(arena, false);
    if (predicate < LLVMRealONE)
        return compare(importer, operators[predicate], a, b);
    Expr *less = compare(importer, predicate == LLVMRealONE ? OP_LESS : OP_LESS_EQUAL, a, b);
    return expr_binary(arena, OP_OR, less, compare(importer, OP_GREATER, a, b));
}

static Expr *import_select(IrImporter *importer, LLVMValueRef select) {
    Arena *arena = importer->arena;
    Expr *condition = ir_operand(importer, select, 0);
    Expr *then = ir_operand(importer, select, 1);
    Expr *otherwise = ir_operand(importer, select, 2);
    if (ir_width(select) == 1 && otherwise->kind == EXPR_INTEGER && !otherwise->integer)
        return expr_binary(arena, OP_AND, condition, then);
    if (ir_width(select) == 1 && then->kind == EXPR_INTEGER && then->integer)
        return expr_binary(arena, OP_OR, condition, otherwise);
    const Type *type = then->type->kind == TYPE_POINTER ? ir_type_of(importer, select) : then->type;
    return expr_conditional(arena, condition, ir_cast(importer, type, then),
                            ir_cast(importer, type, otherwise));
}

static Expr *import_conversion(IrImporter *importer, LLVMValueRef cast, LLVMOpcode opcode) {
    Arena *arena = importer->arena;
    LLVMValueRef from = LLVMGetOperand(cast, 0);
    const Type *type = ir_type_of(importer, cast);
    switch (opcode) {
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMSExt:
    case LLVMPtrToInt:
        return ir_narrowed(
            importer, cast,
            ir_extended(importer, from, opcode == LLVMSExt, opcode == LLVMTrunc ? 1 : type_size(type)));
    case LLVMFPToSI:
    case LLVMFPToUI:
        return ir_narrowed(importer, cast,
                           builtin_float_to_integer(arena,
                                                    type_integer(type_size(type), opcode == LLVMFPToSI),
                                                    ir_value(importer, from)));
    case LLVMSIToFP:
    case LLVMUIToFP:
        return expr_cast(arena, type, ir_extended(importer, from, opcode == LLVMSIToFP, 1));
    case LLVMIntToPtr:
        return expr_cast(arena, type, ir_extended(importer, from, false, 8));
    case LLVMBitCast:
        return builtin_reinterpret(arena, type, ir_value(importer, from));
    default:
        return expr_cast(arena, type, ir_value(importer, from));
    }
}

static Expr *aggregate_part(IrImporter *importer, LLVMValueRef operation, Expr *whole) {
    LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(operation, 0));
    Expr *pointer = expr_address(importer->arena, whole);
    for (unsigned i = 0; i < LLVMGetNumIndices(operation); i++)
        pointer = ir_part_address(importer, pointer, &type, LLVMGetIndices(operation)[i]);
    return pointer;
}

static Expr *import_insertion(IrImporter *importer, LLVMValueRef insertion) {
    Variable *whole = ir_save(importer, "value", ir_operand(importer, insertion, 0));
    Expr *part = aggregate_part(importer, insertion, expr_variable(importer->arena, whole));
    ir_store(importer, part, LLVMGetOperand(insertion, 1), 0, false);
    return expr_variable(importer->arena, whole);
}

static bool is_volatile_access(LLVMValueRef access) {
    return LLVMGetVolatile(access) || LLVMGetOrdering(access) != LLVMAtomicOrderingNotAtomic;
}

static Expr *import_load(IrImporter *importer, LLVMValueRef load) {
    Expr *coordinate = ir_coordinate(importer, load);
    return coordinate ? coordinate
                      : ir_load(importer, ir_operand(importer, load, 0), LLVMTypeOf(load),
                                LLVMGetAlignment(load), is_volatile_access(load));
}

static _Noreturn void refuse_operation(IrImporter *importer, LLVMValueRef operation) {
    if (LLVMIsAAtomicRMWInst(operation) || LLVMIsAAtomicCmpXchgInst(operation) || LLVMIsAFenceInst(operation))
        ir_refuse(importer, RULE_UNSUPPORTED_CONSTRUCT, "use CUDA's atomic functions, or cuda::atomic",
                  "the host compiler's atomic built-ins have no translation in device code");
    ir_refuse(importer, RULE_UNSUPPORTED_CONSTRUCT, NULL,
              "variable arguments and compiler vector types have no translation");
}

Expr *ir_compute(IrImporter *importer, LLVMValueRef operation) {
    Expr *wide = ir_wide_operation(importer, operation);
    if (wide)
        return wide;
    LLVMOpcode opcode = ir_opcode(operation);
    for (size_t i = 0; i < COUNT_OF(binary_operations); i++)
        if (binary_operations[i].opcode == opcode)
            return import_binary(importer, operation, binary_operations[i].op,
                                 binary_operations[i].arithmetic);
    if (opcode >= LLVMTrunc && opcode <= LLVMBitCast)
        return import_conversion(importer, operation, opcode);
    switch (opcode) {
    case LLVMAddrSpaceCast:
    case LLVMFreeze:
        return ir_operand(importer, operation, 0);
    case LLVMFNeg:
        return expr_unary(importer->arena, OP_NEGATE, ir_operand(importer, operation, 0));
    case LLVMFRem:
        return ir_math(importer, operation, "fmod");
    case LLVMICmp:
        return compare_integers(importer, operation);
    case LLVMFCmp:
        return compare_floats(importer, LLVMGetFCmpPredicate(operation), LLVMGetOperand(operation, 0),
                              LLVMGetOperand(operation, 1));
    case LLVMSelect:
        return import_select(importer, operation);
    case LLVMGetElementPtr:
        return ir_element_address(importer, operation);
    case LLVMLoad:
        return import_load(importer, operation);
    case LLVMStore:
        ir_store(importer, ir_operand(importer, operation, 1), LLVMGetOperand(operation, 0),
                 LLVMGetAlignment(operation), is_volatile_access(operation));
        return NULL;
    case LLVMExtractValue:
        return ir_load(importer, aggregate_part(importer, operation, ir_operand(importer, operation, 0)),
                       LLVMTypeOf(operation), 0, false);
    case LLVMInsertValue:
        return import_insertion(importer, operation);
    case LLVMCall:
        return ir_call(importer, operation);
    default:
        refuse_operation(importer, operation);
    }
}
