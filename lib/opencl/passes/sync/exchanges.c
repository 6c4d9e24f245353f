// Older programs pass values between the lanes of a warp through shared memory with no barrier and no
// `volatile`. That is a race, which a GPU's lockstep hides and threads run in turn do not. So where one
// statement stores to a shared array and a later one reads it at another index, or the reverse, the warp
// waits between them. A wait never changes a program that has no race. In a loop it would cost too much, so
// there it is added only to the steps of a tree reduction or scan.
#include "opencl/passes/gotos.h"
#include "opencl/passes/hoist.h"
#include "opencl/passes/spaces/spaces.h"
#include "opencl/passes/sync/sync.h"

typedef struct {
    const Expr *place;
    const Variable *array;
    bool is_store;
    bool is_conditional; // its statement is an if
} Access;

typedef VECTOR(Access) Accesses;

typedef struct {
    Sync *sync;
    Map arrays; // what each pointer variable was last seen to point into
    Accesses found;
    bool is_conditional;
} Finder;

static const Variable *array_of(const Finder *finder, const Expr *expr) {
    if (expr->kind == EXPR_VARIABLE) {
        const Variable *target = map_get_pointer(&finder->arrays, expr->variable);
        return target ? target : expr->variable;
    }
    return expr->operands.count && expr->kind != EXPR_CALL ? array_of(finder, operand(expr, 0)) : NULL;
}

static void note_pointer(Stmt *stmt, void *data) {
    Finder *finder = data;
    if (stmt->kind == STMT_DECLARE && stmt->expr && stmt->variable->type->space == SPACE_LOCAL)
        map_put_pointer(finder->sync->arena, &finder->arrays, stmt->variable, array_of(finder, stmt->expr));
}

static void note_operands(Expr *expr, void *data) {
    Finder *finder = data;
    if (expr->kind == EXPR_ADDRESS || expr->kind == EXPR_DECAY || expr->kind == EXPR_MEMBER)
        return;
    for (size_t i = 0; i < expr->operands.count; i++) {
        const Expr *place = operand(expr, i);
        if (lvalue_space(place) == SPACE_LOCAL && !(expr_qualifiers(place) & QUALIFIER_VOLATILE) &&
            array_of(finder, place))
            VECTOR_PUSH(finder->sync->arena, &finder->found,
                        (Access){place, array_of(finder, place), i == 0 && expr_is_store(expr),
                                 finder->is_conditional});
    }
}

static void note_value(Stmt *stmt, void *finder) {
    if (stmt->expr)
        note_operands(&(Expr){.kind = EXPR_CAST, .operands = {&stmt->expr, 1, 1}}, finder);
}

static Accesses accesses_of(Finder *finder, Stmt *stmt) {
    finder->found = (Accesses){0};
    finder->is_conditional = stmt->kind == STMT_IF && !stmt->otherwise;
    walk_exprs(stmt, note_operands, finder);
    walk_stmts(stmt, note_value, finder);
    return finder->found;
}

static bool may_cross_lanes(Accesses earlier, Accesses later) {
    FOR_EACH (first, earlier)
        FOR_EACH (second, later) {
            bool is_broadcast = first->is_store && first->is_conditional && !second->is_conditional;
            if (first->array == second->array && first->is_store != second->is_store &&
                (is_broadcast || !expr_reads_alike(first->place, second->place)))
                return true;
        }
    return false;
}

static bool has_own_waits(const Expr *expr, void *sync) {
    return expr_waits(expr, sync) || is_lockstep_store(expr);
}

static void append_exchange_wait(Arena *arena, Stmt *block) {
    append_warp_wait(arena, block);
    block->children.items[block->children.count - 1]->trailing = "// lanes may exchange values here";
}

static bool halves_or_doubles(const Expr *step) {
    return step && step->kind == EXPR_UPDATE &&
           (step->op == OP_SHIFT_LEFT || step->op == OP_SHIFT_RIGHT || step->op == OP_MULTIPLY ||
            step->op == OP_DIVIDE);
}

static void read_before_storing(Arena *arena, Stmt *block, Stmt *store) {
    Expr **value = &store->expr->operands.items[1];
    *value = expr_variable(arena, hoist_keep(arena, block, "moved", *value));
    append_exchange_wait(arena, block);
}

