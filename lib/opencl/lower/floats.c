// Gives floating point the results that PTX defines: a conversion to an integer saturates, and has a set
// value for NaN; and an operation that names its rounding is never fused with another. Leaves: neither kind
// of built-in, and no compound assignment that converts to an integer.
#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "kernel/tree/updates.h"
#include "kernel/tree/walk.h"
#include "opencl/lower/library.h"
#include "opencl/passes.h"
#include "support/text.h"

typedef struct {
    Library library;
    Function *function;
} Floats;

static Expr *converted(Arena *arena, const Type *to, Expr *value) {
    const char *name =
        arena_printf(arena, "cu_%s_to_%s", type_scalar_name(value->type), type_scalar_name(to));
    return expr_builtin(arena, name, to, EXPRS(arena, value));
}

static bool rounds_to_whole(const Expr *expr) {
    static const char *const names[] = {"rint", "round", "ceil", "floor", "trunc"};
    for (size_t i = 0; expr->kind == EXPR_BUILTIN && i < COUNT_OF(names); i++)
        if (text_equal(expr->text, names[i]))
            return true;
    return false;
}

// PoCL 3.1's rounding functions are undefined for NaN and for large values, once its compiler can see those.
static Function *rounding_function(Library *library, const Type *to, const Expr *rounding) {
    Arena *arena = library->arena;
    const Type *from = rounding->type;
    const char *name =
        arena_printf(arena, "$%s_%s_to_%s", rounding->text, type_scalar_name(from), type_scalar_name(to));
    Function *function = map_get(&library->functions, name);
    if (function)
        return function;
    map_put(arena, &library->functions, name, function = function_new_helper(arena, name, to));
    function->comment = "// Larger values are whole already.";
    Variable *value = function_add_parameter(arena, function, "value", from);
    Expr *size = expr_builtin(arena, "fabs", from, EXPRS(arena, expr_variable(arena, value)));
    Expr *is_small =
        expr_binary(arena, OP_LESS, size, expr_float(arena, from, from->kind == TYPE_F32 ? 0x1p23 : 0x1p52));
    Expr *rounded = expr_builtin(arena, rounding->text, from, EXPRS(arena, expr_variable(arena, value)));
    Expr *whole = expr_conditional(arena, is_small, rounded, expr_variable(arena, value));
    block_append(arena, function->body, stmt_return(arena, converted(arena, to, whole)));
    return function;
}

static Expr *to_integer(Library *library, const Type *type, Expr *value) {
    Arena *arena = library->arena;
    // nvcc converts to 32 bits and then truncates.
    const Type *wide = type_size(type) < 4 ? type_integer(4, type_is_signed(type)) : type;
    Expr *call = rounds_to_whole(value)
                     ? expr_call(arena, rounding_function(library, wide, value), value->operands)
                     : converted(arena, wide, value);
    return expr_cast(arena, type, call);
}

static Expr *unfused(Library *library, const Expr *call, Operator op) {
    Arena *arena = library->arena;
    const char *name =
        arena_printf(arena, "$%s_rn_%s", op == OP_ADD ? "add" : "multiply", type_scalar_name(call->type));
    Function *function = map_get(&library->functions, name);
    if (!function) {
        map_put(arena, &library->functions, name, function = function_new_helper(arena, name, call->type));
        function->never_fuses = true;
        Expr *a = expr_variable(arena, function_add_parameter(arena, function, "a", call->type));
        Expr *b = expr_variable(arena, function_add_parameter(arena, function, "b", call->type));
        block_append(arena, function->body, stmt_return(arena, expr_binary(arena, op, a, b)));
    }
    return expr_call(arena, function, call->operands);
}

// What nvcc's -use_fast_math replaces.
static void approximate(Arena *arena, Expr *call) {
    static const char *const names[] = {"sin", "cos", "tan", "exp", "exp10", "log", "log2", "log10"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_equal(call->text, names[i]))
            call->text = arena_printf(arena, "native_%s", names[i]);
}

static void lower(Expr *expr, void *data) {
    Floats *floats = data;
    Library *library = &floats->library;
    if (expr_is_builtin(expr, BUILTIN_TO_INTEGER)) {
        *expr = *to_integer(library, expr->type, operand(expr, 0));
    } else if (expr_is_builtin(expr, BUILTIN_ROUNDED_ADD)) {
        *expr = *unfused(library, expr, OP_ADD);
    } else if (expr_is_builtin(expr, BUILTIN_ROUNDED_MULTIPLY)) {
        *expr = *unfused(library, expr, OP_MULTIPLY);
    } else if (library->tree->fast_math && expr->kind == EXPR_BUILTIN && expr->type->kind == TYPE_F32) {
        approximate(library->arena, expr);
    } else if (expr->kind == EXPR_UPDATE && type_is_float(operand(expr, 1)->type) &&
               type_is_integer(expr->type) && expr->type->kind != TYPE_BOOL) {
        Expr *assignment = update_expand(library->arena, floats->function, expr, operand(expr, 1)->type);
        assignment->operands.items[1] = to_integer(library, assignment->type, operand(assignment, 1));
    }
}

void lower_floats(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    Floats floats = {.library = {.tree = tree, .arena = tree->arena}};
    Functions functions = tree_functions(tree);
    FOR_EACH (function, functions) {
        floats.function = *function;
        walk_exprs((*function)->body, lower, &floats);
    }
}
