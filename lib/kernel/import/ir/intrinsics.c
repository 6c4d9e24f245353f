// LLVM's intrinsic functions, which clang makes of copies and of its __builtin_ functions.
#include "kernel/import/ir/importer.h"

enum { ERROR_LAUNCH_FAILURE = 719 }; // cudaErrorLaunchFailure

Expr *ir_math(IrImporter *importer, LLVMValueRef operation, const char *name) {
    Arena *arena = importer->arena;
    unsigned count = LLVMIsACallInst(operation) ? LLVMGetNumArgOperands(operation)
                                                : (unsigned)LLVMGetNumOperands(operation);
    Exprs arguments = {0};
    for (unsigned i = 0; i < count; i++)
        VECTOR_PUSH(arena, &arguments, ir_operand(importer, operation, i));
    bool is_float = LLVMGetTypeKind(LLVMTypeOf(operation)) == LLVMFloatTypeKind;
    return builtin_from_math_name(arena, is_float ? arena_printf(arena, "%sf", name) : name, arguments);
}

static Expr *integer_argument(IrImporter *importer, LLVMValueRef call, unsigned index, bool is_signed) {
    return ir_extended(importer, LLVMGetOperand(call, index), is_signed, 4);
}

static Expr *apply(IrImporter *importer, Operator op, Expr *left, uint64_t right) {
    return expr_binary(importer->arena, op, left, expr_integer(importer->arena, left->type, right));
}

static Expr *call_on(IrImporter *importer, const char *name, Exprs arguments) {
    return expr_builtin(importer->arena, name, arguments.items[0]->type, arguments);
}

static Expr *import_memory(IrImporter *importer, LLVMValueRef call, const char *name) {
    Arena *arena = importer->arena;
    LLVMValueRef size = LLVMGetOperand(call, 2);
    Expr *to = ir_operand(importer, call, 0);
    Expr *from = ir_operand(importer, call, 1);
    if (text_equal(name, "memcpy") && LLVMIsAConstantInt(size)) {
        unsigned to_align = ir_parameter_align(call, 0);
        unsigned from_align = ir_parameter_align(call, 1);
        ir_copy(importer, to, from, LLVMConstIntGetZExtValue(size),
                to_align < from_align ? to_align : from_align);
        return NULL;
    }
    const Type *bytes = type_pointer(arena, type_scalar(TYPE_U8), 0);
    from = ir_cast(importer, text_equal(name, "memset") ? type_scalar(TYPE_I32) : bytes, from);
    Exprs arguments = EXPRS(arena, ir_cast(importer, bytes, to), from, ir_extended(importer, size, false, 8));
    return expr_builtin(arena, arena_printf(arena, "cu_%s", name), type_scalar(TYPE_VOID), arguments);
}

static Expr *import_nothing(IrImporter *importer, LLVMValueRef call, const char *name) {
    (void)name;
    return LLVMGetFirstUse(call) ? expr_zero(importer->arena, ir_type_of(importer, call)) : NULL;
}

static Expr *import_trap(IrImporter *importer, LLVMValueRef call, const char *name) {
    ir_fault(importer, ERROR_LAUNCH_FAILURE);
    return import_nothing(importer, call, name);
}

// __syncthreads is one of clang's own built-ins, whatever its declaration says.
static Expr *import_barrier(IrImporter *importer, LLVMValueRef call, const char *name) {
    (void)call, (void)name;
    Expr *barrier = expr_operation(importer->arena, BUILTIN_BLOCK_SYNC, type_scalar(TYPE_VOID), NO_EXPRS);
    barrier->location = importer->location;
    return barrier;
}

static Expr *import_first_argument(IrImporter *importer, LLVMValueRef call, const char *name) {
    (void)name;
    return ir_operand(importer, call, 0);
}

static Expr *import_float_to_integer(IrImporter *importer, LLVMValueRef call, const char *name) {
    const Type *type = type_integer(type_size(ir_type_of(importer, call)), text_equal(name, "fptosi"));
    return ir_narrowed(importer, call,
                       builtin_float_to_integer(importer->arena, type, ir_operand(importer, call, 0)));
}

static Expr *import_extreme(IrImporter *importer, LLVMValueRef call, const char *name) {
    Expr *first = integer_argument(importer, call, 0, *name == 's');
    Exprs arguments = EXPRS(importer->arena, first, integer_argument(importer, call, 1, *name == 's'));
    return ir_narrowed(importer, call, call_on(importer, name + 1, arguments));
}

static Expr *import_absolute(IrImporter *importer, LLVMValueRef call, const char *name) {
    Expr *value = integer_argument(importer, call, 0, true);
    const Type *type = type_integer(type_size(value->type), false);
    return ir_narrowed(importer, call,
                       expr_builtin(importer->arena, name, type, EXPRS(importer->arena, value)));
}

