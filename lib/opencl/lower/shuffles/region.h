// A shuffle costs two barriers. A region is a run of statements that shuffles several times and otherwise
// only computes on a thread's own numbers, as a warp's reduction or scan does. One lane can then do the whole
// warp's work on arrays, in the same order of operations, between just two barriers.
#pragma once

#include "kernel/tree/build.h"
#include "kernel/tree/builtins.h"
#include "kernel/tree/query.h"
#include "kernel/tree/walk.h"

// A number that the region reads or writes: a variable, a member of one, a thread's coordinate, or the one
// element behind a pointer or in an array that a region may shuffle.
typedef struct {
    Expr *lvalue;
    bool is_written;
    bool comes_in, goes_out; // through a column of shared memory
    bool is_varying;         // it may differ between lanes
    bool is_declared;        // within the region
    unsigned offset;         // in a thread's share of the columns
    Variable *copy;          // the leading lane's: an array if it varies
} Place;

typedef struct {
    Arena *arena;
    Stmts statements;
    VECTOR(Place *) places;
    unsigned column_bytes; // a thread's share. It is whole words, so that no region touches another thread's
} Region;

// The greatest size of the columns that one region needs, for each thread.
enum { REGION_COLUMN_BYTES = 24 };

// region.c
bool expr_is_exchange(const Expr *expr, void *unused);
// Whether the statement could be part of a region.
bool region_admits(const Stmt *stmt);
// Finds the places. False if the statements, though each is admitted, are no region or gain nothing.
bool region_analyze(Region *region, Function *function);
// NULL if the expression is not one of the places.
Place *region_place(const Region *region, const Expr *expr);
bool region_varies(const Region *region, const Expr *expr);
// Whether lanes run it apart. Otherwise it is run once, or holds statements of both kinds.
bool region_is_per_lane(const Region *region, const Stmt *stmt);

// wrappers.c
void inline_shuffle_wrappers(Arena *arena, Function *function);

// lanes.c
const char *place_name(const Place *place);
Expr *column_element(Arena *arena, Variable *column, Expr *lane);
// Consumes the statements. The function takes a pointer to the warp's slots, in which the lanes that take
// part have `tag`, and then one to the first lane's value of each place that comes in or goes out.
Function *region_as_lane_loops(Region *region, const char *name, unsigned warp_size, uint64_t tag);
