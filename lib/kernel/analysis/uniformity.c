// Raises each variable's variation, along the function's text, until none changes.
#include "kernel/analysis/uniformity.h"

#include <string.h>

enum { MOST_BUILTIN_OPERANDS = 8 };

typedef struct {
    Variation variation;
    unsigned stores;
    unsigned declared_at;
} Tracked;

// Where threads part. A variable that is older holds, afterwards, what each thread's own path gave it.
typedef struct {
    Variation test;
    unsigned time;
    const void *target; // of a jump
    bool taints;        // false where no variable that is stored to meanwhile outlives the parting
} Parting;

typedef VECTOR(Parting) Partings;

typedef struct {
    Uniformity *uniformity;
    Arena *arena;
    Variant *variant;
    Map variables, crossings;
    Map left_early;    // loops that not all threads of the block leave together
    Map labels_passed; // in this round
    Partings branches; // those around the statement at hand that are flattened
    Partings jumps;    // those that some threads have taken, to places that the rest have not reached
    const Stmt *break_target, *continue_target;
    unsigned time, loop_start;
    bool changed;
} Analysis;

static void visit_stmt(Analysis *analysis, Stmt *stmt);
static Variant *variant_of(Uniformity *uniformity, Function *function, const Variation *parameters,
                           bool is_divergent);

const Facts *variant_facts(const Variant *variant, const Stmt *stmt) {
    static const Facts none = {0};
    const Facts *facts = map_get_pointer(&variant->facts, stmt);
    return facts ? facts : &none;
}

static void *entry_of(Arena *arena, Map *map, const void *key, size_t size) {
    void *entry = map_get_pointer(map, key);
    if (!entry)
        map_put_pointer(arena, map, key, entry = arena_alloc(arena, size));
    return entry;
}

static Facts *facts_of(Analysis *analysis, const Stmt *stmt) {
    return entry_of(analysis->arena, &analysis->variant->facts, stmt, sizeof(Facts));
}

static Tracked *tracked(Analysis *analysis, const Variable *variable) {
    return entry_of(analysis->arena, &analysis->variables, variable, sizeof(Tracked));
}

static void raise_to(Analysis *analysis, Variation *slot, Variation variation) {
    analysis->changed |= (variation & ~*slot) != 0;
    *slot |= variation;
}

static Variation as_test(Variation variation) {
    return variation_scrambled(variation) & (VARIES_BY_WARP | VARIES_BY_LANE);
}

// How the paths differ that threads have taken since that time.
static Variation paths_since(const Analysis *analysis, unsigned time) {
    Variation paths = analysis->variant->is_irregular ? VARIES_BY_LANE : 0;
    FOR_EACH (branch, analysis->branches)
        paths |= branch->time > time ? branch->test : 0;
    FOR_EACH (jump, analysis->jumps)
        paths |= jump->taints && jump->time > time ? jump->test : 0;
    return paths;
}

static void store(Analysis *analysis, const Variable *variable, Variation value) {
    if (!variable || variable->storage != STORAGE_AUTOMATIC)
        return;
    Tracked *entry = tracked(analysis, variable);
    raise_to(analysis, &entry->variation, value | paths_since(analysis, entry->declared_at));
}

// VARIES_WHEN_IDLE if some threads of the block may not be here.
static Variation absence(const Analysis *analysis) {
    bool is_divergent = analysis->branches.count || analysis->jumps.count ||
                        analysis->variant->is_divergent || analysis->variant->is_irregular;
    return is_divergent ? VARIES_WHEN_IDLE : 0;
}

static Variation visit_expr(Analysis *analysis, const Expr *expr, Variation guard);

static Variation visit_call(Analysis *analysis, const Expr *call, Variation guard) {
    bool is_divergent = (guard & VARIES) && expr_waits(call, &analysis->uniformity->waits);
    Variation *parameters = ARENA_ARRAY(analysis->arena, Variation, call->operands.count + 1);
    for (size_t i = 0; i < call->operands.count; i++)
        parameters[i] = visit_expr(analysis, operand(call, i), guard) |
                        (is_divergent && !expr_is_harmless(operand(call, i)) ? VARIES_WHEN_IDLE : 0);
    Variant *callee = variant_of(analysis->uniformity, call->function, parameters, is_divergent);
    map_put_pointer(analysis->arena, &analysis->variant->callees, call, callee);
    return callee->result;
}

