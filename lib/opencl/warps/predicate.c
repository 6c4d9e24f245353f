// Rewrites the open statements of a function so that every thread goes through them.
#include "opencl/lower/spaces/spaces.h"
#include "opencl/quirks/pocl/pocl.h"
#include "opencl/warps/predicator.h"

static void append_statements(Predicator *predicator, Stmt *out, Stmts statements, const void *next);

const Facts *facts_of(Predicator *predicator, const Stmt *stmt) {
    return variant_facts(predicator->sync, predicator->variant, stmt);
}

Expr *skip_variable(Predicator *predicator) {
    if (!predicator->skip)
        predicator->skip = variable_new(predicator->arena, "skip", type_scalar(TYPE_I32));
    return expr_variable(predicator->arena, predicator->skip);
}

Expr *is_running(Predicator *predicator) {
    return expr_unary(predicator->arena, OP_NOT, skip_variable(predicator));
}

static Expr *place_number(Predicator *predicator, const void *place) {
    const int *number = map_get_pointer(&predicator->places, place);
    if (!number) {
        int next = (int)predicator->places.count + 1;
        number = arena_copy(predicator->arena, &next, sizeof *number);
        map_put_pointer(predicator->arena, &predicator->places, place, number);
    }
    return expr_int(predicator->arena, *number);
}

Expr *waits_for(Predicator *predicator, const void *place) {
    return expr_binary(predicator->arena, OP_EQUAL, skip_variable(predicator),
                       place_number(predicator, place));
}

Stmt *skip_to(Predicator *predicator, const void *place) {
    return stmt_expr(predicator->arena, expr_assign(predicator->arena, skip_variable(predicator),
                                                    place_number(predicator, place)));
}

static void append_rejoin(Predicator *predicator, Stmt *out, const void *place) {
    Arena *arena = predicator->arena;
    if (!map_get_pointer(&predicator->places, place))
        return;
    Stmt *resume = stmt_expr(arena, expr_assign(arena, skip_variable(predicator), expr_int(arena, 0)));
    block_append(arena, out, stmt_if(arena, waits_for(predicator, place), resume, NULL));
}

static Expr *running_and(Predicator *predicator, Expr *test) {
    return expr_binary(predicator->arena, OP_AND, is_running(predicator),
                       expr_convert(predicator->arena, type_scalar(TYPE_BOOL), test));
}

static void append_skip_unless(Predicator *predicator, Stmt *out, Expr *test, const void *place,
                               bool is_divergent) {
    Expr *fails = expr_unary(predicator->arena, OP_NOT, test);
    block_append(predicator->arena, out,
                 stmt_if(predicator->arena, is_divergent ? running_and(predicator, fails) : fails,
                         skip_to(predicator, place), NULL));
}

static Expr *in_any_thread(Predicator *predicator, Expr *test) {
    Arena *arena = predicator->arena;
    return expr_operation(arena, BUILTIN_BLOCK_ANY, type_scalar(TYPE_BOOL),
                          EXPRS(arena, expr_variable(arena, predicator->sync->tree->scratch), test));
}

static bool is_block_barrier(const Expr *expr, void *data) {
    (void)data;
    return expr_is_builtin(expr, BUILTIN_BLOCK_SYNC) || expr_is_builtin(expr, BUILTIN_BLOCK_COUNT);
}

static void lower_builtin_wait(Predicator *predicator, Expr *call, bool is_divergent) {
    Arena *arena = predicator->arena;
    if (expr_is_builtin(call, BUILTIN_WARP_SYNC)) {
        Expr *mask = operand(call, 0);
        call->operands.count = 0;
        if (expr_has_effects(mask))
            *call = *expr_binary(arena, OP_COMMA, mask, expr_detach(arena, call));
    } else if (call->operands.count) {
        Exprs arguments = EXPRS(arena, expr_variable(arena, predicator->sync->tree->scratch));
        FOR_EACH (argument, call->operands)
            VECTOR_PUSH(arena, &arguments, *argument);
        Expr **vote = &arguments.items[arguments.count - 1];
        if (is_divergent)
            *vote = running_and(predicator, *vote);
        call->operands = arguments;
    }
}

