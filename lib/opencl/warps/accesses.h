// The places in shared memory that a statement reads and writes, and whether two lanes may meet at them.
#pragma once

#include "opencl/warps/sync.h"

typedef struct {
    const Expr *place; // an lvalue, or the call that makes the access
    const Variable *array;
    bool is_store;
    bool is_conditional; // its statement is an if
    bool is_staging;     // a store of a value that is not computed from shared memory there
} Access;

typedef VECTOR(Access) Accesses;

// What is known of one function's variables.
typedef struct {
    Sync *sync;
    Map arrays;      // what each pointer was last seen to point into
    Map definitions; // the first value of each variable
    Map redefined;   // those that are assigned another
} AccessFinder;

// accesses.c
AccessFinder access_finder(Sync *sync, Function *function);
Accesses accesses_of(AccessFinder *finder, Stmt *stmt);
// Makes the function's accesses known at its calls.
void remember_accesses(AccessFinder *finder, Function *function);

// lanes.c: whether the store's index depends on the lane in a way that the load's does not. Both then go
// through one pointer, and cannot be within a part that each thread keeps to itself.
bool indices_differ_by_lane(const AccessFinder *finder, const Access *store, const Access *load);
