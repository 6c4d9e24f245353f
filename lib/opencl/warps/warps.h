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

typedef struct {
    Function *function;
    Record *frame;
    Field *resume, *returned;
    VECTOR(Field *) parameters;
    uint32_t places; // how many waits it has, with those of each call
} Step;

const Step *step_of(Stepper *stepper, const Function *original, bool has_lockstep);
// It takes the scratch memory, and then copies of the operands.
Expr *scheduler_call(const KernelTree *tree, const char *name, const Type *result, Exprs operands);

// places.c: the function with one more parameter, which tells the thread's place. Itself, if it never asks.
Function *placed_version(Stepper *stepper, Function *original);

// rounds.c: gives the kernel a new body, which runs its old one in turns.
void step_kernel(Stepper *stepper, Function *kernel, bool has_lockstep);
