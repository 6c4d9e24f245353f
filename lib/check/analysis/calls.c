// Calls: CUDA's built-in functions are known by name, and the user's own are walked.
#include "check/analysis/flow.h"

#include "check/analysis/rules.h"
#include "support/text.h"

static const Intrinsic intrinsics[] = {
    // The first row whose name starts the callee's counts.
    {"__syncthreads", INTRINSIC_BARRIER, false},
    {"__syncwarp", INTRINSIC_WARP_BARRIER, true},
    {"__threadfence", INTRINSIC_FENCE, false},
    {"__shfl_sync", INTRINSIC_SHUFFLE, true},
    {"__shfl_up_sync", INTRINSIC_SHUFFLE, true},
    {"__shfl_down_sync", INTRINSIC_SHUFFLE, true},
    {"__shfl_xor_sync", INTRINSIC_SHUFFLE, true},
    {"__shfl", INTRINSIC_SHUFFLE, false},
    {"__ballot_sync", INTRINSIC_BALLOT, true},
    {"__ballot", INTRINSIC_BALLOT, false},
    {"__activemask", INTRINSIC_BALLOT, false},
    {"__match_", INTRINSIC_BALLOT, true},
    {"__all_sync", INTRINSIC_VOTE, true},
    {"__any_sync", INTRINSIC_VOTE, true},
    {"__uni_sync", INTRINSIC_VOTE, true},
    {"__reduce_", INTRINSIC_VOTE, true},
    {"__all", INTRINSIC_VOTE, false},
    {"__any", INTRINSIC_VOTE, false},
    {"atomic", INTRINSIC_ATOMIC, false},
    {"sync", INTRINSIC_FENCE, false}, // a cooperative group's, of whatever size
    {"thread_rank", INTRINSIC_THREAD_RANK, false},
    {"cudaConfigureCall", INTRINSIC_LAUNCH, false},
    {"__cudaPushCallConfiguration", INTRINSIC_LAUNCH, false},
    {"cudaLaunchCooperativeKernel", INTRINSIC_COOPERATIVE_LAUNCH, false},
    {"cudaMallocManaged", INTRINSIC_MANAGED, false},
    {"dim3", INTRINSIC_DIMENSIONS, false},
};

static const Intrinsic *find_intrinsic(const char *name) {
    for (size_t i = 0; i < COUNT_OF(intrinsics); i++)
        if (text_starts_with(name, intrinsics[i].name))
            return &intrinsics[i];
    return NULL;
}

static Value of_dimensions(const Call *call) {
    Value product = {.facts = FACT_CONSTANT, .constant = 1};
    for (size_t i = 0; i < call->count; i++) {
        if (syntax_is_default_argument(&call->arguments[i]))
            continue;
        if (!(call->values[i].facts & FACT_CONSTANT))
            return (Value){.facts = call->varying};
        product.constant = (int64_t)((uint64_t)product.constant * (uint64_t)call->values[i].constant);
        product.rows = i == 1 ? (unsigned)call->values[i].constant : i ? product.rows : call->values[i].rows;
        product.layers = i == 2 ? (unsigned)call->values[i].constant
                         : i    ? product.layers
                                : call->values[i].layers;
    }
    return product;
}

static Value of_intrinsic(Flow *flow, const Call *call) {
    switch (call->intrinsic->kind) {
    case INTRINSIC_BARRIER:
        barriers_reach(flow, call->node, call->name);
        return (Value){0};
    case INTRINSIC_FENCE:
        flow->state.stores.count = 0;
        return (Value){0};
    case INTRINSIC_WARP_BARRIER:
    case INTRINSIC_SHUFFLE:
    case INTRINSIC_BALLOT:
    case INTRINSIC_VOTE:
        flow->state.stores.count = 0;
        lanes_operation(flow, call);
        limits_warp_operation(flow, call);
        return (Value){.facts = call->intrinsic->kind == INTRINSIC_BALLOT ? FACT_VARYING | FACT_MASK
                                                                          : call->varying};
    case INTRINSIC_ATOMIC:
        limits_atomic(flow, call);
        return (Value){.facts = FACT_VARYING};
    case INTRINSIC_THREAD_RANK:
        return (Value){.facts = FACT_VARYING | FACT_THREAD};
    case INTRINSIC_LAUNCH:
        limits_launch(flow, call);
        return (Value){0};
    case INTRINSIC_COOPERATIVE_LAUNCH:
        flow->analysis->reading->launches_cooperatively = true;
        return (Value){0};
    case INTRINSIC_MANAGED:
        limits_managed_memory(flow, call);
        return (Value){0};
    case INTRINSIC_DIMENSIONS:
        return of_dimensions(call);
    }
    return (Value){0};
}

static Value of_definition(Flow *flow, const Call *call, CXCursor definition) {
    // An operator that is a method has its object among the arguments.
    int parameters = clang_Cursor_getNumArguments(definition);
    size_t skipped = parameters >= 0 && call->count == (size_t)parameters + 1 ? 1 : 0;
    const Summary *callee =
        flow_function(flow->analysis, definition, call->values + skipped, call->count - skipped);
    if (callee->barriers)
        barriers_reach(flow, call->node, call->name);
    lanes_inherit(flow, callee);
    if (callee->whole_warp_operations || callee->tiled_operations)
        flow->state.stores.count = 0;
    Value result = callee->result;
    result.facts |= definition.kind == CXCursor_FunctionDecl ? 0 : call->varying;
    return result;
}

// The callee may have changed what it was given by reference or by address.
static void forget_constants(Flow *flow, const Call *call, CXCursor callee) {
    for (size_t i = 0; i < call->count; i++) {
        const Syntax *argument = &call->arguments[i];
        CXType parameter = clang_getArgType(clang_getCursorType(callee), (unsigned)i);
        if (clang_getCursorUnaryOperatorKind(argument->cursor) == CXUnaryOperator_AddrOf && argument->count)
            argument = &argument->children[0];
        else if (!text_equal(call->name, "operator=") &&
                 (parameter.kind != CXType_LValueReference ||
                  clang_isConstQualifiedType(clang_getPointeeType(parameter))))
            continue;
        Value *value = flow_lookup(flow, syntax_variable(argument));
        if (value)
            value->facts &= ~FACT_CONSTANT;
    }
}

Value flow_call(Flow *flow, const Syntax *node) {
    Arena *arena = flow->analysis->arena;
    Call call = {.node = node, .name = syntax_callee_name(arena, node)};
    call.arguments = syntax_arguments(node, &call.count);
    Value *values = ARENA_ARRAY(arena, Value, node->count);
    for (size_t i = 0; i < node->count; i++) {
        values[i] = flow_expression(flow, &node->children[i]);
        call.varying |= values[i].facts & FACT_VARYING;
    }
    call.values = values + (node->count - call.count);

    CXCursor callee = clang_getCursorReferenced(node->cursor);
    forget_constants(flow, &call, callee);
    limits_launched(flow, &call, callee);
    bool is_users = clang_isDeclaration(callee.kind) && !cursor_is_in_system_header(callee);
    CXCursor definition = clang_getCursorDefinition(callee);
    if (is_users && flow->on_device && analysis_is_device_code(definition))
        return of_definition(flow, &call, definition);
    if (!is_users && (call.intrinsic = find_intrinsic(call.name)))
        return of_intrinsic(flow, &call);
    if (!is_users)
        lanes_library_call(flow, &call);
    return (Value){.facts = call.varying};
}
