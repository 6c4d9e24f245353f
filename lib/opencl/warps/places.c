// A CPU's driver inlines every function that asks where its thread is, and then cannot take the jumps of a
// step function between the kernel's barriers. So a stepped kernel asks once, and passes the answers down.
#include "opencl/warps/warps.h"

#include <string.h>

typedef struct {
    Stepper *stepper;
    Function *function;
    Variable *where; // its new parameter, once it needs one
} Placer;

static const Type *words_pointer(Arena *arena) {
    return type_in_space(arena, type_pointer(arena, type_scalar(TYPE_U32), 0), SPACE_PRIVATE);
}

static Expr *where(Placer *placer) {
    Arena *arena = placer->stepper->tree->arena;
    if (!placer->where)
        placer->where = function_add_parameter(arena, placer->function, "$where", words_pointer(arena));
    return expr_variable(arena, placer->where);
}

static void place_expr(Expr *expr, void *data) {
    Placer *placer = data;
    Arena *arena = placer->stepper->tree->arena;
    if (expr->kind == EXPR_CALL) {
        Function *callee = placed_version(placer->stepper, expr->function);
        if (callee != expr->function)
            VECTOR_PUSH(arena, &expr->operands, where(placer));
        expr->function = callee;
    } else if (builtin_asks_place(expr) || expr_is_builtin(expr, BUILTIN_SCHEDULER)) {
        Exprs arguments = EXPRS(arena, where(placer));
        FOR_EACH (argument, expr->operands)
            VECTOR_PUSH(arena, &arguments, *argument);
        const char *name =
            builtin_asks_place(expr) ? arena_printf(arena, "cu_step%s", strchr(expr->text, '_')) : expr->text;
        *expr = *expr_operation_named(arena, BUILTIN_SCHEDULER, name, expr->type, arguments);
    }
}

Function *placed_version(Stepper *stepper, Function *original) {
    Function *version = map_get_pointer(&stepper->placed, original);
    if (version)
        return version;
    Placer placer = {stepper, function_clone(stepper->tree->arena, original), NULL};
    walk_exprs(placer.function->body, place_expr, &placer);
    version = placer.where ? placer.function : original;
    map_put_pointer(stepper->tree->arena, &stepper->placed, original, version);
    return version;
}
