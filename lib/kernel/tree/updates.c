#include "kernel/tree/updates.h"

#include "kernel/tree/build.h"
#include "kernel/tree/query.h"
#include "kernel/tree/walk.h"

// Reading a volatile object is an effect, but naming it is none.
static bool naming_has_effects(const Expr *lvalue) {
    if (lvalue->kind == EXPR_MEMBER)
        return naming_has_effects(operand(lvalue, 0));
    FOR_EACH (child, lvalue->operands)
        if (expr_has_effects(*child))
            return true;
    return false;
}

static Expr *save(Arena *arena, Function *function, Exprs *steps, const char *name, Expr *value) {
    Variable *local = function_add_local(arena, function, name, value->type);
    VECTOR_PUSH(arena, steps, expr_assign(arena, expr_variable(arena, local), value));
    return expr_variable(arena, local);
}

Expr *update_expand(Arena *arena, Function *function, Expr *update, const Type *type) {
    Expr *target = operand(update, 0);
    Expr *value = operand(update, 1);
    Exprs steps = {0};
    // C++17 evaluates the right side first.
    if (naming_has_effects(target) ? expr_is_computed(value) : expr_has_effects(value))
        value = save(arena, function, &steps, "operand", value);
    if (naming_has_effects(target))
        target =
            expr_dereference(arena, save(arena, function, &steps, "target", expr_address(arena, target)));
    Expr *old = expr_convert(arena, type, expr_clone(arena, target));
    Expr *assignment = expr_assign(arena, target, expr_binary(arena, update->op, old, value));
    if (!steps.count) {
        *update = *assignment;
        return update;
    }
    Expr *whole =
        steps.count == 1 ? steps.items[0] : expr_binary(arena, OP_COMMA, steps.items[0], steps.items[1]);
    *update = *expr_binary(arena, OP_COMMA, whole, assignment);
    return assignment;
}
