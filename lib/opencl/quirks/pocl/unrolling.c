// Marks the pragmas that PoCL is to omit.
#include "opencl/quirks/pocl/pocl.h"

typedef struct {
    Waits *waits;
    unsigned unrolled;
} Nest;

static void count_unrolled(Stmt *stmt, void *data) {
    Nest *nest = data;
    nest->unrolled += stmt->pragma && stmt_holds_wait(nest->waits, stmt);
}

static void keep_rolled(Stmt *stmt, void *waits) {
    stmt->pragma_mark = stmt->pragma && stmt_holds_wait(waits, stmt) ? "cu_pocl_omits" : NULL;
}

static bool has_several_barriers(const Expr *expr, void *waits) {
    return expr_waits(expr, waits) && !expr_is_builtin(expr, BUILTIN_BLOCK_SYNC) &&
           !expr_is_builtin(expr, BUILTIN_BLOCK_SYNC_IF);
}

static void visit(Stmt *stmt, void *waits) {
    Nest nest = {waits, 0};
    if (stmt->pragma)
        walk_stmts(stmt, count_unrolled, &nest);
    if (nest.unrolled > 1 || (stmt->pragma && stmt_any(stmt, has_several_barriers, waits)))
        walk_stmts(stmt, keep_rolled, waits);
}

void pocl_keep_nests_rolled(Waits *waits, Function *function) {
    walk_stmts(function->body, visit, waits);
}
