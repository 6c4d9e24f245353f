// Gives chosen calls a statement of their own, `call(...)` or `T v = call(...)`, outside any loop's header
// and any switch.
#pragma once

#include "kernel/tree/build.h"
#include "kernel/tree/walk.h"

typedef struct Hoister {
    Arena *arena;
    ExprPredicate *is_call; // may be NULL
    void *data;
    // Optional: expressions that become statements. `rewrite` appends those, and returns the value.
    ExprPredicate *is_rewritten;
    Expr *(*rewrite)(struct Hoister *hoister, Stmt *out, Expr *expr);
    Function *function; // this and the statement's place are set by hoist_calls
    Location location;
} Hoister;

// Returns whether the function has any.
bool hoist_calls(Hoister *hoister, Function *function);
// Appends the declaration of a new variable with that value.
Variable *hoist_keep(Arena *arena, Stmt *out, const char *name, Expr *value);
