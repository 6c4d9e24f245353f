#include "kernel/tree/builtins.h"

#include "kernel/tree/build.h"
#include "kernel/tree/query.h"
#include "support/text.h"

#define SYMBOL_PREFIX "cu2port."

static const Operation operations[BUILTIN_COUNT] = {
#define OP(id, name, effect, waiters, result)                                                                \
    [BUILTIN_##id] = {name, EFFECT_##effect, WAITS_##waiters, RESULT_##result},
#include "kernel/tree/ops.def"
#undef OP
};

const Operation *builtin_operation(Builtin builtin) {
    return &operations[builtin];
}

Builtin builtin_named(const char *name) {
    for (Builtin builtin = BUILTIN_OTHER + 1; builtin < BUILTIN_COUNT; builtin++)
        if (text_equal(name, operations[builtin].name))
            return builtin;
    return BUILTIN_OTHER;
}

Expr *expr_operation(Arena *arena, Builtin builtin, const Type *result, Exprs arguments) {
    return expr_operation_named(arena, builtin, operations[builtin].name, result, arguments);
}

Expr *expr_operation_named(Arena *arena, Builtin builtin, const char *name, const Type *result,
                           Exprs arguments) {
    Expr *call = expr_builtin(arena, name, result, arguments);
    call->builtin = builtin;
    return call;
}

bool builtin_is_symbol(const char *symbol) {
    return text_starts_with(symbol + (*symbol == '\1'), SYMBOL_PREFIX);
}

Builtin builtin_of_symbol(const char *symbol) {
    if (!builtin_is_symbol(symbol))
        return BUILTIN_OTHER;
    const char *name = strchr(symbol, '.') + 1;
    for (Builtin builtin = BUILTIN_OTHER + 1; builtin < BUILTIN_COUNT; builtin++)
        if (text_starts_with(name, operations[builtin].name) && name[strlen(operations[builtin].name)] == '.')
            return builtin;
    return BUILTIN_OTHER;
}

// Reads one type of a signature; NULL at its end, or at a letter that means nothing.
static const Type *read_type(Arena *arena, const char **signature) {
    static const char letters[] = "v?cCsSiIlLfdh"; // in the order of TypeKind
    char letter = **signature;
    if (!letter)
        return NULL;
    ++*signature;
    if (letter == 'p') {
        const Type *element = read_type(arena, signature);
        return element ? type_pointer(arena, element, 0) : NULL;
    }
    const char *found = strchr(letters, letter);
    return found ? type_scalar((TypeKind)(found - letters)) : NULL;
}

static Expr *call_with_signature(Arena *arena, const char *name, const char *signature, Exprs arguments) {
    const Type *result = read_type(arena, &signature);
    Exprs converted = {0};
    FOR_EACH (argument, arguments) {
        const Type *given = (*argument)->type;
        const Type *wanted = read_type(arena, &signature);
        if (!wanted || !type_is_scalar(given) ||
            (wanted->kind == TYPE_POINTER) != (given->kind == TYPE_POINTER))
            return NULL;
        if (wanted->kind == TYPE_POINTER)
            wanted = wanted->element->kind == TYPE_VOID
                         ? given
                         : type_pointer(arena, wanted->element, given->qualifiers);
        // OpenCL C's built-ins are overloaded, so a conversion that C would make by itself must be written.
        if ((*argument)->kind == EXPR_CAST)
            (*argument)->is_implicit = false;
        VECTOR_PUSH(arena, &converted, expr_cast(arena, wanted, *argument));
    }
    return result && !*signature ? expr_builtin(arena, name, result, converted) : NULL;
}

Expr *builtin_from_symbol(Arena *arena, const char *symbol, Exprs arguments) {
    const char *name = symbol + (*symbol == '\1') + strlen(SYMBOL_PREFIX);
    const char *dot = strchr(name, '.');
    if (!dot)
        return NULL;
    const char *signature = arena_strndup(arena, dot + 1, strcspn(dot + 1, "."));
    return call_with_signature(arena, arena_strndup(arena, name, (size_t)(dot - name)), signature, arguments);
}

// In a signature here, x is the floating-point type that the name selects.
static const struct {
    const char *name, *signature;
} math_twins[] = {
    {"acos", "xx"},       {"acosh", "xx"},  {"asin", "xx"},   {"asinh", "xx"},      {"atan", "xx"},
    {"atan2", "xxx"},     {"atanh", "xx"},  {"cbrt", "xx"},   {"ceil", "xx"},       {"copysign", "xxx"},
    {"cos", "xx"},        {"cosh", "xx"},   {"erf", "xx"},    {"erfc", "xx"},       {"exp", "xx"},
    {"exp10", "xx"},      {"exp2", "xx"},   {"expm1", "xx"},  {"fabs", "xx"},       {"fdim", "xxx"},
    {"floor", "xx"},      {"fma", "xxxx"},  {"fmax", "xxx"},  {"fmin", "xxx"},      {"fmod", "xxx"},
    {"hypot", "xxx"},     {"ldexp", "xxi"}, {"lgamma", "xx"}, {"log", "xx"},        {"log10", "xx"},
    {"log1p", "xx"},      {"log2", "xx"},   {"logb", "xx"},   {"nextafter", "xxx"}, {"pow", "xxx"},
    {"remainder", "xxx"}, {"rint", "xx"},   {"round", "xx"},  {"sin", "xx"},        {"sinh", "xx"},
    {"sqrt", "xx"},       {"tan", "xx"},    {"tanh", "xx"},   {"tgamma", "xx"},     {"trunc", "xx"},
};

Expr *builtin_from_math_name(Arena *arena, const char *name, Exprs arguments) {
    for (size_t i = 0; i < COUNT_OF(math_twins); i++) {
        if (!text_starts_with(name, math_twins[i].name))
            continue;
        const char *suffix = name + strlen(math_twins[i].name);
        if (*suffix && !text_equal(suffix, "f"))
            continue;
        char *signature = arena_strdup(arena, math_twins[i].signature);
        for (char *letter = signature; *letter; letter++)
            if (*letter == 'x')
                *letter = *suffix ? 'f' : 'd';
        return call_with_signature(arena, math_twins[i].name, signature, arguments);
    }
    return NULL;
}

Expr *builtin_coordinate(Arena *arena, const char *variable, unsigned axis) {
    static const char *const queries[][2] = {{"threadIdx", "get_local_id"},
                                             {"blockIdx", "get_group_id"},
                                             {"blockDim", "get_local_size"},
                                             {"gridDim", "get_num_groups"}};
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        if (!text_equal(variable, queries[i][0]))
            continue;
        Expr *query = expr_builtin(arena, queries[i][1], type_scalar(TYPE_U64),
                                   EXPRS(arena, expr_int(arena, (int)axis)));
        return expr_cast(arena, type_scalar(TYPE_U32), query);
    }
    return NULL;
}

