// Older programs pass values between the lanes of a warp through shared memory with no barrier and no
// `volatile`. That is a race, which a GPU's lockstep hides and threads run in turn do not. So where one
// statement stores to a shared array and a later one reads it at another index, or the reverse, the warp
// waits between them. A wait never changes a program that has no race. In a loop it costs more, so there it
// is added only to the steps of a tree reduction or scan, and where the indices show an exchange.
#include "kernel/tree/gotos.h"
#include "kernel/tree/hoist.h"
#include "opencl/warps/accesses.h"

typedef struct {
    AccessFinder finder;
    bool needs_evidence;
} Separator;

static bool may_meet(const Separator *separator, const Access *first, const Access *second) {
    if (first->array != second->array || first->is_store == second->is_store)
        return false;
    const Access *store = first->is_store ? first : second, *load = first->is_store ? second : first;
    // Other stores are mostly a thread's work on its own row, from rows that no thread is changing.
    if (separator->needs_evidence)
        return store->is_staging && indices_differ_by_lane(&separator->finder, store, load);
    bool is_broadcast = first->is_store && first->is_conditional && !second->is_conditional;
    return is_broadcast || !expr_reads_alike(first->place, second->place);
}

static bool may_cross_lanes(const Separator *separator, Accesses earlier, Accesses later) {
    FOR_EACH (first, earlier)
        FOR_EACH (second, later)
            if (may_meet(separator, first, second))
                return true;
    return false;
}

// Those added within a helper do not count, since they do not separate it from its caller.
static bool has_own_waits(const Expr *expr, void *sync) {
    if (expr->kind == EXPR_CALL)
        return map_get_pointer(&((Sync *)sync)->asks_to_wait, expr->function);
    return builtin_synchronizes(expr) || is_lockstep_store(expr);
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
static bool moves_between_lanes(const Separator *separator, const Stmt *stmt, Accesses accesses) {
    if (stmt->kind != STMT_EXPR || stmt->expr->kind != EXPR_ASSIGN)
        return false;
    FOR_EACH (access, accesses)
        if (!access->is_store && expr_reads_alike(access->place, operand(stmt->expr, 0)))
            return false;
    return may_cross_lanes(separator, accesses, accesses);
}

static void separate(Separator *separator, Stmt *block);

static void separate_loop(Separator *outer, Stmt *loop);

// For code that repeats and has waits of its own. Those are taken to be enough, except within inner loops.
static void separate_inner_loops(Separator *separator, Stmt *stmt) {
    if (!stmt)
        return;
    if (stmt->kind == STMT_LOOP) {
        separate_loop(separator, stmt);
        return;
    }
    FOR_EACH (child, stmt->children)
        separate_inner_loops(separator, *child);
    separate_inner_loops(separator, stmt->body);
    separate_inner_loops(separator, stmt->otherwise);
}

static void separate_loop(Separator *outer, Stmt *loop) {
    Separator separator = *outer;
    bool waits = stmt_any(loop->body, has_own_waits, separator.finder.sync);
    separator.needs_evidence |= waits || !halves_or_doubles(loop->step);
    if (waits) {
        separate_inner_loops(&separator, loop->body);
        return;
    }
    Accesses accesses = accesses_of(&separator.finder, loop->body);
    bool crosses = may_cross_lanes(&separator, accesses, accesses);
    if (crosses || !separator.needs_evidence)
        separate(&separator, loop->body);
    if (crosses)
        append_exchange_wait(separator.finder.sync->arena, loop->body);
}

static void separate(Separator *separator, Stmt *block) {
    if (!block)
        return;
    Arena *arena = separator->finder.sync->arena;
    Stmts children = block->children;
    Accesses pending = {0};
    block->children = (Stmts){0};
    FOR_EACH (entry, children) {
        Stmt *child = *entry;
        bool waits = stmt_any(child, has_own_waits, separator->finder.sync);
        Accesses accesses = waits ? (Accesses){0} : accesses_of(&separator->finder, child);
        bool crosses = may_cross_lanes(separator, pending, accesses);
        if (crosses)
            append_exchange_wait(arena, block);
        if (crosses || waits)
            pending.count = 0;
        FOR_EACH (access, accesses)
            VECTOR_PUSH(arena, &pending, *access);
        if (moves_between_lanes(separator, child, accesses)) {
            read_before_storing(arena, block, child);
        } else if (child->kind == STMT_LOOP) {
            separate_loop(separator, child);
        } else {
            separate(separator, child->kind == STMT_BLOCK ? child : child->body);
            separate(separator, child->otherwise);
        }
        block_append(arena, block, child);
    }
}

static bool is_block_fence(const Stmt *stmt) {
    return stmt->kind == STMT_EXPR && expr_is_builtin(stmt->expr, BUILTIN_BLOCK_FENCE);
}

// __threadfence_block() after a store to shared memory is an old way to write __syncwarp().
static void wait_at_fences(Stmt *block, void *data) {
    Separator *separator = data;
    Arena *arena = separator->finder.sync->arena;
    Stmts children = block->children;
    block->children = (Stmts){0};
    for (size_t i = 0; i < children.count; i++) {
        Stmt *child = children.items[i];
        bool is_fenced = i + 1 < children.count && is_block_fence(children.items[i + 1]);
        Accesses accesses = is_fenced ? accesses_of(&separator->finder, child) : (Accesses){0};
        if (accesses.count && child->kind == STMT_EXPR &&
            (child->expr->kind == EXPR_ASSIGN || child->expr->kind == EXPR_UPDATE))
            read_before_storing(arena, block, child);
        block_append(arena, block, child);
        if (accesses.count)
            append_exchange_wait(arena, block);
    }
}

void sync_separate_exchanges(Sync *sync, Function *function, bool is_called_in_loop) {
    Separator separator = {access_finder(sync, function), is_called_in_loop};
    if (!function->is_kernel)
        remember_accesses(&separator.finder, function);
    walk_stmts(function->body, wait_at_fences, &separator);
    if (stmt_any(function->body, has_own_waits, sync))
        map_put_pointer(sync->arena, &sync->asks_to_wait, function, function);
    if (has_backward_goto(sync->arena, function->body))
        return;
    if (is_called_in_loop)
        separate_inner_loops(&separator, function->body);
    else
        separate(&separator, function->body);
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