static void lower_wait(Predicator *predicator, const Stmt *stmt) {
    Arena *arena = predicator->arena;
    Expr *call = stmt->expr;
    bool is_divergent = facts_of(predicator, stmt)->is_divergent;
    FOR_EACH (argument, call->operands)
        if (is_divergent && !expr_is_harmless(*argument))
            *argument = expr_conditional(arena, is_running(predicator), *argument,
                                         expr_zero(arena, (*argument)->type));
    if (call->kind == EXPR_BUILTIN) {
        lower_builtin_wait(predicator, call, is_divergent);
        return;
    }
    Variant *callee = map_get_pointer(&predicator->variant->callees, call);
    sync_predicate(predicator->sync, callee);
    call->function = callee->function;
    if (callee->is_predicated)
        VECTOR_PUSH(arena, &call->operands, is_running(predicator));
}

static void lower_block(Predicator *predicator, Stmt *block, const void *next) {
    if (!block)
        return;
    Stmts children = block->children;
    block->children = (Stmts){0};
    append_statements(predicator, block, children, next);
}

static bool may_communicate(const Expr *expr, void *data) {
    (void)data;
    return expr->kind == EXPR_CALL || expr_is_builtin(expr, BUILTIN_BLOCK_COUNT) || builtin_is_atomic(expr) ||
           lvalue_space(expr) != SPACE_PRIVATE;
}

// An arm that only keeps up the count of barriers does not.
static bool exchanges_at_barrier(Predicator *predicator, const Stmt *arm) {
    return stmt_reaches(predicator->sync, arm, is_block_barrier) && stmt_any(arm, may_communicate, NULL);
}

// Barriers in both arms that could not be merged are right only while the block takes one arm.
static void append_agreement_check(Predicator *predicator, Stmt *out, const Stmt *branch) {
    Arena *arena = predicator->arena;
    Sync *sync = predicator->sync;
    Variable *some_run = variable_new(arena, "some_run", type_scalar(TYPE_BOOL));
    block_append(arena, out,
                 stmt_declare(arena, some_run, in_any_thread(predicator, is_running(predicator))));
    Expr *disagree =
        expr_binary(arena, OP_AND, expr_variable(arena, some_run), waits_for(predicator, branch->otherwise));
    Exprs error =
        EXPRS(arena, expr_variable(arena, sync->tree->context), expr_int(arena, CUDA_ERROR_LAUNCH_FAILURE));
    block_append(
        arena, out,
        stmt_if(arena, disagree,
                stmt_expr(arena, expr_operation(arena, BUILTIN_FAULT, type_scalar(TYPE_VOID), error)), NULL));
    Diagnostic *note =
        diag_note(sync->diags, RULE_DIVERGENT_BARRIER, branch->location,
                  "both arms of this branch hold barriers: the launch fails if one block takes both");
    diag_advise(sync->diags, note,
                "move the barriers out of the branch, so that every thread calls the same ones");
}

static void append_flattened_if(Predicator *predicator, Stmt *out, Stmt *stmt) {
    Arena *arena = predicator->arena;
    const Stmt *otherwise = stmt->otherwise;
    append_skip_unless(predicator, out, stmt->expr, otherwise ? otherwise : stmt,
                       facts_of(predicator, stmt)->is_divergent);
    if (exchanges_at_barrier(predicator, stmt->body) && exchanges_at_barrier(predicator, otherwise))
        append_agreement_check(predicator, out, stmt);
    append_statements(predicator, out, stmt->body->children, NULL);
    if (otherwise) {
        block_append(arena, out, stmt_if(arena, is_running(predicator), skip_to(predicator, stmt), NULL));
        append_rejoin(predicator, out, otherwise);
        append_statements(predicator, out, otherwise->children, NULL);
    }
    append_rejoin(predicator, out, stmt);
}

typedef struct {
    Predicator *predicator;
    Expr *test;
} Entrants;