static Variation visit_builtin(Analysis *analysis, const Expr *call, Variation guard) {
    Variation operands[MOST_BUILTIN_OPERANDS] = {0};
    for (size_t i = 0; i < call->operands.count; i++)
        operands[i % MOST_BUILTIN_OPERANDS] |= visit_expr(analysis, operand(call, i), guard);
    return variation_of_builtin(call, operands);
}

static bool is_threads_own(const Expr *lvalue) {
    if (lvalue->kind != EXPR_INDEX && lvalue->kind != EXPR_DEREFERENCE)
        return false;
    return operand(lvalue, 0)->kind != EXPR_DECAY &&
           (lvalue_space(lvalue) == SPACE_PRIVATE || lvalue_space(lvalue) == SPACE_GENERIC);
}

static Variation visit_operation(Analysis *analysis, const Expr *expr, Variation guard) {
    Variation first = expr->operands.count ? visit_expr(analysis, operand(expr, 0), guard) : 0, rest = 0;
    if (expr_is_choice(expr))
        guard |= as_test(first) | (first & VARIES ? VARIES_WHEN_IDLE : 0);
    for (size_t i = 1; i < expr->operands.count; i++)
        rest |= visit_expr(analysis, operand(expr, i), guard);
    bool is_whole = expr->operands.count && operand(expr, 0)->kind == EXPR_VARIABLE;
    if (expr->kind == EXPR_ASSIGN && is_whole)
        return rest;
    if (expr->kind == EXPR_CONDITIONAL)
        return rest | as_test(first) | (first & VARIES_WHEN_IDLE);
    if (expr->kind == EXPR_UNARY || expr->kind == EXPR_BINARY || expr->kind == EXPR_CAST ||
        (expr->kind == EXPR_UPDATE && is_whole))
        return variation_of_arithmetic(expr, first, rest, analysis->uniformity->warp_size);
    return variation_scrambled(first | rest | (is_threads_own(expr) ? VARIES_BY_LANE : 0));
}

// `guard` says how the threads that evaluate it differ from those that do not.
static Variation visit_expr(Analysis *analysis, const Expr *expr, Variation guard) {
    if (!expr)
        return 0;
    Variation result = 0;
    if (expr->kind == EXPR_CALL)
        result = visit_call(analysis, expr, guard);
    else if (expr->kind == EXPR_BUILTIN)
        result = visit_builtin(analysis, expr, guard);
    else if (expr->kind == EXPR_VARIABLE)
        result = expr->variable->storage == STORAGE_AUTOMATIC ? tracked(analysis, expr->variable)->variation
                                                              : MAY_BE_ANY;
    else if (expr->kind == EXPR_INTEGER || expr->kind == EXPR_FLOAT)
        result = variation_of_number(expr, analysis->uniformity->warp_size);
    else
        result = visit_operation(analysis, expr, guard);
    if (expr_qualifiers(expr) & QUALIFIER_VOLATILE)
        result |= VARIES_BY_LANE | MAY_BE_ANY;
    if (expr_is_store(expr))
        store(analysis, expr_root_variable(operand(expr, 0)), result | guard);
    return result;
}

// Whether every thread, idle or not, can compute the same value.
static bool is_common(Analysis *analysis, const Expr *expr) {
    return expr && expr_is_harmless(expr) && !(visit_expr(analysis, expr, 0) & VARIES);
}

static void join(Analysis *analysis, const void *target) {
    size_t kept = 0;
    FOR_EACH (jump, analysis->jumps)
        if (jump->target != target)
            analysis->jumps.items[kept++] = *jump;
    analysis->jumps.count = kept;
}

