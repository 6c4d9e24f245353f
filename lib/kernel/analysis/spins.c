#include "kernel/analysis/spins.h"

#include "kernel/tree/gotos.h"

typedef unsigned Spaces; // a bit for each

// What code does, in the functions that it calls too.
typedef struct {
    bool polls;
    Spaces takes_ticket; // where it adds a positive amount, so that each call sees a new value
    Spaces gives_back;   // where it may lower a counter, which makes a ticket there a semaphore
    bool fences;
} Conduct;

typedef struct {
    Polls *polls;
    Conduct conduct;
} Survey;

static Conduct conduct_of(Polls *polls, Stmt *stmt);

static Conduct conduct_of_function(Polls *polls, Function *function) {
    Conduct *known = map_get_pointer(&polls->functions, function);
    if (!known) {
        Conduct found = conduct_of(polls, function->body);
        map_put_pointer(polls->arena, &polls->functions, function,
                        known = arena_copy(polls->arena, &found, sizeof found));
    }
    return *known;
}

static bool is_positive(const Expr *amount) {
    if (amount->kind == EXPR_CAST || (amount->kind == EXPR_BINARY && amount->op == OP_MULTIPLY))
        return is_positive(operand(amount, 0)) && is_positive(operand(amount, amount->operands.count - 1));
    return (amount->kind == EXPR_INTEGER && (int32_t)amount->integer > 0) ||
           expr_is_builtin(amount, BUILTIN_BLOCK_SIZE) || expr_is_builtin(amount, BUILTIN_GRID_SIZE);
}

static bool is_shared_with_others(const Expr *expr) {
    return lvalue_space(expr) != SPACE_PRIVATE && lvalue_space(expr) != SPACE_CONSTANT;
}

static Spaces spaces_of(const Expr *atomic) {
    Space space = atomic->operands.count ? operand(atomic, 0)->type->space : SPACE_UNKNOWN;
    return space == SPACE_GLOBAL || space == SPACE_LOCAL ? 1U << space : ~0U;
}

static Conduct conduct_of_node(Polls *polls, const Expr *expr) {
    if (expr->kind == EXPR_CALL)
        return conduct_of_function(polls, expr->function);
    if (!builtin_is_atomic(expr))
        return (Conduct){.polls = (expr_qualifiers(expr) & QUALIFIER_VOLATILE) && is_shared_with_others(expr),
                         .fences = builtin_is_fence(expr)};
    bool adds = expr->builtin == BUILTIN_ATOMIC_ADD || expr->builtin == BUILTIN_ATOMIC_ADD_64;
    if ((adds && is_positive(operand(expr, 1))) || expr->builtin == BUILTIN_CLOCK)
        return (Conduct){.takes_ticket = spaces_of(expr)};
    return (Conduct){.polls = true, .gives_back = spaces_of(expr)};
}

bool expr_is_poll(Polls *polls, const Expr *expr) {
    Conduct conduct = conduct_of_node(polls, expr);
    return conduct.polls || conduct.takes_ticket || conduct.fences;
}

static void survey_node(Expr *expr, void *data) {
    Survey *survey = data;
    Conduct more = conduct_of_node(survey->polls, expr);
    survey->conduct.polls |= more.polls;
    survey->conduct.takes_ticket |= more.takes_ticket;
    survey->conduct.gives_back |= more.gives_back;
    survey->conduct.fences |= more.fences;
}

static Conduct conduct_of(Polls *polls, Stmt *stmt) {
    Survey survey = {.polls = polls};
    walk_exprs(stmt, survey_node, &survey);
    return survey.conduct;
}

// Follows polled values through one loop.
typedef struct {
    Polls *polls;
    const Stmt *loop;
    Conduct conduct;
    Map polled;  // variables, inner loops, and labels that a poll decides on jumping to
    Map changed; // variables
    Map labels;  // in the loop
    bool in_memory[SPACE_GENERIC + 1];
    unsigned skips;    // the jumps that a poll decides on, and whose end is still ahead
    bool may_continue; // an earlier statement may end the turn
    bool has_grown;
    bool exit_is_polled, has_bound;
} Trace;

static void mark(Trace *trace, const void *member) {
    trace->has_grown |= !map_get_pointer(&trace->polled, member);
    map_put_pointer(trace->polls->arena, &trace->polled, member, member);
}

static void mark_place(Trace *trace, const Expr *place) {
    Space space = lvalue_space(place);
    const Variable *root = expr_root_variable(place);
    if (root && space == SPACE_PRIVATE) {
        mark(trace, root);
    } else if (space != SPACE_GLOBAL) {
        trace->has_grown |= !trace->in_memory[space];
        trace->in_memory[space] = true;
    }
}