static Expr *import_bit_count(IrImporter *importer, LLVMValueRef call, const char *name) {
    Arena *arena = importer->arena;
    Expr *value = integer_argument(importer, call, 0, false);
    uint64_t padding = 8 * type_size(value->type) - ir_width(call);
    if (text_equal(name, "ctlz"))
        return ir_narrowed(
            importer, call,
            apply(importer, OP_SUBTRACT, call_on(importer, "clz", EXPRS(arena, value)), padding));
    if (text_equal(name, "cttz")) {
        Expr *below = apply(importer, OP_SUBTRACT, integer_argument(importer, call, 0, false), 1);
        value = expr_binary(arena, OP_BIT_AND, expr_unary(arena, OP_COMPLEMENT, value), below);
        value = apply(importer, OP_BIT_AND, value, UINT64_MAX >> (64 - ir_width(call)));
    }
    return ir_narrowed(importer, call, call_on(importer, "popcount", EXPRS(arena, value)));
}

// Swaps halves, then quarters, down to bytes or bits.
static Expr *import_reversal(IrImporter *importer, LLVMValueRef call, const char *name) {
    Arena *arena = importer->arena;
    unsigned width = ir_width(call);
    Expr *value = integer_argument(importer, call, 0, false);
    for (unsigned step = width / 2; step >= (text_equal(name, "bswap") ? 8 : 1); step /= 2) {
        Variable *bits = ir_save(importer, "bits", value);
        uint64_t mask = UINT64_MAX / (((uint64_t)1 << step) + 1) & UINT64_MAX >> (64 - width);
        Expr *up = apply(importer, OP_SHIFT_LEFT,
                         apply(importer, OP_BIT_AND, expr_variable(arena, bits), mask), step);
        Expr *down = apply(importer, OP_BIT_AND,
                           apply(importer, OP_SHIFT_RIGHT, expr_variable(arena, bits), step), mask);
        value = expr_binary(arena, OP_BIT_OR, up, down);
    }
    return ir_narrowed(importer, call, value);
}

// The half that moves the other way is shifted in two steps, so that no count reaches the width.
static Expr *import_funnel_shift(IrImporter *importer, LLVMValueRef call, const char *name) {
    Arena *arena = importer->arena;
    unsigned width = ir_width(call);
    bool is_left = text_equal(name, "fshl");
    Operator forward = is_left ? OP_SHIFT_LEFT : OP_SHIFT_RIGHT;
    Operator backward = is_left ? OP_SHIFT_RIGHT : OP_SHIFT_LEFT;
    Variable *count = ir_save(
        importer, "count", apply(importer, OP_REMAINDER, integer_argument(importer, call, 2, false), width));
    Expr *rest = expr_binary(arena, OP_SUBTRACT, expr_integer(arena, count->type, width - 1),
                             expr_variable(arena, count));
    Expr *kept = expr_binary(arena, forward, integer_argument(importer, call, is_left ? 0 : 1, false),
                             expr_variable(arena, count));
    Expr *entering = expr_binary(
        arena, backward,
        apply(importer, backward, integer_argument(importer, call, is_left ? 1 : 0, false), 1), rest);
    return ir_narrowed(importer, call, expr_binary(arena, OP_BIT_OR, kept, entering));
}

// Bits 2 to 9 of the mask ask for -infinity, -normal, -subnormal, -0, and then their mirror images.
static Expr *import_class_test(IrImporter *importer, LLVMValueRef call, const char *name) {
    (void)name;
    Arena *arena = importer->arena;
    Expr *number = ir_operand(importer, call, 0);
    uint64_t size = type_size(number->type);
    Variable *bits = ir_save(importer, "bits", builtin_reinterpret(arena, type_integer(size, false), number));
    uint64_t sign = (uint64_t)1 << (8 * size - 1);
    uint64_t normal = (uint64_t)1 << (size == 4 ? 23 : 52);
    uint64_t infinity = sign - normal;
    uint64_t quiet = infinity + normal / 2;
    const uint64_t starts[] = {0, 1, normal, infinity, infinity + 1, quiet, sign};
    static const unsigned mask_bits[2][6] = {{6, 7, 8, 9, 0, 1}, {5, 4, 3, 2, 0, 1}};
    uint64_t mask = LLVMConstIntGetZExtValue(LLVMGetOperand(call, 1));
    Expr *test = NULL;
    for (unsigned is_negative = 0; is_negative < 2; is_negative++)
        for (unsigned i = 0; i < COUNT_OF(*mask_bits); i++) {
            if (!(mask >> mask_bits[is_negative][i] & 1))
                continue;
            Expr *offset =
                apply(importer, OP_SUBTRACT, expr_variable(arena, bits), starts[i] + is_negative * sign);
            Expr *within = apply(importer, OP_LESS, offset, starts[i + 1] - starts[i]);
            test = test ? expr_binary(arena, OP_OR, test, within) : within;
        }
    return test ? test : expr_bool(arena, false);
}

