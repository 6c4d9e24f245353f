#include "opencl/print/aliasing.h"

#include "kernel/tree/query.h"
#include "kernel/tree/type.h"
#include "kernel/tree/walk.h"

typedef struct {
    Arena *arena;
    Aliasing *aliasing;
    unsigned *scalars;
    bool lets_pointers_out;
    const Type *shared_view; // the first type that dynamic shared memory was seen as
} Search;

static bool always_aliases(const Type *type) {
    return type->kind == TYPE_VOID || type->kind == TYPE_HALF ||
           (type_is_integer(type) && type_size(type) == 1);
}

static bool differ_only_in_sign(const Type *a, const Type *b) {
    return type_is_integer(a) && type_is_integer(b) && type_size(a) == type_size(b);
}

static void mark(Search *search, const Type *type) {
    if (type->kind == TYPE_RECORD) {
        map_put_pointer(search->arena, &search->aliasing->records, type->record, type);
        // A pointer to a member does not inherit the mark.
        FOR_EACH (field, type->record->fields)
            if ((*field)->type->kind == TYPE_ARRAY || (*field)->type->kind == TYPE_RECORD)
                mark(search, type_innermost((*field)->type));
    } else if (type->kind < TYPE_POINTER && !always_aliases(type)) {
        *search->scalars |= 1U << type->kind;
    }
}

static void mark_shared_view(Search *search, const Type *view) {
    if (!search->shared_view)
        search->shared_view = view;
    if (type_equal(search->shared_view, view))
        return;
    search->lets_pointers_out = true;
    mark(search, search->shared_view);
    mark(search, view);
}

static void visit(Expr *expr, void *data) {
    Search *search = data;
    if (expr->kind == EXPR_CALL)
        FOR_EACH (argument, expr->operands)
            search->lets_pointers_out |= type_holds((*argument)->type, TYPE_POINTER);
    if (expr->kind == EXPR_ASSIGN && operand(expr, 0)->kind != EXPR_VARIABLE)
        search->lets_pointers_out |= type_holds(expr->type, TYPE_POINTER);
    if (expr->kind != EXPR_CAST || expr->type->kind != TYPE_POINTER)
        return;
    const Expr *source = operand(expr, 0);
    const Type *to = type_innermost(expr->type->element);
    const Type *from = source->type->kind == TYPE_POINTER ? type_innermost(source->type->element) : NULL;
    if (source->kind == EXPR_VARIABLE && source->variable->is_dynamic_shared_base)
        mark_shared_view(search, to);
    else if (!from || !(type_equal(to, from) || differ_only_in_sign(to, from)))
        mark(search, to);
}

Aliasing aliasing_find(Arena *arena, Functions functions) {
    Aliasing aliasing = {0};
    Search search = {.arena = arena, .aliasing = &aliasing};
    FOR_EACH (function, functions) {
        search.scalars = ARENA_NEW(arena, unsigned);
        search.lets_pointers_out = type_holds((*function)->result, TYPE_POINTER);
        walk_exprs((*function)->body, visit, &search);
        if ((*function)->ignores_aliasing) {
            *search.scalars = ~0U;
            aliasing.all_records = true;
            aliasing.scalars |= (*function)->has_frame ? ~0U : 0; // its pointers are fields of a record
        } else if (search.lets_pointers_out) {
            aliasing.scalars |= *search.scalars;
        }
        map_put_pointer(arena, &aliasing.by_function, *function, search.scalars);
    }
    return aliasing;
}

bool aliasing_marks_scalar(const Aliasing *aliasing, const Function *function, const Type *type) {
    const unsigned *own = function ? map_get_pointer(&aliasing->by_function, function) : NULL;
    return !always_aliases(type) && ((aliasing->scalars | (own ? *own : 0)) >> type->kind & 1);
}

bool aliasing_marks_record(const Aliasing *aliasing, const Record *record) {
    return aliasing->all_records || map_get_pointer(&aliasing->records, record);
}