static void visit_jump(Analysis *analysis, const Stmt *jump, Facts *facts) {
    Variant *variant = analysis->variant;
    facts->target = jump->kind == STMT_GOTO       ? (const void *)jump->label
                    : jump->kind == STMT_BREAK    ? (const void *)analysis->break_target
                    : jump->kind == STMT_CONTINUE ? (const void *)analysis->continue_target
                                                  : (const void *)variant->function;
    // The flow around waits stays structured: any other jump past one is made by going idle.
    bool is_structured = jump->kind == STMT_RETURN
                             ? variant->function->is_kernel && !analysis->continue_target
                             : jump->kind != STMT_GOTO;
    bool crosses = map_get_pointer(&analysis->crossings, jump);
    facts->is_divergent |= crosses && !is_structured;
    variant->returns_early |= jump->kind == STMT_RETURN && crosses && !facts->is_divergent;
    Variation guard = facts->is_divergent ? VARIES_WHEN_IDLE : 0;
    bool stays_near = jump->kind == STMT_BREAK || jump->kind == STMT_CONTINUE;
    facts->test = paths_since(analysis, stays_near ? analysis->loop_start : 0);
    if (jump->expr)
        variant->result |= visit_expr(analysis, jump->expr, guard) | guard | facts->test;
    if (!facts->is_divergent)
        return;
    if (map_get_pointer(&analysis->labels_passed, facts->target)) {
        analysis->changed |= !variant->is_irregular;
        variant->is_irregular = true;
    }
    bool leaves_loop = jump->kind == STMT_BREAK && analysis->break_target->kind == STMT_LOOP;
    Parting parting = {facts->test, ++analysis->time, facts->target,
                       jump->kind != STMT_RETURN && !leaves_loop};
    FOR_EACH (earlier, analysis->jumps)
        parting.test |= earlier->target == parting.target ? earlier->test : 0;
    join(analysis, parting.target);
    VECTOR_PUSH(analysis->arena, &analysis->jumps, parting);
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
        step->kind == EXPR_UNARY || (is_common(analysis, operand(step, 1)) && !expr_may_divide_by_zero(step));
    return steps_harmlessly && tracked(analysis, start->variable)->stores == 1 &&
           is_common(analysis, operand(step, 0)) && is_common(analysis, start->expr) &&
           is_common(analysis, loop->expr) && !may_leave(loop->body, false);
}

static void visit_counted_loop(Analysis *analysis, const Stmt *loop) {
    raise_to(analysis, &tracked(analysis, loop->init->children.items[0]->variable)->variation, MAY_BE_ANY);
    visit_stmt(analysis, loop->body);
    join(analysis, loop->body);
}

static void visit_open_loop(Analysis *analysis, const Stmt *loop, Facts *facts) {
    unsigned start = analysis->loop_start;
    visit_stmt(analysis, loop->init);
    unsigned entry = analysis->time;
    facts->is_flattened = facts->is_divergent || map_get_pointer(&analysis->left_early, loop);
    if (facts->is_flattened)
        VECTOR_PUSH(analysis->arena, &analysis->branches, (Parting){.test = facts->test, .time = start});
    Variation test = visit_expr(analysis, loop->expr, absence(analysis));
    visit_stmt(analysis, loop->body);
    join(analysis, loop->body);
    visit_expr(analysis, loop->step, absence(analysis));
    analysis->branches.count -= facts->is_flattened;
    FOR_EACH (jump, analysis->jumps) {
        bool is_final = jump->target == analysis->variant->function && analysis->variant->function->is_kernel;
        test |= VARIES_WHEN_IDLE | (jump->time > entry && !is_final ? jump->test : 0);
    }
    raise_to(analysis, &facts->test, as_test(test));
    if ((test & VARIES) && !map_get_pointer(&analysis->left_early, loop)) {
        map_put_pointer(analysis->arena, &analysis->left_early, loop, loop);
        analysis->changed = true;
    }
    join(analysis, loop);
}

static void visit_loop(Analysis *analysis, const Stmt *loop, Facts *facts) {
    const Stmt *outer_break = analysis->break_target;
    const Stmt *outer_continue = analysis->continue_target;
    unsigned outer_start = analysis->loop_start;
    analysis->loop_start = ++analysis->time;
    analysis->break_target = loop;
    analysis->continue_target = loop->body;
    facts->is_flattened = false;
    if (facts->is_divergent && is_counted(analysis, loop))
        visit_counted_loop(analysis, loop);
    else
        visit_open_loop(analysis, loop, facts);
    analysis->break_target = outer_break;
    analysis->continue_target = outer_continue;
    analysis->loop_start = outer_start;
}

static void visit_branch(Analysis *analysis, Stmt *stmt, Facts *facts) {
    const Stmt *outer_break = analysis->break_target;
    if (stmt->kind == STMT_SWITCH)
        analysis->break_target = stmt;
    Variation test = visit_expr(analysis, stmt->expr, absence(analysis));
    facts->test = as_test(test);
    facts->is_flattened =
        (test & VARIES) ||
        (facts->is_divergent && (!expr_is_harmless(stmt->expr) || stmt_holds(stmt, STMT_LABEL)));
    if (facts->is_flattened)
        VECTOR_PUSH(analysis->arena, &analysis->branches,
                    (Parting){.test = facts->test, .time = ++analysis->time});
    visit_stmt(analysis, stmt->body);
    visit_stmt(analysis, stmt->otherwise);
    analysis->branches.count -= facts->is_flattened;
    join(analysis, stmt);
    analysis->break_target = outer_break;
}

