// PoCL turns barriers into loops over threads, and gives wrong answers, with no error, for valid kernels of
// six kinds. Marks keep a kernel with barriers out of each; for every other compiler they are empty macros.
//
// - It copies the code after a barrier once for each edge that leaves the barrier's part of the flow graph,
//   and sends all threads down the copy that the first one takes. So branches on which threads may disagree
//   must end before a branch or a jump that decides about barriers: cu_pocl_join stands between them.
// - It takes a block for one that all threads run when any uniform branch leads to it, and then keeps one
//   copy of the values set there. cu_pocl_start stops that analysis.
// - Version 3.1 keeps one copy of every counter that runs from 0 in steps of 1, even where threads leave the
//   loop at different counts. cu_pocl_uneven hides the counter from the code after the loop.
// - It takes unreachable code for a way out of the kernel, and puts barriers on the paths around it. The
//   optimizer makes such code of the default of a switch that covers all values, and of a path that uses a
//   null result. cu_pocl_hide keeps it from seeing either.
// - It adds a barrier after each decision about barriers, and after each lone barrier beyond one. Where only
//   a branch follows, the next goes into that branch's arm. Every barrier is doubled, and a join
//   stands between a decision and a branch.
// - Version 7.1 hands a kernel to another method if an outermost loop with barriers has several ways out, and
//   that one lets threads share a private array. cu_pocl_nested puts a loop that runs once around such a
//   loop.
#pragma once

#include "kernel/analysis/uniformity.h"
#include "kernel/tree/build.h"

#define POCL_START "cu_pocl_start"
#define POCL_JOIN "cu_pocl_join"
#define POCL_HIDE "cu_pocl_hide"
#define POCL_UNEVEN "cu_pocl_uneven"

Expr *pocl_mark(Arena *arena, const char *name, const Type *result, Exprs operands);
bool expr_is_pocl_mark(const Expr *expr, const char *name);

// joins.c. A fork is a branch around barriers, and doubles the code that PoCL makes for the rest of the
// kernel. Where there are many, they are written as loops, which is slower to run and does not.
bool pocl_has_many_forks(Waits *waits, const Function *kernel);
// For a function in which threads wait, after its predication.
void pocl_add_joins(Waits *waits, Function *function, bool avoids_forks);

// disguises.c. An uneven loop is one that threads may leave at different times.
void pocl_mark_uneven_loops(Waits *waits, const Variant *variant, Stmt *stmt);
// That mark asks for the block's size, and PoCL inlines every function that does, with its callers. It cannot
// take the jumps of a function with a frame in a kernel, so what such a function calls loses the mark.
void pocl_unmark_below_frames(KernelTree *tree);
void pocl_hide_dead_ends(Arena *arena, Function *function);

// unrolling.c: PoCL's compile time grows faster than the number of barriers, so it is not asked to unroll a
// nest of loops with barriers, nor a loop with emulated shuffles.
void pocl_keep_nests_rolled(Waits *waits, Function *function);