// An assignment such as `a[order[t]] = a[t]`, which every lane must read before any writes.
static bool moves_between_lanes(const Stmt *stmt, Accesses accesses) {
    if (stmt->kind != STMT_EXPR || stmt->expr->kind != EXPR_ASSIGN)
        return false;
    FOR_EACH (access, accesses)
        if (!access->is_store && expr_reads_alike(access->place, operand(stmt->expr, 0)))
            return false;
    return may_cross_lanes(accesses, accesses);
}

static void separate(Finder *finder, Stmt *block);

static void separate_steps(Finder *finder, Stmt *loop) {
    if (!halves_or_doubles(loop->step) || stmt_any(loop->body, has_own_waits, finder->sync))
        return;
    Accesses accesses = accesses_of(finder, loop->body);
    separate(finder, loop->body);
    if (may_cross_lanes(accesses, accesses))
        append_exchange_wait(finder->sync->arena, loop->body);
}

static void separate(Finder *finder, Stmt *block) {
    if (!block)
        return;
    Arena *arena = finder->sync->arena;
    Stmts children = block->children;
    Accesses pending = {0};
    block->children = (Stmts){0};
    FOR_EACH (entry, children) {
        Stmt *child = *entry;
        bool waits = stmt_any(child, has_own_waits, finder->sync);
        Accesses accesses = waits ? (Accesses){0} : accesses_of(finder, child);
        bool crosses = may_cross_lanes(pending, accesses);
        if (crosses)
            append_exchange_wait(arena, block);
        if (crosses || waits)
            pending.count = 0;
        FOR_EACH (access, accesses)
            VECTOR_PUSH(arena, &pending, *access);
        if (moves_between_lanes(child, accesses)) {
            read_before_storing(arena, block, child);
        } else if (child->kind == STMT_LOOP) {
            separate_steps(finder, child);
        } else {
            separate(finder, child->kind == STMT_BLOCK ? child : child->body);
            separate(finder, child->otherwise);
        }
        block_append(arena, block, child);
    }
}

static bool is_block_fence(const Stmt *stmt) {
    return stmt->kind == STMT_EXPR && expr_is_builtin(stmt->expr, BUILTIN_BLOCK_FENCE);
}

// __threadfence_block() after a store to shared memory is an old way to write __syncwarp().
static void wait_at_fences(Stmt *block, void *data) {
    Finder *finder = data;
    Arena *arena = finder->sync->arena;
    Stmts children = block->children;
    block->children = (Stmts){0};
    for (size_t i = 0; i < children.count; i++) {
        Stmt *child = children.items[i];
        bool is_fenced = i + 1 < children.count && is_block_fence(children.items[i + 1]);
        Accesses accesses = is_fenced ? accesses_of(finder, child) : (Accesses){0};
        if (accesses.count && child->kind == STMT_EXPR &&
            (child->expr->kind == EXPR_ASSIGN || child->expr->kind == EXPR_UPDATE))
            read_before_storing(arena, block, child);
        block_append(arena, block, child);
        if (accesses.count)
            append_exchange_wait(arena, block);
    }
}

void sync_separate_exchanges(Sync *sync, Function *function, bool is_called_in_loop) {
    Finder finder = {.sync = sync};
    walk_stmts(function->body, note_pointer, &finder);
    walk_stmts(function->body, wait_at_fences, &finder);
    if (!is_called_in_loop && !has_backward_goto(sync->arena, function->body))
        separate(&finder, function->body);
}

typedef struct {
    Arena *arena;
    Map functions;
} Repeated;

static void note_repeated_call(Expr *expr, void *data) {
    Repeated *repeated = data;
    if (expr->kind != EXPR_CALL || map_get_pointer(&repeated->functions, expr->function))
        return;
    map_put_pointer(repeated->arena, &repeated->functions, expr->function, expr);
    walk_exprs(expr->function->body, note_repeated_call, repeated);
}

static void note_loop(Stmt *stmt, void *repeated) {
    if (stmt->kind == STMT_LOOP)
        walk_exprs(stmt, note_repeated_call, repeated);
}

Map functions_called_in_loops(Arena *arena, Functions functions) {
    Repeated repeated = {.arena = arena};
    FOR_EACH (function, functions)
        walk_stmts((*function)->body, note_loop, &repeated);
    return repeated.functions;
}
