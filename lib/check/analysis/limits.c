// Finds what some devices lack, or do slowly.
#include "check/analysis/rules.h"

#include "check/analysis/analysis.h"
#include "support/text.h"

enum { PORTABLE_BLOCK_SIZE = 256, AMD_SHARED_MEMORY = 64 << 10 };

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
            flow, SEVERITY_WARNING, RULE_WARP_OPERATION, call->node,
            arena_printf(flow->analysis->arena,
                         "'%s' is emulated on OpenCL, with local memory and a barrier for the whole block",
                         call->name),
            "where speed matters, exchange values through __shared__ memory with fewer barriers");
}

void limits_atomic(Flow *flow, const Call *call) {
    enum CXTypeKind kind = syntax_type(call->node).kind;
    if (is_for(flow, FOR_OPENCL) && text_starts_with(call->name, "atomicAdd") &&
        (kind == CXType_Float || kind == CXType_Double) &&
        flow_first_time(flow, RULE_SLOW_ATOMIC, flow->function))
        flow_report(flow, SEVERITY_NOTE, RULE_SLOW_ATOMIC, call->node,
                    "a floating-point 'atomicAdd' becomes a compare-and-swap loop on OpenCL",
                    "add up within each block first, so that few threads contend");
}

static bool exceeds(const Call *call, size_t argument, int64_t limit) {
    return argument < call->count && (call->values[argument].facts & FACT_CONSTANT) &&
           call->values[argument].constant > limit;
}

void limits_launch(Flow *flow, const Call *call) {
    Arena *arena = flow->analysis->arena;
    if (is_for(flow, FOR_OPENCL) && exceeds(call, 1, PORTABLE_BLOCK_SIZE))
        flow_report(flow, SEVERITY_WARNING, RULE_BLOCK_SIZE, &call->arguments[1],
                    arena_printf(arena,
                                 "a block of %lld threads is more than the %d that some OpenCL devices allow",
                                 (long long)call->values[1].constant, PORTABLE_BLOCK_SIZE),
                    "use 256 or fewer, or choose by cudaDeviceProp.maxThreadsPerBlock");
    int limit = is_for(flow, FOR_OPENCL) ? OPENCL_LEAST_LOCAL_MEMORY : AMD_SHARED_MEMORY;
    if (exceeds(call, 2, limit))
        flow_report(flow, SEVERITY_WARNING, RULE_SHARED_MEMORY_SIZE, &call->arguments[2],
                    arena_printf(arena,
                                 "%lld bytes of shared memory are more than the %d that some devices have",
                                 (long long)call->values[2].constant, limit),
                    "use smaller tiles, or choose by cudaDeviceProp.sharedMemPerBlock");
}

void limits_managed_memory(Flow *flow, const Call *call) {
    if (flow_first_time(flow, RULE_MANAGED_MEMORY, flow->function))
        flow_report(flow, SEVERITY_NOTE, RULE_MANAGED_MEMORY, call->node,
                    "managed memory may stay on the host, where kernels reach it slowly",
                    "use cudaMalloc and explicit copies for data that kernels read often");
}
