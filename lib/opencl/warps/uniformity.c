// Finds the values and the branches that may differ between the threads of a block. A load from an address
// that all share is taken to be the same in all, as it is in a program with no race.
#include "opencl/lower/spaces/spaces.h"
#include "opencl/quirks/pocl/pocl.h"
#include "opencl/warps/sync.h"
#include "support/text.h"

typedef struct {
    Sync *sync;
    Arena *arena;
    Variant *variant;
    Map stores;                   // the number of stores to each variable
    Map left_early;               // loops that only some threads leave at a time
    Map labels_passed;            // in this round
    VECTOR(const void *) pending; // the places that some threads have jumped to, and the rest not reached
    unsigned varying_branches;
    const Stmt *break_target, *continue_target;
    bool changed;
} Analysis;

static void visit_stmt(Analysis *analysis, Stmt *stmt);

static bool address_is_harmless(const Expr *lvalue) {
    if (lvalue->kind == EXPR_MEMBER)
        return address_is_harmless(operand(lvalue, 0));
    FOR_EACH (part, lvalue->operands)
        if (!expr_is_harmless(*part))
            return false;
    return expr_is_lvalue(lvalue);
}

static bool only_returns_harmless(const Function *function) {
    const Stmts *body = &function->body->children;
    return body->count == 1 && body->items[0]->kind == STMT_RETURN && body->items[0]->expr &&
           expr_is_harmless(body->items[0]->expr);
}

static bool may_divide_by_zero(const Expr *expr) {
    if ((expr->op != OP_DIVIDE && expr->op != OP_REMAINDER) || type_is_float(expr->type))
        return false;
    const Expr *divisor = operand(expr, 1)->kind == EXPR_CAST && operand(expr, 1)->is_implicit
                              ? operand(operand(expr, 1), 0)
                              : operand(expr, 1);
    return divisor->kind != EXPR_INTEGER || (int64_t)divisor->integer <= 0;
}

bool expr_is_harmless(const Expr *expr) {
    if (expr->kind == EXPR_ADDRESS || expr->kind == EXPR_DECAY)
        return address_is_harmless(operand(expr, 0));
    if (expr->kind == EXPR_VARIABLE)
        return expr->variable->storage == STORAGE_AUTOMATIC || expr->variable->storage == STORAGE_RUNTIME;
    if (expr_is_store(expr) || expr->kind == EXPR_INDEX || expr->kind == EXPR_DEREFERENCE ||
        (expr->kind == EXPR_BINARY && may_divide_by_zero(expr)) ||
        (expr->kind == EXPR_BUILTIN && !builtin_is_pure(expr)) ||
        (expr->kind == EXPR_CALL && !only_returns_harmless(expr->function)))
        return false;
    FOR_EACH (child, expr->operands)
        if (!expr_is_harmless(*child))
            return false;
    return true;
}

Facts *variant_facts(Sync *sync, Variant *variant, const Stmt *stmt) {
    Facts *facts = map_get_pointer(&variant->facts, stmt);
    if (!facts)
        map_put_pointer(sync->arena, &variant->facts, stmt, facts = ARENA_NEW(sync->arena, Facts));
    return facts;
}

static void mark(Analysis *analysis, Map *set, const void *member) {
    analysis->changed |= !map_get_pointer(set, member);
    map_put_pointer(analysis->arena, set, member, member);
}

static void mark_varying(Analysis *analysis, const Variable *variable) {
    if (variable && variable->storage == STORAGE_AUTOMATIC)
        mark(analysis, &analysis->variant->varying, variable);
}

static bool is_divergent(const Analysis *analysis) {
    return analysis->varying_branches || analysis->pending.count || analysis->variant->is_predicated ||
           analysis->variant->is_irregular;
}

static bool varies(Analysis *analysis, const Expr *expr, bool divergent);

static bool call_varies(Analysis *analysis, const Expr *call, bool divergent) {
    bool is_predicated = divergent && expr_waits(call, analysis->sync);
    uint64_t mask = 0;
    for (size_t i = 0; i < call->operands.count; i++)
        if (varies(analysis, operand(call, i), divergent) ||
            (is_predicated && !expr_is_harmless(operand(call, i))))
            mask |= (uint64_t)1 << (i < 63 ? i : 63);
    Variant *callee = sync_analyze(analysis->sync, call->function, mask, is_predicated);
    map_put_pointer(analysis->arena, &analysis->variant->callees, call, callee);
    return callee->result_varies;
}

// Whether the node differs between threads even when its operands do not.
static bool is_source_of_variation(const Analysis *analysis, const Expr *expr) {
    if (expr_qualifiers(expr) & QUALIFIER_VOLATILE)
        return true;
    if (expr->kind == EXPR_VARIABLE)
        return map_get_pointer(&analysis->variant->varying, expr->variable);
    if (expr->kind == EXPR_INDEX || expr->kind == EXPR_DEREFERENCE)
        return operand(expr, 0)->kind != EXPR_DECAY &&
               (lvalue_space(expr) == SPACE_PRIVATE || lvalue_space(expr) == SPACE_GENERIC);
    return expr->kind == EXPR_BUILTIN && (!builtin_is_pure(expr) || text_ends_with(expr->text, "local_id") ||
                                          text_ends_with(expr->text, "global_id"));
}

