// C++ leaves a shift by the width or more undefined. PTX clamps the count, so every bit is shifted out, where
// OpenCL takes it modulo the width (section 6.3).
// Leaves: every shift operator has a count below its width.
#include "kernel/analysis/ranges.h"
#include "kernel/tree/query.h"
#include "kernel/tree/updates.h"
#include "kernel/tree/walk.h"
#include "opencl/lower/library.h"
#include "opencl/passes.h"

typedef struct {
    Library library;
    Arena *scratch;
    const Ranges *ranges; // NULL until a count is no constant
    Function *function;
} Shifts;

static Function *shift_function(Library *library, Operator op, const Type *type) {
    Arena *arena = library->arena;
    const char *name =
        arena_printf(arena, "$shift_%s_%s", op == OP_SHIFT_LEFT ? "left" : "right", type_scalar_name(type));
    Function *function = map_get(&library->functions, name);
    if (function)
        return function;
    map_put(arena, &library->functions, name, function = function_new(arena, name, type));
    function->comment = "// As in CUDA, a count of the width or more shifts every bit out.";
    Variable *value = function_add_parameter(arena, function, "value", type);
    Variable *count = function_add_parameter(arena, function, "count", type_scalar(TYPE_U32));
    uint64_t width = type_size(type) * 8;
    Expr *beyond = op == OP_SHIFT_RIGHT && type_is_signed(type)
                       ? expr_binary(arena, op, expr_variable(arena, value), expr_uint(arena, width - 1))
                       : expr_zero(arena, type);
    Expr *fits = expr_binary(arena, OP_LESS, expr_variable(arena, count), expr_uint(arena, width));
    Expr *shifted = expr_binary(arena, op, expr_variable(arena, value), expr_variable(arena, count));
    block_append(arena, function->body, stmt_return(arena, expr_conditional(arena, fits, shifted, beyond)));
    return function;
}

static bool count_fits(Shifts *shifts, const Expr *count, const Type *type) {
    uint64_t width = 8 * type_size(type);
    if (count->kind == EXPR_INTEGER)
        return count->integer < width;
    if (!shifts->ranges)
        shifts->ranges = ranges_find(shifts->scratch, shifts->library.tree);
    return range_is_within(range_of(shifts->ranges, count), 0, (int64_t)width - 1);
}

static Expr *clamped(Library *library, const Expr *shift) {
    return library_call(library->arena, shift_function(library, shift->op, shift->type), shift->operands);
}

static void clamp_count(Expr *expr, void *data) {
    Shifts *shifts = data;
    Arena *arena = shifts->library.arena;
    if ((expr->kind != EXPR_BINARY && expr->kind != EXPR_UPDATE) ||
        (expr->op != OP_SHIFT_LEFT && expr->op != OP_SHIFT_RIGHT))
        return;
    const Type *type = expr->type->kind < TYPE_I32 ? type_scalar(TYPE_I32) : expr->type;
    if (count_fits(shifts, operand(expr, 1), type))
        return;
    if (expr->kind == EXPR_BINARY) {
        *expr = *clamped(&shifts->library, expr);
        return;
    }
    Expr *assignment = update_expand(arena, shifts->function, expr, type);
    assignment->operands.items[1] =
        expr_convert(arena, assignment->type, clamped(&shifts->library, operand(assignment, 1)));
}

void clamp_shifts(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    Shifts shifts = {.library = {.tree = tree, .arena = tree->arena}, .scratch = arena_new()};
    Functions functions = tree_functions(tree);
    FOR_EACH (function, functions) {
        shifts.function = *function;
        walk_exprs((*function)->body, clamp_count, &shifts);
    }
    arena_free(shifts.scratch);
}