static bool is_source(const Trace *trace, const Expr *expr) {
    Conduct own = conduct_of_node(trace->polls, expr);
    if (own.polls || (own.takes_ticket & trace->conduct.gives_back))
        return true;
    if (expr->kind == EXPR_VARIABLE && expr->variable->storage == STORAGE_AUTOMATIC)
        return map_get_pointer(&trace->polled, expr->variable);
    if (expr->kind == EXPR_CALL)
        return own.fences;
    return expr_is_lvalue(expr) &&
           (trace->in_memory[lvalue_space(expr)] || (trace->conduct.fences && is_shared_with_others(expr)));
}

// A callee may leave what it polled in the caller's variables.
static void mark_results(Trace *trace, const Expr *call) {
    FOR_EACH (argument, call->operands) {
        if ((*argument)->type->space != SPACE_PRIVATE || ((*argument)->type->qualifiers & QUALIFIER_CONST))
            continue;
        bool is_named = (*argument)->kind == EXPR_ADDRESS || (*argument)->kind == EXPR_DECAY;
        mark_place(trace, is_named ? operand(*argument, 0)
                                   : &(Expr){.kind = EXPR_DEREFERENCE, .operands = {argument, 1, 1}});
    }
}

static bool trace_expr(Trace *trace, const Expr *expr, bool is_guarded) {
    if (!expr)
        return false;
    bool is_polled = is_source(trace, expr);
    for (size_t i = 0; i < expr->operands.count; i++)
        is_polled |= trace_expr(trace, operand(expr, i), is_guarded || (expr_is_choice(expr) && is_polled)) &&
                     (i || expr->kind != EXPR_ASSIGN);
    if (expr_is_store(expr) && (is_polled || is_guarded))
        mark_place(trace, operand(expr, 0));
    if (expr->kind == EXPR_CALL && (is_polled || is_guarded))
        mark_results(trace, expr);
    return is_polled;
}

static bool is_changed(const Expr *expr, void *trace) {
    return expr->kind == EXPR_VARIABLE && map_get_pointer(&((Trace *)trace)->changed, expr->variable);
}

// Whether a test that every turn makes rests on a count that no poll holds up. `ends_on` ends the loop.
static bool is_bound(Trace *trace, const Expr *test, bool ends_on) {
    if (test->kind == EXPR_UNARY && test->op == OP_NOT)
        return is_bound(trace, operand(test, 0), !ends_on);
    if (test->kind == EXPR_BINARY && test->op == (ends_on ? OP_OR : OP_AND))
        return is_bound(trace, operand(test, 0), ends_on) || is_bound(trace, operand(test, 1), ends_on);
    return !trace_expr(trace, test, false) && expr_any(test, is_changed, trace);
}

static bool is_exit(const Trace *trace, const Stmt *stmt, const Stmt *breaks) {
    return stmt->kind == STMT_RETURN || (stmt->kind == STMT_BREAK && breaks == trace->loop) ||
           (stmt->kind == STMT_GOTO && !map_get_pointer(&trace->labels, stmt->label));
}

static bool ends_in_exit(const Trace *trace, const Stmt *arm) {
    return arm && arm->children.count &&
           is_exit(trace, arm->children.items[arm->children.count - 1], trace->loop);
}

// What a break and a continue belong to.
typedef struct {
    const Stmt *breaks, *continues;
    bool is_guarded; // by a poll
    bool is_certain; // every turn comes here
} Context;

static void trace_jump(Trace *trace, const Stmt *jump, Context context) {
    const void *target = jump->kind == STMT_GOTO    ? (const void *)jump->label
                         : jump->kind == STMT_BREAK ? context.breaks
                                                    : context.continues;
    if (is_exit(trace, jump, context.breaks)) {
        trace->exit_is_polled |= context.is_guarded;
        return;
    }
    trace->may_continue |= target == trace->loop;
    if (context.is_guarded && target != trace->loop)
        mark(trace, target);
    trace->skips += context.is_guarded && (target == trace->loop || jump->kind == STMT_GOTO);
}

static void trace_stmt(Trace *trace, const Stmt *stmt, Context context) {
    if (!stmt)
        return;
    if (stmt->kind == STMT_LABEL && map_get_pointer(&trace->polled, stmt->label) && trace->skips)
        trace->skips--;
    context.is_guarded |= trace->skips || map_get_pointer(&trace->polled, stmt);
    FOR_EACH (child, stmt->children)
        trace_stmt(trace, *child, context);
    trace_stmt(trace, stmt->init, context);
    bool is_polled = trace_expr(trace, stmt->expr, context.is_guarded);
    if (stmt->variable && is_polled)
        mark(trace, stmt->variable);
    if (stmt_is_jump(stmt))
        trace_jump(trace, stmt, context);
    if (stmt->kind == STMT_IF && context.is_certain && !context.is_guarded && !trace->may_continue)
        trace->has_bound |= (ends_in_exit(trace, stmt->body) && is_bound(trace, stmt->expr, true)) ||
                            (ends_in_exit(trace, stmt->otherwise) && is_bound(trace, stmt->expr, false));
    context.is_guarded |= is_polled;
    context.is_certain = false;
    context.breaks = stmt->kind == STMT_IF ? context.breaks : stmt;
    context.continues = stmt->kind == STMT_LOOP ? stmt : context.continues;
    trace_stmt(trace, stmt->body, context);
    trace_stmt(trace, stmt->otherwise, context);
    trace_expr(trace, stmt->step, context.is_guarded);
}

