// __int128 is a struct of two words, and each operation a call of cu2port/device/wide.h.
#include "kernel/import/source/importer.h"
#include "kernel/tree/walk.h"

const Type *wide_type(SourceImporter *importer, bool is_signed) {
    Arena *arena = importer->arena;
    if (!importer->wide[is_signed]) {
        Record *record = ARENA_NEW(arena, Record);
        *record = (Record){.name = is_signed ? "$int128" : "$uint128", .size = 16, .align = 16};
        record_add_field(arena, record, "low", type_scalar(TYPE_U64), 0);
        record_add_field(arena, record, "high", type_scalar(TYPE_U64), 8);
        importer->wide[is_signed] = type_record(arena, record);
    }
    return importer->wide[is_signed];
}

static bool is_signed(const SourceImporter *importer, const Type *type) {
    return importer->wide[true] && type_equal(type, importer->wide[true]);
}

bool is_wide(const SourceImporter *importer, const Type *type) {
    return is_signed(importer, type) || (importer->wide[false] && type_equal(type, importer->wide[false]));
}

static Expr *half_of(Arena *arena, Expr *value, size_t index) {
    return expr_member(arena, value, value->type->record->fields.items[index]);
}

static Expr *from_word(Arena *arena, const Type *type, Expr *word) {
    Expr *value = expr_zero(arena, type);
    value->operands = EXPRS(arena, expr_cast(arena, type_scalar(TYPE_U64), word));
    return value;
}

static Function *write_operation(SourceImporter *importer, const char *operation, const char *name,
                                 const Type *result, const Type *type) {
    Arena *arena = importer->arena;
    Function *function = function_new_helper(arena, name, result);
    Variable *out = function_add_local(arena, function, "out", type_array(arena, type_scalar(TYPE_U64), 2));
    Exprs arguments = EXPRS(arena, expr_decay(arena, expr_variable(arena, out)));
    Expr *value = expr_zero(arena, result);
    for (size_t i = 0; i < 2; i++) {
        Variable *operand = function_add_parameter(arena, function, i ? "b" : "a", type);
        for (size_t half = 0; half < 2; half++)
            VECTOR_PUSH(arena, &arguments, half_of(arena, expr_variable(arena, operand), half));
        VECTOR_PUSH(arena, &value->operands,
                    expr_index(arena, expr_decay(arena, expr_variable(arena, out)), expr_int(arena, (int)i)));
    }
    Expr *call = call_twin(importer, arena_printf(arena, "wide %s", operation), type_scalar(TYPE_VOID),
                           "unsigned long long *out, unsigned long long a, unsigned long long b, unsigned "
                           "long long c, unsigned long long d",
                           arena_printf(arena, "cu2port::wide::cu2port_wide_%s(out, a, b, c, d);", operation),
                           arguments);
    block_append(arena, function->body, stmt_expr(arena, call));
    block_append(arena, function->body, stmt_return(arena, value));
    return function;
}

// A missing second operand is zero.
static Expr *apply(SourceImporter *importer, const char *operation, const Type *result, Expr *a, Expr *b) {
    Arena *arena = importer->arena;
    const char *name = arena_printf(arena, "%s %s%s", a->type->record->name, operation,
                                    type_equal(result, a->type) ? "" : " as other");
    Function *function = map_get(&importer->wide_functions, name);
    if (!function)
        map_put(arena, &importer->wide_functions, name,
                function = write_operation(importer, operation, name, result, a->type));
    return expr_call(arena, function, EXPRS(arena, a, b ? b : expr_zero(arena, a->type)));
}

static Expr *low_word_of(SourceImporter *importer, const char *operation, Expr *a, Expr *b) {
    return half_of(importer->arena, apply(importer, operation, a->type, a, b), 0);
}

Expr *convert_wide(SourceImporter *importer, const Type *type, Expr *value) {
    Arena *arena = importer->arena;
    if (!is_wide(importer, value->type)) {
        if (type_is_float(value->type)) {
            Expr *bits = builtin_reinterpret(arena, type_scalar(TYPE_U64),
                                             expr_cast(arena, type_scalar(TYPE_F64), value));
            return apply(importer, is_signed(importer, type) ? "double_to_signed" : "double_to_unsigned",
                         type, from_word(arena, type, bits), NULL);
        }
        return type_is_signed(value->type)
                   ? apply(importer, "sext", type, from_word(arena, type, value), NULL)
                   : from_word(arena, type, value);
    }
    if (is_wide(importer, type))
        return apply(importer, "or", type, value, NULL);
    if (type->kind == TYPE_BOOL)
        return wide_binary(importer, OP_NOT_EQUAL, value, expr_zero(arena, value->type));
    if (!type_is_float(type))
        return mark_as_copy(importer, expr_cast(arena, type, half_of(arena, value, 0)));
    const char *operation = arena_printf(
        arena, "%s_to_%s", is_signed(importer, value->type) ? "signed" : "unsigned", type_scalar_name(type));
    return builtin_reinterpret(arena, type,
                               expr_cast(arena, type_integer(type_size(type), false),
                                         low_word_of(importer, operation, value, NULL)));
}

