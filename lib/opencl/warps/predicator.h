// What the parts of predication share. A thread is idle while its variable `skip` is not 0: the number says
// at which place it runs again. A statement is open when threads wait or rejoin inside it. Between open
// statements lie runs of plain ones, which idle threads go around.
#pragma once

#include "opencl/warps/warps.h"

typedef struct {
    KernelTree *tree;
    Diagnostics *diags;
    Uniformity uniformity;
    Map lowered; // the function that each variant has become
} Predication;

typedef struct {
    Predication *unit;
    Waits *waits;
    Arena *arena;
    const Variant *variant;
    Variable *skip, *result; // made when first needed
    Map places;              // the number of each
    Map open_labels;
} Predicator;

const Facts *facts_of(Predicator *predicator, const Stmt *stmt);
Expr *skip_variable(Predicator *predicator);
Expr *is_running(Predicator *predicator);
Expr *waits_for(Predicator *predicator, const void *place);
Stmt *skip_to(Predicator *predicator, const void *place);

// runs.c
bool holds_open_label(Predicator *predicator, const Stmt *stmt);
bool stmt_is_open(Predicator *predicator, const Stmt *stmt);
// Finds the labels that some threads reach from another run.
void open_labels(Predicator *predicator);
// `next` is the place that follows with no wait between, or NULL. With `is_last`, no later statement uses the
// run's variables.
void append_run(Predicator *predicator, Stmt *out, Stmts run, const void *next, bool is_last);
