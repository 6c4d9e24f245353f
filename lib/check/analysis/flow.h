// Follows values through device code, as far as portability needs: which differ between threads, which
// number a thread, which are masks of lanes, which are constant. Each function is walked in order, and again
// for each new kind of arguments. The rules in lanes.c, barriers.c, shifts.c and limits.c watch the walk.
#pragma once

#include "check/analysis/analysis.h"
#include "check/analysis/syntax.h"

#include <stdint.h>

enum {
    FACT_VARYING = 1 << 0,    // may differ between the threads of a block
    FACT_THREAD = 1 << 1,     // counts threads one by one: threadIdx.x, perhaps with an offset
    FACT_BLOCK_SIZE = 1 << 2, // blockDim.x, or a product with it
    FACT_WARP_SIZE = 1 << 3,  // made from warpSize, and so right at any width
    FACT_LANE = 1 << 4,       // a thread's number modulo warpSize
    FACT_MASK = 1 << 5,       // one bit for each lane of the hardware's warp
    FACT_SHARED = 1 << 6,     // an address in shared memory
    FACT_CONSTANT = 1 << 7,
    FACT_BOUNDED = 1 << 8, // a remainder or a few low bits, and so taken to be fit for a shift's count
    FACT_REST = 1 << 9,    // 32 or 64, less something
    FACT_POWER = 1 << 10,  // 1, shifted left by a count that is not bounded
};

typedef struct {
    unsigned facts;
    int64_t constant;        // with FACT_CONSTANT; of a dim3, the product
    const Syntax *half_warp; // the loop that starts the value at 16, or ends it there
    unsigned rows, layers;   // of a constant dim3, its y and z; else 0
} Value;

typedef struct {
    const void *variable;
    Value value;
    const Syntax *set_by;
} Binding;

// A store to shared memory that no barrier has followed yet.
typedef struct {
    const void *array;
    const Syntax *index;
} Store;

typedef struct {
    VECTOR(Binding) bindings;
    VECTOR(Store) stores;
    const Syntax *left_at; // a condition on which some threads have left the function
    bool has_ended;        // by a return, break or continue
} State;

// Arithmetic that assumes 32 lanes, provided that the code around it is about warps at all.
typedef struct {
    const Syntax *place;
    const char *message;
} Suspicion;

// What a function does with one kind of arguments, its callees included.
typedef struct {
    Value result;
    unsigned barriers;
    unsigned whole_warp_operations; // those that span the hardware's warp
    unsigned tiled_operations;      // those that are told their width
    VECTOR(Suspicion) suspicions;
} Summary;

typedef struct {
    Arena *arena;
    Reading *reading;
    Targets targets;
    Diagnostics *diags;
    Map bodies;    // function -> Syntax
    Map summaries; // function and arguments -> Summary
    Map said;      // what is said only once
    Map walked;    // the places of the functions that were
    Cursors templates;
    unsigned call_depth;
} Analysis;

typedef struct Loop {
    const struct Loop *outer;
    const Syntax *left_at;    // a condition on which some threads have left it
    const Syntax *skipped_at; // one on which some have gone to its next turn
    State leaving;            // what holds at its breaks and continues
    bool is_switch;
} Loop;

// One walk of one function.
typedef struct {
    Analysis *analysis;
    CXCursor function;
    bool on_device;
    Summary *summary;
    State state;
    const Syntax *divergence; // the innermost enclosing condition that varies
    bool in_first_warp;       // under a test such as `threadIdx.x < 32`
    Loop *loop;
    const Syntax *configuration; // of the last launch
    unsigned steps;
} Flow;

// Walks the definition, unless it was walked with these arguments before.
const Summary *flow_function(Analysis *analysis, CXCursor function, const Value *arguments, size_t count);
void flow_statement(Flow *flow, const Syntax *node);
Value flow_expression(Flow *flow, const Syntax *node);
Value flow_call(Flow *flow, const Syntax *node);

Value *flow_lookup(Flow *flow, const void *variable);
void flow_bind(Flow *flow, const void *variable, Value value, const Syntax *set_by);

Value value_merge(Value a, Value b);

static inline bool value_is(Value value, int64_t constant) {
    return (value.facts & FACT_CONSTANT) && value.constant == constant;
}

// True the first time that it is asked about this rule and place.
bool flow_first_time(Flow *flow, Rule rule, CXCursor place);
// One finding for a rule and place, whatever the instantiation. None in a system header.
void flow_report(Flow *flow, Severity severity, Rule rule, const Syntax *place, const char *message,
                 const char *advice);
