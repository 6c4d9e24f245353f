// Finds assumptions that a warp has 32 lanes. The number alone is none: it must meet a thread's number in
// code that is about warps, or bound a shuffle, or be the width of what holds a ballot.
#include "check/analysis/rules.h"

#include "support/text.h"

enum { LANES = 32, LANE_BITS = 5 };

static void report(Flow *flow, const Syntax *place, const char *message, const char *advice) {
    if (flow->analysis->targets & FOR_HIP)
        flow_report(flow, SEVERITY_WARNING, RULE_WARP_SIZE, place, message, advice);
}

static void suspect(Flow *flow, Suspicion suspicion) {
    FOR_EACH (earlier, flow->summary->suspicions)
        if (earlier->place == suspicion.place)
            return;
    VECTOR_PUSH(flow->analysis->arena, &flow->summary->suspicions, suspicion);
}

static bool is_32_bit_integer(CXType type) {
    type = clang_getCanonicalType(type);
    return type.kind == CXType_Int || type.kind == CXType_UInt;
}

void lanes_arithmetic(Flow *flow, const Syntax *node, enum CXBinaryOperatorKind kind, Value left,
                      Value right) {
    if (kind == CXBinaryOperator_And && (left.facts & FACT_CONSTANT)) {
        Value swapped = left;
        left = right;
        right = swapped;
    }
    bool takes_lane = (kind == CXBinaryOperator_Rem && value_is(right, LANES)) ||
                      (kind == CXBinaryOperator_And && value_is(right, LANES - 1));
    bool takes_warp =
        (kind == CXBinaryOperator_Div && value_is(right, LANES)) ||
        (kind == CXBinaryOperator_Shr && value_is(right, LANE_BITS)) ||
        (kind == CXBinaryOperator_And && (right.facts & FACT_CONSTANT) && (int32_t)right.constant == -LANES);
    if (takes_lane && (left.facts & FACT_THREAD))
        suspect(flow, (Suspicion){node, "this finds a thread's lane as if a warp had 32"});
    else if (takes_warp && (left.facts & FACT_THREAD))
        suspect(flow, (Suspicion){node, "this finds a thread's warp as if a warp had 32 lanes"});
    else if (takes_warp && (left.facts & FACT_BLOCK_SIZE))
        suspect(flow, (Suspicion){node, "this counts warps as if each had 32 lanes"});
    else if (kind == CXBinaryOperator_Shl && (right.facts & FACT_LANE) &&
             is_32_bit_integer(syntax_type(node)) && (left.facts & FACT_CONSTANT))
        report(flow, node, "this 32-bit value is shifted by a lane's number, which can reach 63",
               "shift a 64-bit value, such as 1ull");
}

static Value narrow(Flow *flow, const Syntax *place, CXType type, Value value) {
    if (!(value.facts & FACT_MASK) || type.kind == CXType_Auto)
        return value;
    if (is_32_bit_integer(type))
        report(flow, place, "a mask of lanes is kept in 32 bits, so it loses lanes 32 to 63",
               "keep it in 'auto' or 'unsigned long long'");
    if (is_32_bit_integer(type) || clang_getCanonicalType(type).kind == CXType_Bool)
        value.facts &= ~FACT_MASK;
    return value;
}

Value lanes_convert(Flow *flow, const Syntax *destination, Value value) {
    bool is_name = syntax_kind(destination) == CXCursor_DeclRefExpr;
    CXCursor typed = is_name ? clang_getCursorReferenced(destination->cursor) : destination->cursor;
    return narrow(flow, destination, clang_getCursorType(typed), value);
}

Value lanes_return(Flow *flow, const Syntax *statement, Value value) {
    return narrow(flow, statement, clang_getCursorResultType(flow->function), value);
}

// Marks the counter of `for (d = 16; d > 0; d /= 2)` or `for (d = 1; d < 32; d *= 2)`.
void lanes_loop(Flow *flow, const Syntax *place, const Syntax *condition, const Syntax *step) {
    if (condition->count != 2 || !step->count || clang_getCursorUnaryOperatorKind(step->cursor))
        return;
    const void *variable = syntax_variable(&step->children[0]);
    if (!variable || variable != syntax_variable(&condition->children[0]))
        return;
    Value bound = flow_expression(flow, &condition->children[1]);
    Value *counter = flow_lookup(flow, variable);
    if (counter && (value_is(*counter, LANES / 2) || value_is(bound, LANES) || value_is(bound, LANES / 2)))
        counter->half_warp = place;
}

