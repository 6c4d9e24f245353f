// C++ leaves a shift by the whole width undefined. NVIDIA's hardware shifts every bit out, where OpenCL
// takes the count modulo the width (section 6.3), and programs rely on the former in a few idioms:
//     x << (32 - n)      x << (width - n)      (1 << n) - 1      ~0u << n
// Those get NVIDIA's meaning. Other shifts stay as they are written, and as fast.
#include "kernel/tree/query.h"
#include "kernel/tree/walk.h"
#include "opencl/lower/library.h"
#include "opencl/passes.h"

typedef struct {
    Library library;
    Map remainders; // the variables that are somewhere given a value such as 32 - n
} Shifts;

static const Expr *without_casts(const Expr *expr) {
    while (expr->kind == EXPR_CAST)
        expr = operand(expr, 0);
    return expr;
}

static bool is_operation(const Expr *expr, Operator op) {
    return (expr->kind == EXPR_BINARY || expr->kind == EXPR_UNARY || expr->kind == EXPR_UPDATE) &&
           expr->op == op;
}

static bool is_number(const Expr *expr, uint64_t number) {
    return without_casts(expr)->kind == EXPR_INTEGER && without_casts(expr)->integer == number;
}

static bool is_all_ones(const Expr *expr) {
    expr = without_casts(expr);
    return is_number(expr, UINT64_MAX) || is_number(expr, UINT32_MAX) ||
           (is_operation(expr, OP_COMPLEMENT) && is_number(operand(expr, 0), 0)) ||
           (is_operation(expr, OP_NEGATE) && is_number(operand(expr, 0), 1));
}

// An update counts only when its target can be read twice.
static bool is_shift_by_variable(const Expr *expr) {
    return (is_operation(expr, OP_SHIFT_LEFT) || is_operation(expr, OP_SHIFT_RIGHT)) &&
           type_size(expr->type) >= 4 && expr_is_computed(operand(expr, 1)) &&
           (expr->kind != EXPR_UPDATE || !expr_has_effects(operand(expr, 0)));
}

static Function *shift_function(Library *library, Operator op, const Type *type) {
    Arena *arena = library->arena;
    const char *name = op == OP_SHIFT_LEFT ? "$shift_left" : "$shift_right";
    const char *key = arena_printf(arena, "%s %d", name, type->kind);
    Function *function = map_get(&library->functions, key);
    if (function)
        return function;
    map_put(arena, &library->functions, key, function = function_new(arena, name, type));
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

static void saturate(Library *library, Expr *shift) {
    Arena *arena = library->arena;
    Expr *call = library_call(arena, shift_function(library, shift->op, shift->type),
                              EXPRS(arena, expr_clone(arena, operand(shift, 0)), operand(shift, 1)));
    *shift = shift->kind == EXPR_UPDATE ? *expr_assign(arena, operand(shift, 0), call) : *call;
}

static bool is_remainder(const Shifts *shifts, const Expr *count) {
    count = without_casts(count);
    if (count->kind == EXPR_VARIABLE)
        return map_get_pointer(&shifts->remainders, count->variable);
    if (!is_operation(count, OP_SUBTRACT))
        return false;
    const Expr *width = operand(count, 0);
    return is_number(width, 32) || is_number(width, 64) ||
           (expr_is_computed(width) && expr_is_computed(operand(count, 1)));
}

static void note_value(Shifts *shifts, const Variable *variable, const Expr *value) {
    if (is_remainder(shifts, value))
        map_put_pointer(shifts->library.arena, &shifts->remainders, variable, variable);
}

static void note_declaration(Stmt *stmt, void *shifts) {
    if (stmt->kind == STMT_DECLARE && stmt->expr)
        note_value(shifts, stmt->variable, stmt->expr);
}

static void visit(Expr *expr, void *data) {
    Shifts *shifts = data;
    Library *library = &shifts->library;
    if (expr->kind == EXPR_ASSIGN && operand(expr, 0)->kind == EXPR_VARIABLE)
        note_value(shifts, operand(expr, 0)->variable, operand(expr, 1));
    if (is_shift_by_variable(expr)) {
        if (is_all_ones(operand(expr, 0)) || is_remainder(shifts, operand(expr, 1)))
            saturate(library, expr);
    } else if ((is_operation(expr, OP_SUBTRACT) && is_number(operand(expr, 1), 1)) ||
               (is_operation(expr, OP_ADD) && is_all_ones(operand(expr, 1)))) {
        Expr *power = (Expr *)without_casts(operand(expr, 0));
        if (is_shift_by_variable(power) && is_number(operand(power, 0), 1))
            saturate(library, power);
    }
}

void saturate_shifts(KernelTree *tree, Diagnostics *diags) {
    (void)diags;
    Shifts shifts = {.library = {.tree = tree, .arena = tree->arena}};
    Functions functions = tree_functions(tree);
    FOR_EACH (function, functions) {
        walk_stmts((*function)->body, note_declaration, &shifts);
        walk_exprs((*function)->body, visit, &shifts);
    }
}
