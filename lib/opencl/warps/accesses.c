#include "opencl/warps/accesses.h"

#include "opencl/lower/spaces/spaces.h"

static const Variable *array_of(const AccessFinder *finder, const Expr *expr) {
    if (expr->kind == EXPR_VARIABLE) {
        const Variable *target = map_get_pointer(&finder->arrays, expr->variable);
        return target ? target : expr->variable;
    }
    return expr->operands.count && expr->kind != EXPR_CALL ? array_of(finder, operand(expr, 0)) : NULL;
}

static void define(AccessFinder *finder, const Variable *variable, Expr *value) {
    bool is_again = map_get_pointer(&finder->definitions, variable);
    map_put_pointer(finder->sync->arena, is_again ? &finder->redefined : &finder->definitions, variable,
                    value);
}

static void note_declaration(Stmt *stmt, void *data) {
    AccessFinder *finder = data;
    if (stmt->kind != STMT_DECLARE || !stmt->expr)
        return;
    define(finder, stmt->variable, stmt->expr);
    if (stmt->variable->type->space == SPACE_LOCAL)
        map_put_pointer(finder->sync->arena, &finder->arrays, stmt->variable, array_of(finder, stmt->expr));
}

static void note_assignment(Expr *expr, void *finder) {
    if (expr->kind == EXPR_ASSIGN && operand(expr, 0)->kind == EXPR_VARIABLE)
        define(finder, operand(expr, 0)->variable, operand(expr, 1));
}

AccessFinder access_finder(Sync *sync, Function *function) {
    AccessFinder finder = {.sync = sync};
    walk_stmts(function->body, note_declaration, &finder);
    walk_exprs(function->body, note_assignment, &finder);
    return finder;
}

typedef struct {
    const AccessFinder *finder;
    Accesses found;
    bool is_conditional;
} Search;

static void note(Search *search, Access access) {
    access.is_conditional = search->is_conditional;
    if (access.array)
        VECTOR_PUSH(search->finder->sync->arena, &search->found, access);
}

// Whether it is `*reference` or a member of that, and so stays within the object that a caller names.
static bool is_within_referent(const Expr *place, const Variable *reference) {
    while (place->kind == EXPR_MEMBER)
        place = operand(place, 0);
    return place->kind == EXPR_DEREFERENCE && operand(place, 0)->kind == EXPR_VARIABLE &&
           operand(place, 0)->variable == reference;
}

static void note_call(Search *search, const Expr *call) {
    const Accesses *inner = map_get_pointer(&search->finder->sync->accesses, call->function);
    if (!inner)
        return;
    FOR_EACH (access, *inner) {
        if (access->array->storage != STORAGE_AUTOMATIC)
            note(search, (Access){.place = access->place->kind == EXPR_VARIABLE ? access->place : call,
                                  .array = access->array,
                                  .is_store = access->is_store});
        for (size_t i = 0; i < call->operands.count; i++) {
            const Expr *argument = operand(call, i);
            if (call->function->parameters.items[i] != access->array)
                continue;
            bool is_named =
                argument->kind == EXPR_ADDRESS && is_within_referent(access->place, access->array);
            note(search, (Access){.place = is_named ? operand(argument, 0) : call,
                                  .array = array_of(search->finder, argument),
                                  .is_store = access->is_store});
        }
    }
}

static bool is_shared(const Expr *place, void *data) {
    (void)data;
    return lvalue_space(place) == SPACE_LOCAL;
}

static void note_operands(Expr *expr, void *data) {
    Search *search = data;
    if (expr->kind == EXPR_ADDRESS || expr->kind == EXPR_DECAY || expr->kind == EXPR_MEMBER)
        return;
    for (size_t i = 0; i < expr->operands.count; i++) {
        const Expr *place = operand(expr, i);
        if (!is_shared(place, NULL) || (expr_qualifiers(place) & QUALIFIER_VOLATILE))
            continue;
        bool is_store = i == 0 && expr_is_store(expr);
        bool is_staging =
            is_store && expr->kind == EXPR_ASSIGN && !expr_any(operand(expr, 1), is_shared, NULL);
        note(search, (Access){.place = place,
                              .array = array_of(search->finder, place),
                              .is_store = is_store,
                              .is_staging = is_staging});
    }
    if (expr->kind == EXPR_CALL)
        note_call(search, expr);
}

static void note_value(Stmt *stmt, void *search) {
    if (stmt->expr)
        note_operands(&(Expr){.kind = EXPR_CAST, .operands = {&stmt->expr, 1, 1}}, search);
}

Accesses accesses_of(AccessFinder *finder, Stmt *stmt) {
    Search search = {finder, .is_conditional = stmt->kind == STMT_IF && !stmt->otherwise};
    walk_exprs(stmt, note_operands, &search);
    walk_stmts(stmt, note_value, &search);
    return search.found;
}

static bool tell_a_caller_the_same(const Access *a, const Access *b) {
    return a->array == b->array && a->is_store == b->is_store &&
           is_within_referent(a->place, a->array) == is_within_referent(b->place, b->array);
}

void remember_accesses(AccessFinder *finder, Function *function) {
    Arena *arena = finder->sync->arena;
    Accesses all = accesses_of(finder, function->body);
    Accesses *distinct = ARENA_NEW(arena, Accesses);
    FOR_EACH (access, all) {
        bool is_new = true;
        FOR_EACH (kept, *distinct)
            is_new &= !tell_a_caller_the_same(access, kept);
        if (is_new)
            VECTOR_PUSH(arena, distinct, *access);
    }
    map_put_pointer(arena, &finder->sync->accesses, function, distinct);
}