// Returns whether the shuffle spans the hardware's whole warp.
static bool check_shuffle(Flow *flow, const Call *call) {
    size_t lane = call->intrinsic->takes_mask + 1;
    if (lane >= call->count)
        return true;
    if (lane + 1 < call->count && !syntax_is_default_argument(&call->arguments[lane + 1]) &&
        !(call->values[lane + 1].facts & FACT_WARP_SIZE))
        return false;
    static const char advice[] = "derive it from warpSize, or give the shuffle a width of 32";
    Value value = call->values[lane];
    if (value.half_warp)
        report(flow, value.half_warp, "this loop of shuffles covers 32 lanes, not the whole warp", advice);
    else if (value_is(value, LANES - 1) && !strstr(call->name, "xor"))
        report(flow, &call->arguments[lane], "lane 31 is the last only in a warp of 32", advice);
    return true;
}

void lanes_operation(Flow *flow, const Call *call) {
    if (text_equal(call->name, "__activemask"))
        return;
    // Groups of 32 that only wait for each other are as right in a wider warp.
    bool is_whole = call->intrinsic->kind == INTRINSIC_SHUFFLE
                        ? check_shuffle(flow, call)
                        : call->intrinsic->kind != INTRINSIC_WARP_BARRIER;
    *(is_whole ? &flow->summary->whole_warp_operations : &flow->summary->tiled_operations) += 1;
    if (!call->intrinsic->takes_mask || !call->count || !(call->values[0].facts & FACT_CONSTANT) ||
        (uint32_t)call->values[0].constant != UINT32_MAX ||
        clang_Type_getSizeOf(syntax_type(&call->arguments[0])) > 4)
        return;
    // A function's shuffles mostly share one mask, and one finding is enough to tell of it.
    if (flow_first_time(flow, RULE_WARP_SIZE, flow->function))
        report(flow, call->node,
               arena_printf(flow->analysis->arena, "the mask of this '%s' means all lanes, but names only 32",
                            call->name),
               "pass __activemask(), or a mask as wide as warpSize");
}

void lanes_library_call(Flow *flow, const Call *call) {
    static const char *const narrow_functions[] = {"__popc", "__ffs", "__clz", "__brev"};
    for (size_t i = 0; call->count == 1 && i < COUNT_OF(narrow_functions); i++)
        if (text_equal(call->name, narrow_functions[i]) && (call->values[0].facts & FACT_MASK))
            report(flow, call->node,
                   arena_printf(flow->analysis->arena, "'%s' sees only 32 lanes of this mask", call->name),
                   arena_printf(flow->analysis->arena, "call '%sll'", call->name));
}

bool lanes_selects_first_warp(Flow *flow, const Syntax *condition) {
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(condition->cursor);
    if (condition->count != 2 || (kind != CXBinaryOperator_LT && kind != CXBinaryOperator_LE))
        return false;
    Value bound = flow_expression(flow, &condition->children[1]);
    return (flow_expression(flow, &condition->children[0]).facts & FACT_THREAD) &&
           (value_is(bound, LANES - (kind == CXBinaryOperator_LE)) || (bound.facts & FACT_WARP_SIZE));
}

void lanes_inherit(Flow *flow, const Summary *callee) {
    if (callee == flow->summary)
        return;
    flow->summary->whole_warp_operations |= callee->whole_warp_operations;
    flow->summary->tiled_operations |= callee->tiled_operations;
    FOR_EACH (suspicion, callee->suspicions)
        suspect(flow, *suspicion);
}

// Groups of 32 are right on any hardware, until something spans the hardware's own warp.
void lanes_finish(Flow *flow) {
    if (!flow->summary->whole_warp_operations)
        return;
    FOR_EACH (suspicion, flow->summary->suspicions)
        report(flow, suspicion->place, suspicion->message,
               "use warpSize, which is 64 on AMD's data-centre GPUs");
}