// new[] multiplies its count by the size of an element this way.
static Expr *import_checked(IrImporter *importer, LLVMValueRef call, const char *name) {
    Arena *arena = importer->arena;
    Variable *pair = ir_local(importer, "checked", ir_type_of(importer, call));
    Expr *a = ir_extended(importer, LLVMGetOperand(call, 0), false, 1);
    Exprs operands = EXPRS(arena, a, ir_extended(importer, LLVMGetOperand(call, 1), false, 1));
    bool is_sum = text_starts_with(name, "uadd");
    Expr *high = is_sum ? apply(importer, OP_SHIFT_RIGHT, call_on(importer, "hadd", operands),
                                8 * type_size(a->type) - 1)
                        : call_on(importer, "mul_hi", operands);
    Expr *first = integer_argument(importer, call, 0, false);
    Expr *parts[] = {
        expr_binary(arena, is_sum ? OP_ADD : OP_MULTIPLY, first, integer_argument(importer, call, 1, false)),
        apply(importer, OP_NOT_EQUAL, high, 0)};
    for (unsigned i = 0; i < COUNT_OF(parts); i++) {
        Expr *field = expr_member(arena, expr_variable(arena, pair), ir_field(importer, LLVMTypeOf(call), i));
        ir_emit(importer, expr_assign(arena, field, ir_cast(importer, field->type, parts[i])));
    }
    return expr_variable(arena, pair);
}

static const struct {
    const char *name;
    Expr *(*import)(IrImporter *importer, LLVMValueRef call, const char *name);
    const char *as; // the name that `import` is given, where it is another
} intrinsics[] = {
    {"abs", import_absolute, NULL},
    {"assume", import_nothing, NULL},
    {"bitreverse", import_reversal, NULL},
    {"bswap", import_reversal, NULL},
    {"ctlz", import_bit_count, NULL},
    {"ctpop", import_bit_count, NULL},
    {"cttz", import_bit_count, NULL},
    {"dbg", import_nothing, NULL},
    {"experimental.noalias", import_nothing, NULL},
    {"fmuladd", ir_math, "fma"},
    {"fptosi", import_float_to_integer, NULL},
    {"fptoui", import_float_to_integer, NULL},
    {"fshl", import_funnel_shift, NULL},
    {"fshr", import_funnel_shift, NULL},
    {"invariant", import_nothing, NULL},
    {"is.fpclass", import_class_test, NULL},
    {"launder", import_first_argument, NULL},
    {"lifetime", import_nothing, NULL},
    {"maxnum", ir_math, "fmax"},
    {"memcpy", import_memory, NULL},
    {"memmove", import_memory, NULL},
    {"memset", import_memory, NULL},
    {"minnum", ir_math, "fmin"},
    {"nearbyint", ir_math, "rint"},
    {"nvvm.barrier.cta.sync.aligned.all", import_barrier, NULL},
    {"nvvm.barrier0", import_barrier, NULL},
    {"prefetch", import_nothing, NULL},
    {"ptr.annotation", import_first_argument, NULL},
    {"roundeven", ir_math, "rint"},
    {"smax", import_extreme, NULL},
    {"smin", import_extreme, NULL},
    {"stackrestore", import_nothing, NULL},
    {"stacksave", import_nothing, NULL},
    {"trap", import_trap, NULL},
    {"uadd.with.overflow", import_checked, NULL},
    {"umax", import_extreme, NULL},
    {"umin", import_extreme, NULL},
    {"umul.with.overflow", import_checked, NULL},
    {"var.annotation", import_nothing, NULL},
};

Expr *ir_intrinsic(IrImporter *importer, LLVMValueRef call, const char *name) {
    for (size_t i = 0; i < COUNT_OF(intrinsics); i++) {
        size_t length = strlen(intrinsics[i].name);
        if (text_starts_with(name, intrinsics[i].name) &&
            (!name[length] || (name[length] == '.' && !text_starts_with(name, "nvvm."))))
            return intrinsics[i].import(importer, call,
                                        intrinsics[i].as ? intrinsics[i].as : intrinsics[i].name);
    }
    Expr *result = ir_math(importer, call, arena_strndup(importer->arena, name, strcspn(name, ".")));
    if (!result)
        ir_refuse(importer, RULE_UNSUPPORTED_CONSTRUCT,
                  "use CUDA's own function in place of the compiler's built-in",
                  "the built-in 'llvm.%s' has no translation", name);
    return result;
}
