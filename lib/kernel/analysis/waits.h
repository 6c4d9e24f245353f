// Where threads wait for each other. Answers about a function are kept, so a pass that adds the first wait of
// a kind to one needs a new Waits afterwards.
#pragma once

#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "kernel/tree/walk.h"

// Start with `{.arena = arena}`.
typedef struct {
    Arena *arena;
    Map functions;
} Waits;

// The widest group that waits in this node itself, or in the function that it calls.
Waiters expr_waiters(Waits *waits, const Expr *expr);
// Likewise, anywhere in the statement.
Waiters stmt_waiters(Waits *waits, const Stmt *stmt);
bool expr_waits(const Expr *expr, void *waits);
bool stmt_holds_wait(Waits *waits, const Stmt *stmt);
// The call of a statement `wait(...)` or `T v = wait(...)`; otherwise NULL.
Expr *stmt_wait_call(Waits *waits, const Stmt *stmt);

// crossings.c: the set of jumps that go past a wait, or leave a statement that holds one.
Map find_crossings(Waits *waits, const Function *function);
