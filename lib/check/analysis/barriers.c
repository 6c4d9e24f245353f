// Finds barriers that some threads may miss, and exchanges through shared memory that have no barrier at all.
#include "check/analysis/rules.h"

#include "support/text.h"

static const Syntax *condition_of_leaving(const Flow *flow) {
    for (const Loop *loop = flow->loop; loop; loop = loop->outer)
        if (loop->left_at || loop->skipped_at)
            return loop->left_at ? loop->left_at : loop->skipped_at;
    return flow->state.left_at;
}

void barriers_reach(Flow *flow, const Syntax *call, const char *name) {
    Arena *arena = flow->analysis->arena;
    flow->summary->barriers++;
    flow->state.stores.count = 0;
    const Syntax *cause = flow->divergence ? flow->divergence : condition_of_leaving(flow);
    if (!cause || flow->state.has_ended || !flow_first_time(flow, RULE_DIVERGENT_BARRIER, cause->cursor))
        return;
    const char *barrier = text_starts_with(name, "__syncthreads")
                              ? "this barrier"
                              : arena_printf(arena, "the barrier in '%s'", name);
    const char *message = flow->divergence
                              ? "%s is under a condition that may differ between threads, at line %u"
                              : "%s is missed by the threads that leave on the condition at line %u";
    // NOLINTNEXTLINE(clang-diagnostic-format-nonliteral)
    message = arena_printf(arena, message, barrier, cursor_location(arena, cause->cursor).line);
    flow_report(flow, SEVERITY_WARNING, RULE_DIVERGENT_BARRIER, call, message,
                "let every thread reach the barrier, and put only the work under the condition");
}

// Whether one index is the other with something added or taken away: a neighbour's element.
static bool is_neighbour(Arena *arena, const Syntax *own, const Syntax *other) {
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(other->cursor);
    if (other->count != 2 ||
        (kind != CXBinaryOperator_Add && kind != CXBinaryOperator_Sub && kind != CXBinaryOperator_Xor))
        return false;
    return syntax_equal(arena, own, &other->children[0]) || syntax_equal(arena, own, &other->children[1]);
}

// A neighbour's element may well be another of the thread's own. So the code must also show that it counts
// on a warp: by `volatile`, or by running in the first warp only.
void barriers_access(Flow *flow, const Syntax *element, Value array, Value index, bool is_read) {
    Arena *arena = flow->analysis->arena;
    bool is_volatile = clang_isVolatileQualifiedType(clang_getCursorType(element->cursor));
    if (!(index.facts & FACT_VARYING) || !(array.facts & FACT_SHARED) ||
        !(is_volatile || flow->in_first_warp))
        return;
    const Syntax *base = &element->children[0];
    while (syntax_kind(base) == CXCursor_ArraySubscriptExpr && base->count)
        base = &base->children[0];
    Store access = {syntax_variable(base), syntax_last(element)};
    if (!is_read) {
        VECTOR_PUSH(arena, &flow->state.stores, access);
        return;
    }
    FOR_EACH (store, flow->state.stores) {
        if (store->array != access.array || !is_neighbour(arena, store->index, access.index))
            continue;
        flow->summary->whole_warp_operations++;
        if (flow_first_time(flow, RULE_WARP_SYNCHRONOUS, flow->function))
            flow_report(flow, SEVERITY_WARNING, RULE_WARP_SYNCHRONOUS, element,
                        "this reads what another lane has just written, with no barrier between them",
                        "call __syncwarp() between each write and read, or use shuffles");
        return;
    }
}
