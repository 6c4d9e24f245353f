// Finds what some devices lack or do slowly, and notes the launches.
#include "check/analysis/rules.h"

#include "kernel/import/discover.h"
#include "support/text.h"

enum { MOST_THREADS = 1024 };

static bool is_for(const Flow *flow, Targets target) {
    return flow->analysis->targets & target;
}

void limits_assembly(Flow *flow, const Syntax *statement) {
    for (size_t i = 0; i < statement->count; i++)
        if (flow_lookup(flow, syntax_variable(&statement->children[i])))
            flow_lookup(flow, syntax_variable(&statement->children[i]))->facts &= ~FACT_CONSTANT;
    // An empty template only fences the compiler.
    if (flow->on_device && !syntax_line_mentions(statement->cursor, "(\"\""))
        flow_report(flow, SEVERITY_WARNING, RULE_INLINE_PTX, statement,
                    "inline PTX runs only on NVIDIA devices",
                    "use the intrinsic that does the same, or plain C++");
}

void limits_warp_operation(Flow *flow, const Call *call) {
    if (is_for(flow, FOR_OPENCL) && flow_first_time(flow, RULE_WARP_OPERATION, flow->function))
        flow_report(
            flow, SEVERITY_NOTE, RULE_WARP_OPERATION, call->node,
            arena_printf(flow->analysis->arena,
                         "'%s' takes barriers of the whole block on an OpenCL device that has no warps",
                         call->name),
            "where speed matters, exchange values through __shared__ memory with fewer barriers");
}

void limits_atomic(Flow *flow, const Call *call) {
    enum CXTypeKind kind = syntax_type(call->node).kind;
    if (is_for(flow, FOR_OPENCL) && text_starts_with(call->name, "atomicAdd") &&
        (kind == CXType_Float || kind == CXType_Double) &&
        flow_first_time(flow, RULE_SLOW_ATOMIC, flow->function))
        flow_report(flow, SEVERITY_NOTE, RULE_SLOW_ATOMIC, call->node,
                    "a floating-point 'atomicAdd' becomes a compare-and-swap loop on most OpenCL devices",
                    "add up within each block first, so that few threads contend");
}

static uint64_t constant_argument(const Call *call, size_t index) {
    bool is_known = index < call->count && (call->values[index].facts & FACT_CONSTANT);
    return is_known && call->values[index].constant > 0 ? (uint64_t)call->values[index].constant : 0;
}

void limits_launch(Flow *flow, const Call *call) {
    Reading *reading = flow->analysis->reading;
    uint64_t threads = constant_argument(call, 1);
    Launch launch = {.has_one_block = constant_argument(call, 0) == 1,
                     .shared_bytes = constant_argument(call, 2)};
    if (threads && threads <= MOST_THREADS) {
        launch.size[1] = call->values[1].rows ? call->values[1].rows : 1;
        launch.size[2] = call->values[1].layers ? call->values[1].layers : 1;
        launch.size[0] = (unsigned)(threads / launch.size[1] / launch.size[2]);
        launch.size_at = cursor_location(reading->arena, call->arguments[1].cursor);
    }
    if (launch.shared_bytes)
        launch.shared_at = cursor_location(reading->arena, call->arguments[2].cursor);
    VECTOR_PUSH(reading->arena, &reading->launches, launch);
    flow->configuration = call->node;
}

void limits_launched(Flow *flow, const Call *call, CXCursor callee) {
    Reading *reading = flow->analysis->reading;
    if (call->node->count > 1 && flow->configuration == &call->node->children[1] &&
        clang_isDeclaration(callee.kind))
        reading->launches.items[reading->launches.count - 1].kernel = cursor_identity(callee);
}

void limits_managed_memory(Flow *flow, const Call *call) {
    if (flow_first_time(flow, RULE_MANAGED_MEMORY, flow->function))
        flow_report(flow, SEVERITY_NOTE, RULE_MANAGED_MEMORY, call->node,
                    "managed memory may stay on the host, where kernels reach it slowly",
                    "use cudaMalloc and explicit copies for data that kernels read often");
}