static void visit_block(Analysis *analysis, const Stmt *block) {
    size_t before_wait = block->children.count;
    while (before_wait &&
           !stmt_holds_wait(&analysis->uniformity->waits, block->children.items[before_wait - 1]))
        before_wait--;
    for (size_t i = 0; i < block->children.count; i++) {
        Stmt *child = block->children.items[i];
        facts_of(analysis, child)->runs_idle =
            child->kind == STMT_DECLARE && i + 1 < before_wait && absence(analysis) &&
            !tracked(analysis, child->variable)->stores && is_common(analysis, child->expr);
        visit_stmt(analysis, child);
    }
}

static void visit_simple(Analysis *analysis, const Stmt *stmt, Facts *facts) {
    Variation value = visit_expr(analysis, stmt->expr, absence(analysis));
    facts->starts_apart = value & VARIES;
    if (stmt->expr && stmt->expr->kind == EXPR_BUILTIN && stmt->expr->operands.count &&
        builtin_operation(stmt->expr->builtin)->waiters == WAITS_WARP)
        facts->mask = visit_expr(analysis, operand(stmt->expr, 0), absence(analysis));
    if (!stmt->variable)
        return;
    tracked(analysis, stmt->variable)->declared_at = ++analysis->time;
    if (stmt->expr)
        store(analysis, stmt->variable, value | (facts->runs_idle ? 0 : absence(analysis)));
}

static void visit_stmt(Analysis *analysis, Stmt *stmt) {
    if (!stmt)
        return;
    if (stmt->kind == STMT_LABEL) {
        join(analysis, stmt->label);
        map_put_pointer(analysis->arena, &analysis->labels_passed, stmt->label, stmt);
    }
    Facts *facts = facts_of(analysis, stmt);
    facts->is_divergent = absence(analysis);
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
    store(analysis, expr_root_variable(lvalue), VARIES_BY_LANE | MAY_BE_ANY);
}

static void count_store(Expr *expr, void *analysis) {
    const Variable *variable = expr_is_store(expr) ? expr_root_variable(operand(expr, 0)) : NULL;
    if (variable)
        tracked(analysis, variable)->stores++;
}

static Variant *variant_of(Uniformity *uniformity, Function *function, const Variation *parameters,
                           bool is_divergent) {
    Arena *arena = uniformity->waits.arena;
    size_t count = function->parameters.count, size = sizeof(Function *) + count + 1;
    unsigned char *key = arena_alloc(arena, size);
    memcpy(key, (const void *)&function, sizeof(Function *));
    memcpy(key + sizeof(Function *), parameters, count);
    key[size - 1] = is_divergent;
    Variant *variant = map_get_bytes(&uniformity->variants, key, size);
    if (variant)
        return variant;
    variant = ARENA_NEW(arena, Variant);
    *variant = (Variant){.function = function, .parameters = parameters, .is_divergent = is_divergent};
    map_put_bytes(arena, &uniformity->variants, key, size, variant);

    Analysis analysis = {.uniformity = uniformity, .arena = arena, .variant = variant};
    analysis.crossings = find_crossings(&uniformity->waits, function);
    for (size_t i = 0; i < count; i++)
        store(&analysis, function->parameters.items[i], parameters[i]);
    walk_escapes(function->body, note_escape, &analysis);
    walk_exprs(function->body, count_store, &analysis);
    do {
        analysis.changed = variant->returns_early = false;
        analysis.jumps.count = analysis.time = 0;
        analysis.labels_passed = (Map){0};
        visit_stmt(&analysis, function->body);
    } while (analysis.changed);
    return variant;
}

Variant *uniformity_of_kernel(Uniformity *uniformity, Function *kernel) {
    Variation *parameters = ARENA_ARRAY(uniformity->waits.arena, Variation, kernel->parameters.count + 1);
    memset(parameters, MAY_BE_ANY, kernel->parameters.count);
    return variant_of(uniformity, kernel, parameters, false);
}

Variant *uniformity_of_clone(Uniformity *uniformity, const Variant *variant) {
    return variant_of(uniformity, function_clone(uniformity->waits.arena, variant->function),
                      variant->parameters, variant->is_divergent);
}
