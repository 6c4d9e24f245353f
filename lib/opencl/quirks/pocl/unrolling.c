// Marks the pragmas that PoCL is to omit.
#include "opencl/quirks/pocl/pocl.h"

typedef struct {
    Sync *sync;
    unsigned unrolled;
} Nest;

static void count_unrolled(Stmt *stmt, void *data) {
    Nest *nest = data;
    nest->unrolled += stmt->pragma && stmt_holds_wait(nest->sync, stmt);
}

static void keep_rolled(Stmt *stmt, void *sync) {
    stmt->pocl_omits_pragma = stmt->pragma && stmt_holds_wait(sync, stmt);
}

static void visit(Stmt *stmt, void *sync) {
    Nest nest = {sync, 0};
    if (stmt->pragma)
        walk_stmts(stmt, count_unrolled, &nest);
    if (nest.unrolled > 1)
        walk_stmts(stmt, keep_rolled, sync);
}

void pocl_keep_nests_rolled(Sync *sync, Function *function) {
    walk_stmts(function->body, visit, sync);
}