static void note_change(Expr *expr, void *data) {
    Trace *trace = data;
    const Variable *root = expr_is_store(expr) ? expr_root_variable(operand(expr, 0)) : NULL;
    if (root && root->storage == STORAGE_AUTOMATIC)
        map_put_pointer(trace->polls->arena, &trace->changed, root, root);
}

static void note_inner_name(Stmt *stmt, void *data) {
    Trace *trace = data;
    if (stmt->kind == STMT_LABEL)
        map_put_pointer(trace->polls->arena, &trace->labels, stmt->label, stmt);
    if (stmt->kind == STMT_DECLARE && stmt->expr && expr_any(stmt->expr, is_changed, trace))
        map_put_pointer(trace->polls->arena, &trace->changed, stmt->variable, stmt);
}

static bool moves_through_memory(const Expr *expr, void *trace) {
    bool is_address = expr->kind == EXPR_INDEX || expr->kind == EXPR_DEREFERENCE ||
                      (expr->kind == EXPR_BINARY && expr->type->kind == TYPE_POINTER) ||
                      (builtin_is_atomic(expr) && is_changed(operand(expr, 0), trace));
    is_address |= expr->kind == EXPR_CALL && expr_is_poll(((Trace *)trace)->polls, expr);
    return is_address && expr_any(expr, is_changed, trace);
}

static bool always_has_barrier(const Stmt *block) {
    FOR_EACH (entry, block->children) {
        const Stmt *child = *entry;
        const Expr *call = child->kind == STMT_EXPR ? child->expr : NULL;
        if (call && (call->kind == EXPR_CALL ? always_has_barrier(call->function->body)
                                             : expr_is_builtin(call, BUILTIN_BLOCK_SYNC)))
            return true;
        if (stmt_holds(child, STMT_CONTINUE) || stmt_holds(child, STMT_GOTO))
            break;
    }
    return false;
}

static bool is_spin(Polls *polls, Stmt *loop) {
    Stmt turn = {.kind = STMT_LOOP, .expr = loop->expr, .step = loop->step, .body = loop->body};
    Trace trace = {.polls = polls, .loop = loop, .conduct = conduct_of(polls, &turn)};
    if (!trace.conduct.polls && !trace.conduct.fences)
        return false;
    walk_exprs(&turn, note_change, &trace);
    walk_stmts(loop->body, note_inner_name, &trace);
    do {
        trace.has_grown = trace.has_bound = trace.may_continue = false;
        trace.skips = 0;
        trace.exit_is_polled |= trace_expr(&trace, loop->expr, false);
        trace_stmt(&trace, loop->body, (Context){loop, loop, false, true});
        trace_expr(&trace, loop->step, false);
    } while (trace.has_grown);
    // A count that leads to no other memory is a time limit, and the thread still waits.
    bool works_through = (trace.has_bound || (loop->expr && is_bound(&trace, loop->expr, false))) &&
                         stmt_any(&turn, moves_through_memory, &trace);
    return trace.exit_is_polled && !works_through && !always_has_barrier(loop->body) &&
           !loop_only_retries(polls, loop);
}

typedef struct {
    Polls *polls;
    Stmts spins;
    Map labels_passed;
    bool decides_on_polls;
} Finder;

static void find_in(Stmt *stmt, void *data) {
    Finder *finder = data;
    Arena *arena = finder->polls->arena;
    if (stmt->kind == STMT_LABEL)
        map_put_pointer(arena, &finder->labels_passed, stmt->label, stmt);
    bool goes_back = stmt->kind == STMT_GOTO && map_get_pointer(&finder->labels_passed, stmt->label);
    if (goes_back ? finder->decides_on_polls : stmt->kind == STMT_LOOP && is_spin(finder->polls, stmt))
        VECTOR_PUSH(arena, &finder->spins, stmt);
}

// The whole function is traced as a loop, in which every goto is an exit.
static bool decides_on_polls(Polls *polls, Function *function) {
    Trace trace = {.polls = polls, .loop = function->body, .conduct = conduct_of_function(polls, function)};
    do {
        trace.has_grown = false;
        trace_stmt(&trace, function->body, (Context){0});
    } while (trace.has_grown);
    return trace.exit_is_polled;
}

Stmts find_spins(Polls *polls, Function *function) {
    Finder finder = {.polls = polls};
    Conduct conduct = conduct_of_function(polls, function);
    if (!conduct.polls && !conduct.fences)
        return finder.spins;
    finder.decides_on_polls =
        has_backward_goto(polls->arena, function->body) && decides_on_polls(polls, function);
    walk_stmts(function->body, find_in, &finder);
    return finder.spins;
}