// Also marks the variables that the expression makes vary.
static bool varies(Analysis *analysis, const Expr *expr, bool divergent) {
    if (!expr)
        return false;
    if (expr->kind == EXPR_CALL)
        return call_varies(analysis, expr, divergent);
    bool result = is_source_of_variation(analysis, expr);
    FOR_EACH (child, expr->operands)
        result |= varies(analysis, *child, divergent || (expr_is_choice(expr) && result));
    if (expr_is_store(expr) && (result || divergent))
        mark_varying(analysis, expr_root_variable(operand(expr, 0)));
    return result && !expr_is_builtin(expr, BUILTIN_BLOCK_COUNT);
}

// Whether every thread, idle or not, can compute the same value.
static bool is_common(Analysis *analysis, const Expr *expr) {
    return expr && expr_is_harmless(expr) && !varies(analysis, expr, false);
}

static void join(Analysis *analysis, const void *target) {
    size_t kept = 0;
    FOR_EACH (place, analysis->pending)
        if (*place != target)
            analysis->pending.items[kept++] = *place;
    analysis->pending.count = kept;
}

static void visit_jump(Analysis *analysis, const Stmt *jump, Facts *facts) {
    Variant *variant = analysis->variant;
    facts->target = jump->kind == STMT_GOTO       ? (const void *)jump->label
                    : jump->kind == STMT_BREAK    ? (const void *)analysis->break_target
                    : jump->kind == STMT_CONTINUE ? (const void *)analysis->continue_target
                                                  : (const void *)variant->function;
    // PoCL fails on other jumps past barriers, so there all threads go through idle.
    bool is_kept = jump->kind == STMT_RETURN ? variant->function->is_kernel && !analysis->continue_target
                                             : jump->kind != STMT_GOTO;
    facts->is_divergent |= facts->crosses_wait && !is_kept;
    variant->returns_early |= jump->kind == STMT_RETURN && facts->crosses_wait && !facts->is_divergent;
    variant->result_varies |=
        varies(analysis, jump->expr, facts->is_divergent) || (jump->expr && facts->is_divergent);
    if (!facts->is_divergent)
        return;
    if (map_get_pointer(&analysis->labels_passed, facts->target)) {
        analysis->changed |= !variant->is_irregular;
        variant->is_irregular = true;
    }
    VECTOR_PUSH(analysis->arena, &analysis->pending, facts->target);
}

static size_t stores_to(const Analysis *analysis, const Variable *variable) {
    const size_t *count = map_get_pointer(&analysis->stores, variable);
    return count ? *count : 0;
}

static bool may_leave(const Stmt *stmt, bool owns_breaks) {
    if (!stmt)
        return false;
    owns_breaks |= stmt->kind == STMT_LOOP || stmt->kind == STMT_SWITCH;
    FOR_EACH (child, stmt->children)
        if (may_leave(*child, owns_breaks))
            return true;
    return stmt->kind == STMT_RETURN || stmt->kind == STMT_GOTO || stmt->kind == STMT_LABEL ||
           (stmt->kind == STMT_BREAK && !owns_breaks) || may_leave(stmt->body, owns_breaks) ||
           may_leave(stmt->otherwise, owns_breaks);
}

// A loop over a counter of its own, which idle threads can count through with the others.
static bool is_counted(Analysis *analysis, const Stmt *loop) {
    const Stmt *start = loop->init && loop->init->children.count == 1 ? loop->init->children.items[0] : NULL;
    const Expr *step = loop->step;
    if (!start || start->kind != STMT_DECLARE || !step || !expr_is_store(step) ||
        operand(step, 0)->variable != start->variable)
        return false;
    bool steps_harmlessly =
        step->kind == EXPR_UNARY ||
        (is_common(analysis, operand(step, 1)) && !(step->kind == EXPR_UPDATE && may_divide_by_zero(step)));
    return steps_harmlessly && stores_to(analysis, start->variable) == 1 &&
           is_common(analysis, operand(step, 0)) && is_common(analysis, start->expr) &&
           is_common(analysis, loop->expr) && !may_leave(loop->body, false);
}

static void visit_loop(Analysis *analysis, Stmt *loop, Facts *facts) {
    const Stmt *outer_break = analysis->break_target;
    const Stmt *outer_continue = analysis->continue_target;
    analysis->break_target = loop;
    analysis->continue_target = loop->body;
    if (facts->is_divergent && is_counted(analysis, loop)) {
        facts->is_flattened = false;
        visit_stmt(analysis, loop->body);
        join(analysis, loop->body);
    } else {
        visit_stmt(analysis, loop->init);
        facts->is_flattened = facts->is_divergent || map_get_pointer(&analysis->left_early, loop);
        bool test_varies = varies(analysis, loop->expr, facts->is_flattened);
        analysis->varying_branches += facts->is_flattened;
        visit_stmt(analysis, loop->body);
        join(analysis, loop->body);
        varies(analysis, loop->step, is_divergent(analysis));
        if (test_varies || analysis->pending.count)
            mark(analysis, &analysis->left_early, loop);
        analysis->varying_branches -= facts->is_flattened;
        if (facts->is_flattened && !analysis->varying_branches)
            pocl_mark_uneven_loop(analysis->sync, analysis->variant, loop);
        join(analysis, loop);
    }
    analysis->break_target = outer_break;
    analysis->continue_target = outer_continue;
}

