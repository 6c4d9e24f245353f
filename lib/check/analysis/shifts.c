// Finds the idioms in which a shift's count reaches the width of its value:
//     x >> (32 - n)      (1 << n) - 1      ~0u << n
#include "check/analysis/rules.h"

static void report(Flow *flow, const Syntax *place) {
    if (flow->on_device && (flow->analysis->targets & FOR_HIP) &&
        flow_first_time(flow, RULE_WIDE_SHIFT, flow->function))
        flow_report(flow, SEVERITY_NOTE, RULE_WIDE_SHIFT, place,
                    "if this shifts by the whole width, AMD's devices keep the bits that NVIDIA's shift out",
                    "where the count can be that large, test for it");
}

unsigned shifts_arithmetic(Flow *flow, const Syntax *node, enum CXBinaryOperatorKind kind, Value left,
                           Value right) {
    if (kind == CXBinaryOperator_Rem ||
        (kind == CXBinaryOperator_And && (right.facts & FACT_CONSTANT) && (uint64_t)right.constant < 64))
        return FACT_BOUNDED;
    // A power of two that was given a name is a size, which is never meant to wrap.
    if (kind == CXBinaryOperator_Sub && (left.facts & FACT_POWER) && value_is(right, 1) &&
        clang_getCursorBinaryOperatorKind(node->children[0].cursor) == CXBinaryOperator_Shl)
        report(flow, node);
    if (right.facts & FACT_CONSTANT)
        return 0;
    if (kind == CXBinaryOperator_Sub)
        return value_is(left, 32) || value_is(left, 64) ? FACT_REST : 0;
    if ((kind != CXBinaryOperator_Shl && kind != CXBinaryOperator_Shr) || (right.facts & FACT_BOUNDED))
        return 0;
    if ((right.facts & FACT_REST) || value_is(left, -1) || value_is(left, UINT32_MAX))
        report(flow, node);
    return kind == CXBinaryOperator_Shl && value_is(left, 1) ? FACT_POWER : 0;
}
