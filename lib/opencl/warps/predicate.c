// OpenCL needs every thread of a block at every barrier (section 6.12.8). So a thread that CUDA would take
// around a wait goes through it idle, and the wait is told so. Code whose branches are the same for the whole
// block stays as it is.
// Needs: waits isolated, and no meeting from different places. Leaves: every thread reaches every wait.
#include "opencl/passes.h"
#include "opencl/warps/predicator.h"

static void append_statements(Predicator *predicator, Stmt *out, Stmts statements, const void *next);
static Function *lowered_function(Predication *unit, const Variant *original);

const Facts *facts_of(Predicator *predicator, const Stmt *stmt) {
    return variant_facts(predicator->variant, stmt);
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

// Whether the thread must go through the statement again, for its own sake or for those that it waits with.
static Expr *stays_for(Predicator *predicator, const Stmt *stmt, Expr *runs) {
    Arena *arena = predicator->arena;
    Builtin vote = stmt_waiters(predicator->waits, stmt) == WAITS_WARP ? BUILTIN_WARP_ANY : BUILTIN_BLOCK_ANY;
    return expr_operation(arena, vote, type_scalar(TYPE_BOOL),
                          EXPRS(arena, expr_variable(arena, predicator->unit->tree->scratch), runs));
}

// The helpers take the scratch memory if they exchange values, then whether the thread runs.
static void lower_builtin_wait(Predicator *predicator, Expr *call, bool is_divergent) {
    Arena *arena = predicator->arena;
    if (call->builtin == BUILTIN_BLOCK_SYNC && !is_divergent)
        return;
    Exprs arguments = {0};
    if (call->builtin != BUILTIN_BLOCK_SYNC && call->builtin != BUILTIN_WARP_SYNC)
        VECTOR_PUSH(arena, &arguments, expr_variable(arena, predicator->unit->tree->scratch));
    VECTOR_PUSH(arena, &arguments, is_divergent ? is_running(predicator) : expr_bool(arena, true));
    FOR_EACH (argument, call->operands)
        VECTOR_PUSH(arena, &arguments, *argument);
    *call =
        *expr_operation(arena, call->builtin == BUILTIN_BLOCK_SYNC ? BUILTIN_BLOCK_SYNC_IF : call->builtin,
                        call->type, arguments);
}

static void lower_wait(Predicator *predicator, const Stmt *stmt) {
    Arena *arena = predicator->arena;
    Expr *call = stmt->expr;
    bool is_divergent = facts_of(predicator, stmt)->is_divergent;
    if (call->kind == EXPR_BUILTIN) {
        lower_builtin_wait(predicator, call, is_divergent);
        return;
    }
    FOR_EACH (argument, call->operands)
        if (is_divergent && !expr_is_harmless(*argument))
            *argument = expr_conditional(arena, is_running(predicator), *argument,
                                         expr_zero(arena, (*argument)->type));
    const Variant *callee = map_get_pointer(&predicator->variant->callees, call);
    call->function = lowered_function(predicator->unit, callee);
    if (callee->is_divergent)
        VECTOR_PUSH(arena, &call->operands, is_running(predicator));
}

static void lower_block(Predicator *predicator, Stmt *block, const void *next) {
    if (!block)
        return;
    Stmts children = block->children;
    block->children = (Stmts){0};
    append_statements(predicator, block, children, next);
}

// Where only warps wait, a device with warps of its own lets idle threads go around.
static bool append_for_warps(Predicator *predicator, Stmt *out, Stmts statements, const void *next) {
    Arena *arena = predicator->arena;
    Stmt all = {.kind = STMT_BLOCK, .children = statements};
    if (stmt_waiters(predicator->waits, &all) != WAITS_WARP || holds_open_label(predicator, &all))
        return false;
    Expr *attends = expr_operation(arena, BUILTIN_WARP_ATTENDS, type_scalar(TYPE_BOOL),
                                   EXPRS(arena, is_running(predicator)));
    Stmt *guard = stmt_if(arena, attends, stmt_block(arena), NULL);
    append_statements(predicator, guard->body, statements, next);
    block_append(arena, out, guard);
    return true;
}

static void append_arm(Predicator *predicator, Stmt *out, const Stmt *arm) {
    if (!append_for_warps(predicator, out, arm->children, NULL))
        append_statements(predicator, out, arm->children, NULL);
}

static void append_flattened_if(Predicator *predicator, Stmt *out, Stmt *stmt) {
    Arena *arena = predicator->arena;
    const Stmt *otherwise = stmt->otherwise;
    append_skip_unless(predicator, out, stmt->expr, otherwise ? otherwise : stmt,
                       facts_of(predicator, stmt)->is_divergent);
    append_arm(predicator, out, stmt->body);
    if (otherwise) {
        block_append(arena, out, stmt_if(arena, is_running(predicator), skip_to(predicator, stmt), NULL));
        append_rejoin(predicator, out, otherwise);
        append_arm(predicator, out, otherwise);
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
                 stmt_if(arena, expr_unary(arena, OP_NOT, stays_for(predicator, loop, entrants.test)),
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
    Diagnostics *diags = predicator->unit->diags;
    if (predicator->variant->is_divergent || !facts_of(predicator, stmt)->is_divergent ||
        stmt_waiters(predicator->waits, stmt) != WAITS_BLOCK)
        return;
    Diagnostic *note = diag_note(
        diags, RULE_DIVERGENT_BARRIER, stmt->expr->location.path ? stmt->expr->location : stmt->location,
        "some threads of a block may not reach this barrier, so on OpenCL they go through it idle");
    diag_advise(diags, note, "let every thread reach the barrier, and guard only the work");
}

static void append_open(Predicator *predicator, Stmt *out, Stmt *stmt, const void *next) {
    size_t first = out->children.count;
    if (facts_of(predicator, stmt)->is_flattened && stmt->kind != STMT_BLOCK) {
        (stmt->kind == STMT_IF ? append_flattened_if : append_flattened_loop)(predicator, out, stmt);
        stmt_move_comment(out->children.items[first], stmt);
        return;
    }
    block_append(predicator->arena, out, stmt);
    if (stmt_wait_call(predicator->waits, stmt)) {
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
    bool was_divergent = statements.count && facts_of(predicator, statements.items[0])->is_divergent;
    for (size_t i = 0; i < statements.count;) {
        Stmts rest = {statements.items + i, statements.count - i, 0};
        Stretch stretch = {.entrants = {predicator, NULL}};
        size_t length =
            predicator->variant->is_irregular && i >= first_stretch ? measure_stretch(&stretch, rest) : 0;
        if (length) {
            Stmt repeated = {.kind = STMT_BLOCK, .children = {rest.items, length, 0}};
            Stmt *again =
                stmt_loop(arena, stays_for(predicator, &repeated, stretch.entrants.test), stmt_block(arena));
            again->tests_last = true;
            append_sweep(predicator, again->body, (Stmts){rest.items, length, 0}, NULL, 1);
            block_append(arena, again->body,
                         stmt_if(arena, is_running(predicator), skip_to(predicator, again), NULL));
            block_append(arena, out, again);
            append_rejoin(predicator, out, again);
        } else if (stmt_is_open(predicator, rest.items[0])) {
            bool follows_first_exit = !was_divergent && facts_of(predicator, rest.items[0])->is_divergent;
            was_divergent |= follows_first_exit;
            if (follows_first_exit && append_for_warps(predicator, out, rest, next))
                return;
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
    if (predicator->variant->is_divergent) {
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
        "// while not 0, the thread only attends waits, until the place with that number";
}

static Function *lowered_function(Predication *unit, const Variant *original) {
    Function *function = map_get_pointer(&unit->lowered, original);
    if (function)
        return function;
    const Variant *variant = uniformity_of_clone(&unit->uniformity, original);
    Predicator predicator = {unit, &unit->uniformity.waits, unit->tree->arena, .variant = variant};
    open_labels(&predicator);
    lower_block(&predicator, variant->function->body, variant->returns_early ? NULL : variant->function);
    declare_skip(&predicator, variant->function);
    map_put_pointer(predicator.arena, &unit->lowered, original, variant->function);
    return variant->function;
}

void predicate_waits(KernelTree *tree, Diagnostics *diags) {
    Predication unit = {tree, diags,
                        .uniformity = {.waits = {.arena = tree->arena}, .warp_size = tree->warp_size}};
    FOR_EACH (kernel, tree->kernels)
        if (stmt_holds_wait(&unit.uniformity.waits, (*kernel)->body))
            *kernel = lowered_function(&unit, uniformity_of_kernel(&unit.uniformity, *kernel));
}
