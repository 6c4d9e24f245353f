// Hides from the optimizer what PoCL would draw wrong conclusions from.
#include "opencl/quirks/pocl/pocl.h"

#include "support/text.h"

// The optimizer makes a switch of fewer tests too, but not one that covers all values.
enum { FEWEST_COVERING_TESTS = 3 };

static bool may_count(const Expr *expr, void *own_counter) {
    if (expr->kind == EXPR_CALL)
        FOR_EACH (argument, expr->operands)
            if ((*argument)->type->space == SPACE_PRIVATE)
                return true;
    if (!expr_is_store(expr) || !type_is_integer(operand(expr, 0)->type))
        return false;
    return lvalue_space(operand(expr, 0)) == SPACE_PRIVATE && operand(expr, 0)->variable != own_counter;
}

// A loop under a branch on which threads disagree is hidden already.
void pocl_mark_uneven_loops(Waits *waits, const Variant *variant, Stmt *stmt) {
    if (!stmt)
        return;
    const Stmt *start = stmt->init && stmt->init->children.count == 1 ? stmt->init->children.items[0] : NULL;
    bool starts_apart = start && variant_facts(variant, start)->starts_apart;
    bool is_flattened = variant_facts(variant, stmt)->is_flattened;
    if (stmt->kind == STMT_LOOP && is_flattened && !stmt_holds_wait(waits, stmt) &&
        stmt_any(stmt, may_count, starts_apart ? (void *)start->variable : stmt))
        stmt->mark = POCL_UNEVEN;
    if (is_flattened)
        return;
    FOR_EACH (child, stmt->children)
        pocl_mark_uneven_loops(waits, variant, *child);
    pocl_mark_uneven_loops(waits, variant, stmt->body);
    pocl_mark_uneven_loops(waits, variant, stmt->otherwise);
}

typedef struct {
    Arena *arena;
    Map *versions;
    bool has_changed;
} Unmarker;

static void unmark_loop(Stmt *stmt, void *data) {
    Unmarker *unmarker = data;
    if (!stmt->mark || !text_equal(stmt->mark, POCL_UNEVEN))
        return;
    stmt->mark = NULL;
    unmarker->has_changed = true;
}

// Other kernels may share the callee, and need its marks.
static void unmark_callee(Expr *call, void *data) {
    Unmarker *caller = data;
    if (call->kind != EXPR_CALL || call->function->has_frame)
        return;
    Function *version = map_get_pointer(caller->versions, call->function);
    if (!version) {
        Unmarker callee = {caller->arena, caller->versions, false};
        Function *copy = function_clone(caller->arena, call->function);
        walk_stmts(copy->body, unmark_loop, &callee);
        walk_exprs(copy->body, unmark_callee, &callee);
        version = callee.has_changed ? copy : call->function;
        map_put_pointer(caller->arena, caller->versions, call->function, version);
    }
    caller->has_changed |= version != call->function;
    call->function = version;
}

void pocl_unmark_below_frames(KernelTree *tree) {
    Map versions = {0};
    Functions functions = tree_functions(tree);
    FOR_EACH (function, functions)
        if ((*function)->has_frame)
            walk_exprs((*function)->body, unmark_callee, &(Unmarker){tree->arena, &versions, false});
}

static void hide(Arena *arena, Expr *number) {
    if (!expr_is_pocl_mark(number, POCL_HIDE))
        *number = *pocl_mark(arena, POCL_HIDE, number->type, EXPRS(arena, expr_detach(arena, number)));
}

typedef struct {
    const Expr *selector;
    Expr *constant; // NULL where the selector is tested for zero
} Test;

typedef struct {
    Arena *arena;
    VECTOR(Test) tests;
} Tests;

static void note_tests(Tests *found, Expr *condition) {
    bool is_binary = condition->kind == EXPR_BINARY;
    if ((is_binary && expr_is_choice(condition)) ||
        (condition->kind == EXPR_UNARY && condition->op == OP_NOT) || condition->kind == EXPR_CAST) {
        FOR_EACH (part, condition->operands)
            note_tests(found, *part);
    } else if (is_binary && (condition->op == OP_EQUAL || condition->op == OP_NOT_EQUAL)) {
        size_t side = expr_is_computed(operand(condition, 0));
        if (type_is_integer(operand(condition, side)->type) && !expr_is_computed(operand(condition, side)))
            VECTOR_PUSH(found->arena, &found->tests,
                        (Test){operand(condition, !side), operand(condition, side)});
    } else if (type_is_integer(condition->type)) {
        VECTOR_PUSH(found->arena, &found->tests, (Test){condition, NULL});
    }
}

// The path on which a caller uses it unchecked would become unreachable.
static void hide_null(Arena *arena, Stmt *leave) {
    const Expr *value = leave->expr;
    while (value->kind == EXPR_CAST)
        value = operand(value, 0);
    if (leave->expr->type->kind != TYPE_POINTER || value->kind != EXPR_INTEGER || value->integer)
        return;
    Expr *zero = expr_ulong(arena, 0);
    hide(arena, zero);
    leave->expr = expr_cast(arena, leave->expr->type, zero);
}

static void visit_stmt(Stmt *stmt, void *data) {
    Tests *found = data;
    if (stmt->kind == STMT_SWITCH)
        hide(found->arena, stmt->expr);
    else if (stmt->kind == STMT_IF)
        note_tests(found, stmt->expr);
    else if (stmt->kind == STMT_RETURN && stmt->expr)
        hide_null(found->arena, stmt);
}

static bool test_same_value(const Test *a, const Test *b) {
    if (a->constant && b->constant)
        return expr_reads_alike(a->constant, b->constant);
    const Expr *constant = a->constant ? a->constant : b->constant;
    return !constant || (constant->kind == EXPR_INTEGER && !constant->integer);
}

static bool may_cover(const Tests *found, const Test *first) {
    const Test *distinct[FEWEST_COVERING_TESTS] = {first};
    size_t count = 1;
    for (size_t i = 0; i < found->tests.count && count < FEWEST_COVERING_TESTS; i++) {
        const Test *test = &found->tests.items[i];
        bool is_new = expr_reads_alike(test->selector, first->selector);
        for (size_t seen = 0; seen < count; seen++)
            is_new = is_new && !test_same_value(test, distinct[seen]);
        if (is_new)
            distinct[count++] = test;
    }
    return count == FEWEST_COVERING_TESTS;
}

void pocl_hide_dead_ends(Arena *arena, Function *function) {
    Tests found = {.arena = arena};
    Exprs constants = {0};
    walk_stmts(function->body, visit_stmt, &found);
    FOR_EACH (test, found.tests)
        if (test->constant && may_cover(&found, test))
            VECTOR_PUSH(arena, &constants, test->constant);
    FOR_EACH (constant, constants)
        hide(arena, *constant);
}
