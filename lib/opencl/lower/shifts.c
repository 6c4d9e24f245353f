// C++ leaves a shift by the width or more undefined. PTX clamps the count, so every bit is shifted out, where
// OpenCL takes it modulo the width (section 6.3).
// Leaves: every shift operator has a count below its width.
#include "kernel/analysis/ranges.h"
#include "kernel/tree/build.h"
#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "kernel/tree/updates.h"
#include "kernel/tree/walk.h"
#include "opencl/passes.h"

typedef struct {
    KernelTree *tree;
    Arena *scratch;
    const Ranges *ranges; // NULL until a count is no constant
    Function *function;
} Shifts;

static bool count_fits(Shifts *shifts, const Expr *count, const Type *type) {
    uint64_t width = 8 * type_size(type);
    if (count->kind == EXPR_INTEGER)
        return count->integer < width;
    if (!shifts->ranges)
        shifts->ranges = ranges_find(shifts->scratch, shifts->tree);
    return range_is_within(range_of(shifts->ranges, count), 0, (int64_t)width - 1);
}

static Expr *clamped(Arena *arena, const Expr *shift) {
    const char *name = arena_printf(arena, "cu_shift_%s_%s", shift->op == OP_SHIFT_LEFT ? "left" : "right",
                                    type_scalar_name(shift->type));
    Expr *count = expr_cast(arena, type_scalar(TYPE_U32), operand(shift, 1));
    return expr_operation_named(arena, shift->op == OP_SHIFT_LEFT ? BUILTIN_SHIFT_LEFT : BUILTIN_SHIFT_RIGHT,
                                name, shift->type,
                                EXPRS(arena, expr_cast(arena, shift->type, operand(shift, 0)), count));
}

static void clamp_count(Expr *expr, void *data) {
    Shifts *shifts = data;
    Arena *arena = shifts->tree->arena;
    if ((expr->kind != EXPR_BINARY && expr->kind != EXPR_UPDATE) ||
        (expr->op != OP_SHIFT_LEFT && expr->op != OP_SHIFT_RIGHT))
        return;
    const Type *type = expr->type->kind < TYPE_I32 ? type_scalar(TYPE_I32) : expr->type;
    if (count_fits(shifts, operand(expr, 1), type))
        return;
    if (expr->kind == EXPR_BINARY) {
        *expr = *clamped(arena, expr);
        return;
    }
    Expr *assignment = update_expand(arena, shifts->function, expr, type);
    assignment->operands.items[1] =
        expr_convert(arena, assignment->type, clamped(arena, operand(assignment, 1)));
}

void clamp_shifts(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    Shifts shifts = {.tree = tree, .scratch = arena_new()};
    Functions functions = tree_functions(tree);
    FOR_EACH (function, functions) {
        shifts.function = *function;
        walk_exprs((*function)->body, clamp_count, &shifts);
    }
    arena_free(shifts.scratch);
}