static void or_waits_for(Entrants *entrants, const Label *label) {
    Expr *waits = waits_for(entrants->predicator, label);
    entrants->test =
        entrants->test ? expr_binary(entrants->predicator->arena, OP_OR, entrants->test, waits) : waits;
}

static void admit_to_label(Stmt *stmt, void *data) {
    Entrants *entrants = data;
    if (stmt->kind == STMT_LABEL && map_get_pointer(&entrants->predicator->open_labels, stmt->label))
        or_waits_for(entrants, stmt->label);
}

// The loop goes on while any thread is in it, or is on its way to a label in it.
static void append_flattened_loop(Predicator *predicator, Stmt *out, Stmt *loop) {
    Arena *arena = predicator->arena;
    Entrants entrants = {predicator, is_running(predicator)};
    walk_stmts(loop->body, admit_to_label, &entrants);
    if (loop->init && loop->init->children.count)
        append_run(predicator, out, loop->init->children, NULL, false);
    Stmt *body = stmt_block(arena);
    if (loop->expr && !loop->tests_last)
        append_skip_unless(predicator, body, loop->expr, loop, true);
    block_append(arena, body,
                 stmt_if(arena, expr_unary(arena, OP_NOT, in_any_thread(predicator, entrants.test)),
                         stmt_new(arena, STMT_BREAK), NULL));
    append_statements(predicator, body, loop->body->children, NULL);
    append_rejoin(predicator, body, loop->body);
    if (loop->step)
        block_append(arena, body, stmt_if(arena, is_running(predicator), stmt_expr(arena, loop->step), NULL));
    if (loop->expr && loop->tests_last)
        append_skip_unless(predicator, body, loop->expr, loop, true);
    block_append(arena, out, stmt_loop(arena, NULL, body));
    append_rejoin(predicator, out, loop);
}

static void note_divergent_barrier(Predicator *predicator, const Stmt *stmt) {
    Sync *sync = predicator->sync;
    if (predicator->variant->is_predicated || !facts_of(predicator, stmt)->is_divergent ||
        !stmt_reaches(sync, stmt, is_block_barrier))
        return;
    Diagnostic *note =
        diag_note(sync->diags, RULE_DIVERGENT_BARRIER,
                  stmt->expr->location.path ? stmt->expr->location : stmt->location,
                  "some threads of a block may not reach this barrier, so on OpenCL they go through it idle");
    diag_advise(sync->diags, note, "let every thread reach the barrier, and guard only the work");
}

static void append_open(Predicator *predicator, Stmt *out, Stmt *stmt, const void *next) {
    size_t first = out->children.count;
    if (facts_of(predicator, stmt)->is_flattened && stmt->kind != STMT_BLOCK) {
        (stmt->kind == STMT_IF ? append_flattened_if : append_flattened_loop)(predicator, out, stmt);
        stmt_move_comment(out->children.items[first], stmt);
        return;
    }
    block_append(predicator->arena, out, stmt);
    if (stmt_wait_call(predicator->sync, stmt)) {
        note_divergent_barrier(predicator, stmt);
        lower_wait(predicator, stmt);
    } else if (stmt->kind == STMT_LABEL) {
        place_number(predicator, stmt->label);
        append_rejoin(predicator, out, stmt->label);
    } else if (stmt->kind == STMT_LOOP) {
        lower_block(predicator, stmt->body, NULL);
        append_rejoin(predicator, stmt->body, stmt->body);
    } else if (stmt->kind != STMT_DECLARE) {
        lower_block(predicator, stmt->kind == STMT_BLOCK ? stmt : stmt->body,
                    stmt->kind == STMT_BLOCK ? next : NULL);
        lower_block(predicator, stmt->otherwise, NULL);
    }
}

typedef struct {
    Entrants entrants;
    Map passed;   // the open labels of the stretch so far
    Map repeated; // those that a later goto names
    bool goes_back;
} Stretch;

