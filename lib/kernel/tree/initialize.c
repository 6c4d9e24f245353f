#include "kernel/tree/initialize.h"

#include "kernel/tree/build.h"
#include "kernel/tree/builtins.h"
#include "kernel/tree/walk.h"

enum { MOST_ZEROS_ASSIGNED = 16 };

static void append_clearing(Arena *arena, Stmt *block, Expr *array) {
    Expr *size = expr_integer(arena, type_scalar(TYPE_U64), type_size(array->type));
    Exprs arguments = EXPRS(arena, expr_decay(arena, array), expr_int(arena, 0), size);
    block_append(arena, block,
                 stmt_expr(arena, expr_operation(arena, BUILTIN_MEMSET, type_scalar(TYPE_VOID), arguments)));
}

void block_append_initialization(Arena *arena, Stmt *block, Expr *target, Expr *value) {
    const Type *type = target->type;
    if (type->kind != TYPE_ARRAY) {
        block_append(arena, block, stmt_expr(arena, expr_assign(arena, target, value)));
        return;
    }
    uint64_t assigned = type->count;
    if (type->count - value->operands.count > MOST_ZEROS_ASSIGNED) {
        append_clearing(arena, block, expr_clone(arena, target));
        assigned = value->operands.count;
    }
    for (uint64_t i = 0; i < assigned; i++) {
        Expr *element =
            expr_index(arena, expr_decay(arena, expr_clone(arena, target)), expr_int(arena, (int)i));
        Expr *given = i < value->operands.count ? value->operands.items[i] : expr_zero(arena, type->element);
        block_append_initialization(arena, block, element, given);
    }
}