Expr *builtin_printf(Arena *arena, Exprs arguments) {
    return expr_operation(arena, BUILTIN_PRINTF, type_scalar(TYPE_I32), arguments);
}

Expr *builtin_float_to_integer(Arena *arena, const Type *type, Expr *value) {
    return type->kind == TYPE_BOOL ? expr_cast(arena, type, value)
                                   : expr_operation(arena, BUILTIN_TO_INTEGER, type, EXPRS(arena, value));
}

Expr *builtin_reinterpret(Arena *arena, const Type *type, Expr *value) {
    if (type_equal(type, value->type))
        return value;
    if (value->kind == EXPR_CAST)
        value->is_implicit = false;
    return expr_builtin(arena, arena_printf(arena, "as_%s", type_scalar_name(type)), type,
                        EXPRS(arena, value));
}

bool expr_is_builtin(const Expr *expr, Builtin builtin) {
    return expr->kind == EXPR_BUILTIN && expr->builtin == builtin;
}

bool expr_is_axis_query(const Expr *expr, Builtin query, unsigned axis) {
    return expr_is_builtin(expr, query) && operand(expr, 0)->kind == EXPR_INTEGER &&
           operand(expr, 0)->integer == axis;
}

bool builtin_is_pure(const Expr *call) {
    if (operations[call->builtin].effect != EFFECT_PURE || call->type->kind == TYPE_VOID)
        return false;
    FOR_EACH (argument, call->operands)
        if ((*argument)->type->kind == TYPE_POINTER)
            return false;
    return true;
}

bool builtin_asks_place(const Expr *expr) {
    return expr->kind == EXPR_BUILTIN && expr->builtin >= BUILTIN_THREAD_INDEX &&
           expr->builtin <= BUILTIN_LANE_ID;
}

bool builtin_is_fence(const Expr *expr) {
    return expr->kind == EXPR_BUILTIN && expr->builtin >= BUILTIN_BLOCK_FENCE &&
           expr->builtin <= BUILTIN_SYSTEM_FENCE;
}

bool builtin_is_atomic(const Expr *expr) {
    return expr->kind == EXPR_BUILTIN && operations[expr->builtin].effect == EFFECT_ATOMIC;
}

bool builtin_compares_and_swaps(const Expr *expr) {
    return expr_is_builtin(expr, BUILTIN_ATOMIC_COMPARE_EXCHANGE) ||
           expr_is_builtin(expr, BUILTIN_ATOMIC_COMPARE_EXCHANGE_64);
}