static void extend_stretch(Stmt *stmt, void *data) {
    Stretch *stretch = data;
    Predicator *predicator = stretch->entrants.predicator;
    if (stmt->kind == STMT_LABEL && map_get_pointer(&predicator->open_labels, stmt->label))
        map_put_pointer(predicator->arena, &stretch->passed, stmt->label, stmt);
    if (stmt->kind != STMT_GOTO || !map_get_pointer(&stretch->passed, stmt->label))
        return;
    stretch->goes_back = true;
    if (!map_get_pointer(&stretch->repeated, stmt->label))
        or_waits_for(&stretch->entrants, stmt->label);
    map_put_pointer(predicator->arena, &stretch->repeated, stmt->label, stmt);
}

// How many statements, from the first, threads that go back to a label in the first must run again.
static size_t measure_stretch(Stretch *stretch, Stmts statements) {
    size_t length = 0;
    for (size_t i = 0; i < statements.count; i++) {
        stretch->goes_back = false;
        walk_stmts(statements.items[i], extend_stretch, stretch);
        if (!stretch->passed.count)
            break;
        if (stretch->goes_back)
            length = i + 1;
    }
    return length;
}

static void append_sweep(Predicator *predicator, Stmt *out, Stmts statements, const void *next,
                         size_t first_stretch) {
    Arena *arena = predicator->arena;
    for (size_t i = 0; i < statements.count;) {
        Stmts rest = {statements.items + i, statements.count - i, 0};
        Stretch stretch = {.entrants = {predicator, NULL}};
        size_t length =
            predicator->variant->is_irregular && i >= first_stretch ? measure_stretch(&stretch, rest) : 0;
        if (length) {
            Stmt *again =
                stmt_loop(arena, in_any_thread(predicator, stretch.entrants.test), stmt_block(arena));
            again->tests_last = true;
            append_sweep(predicator, again->body, (Stmts){rest.items, length, 0}, NULL, 1);
            block_append(arena, again->body,
                         stmt_if(arena, is_running(predicator), skip_to(predicator, again), NULL));
            block_append(arena, out, again);
            append_rejoin(predicator, out, again);
        } else if (stmt_is_open(predicator, rest.items[0])) {
            length = 1;
            append_open(predicator, out, rest.items[0], rest.count == 1 ? next : NULL);
        } else {
            while (length < rest.count && !stmt_is_open(predicator, rest.items[length]))
                length++;
            append_run(predicator, out, (Stmts){rest.items, length, 0}, length == rest.count ? next : NULL,
                       length == rest.count);
        }
        i += length;
    }
}

static void append_statements(Predicator *predicator, Stmt *out, Stmts statements, const void *next) {
    append_sweep(predicator, out, statements, next, 0);
}

static void declare_skip(Predicator *predicator, Function *function) {
    Arena *arena = predicator->arena;
    Expr *start = expr_int(arena, 0);
    if (predicator->variant->is_predicated) {
        Variable *runs = function_add_parameter(arena, function, "runs", type_scalar(TYPE_BOOL));
        start =
            expr_conditional(arena, expr_variable(arena, runs), start, place_number(predicator, function));
        function->name = arena_printf(arena, "%s if", function->name);
    }
    if (!predicator->skip)
        return;
    if (function->result->kind != TYPE_VOID)
        block_append(arena, function->body,
                     stmt_return(arena, predicator->result ? expr_variable(arena, predicator->result)
                                                           : expr_zero(arena, function->result)));
    if (predicator->result)
        block_prepend(arena, function->body,
                      stmt_declare(arena, predicator->result, expr_zero(arena, function->result)));
    block_prepend(arena, function->body, stmt_declare(arena, predicator->skip, start));
    function->body->children.items[0]->trailing =
        "// while not 0, the thread only attends barriers, until the place with that number";
}

void sync_predicate(Sync *sync, Variant *variant) {
    if (variant->is_lowered)
        return;
    variant->is_lowered = true;
    Predicator predicator = {.sync = sync, .arena = sync->arena, .variant = variant};
    open_labels(&predicator);
    lower_block(&predicator, variant->function->body, variant->returns_early ? NULL : variant->function);
    declare_skip(&predicator, variant->function);
    map_put_pointer(sync->arena, &sync->waiting, variant->function, variant->function);
    pocl_add_joins(sync, variant);
}