Expr *wide_unary(SourceImporter *importer, Operator op, Expr *value) {
    Expr *minuend = convert(importer, value->type, expr_int(importer->arena, op == OP_NEGATE ? 0 : -1));
    return apply(importer, "sub", value->type, minuend, value);
}

Expr *wide_binary(SourceImporter *importer, Operator op, Expr *left, Expr *right) {
    static const char *const names[][2] = {
        [OP_ADD] = {"add", "add"},           [OP_SUBTRACT] = {"sub", "sub"},
        [OP_MULTIPLY] = {"mul", "mul"},      [OP_DIVIDE] = {"udiv", "sdiv"},
        [OP_REMAINDER] = {"urem", "srem"},   [OP_SHIFT_LEFT] = {"shl", "shl"},
        [OP_SHIFT_RIGHT] = {"lshr", "ashr"}, [OP_BIT_AND] = {"and", "and"},
        [OP_BIT_OR] = {"or", "or"},          [OP_BIT_XOR] = {"xor", "xor"},
        [OP_EQUAL] = {"eq", "eq"},           [OP_NOT_EQUAL] = {"eq", "eq"},
        [OP_LESS] = {"ult", "slt"},          [OP_LESS_EQUAL] = {"ult", "slt"},
        [OP_GREATER] = {"ult", "slt"},       [OP_GREATER_EQUAL] = {"ult", "slt"}};
    Arena *arena = importer->arena;
    if (!is_wide(importer, left->type)) // a shift's count, or a pointer's offset
        return expr_binary(arena, op, left, convert(importer, type_scalar(TYPE_I64), right));
    if (!is_wide(importer, right->type) && op != OP_SHIFT_LEFT && op != OP_SHIFT_RIGHT)
        decline(importer, importer->place, "a 128-bit integer that is added to a pointer");
    right = convert(importer, left->type, right);
    const char *name = names[op][is_signed(importer, left->type)];
    if (op < OP_EQUAL) {
        Expr *call = apply(importer, name, left->type, left, right);
        if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
            map_put_pointer(arena, &importer->leads, call, &LEFT_FIRST);
        return call;
    }
    bool swaps = op == OP_GREATER || op == OP_LESS_EQUAL;
    bool negates = op == OP_NOT_EQUAL || op == OP_LESS_EQUAL || op == OP_GREATER_EQUAL;
    return expr_binary(arena, negates ? OP_EQUAL : OP_NOT_EQUAL,
                       low_word_of(importer, name, swaps ? right : left, swaps ? left : right),
                       expr_ulong(arena, 0));
}

Expr *wide_update(SourceImporter *importer, Operator op, Expr *target, Expr *value) {
    Arena *arena = importer->arena;
    bool gives_old = op >= OP_POST_INCREMENT;
    if (!value) {
        value = convert(importer, target->type, expr_uint(arena, 1));
        op = op == OP_PRE_INCREMENT || op == OP_POST_INCREMENT ? OP_ADD : OP_SUBTRACT;
    }
    Stmt *before = stmt_block(arena);
    value = keep_value(importer, value, before);
    if (expr_has_effects(target))
        target = expr_dereference(arena, keep_value(importer, expr_address(arena, target), before));
    Expr *old =
        gives_old ? keep_value(importer, expr_clone(arena, target), before) : expr_clone(arena, target);
    bool keeps_type = op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT || target->type->kind == TYPE_POINTER;
    Expr *left = keeps_type ? old : convert(importer, value->type, old);
    Expr *result = type_is_float(value->type) ? expr_binary(arena, op, left, value)
                                              : wide_binary(importer, op, left, value);
    result = expr_assign(arena, target, convert(importer, target->type, result));
    return block_as_expression(
        importer, before,
        gives_old ? mark_as_copy(importer, expr_binary(arena, OP_COMMA, result, expr_clone(arena, old)))
                  : result);
}