static void visit_branch(Analysis *analysis, Stmt *stmt, Facts *facts) {
    const Stmt *outer_break = analysis->break_target;
    if (stmt->kind == STMT_SWITCH)
        analysis->break_target = stmt;
    facts->is_flattened =
        varies(analysis, stmt->expr, facts->is_divergent) ||
        (facts->is_divergent && (!expr_is_harmless(stmt->expr) || stmt_holds(stmt, STMT_LABEL)));
    analysis->varying_branches += facts->is_flattened;
    visit_stmt(analysis, stmt->body);
    visit_stmt(analysis, stmt->otherwise);
    analysis->varying_branches -= facts->is_flattened;
    join(analysis, stmt);
    analysis->break_target = outer_break;
}

static void visit_block(Analysis *analysis, const Stmt *block) {
    size_t before_wait = block->children.count;
    while (before_wait && !stmt_holds_wait(analysis->sync, block->children.items[before_wait - 1]))
        before_wait--;
    for (size_t i = 0; i < block->children.count; i++) {
        Stmt *child = block->children.items[i];
        variant_facts(analysis->sync, analysis->variant, child)->runs_idle =
            child->kind == STMT_DECLARE && i + 1 < before_wait && is_divergent(analysis) &&
            !stores_to(analysis, child->variable) && is_common(analysis, child->expr);
        visit_stmt(analysis, child);
    }
}

static void visit_simple(Analysis *analysis, const Stmt *stmt, Facts *facts) {
    facts->starts_apart = varies(analysis, stmt->expr, facts->is_divergent);
    if (facts->starts_apart || (stmt->expr && facts->is_divergent && !facts->runs_idle))
        mark_varying(analysis, stmt->variable);
}

static void visit_stmt(Analysis *analysis, Stmt *stmt) {
    if (!stmt)
        return;
    if (stmt->kind == STMT_LABEL) {
        join(analysis, stmt->label);
        map_put_pointer(analysis->arena, &analysis->labels_passed, stmt->label, stmt);
    }
    Facts *facts = variant_facts(analysis->sync, analysis->variant, stmt);
    facts->is_divergent = is_divergent(analysis);
    if (stmt->kind == STMT_BLOCK)
        visit_block(analysis, stmt);
    else if (stmt->kind == STMT_LOOP)
        visit_loop(analysis, stmt, facts);
    else if (stmt->kind == STMT_IF || stmt->kind == STMT_SWITCH)
        visit_branch(analysis, stmt, facts);
    else if (stmt_is_jump(stmt))
        visit_jump(analysis, stmt, facts);
    else
        visit_simple(analysis, stmt, facts);
}

static void note_escape(Expr *lvalue, void *analysis) {
    mark_varying(analysis, expr_root_variable(lvalue));
}

static void count_store(Expr *expr, void *data) {
    Analysis *analysis = data;
    const Variable *variable = expr_is_store(expr) ? expr_root_variable(operand(expr, 0)) : NULL;
    size_t count = stores_to(analysis, variable) + 1;
    if (variable)
        map_put_pointer(analysis->arena, &analysis->stores, variable,
                        arena_copy(analysis->arena, &count, sizeof count));
}

static void analyze(Sync *sync, Variant *variant) {
    Analysis analysis = {.sync = sync, .arena = sync->arena, .variant = variant};
    walk_escapes(variant->function->body, note_escape, &analysis);
    walk_exprs(variant->function->body, count_store, &analysis);
    sync_find_crossings(sync, variant);
    do {
        analysis.changed = variant->returns_early = false;
        analysis.pending.count = 0;
        analysis.labels_passed = (Map){0};
        visit_stmt(&analysis, variant->function->body);
    } while (analysis.changed);
}

Variant *sync_analyze(Sync *sync, Function *function, uint64_t varying_parameters, bool is_predicated) {
    uint64_t key[] = {(uintptr_t)function, varying_parameters, is_predicated, sync->avoids_forks};
    Variant *variant = map_get_bytes(&sync->variants, key, sizeof key);
    if (variant)
        return variant;
    bool waits = map_get_pointer(&sync->waiting, function);
    variant = ARENA_NEW(sync->arena, Variant);
    *variant = (Variant){.function = waits ? function_clone(sync->arena, function) : function,
                         .is_predicated = is_predicated};
    map_put_bytes(sync->arena, &sync->variants, key, sizeof key, variant);
    for (size_t i = 0; i < function->parameters.count; i++)
        if (varying_parameters >> (i < 63 ? i : 63) & 1)
            map_put_pointer(sync->arena, &variant->varying, variant->function->parameters.items[i], variant);
    do
        analyze(sync, variant);
    while (waits && sync_merge_arms(sync, variant));
    return variant;
}
