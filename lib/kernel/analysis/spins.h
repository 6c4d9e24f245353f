// A spin is a loop that may not end until another thread has acted: its exit depends on a poll, which is an
// atomic's result, a volatile read, or any read beside a fence. Such a loop is none if a thread that runs
// alone is sure to leave it.
#pragma once

#include "kernel/analysis/waits.h"

// Start with `{.arena = arena}`.
typedef struct {
    Arena *arena;
    Map functions;
} Polls;

// The function's loops that are spins, and its backward gotos that may be. Needs: spaces known, no recursion.
Stmts find_spins(Polls *polls, Function *function);

bool expr_is_poll(Polls *polls, const Expr *expr);

// retries.c: whether the loop only tries a compare-and-swap again, with the value that it last saw or at
// another place.
bool loop_only_retries(Polls *polls, const Stmt *loop);
