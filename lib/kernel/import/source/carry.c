// PTX's carry flag lasts from one statement to the next. It is a variable of each function that uses it; or,
// if any statement takes it from another, of each kernel, which passes its address down.
#include "kernel/import/source/importer.h"
#include "kernel/tree/walk.h"

Variable *carry_of(SourceImporter *importer, const Function *function) {
    Arena *arena = importer->arena;
    Variable *carry = map_get_pointer(&importer->carries, function);
    if (!carry)
        map_put_pointer(arena, &importer->carries, function,
                        carry = variable_new(arena, "carry", type_pointer(arena, type_scalar(TYPE_BOOL), 0)));
    return carry;
}

static bool needs_carry(const Expr *expr, void *importer) {
    return expr->kind == EXPR_CALL && map_get_pointer(&((SourceImporter *)importer)->carries, expr->function);
}

typedef struct {
    SourceImporter *importer;
    Variable *carry;
} Caller;

static void pass_carry(Expr *expr, void *data) {
    const Caller *caller = data;
    if (needs_carry(expr, caller->importer))
        VECTOR_PUSH(caller->importer->arena, &expr->operands,
                    expr_variable(caller->importer->arena, caller->carry));
}

void place_carries(SourceImporter *importer, Functions functions) {
    Arena *arena = importer->arena;
    for (size_t known = 0; importer->passes_carry && known < importer->carries.count;) {
        known = importer->carries.count;
        FOR_EACH (function, functions)
            if (stmt_any((*function)->body, needs_carry, importer))
                carry_of(importer, *function);
    }
    FOR_EACH (item, functions) {
        Function *function = *item;
        Variable *carry = map_get_pointer(&importer->carries, function);
        if (carry && importer->passes_carry)
            walk_exprs(function->body, pass_carry, &(Caller){importer, carry});
        if (carry && importer->passes_carry && !function->is_kernel) {
            VECTOR_PUSH(arena, &function->parameters, carry);
        } else if (carry) {
            Variable *flag = variable_new(arena, "carry flag", type_scalar(TYPE_BOOL));
            block_prepend(arena, function->body,
                          stmt_declare(arena, carry, expr_address(arena, expr_variable(arena, flag))));
            block_prepend(arena, function->body, stmt_declare(arena, flag, expr_bool(arena, false)));
        }
    }
}
