// Where the walk of flow.h shows the rules what it meets.
#pragma once

#include "check/analysis/flow.h"

typedef enum {
    INTRINSIC_BARRIER,
    INTRINSIC_FENCE,
    INTRINSIC_WARP_BARRIER,
    INTRINSIC_SHUFFLE,
    INTRINSIC_BALLOT, // gives a mask of lanes
    INTRINSIC_VOTE,
    INTRINSIC_ATOMIC,
    INTRINSIC_THREAD_RANK,
    INTRINSIC_LAUNCH,
    INTRINSIC_COOPERATIVE_LAUNCH,
    INTRINSIC_MANAGED,
    INTRINSIC_DIMENSIONS,
} IntrinsicKind;

typedef struct {
    const char *name;
    IntrinsicKind kind;
    bool takes_mask; // as its first argument
} Intrinsic;

typedef struct {
    const Syntax *node;
    const char *name;
    const Intrinsic *intrinsic; // may be NULL
    const Syntax *arguments;
    const Value *values;
    size_t count;
    unsigned varying; // FACT_VARYING, if an argument or the object has it
} Call;

bool analysis_is_device_code(CXCursor function);

void lanes_arithmetic(Flow *flow, const Syntax *node, enum CXBinaryOperatorKind kind, Value left,
                      Value right);
// The value as it is once it has the type of the declaration, cast or assigned place.
Value lanes_convert(Flow *flow, const Syntax *destination, Value value);
Value lanes_return(Flow *flow, const Syntax *statement, Value value);
void lanes_loop(Flow *flow, const Syntax *place, const Syntax *condition, const Syntax *step);
void lanes_operation(Flow *flow, const Call *call);
void lanes_library_call(Flow *flow, const Call *call);
bool lanes_selects_first_warp(Flow *flow, const Syntax *condition);
void lanes_inherit(Flow *flow, const Summary *callee);
void lanes_finish(Flow *flow);

// Returns the facts that the result has for later shifts.
unsigned shifts_arithmetic(Flow *flow, const Syntax *node, enum CXBinaryOperatorKind kind, Value left,
                           Value right);

// A block's barrier, or a call that holds one.
void barriers_reach(Flow *flow, const Syntax *call, const char *name);
void barriers_access(Flow *flow, const Syntax *element, Value array, Value index, bool is_read);

void limits_assembly(Flow *flow, const Syntax *statement);
void limits_warp_operation(Flow *flow, const Call *call);
void limits_atomic(Flow *flow, const Call *call);
// The configuration of a launch, and afterwards any call, which may be the kernel's that it belongs to.
void limits_launch(Flow *flow, const Call *call);
void limits_launched(Flow *flow, const Call *call, CXCursor callee);
void limits_managed_memory(Flow *flow, const Call *call);
