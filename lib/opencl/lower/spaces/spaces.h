// Gives each pointer an address space: OpenCL C 1.2 has no generic one (section 6.5).
// Each pointer variable, result and field has a slot that holds the join of the spaces stored to it. What is
// reached only through its address shares one slot. A function is cloned for each mix of argument spaces.
#pragma once

#include "kernel/tree/build.h"

typedef struct {
    Function *function; // the clone
    const Function *original;
    Space result;
    unsigned round; // the last in which it was visited
    bool is_placed;
} Instance;

typedef VECTOR(Instance *) Instances;

typedef struct {
    KernelTree *tree;
    Arena *arena;
    Map instances; // by function and argument spaces
    Map callees;   // the instance of each call
    Map slots;     // of variables and fields
    Map escaped;   // variables and fields that use the common slot, and records whose fields all do
    Map versions;  // the placed Instances of each function
    Space common;
    bool numbers_hold_other_spaces, pointers_come_from_numbers;
    unsigned round;
    bool changed;
} Spaces;

Space space_join(Space a, Space b);
Space *spaces_slot(Spaces *spaces, const void *variable_or_field);
// The pointer that a number was computed from, where the expression shows one.
const Expr *number_origin(const Expr *number);

// Writes the spaces into the instance's types, and converts pointers where two spaces meet.
void spaces_place(Spaces *spaces, Map *placed, Instance *instance);
// Names the clones of each function after the spaces in which they differ.
void spaces_name_versions(Spaces *spaces, Functions originals);
