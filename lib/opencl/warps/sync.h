// OpenCL needs every thread of a block at every barrier (section 6.12.8), and has no warps. So a warp
// operation waits for the whole block, and a thread that CUDA would take around a barrier goes through it
// idle. Code whose branches are the same for the whole block stays as it is.
#pragma once

#include "kernel/tree/build.h"
#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "kernel/tree/walk.h"

typedef struct {
    KernelTree *tree;
    Arena *arena;
    Diagnostics *diags;
    Map waiting;       // the functions in which threads wait for each other
    Map asks_to_wait;  // those of them whose source says so
    Map accesses;      // of each function, to shared memory
    Map variants;      // by function, varying parameters and predication
    bool avoids_forks; // in the current kernel; see pocl.h
} Sync;

// What the analysis found about a statement.
typedef struct {
    bool is_divergent;  // some threads of the block may not reach it
    bool is_flattened;  // an if or a loop whose test the threads may not agree on
    bool runs_idle;     // a declaration that idle threads make too, so that its value is the same in all
    bool starts_apart;  // a declaration whose value differs between threads
    bool crosses_wait;  // a jump that goes past a wait, or leaves a statement with one
    const void *target; // of a jump: a label, a loop or switch, a loop's body, or the function
} Facts;

// A function as one kind of caller needs it.
typedef struct {
    Function *function; // a clone, if threads wait in it
    bool is_predicated; // idle threads call it too
    bool is_irregular;  // threads may disagree on a backward goto
    bool returns_early; // all threads of a kernel may return before its last wait
    bool result_varies;
    bool is_lowered;
    Map varying; // variables
    Map facts;   // by statement
    Map callees; // the variant of each call
} Variant;

bool expr_waits(const Expr *expr, void *sync);
bool stmt_holds_wait(Sync *sync, const Stmt *stmt);
// The call in which a normalized statement waits, or NULL.
Expr *stmt_wait_call(Sync *sync, const Stmt *stmt);
// Whether it reaches a built-in that passes the test, through calls too.
bool stmt_reaches(Sync *sync, const Stmt *stmt, ExprPredicate *test);

// normalize.c: afterwards threads wait only in statements of the forms `call(...)` and `T v = call(...)`.
void sync_normalize(Sync *sync, Function *function);
// Moves a declaration to `to`, and appends to `rest` what gives the variable its value.
void split_declaration(Sync *sync, Stmt *declaration, Stmt *to, Stmt *rest);

bool is_lockstep_store(const Expr *expr);
void append_warp_wait(Arena *arena, Stmt *out);

// exchanges.c: adds the waits that code written for lockstep leaves out.
void sync_separate_exchanges(Sync *sync, Function *function, bool is_called_in_loop);
Map functions_called_in_loops(Arena *arena, Functions functions);

// counters.c
void sync_separate_counters(Sync *sync, Function *function);

// crossings.c
void sync_find_crossings(Sync *sync, Variant *variant);

// uniformity.c
Variant *sync_analyze(Sync *sync, Function *function, uint64_t varying_parameters, bool is_predicated);
// Whether an idle thread can evaluate it: it changes nothing and cannot fault.
bool expr_is_harmless(const Expr *expr);
Facts *variant_facts(Sync *sync, Variant *variant, const Stmt *stmt);

// arms.c: makes threads in both arms of a flattened if wait in one call. Returns whether it changed any.
bool sync_merge_arms(Sync *sync, Variant *variant);

// predicate.c
void sync_predicate(Sync *sync, Variant *variant);
