// What the passes that give kernels their warps share. docs/architecture.md describes the forms of a kernel.
#pragma once

#include "kernel/analysis/uniformity.h"
#include "kernel/tree/build.h"

// lockstep.c: a wait for the lanes that have not diverged.
Stmt *stmt_lockstep_wait(Arena *arena);

// isolate.c: afterwards threads wait only in statements of the forms `call(...)` and `T v = call(...)`, and a
// built-in's operands are harmless.
void isolate_waits_of(Waits *waits, Function *function);
// Moves a declaration to `to`, and appends to `rest` what gives the variable its value.
void split_declaration(Waits *waits, Stmt *declaration, Stmt *to, Stmt *rest);
// Appends what gives the target the value, which may be an array's aggregate.
void append_placed_initialization(Arena *arena, Stmt *block, Expr *target, Expr *value);

// frames.c
typedef struct {
    KernelTree *tree;
    Waits waits;
    Map steps[2]; // of each function, without and with lanes in step
    Map placed;   // see places.c
} Stepper;

// Gives the kernel a new body, which runs its old one in turns.
void step_kernel(Stepper *stepper, Function *kernel, bool has_lockstep);

// places.c: appends to the kernel what finds the thread's place, which the call then passes to all below it.
void pass_place_down(Stepper *stepper, Function *kernel, Expr *call);
