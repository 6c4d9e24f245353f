#include "kernel/analysis/waits.h"

Waiters expr_waiters(Waits *waits, const Expr *expr) {
    if (expr->kind != EXPR_CALL)
        return expr->kind == EXPR_BUILTIN ? builtin_operation(expr->builtin)->waiters : WAITS_NOBODY;
    Waiters *known = map_get_pointer(&waits->functions, expr->function);
    if (!known) {
        map_put_pointer(waits->arena, &waits->functions, expr->function,
                        known = ARENA_NEW(waits->arena, Waiters));
        *known = stmt_waiters(waits, expr->function->body);
    }
    return *known;
}

static bool waits_for_block(const Expr *expr, void *waits) {
    return expr_waiters(waits, expr) == WAITS_BLOCK;
}

Waiters stmt_waiters(Waits *waits, const Stmt *stmt) {
    if (!stmt_holds_wait(waits, stmt))
        return WAITS_NOBODY;
    return stmt_any(stmt, waits_for_block, waits) ? WAITS_BLOCK : WAITS_WARP;
}

bool expr_waits(const Expr *expr, void *waits) {
    return expr_waiters(waits, expr) != WAITS_NOBODY;
}

bool stmt_holds_wait(Waits *waits, const Stmt *stmt) {
    return stmt_any(stmt, expr_waits, waits);
}

Expr *stmt_wait_call(Waits *waits, const Stmt *stmt) {
    bool is_simple = stmt->kind == STMT_EXPR || stmt->kind == STMT_DECLARE;
    return is_simple && stmt->expr && expr_waits(stmt->expr, waits) ? stmt->expr : NULL;
}
