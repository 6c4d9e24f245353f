// Reports what kernel/analysis/hazards.h finds, for each shape of block that a kernel is launched with.
#include "check/analysis/order.h"

#include "kernel/analysis/hazards.h"
#include "kernel/import/discover.h"
#include "support/path.h"
#include "support/text.h"

enum { MOST_SHAPES = 3 };

typedef VECTOR(SampledLaunch) SampledLaunches;

static SampledLaunches launches_of(const Reading *reading, const Unit *unit, CXCursor kernel,
                                   const KernelTree *tree) {
    SampledLaunch usual = {{0}, tree->warp_size, !reading->launches_cooperatively, unit->files};
    SampledLaunches found = {0};
    FOR_EACH (launch, reading->launches) {
        if (launch->kernel != cursor_identity(kernel))
            continue;
        SampledLaunch sampled = usual;
        sampled.blocks_may_queue = !launch->has_one_block;
        memcpy(sampled.size, launch->size, sizeof sampled.size);
        bool is_new = true;
        FOR_EACH (earlier, found) {
            bool is_same = !memcmp(earlier->size, sampled.size, sizeof sampled.size);
            earlier->blocks_may_queue |= is_same && sampled.blocks_may_queue;
            is_new &= !is_same;
        }
        if (is_new && found.count < MOST_SHAPES)
            VECTOR_PUSH(reading->arena, &found, sampled);
    }
    if (!found.count)
        VECTOR_PUSH(reading->arena, &found, usual);
    return found;
}

static const char *other_place(Arena *arena, Clash clash) {
    return clash.other.path && !text_equal(clash.at.path, clash.other.path)
               ? arena_printf(arena, "%s:%u", path_name(clash.other.path), clash.other.line)
               : arena_printf(arena, "line %u", clash.other.line);
}

static void report(Reading *reading, ReadKernel *kernel, const Hazards *found) {
    Arena *arena = reading->arena;
    Targets targets = reading->aim.targets;
    if (found->race.at.path)
        verdicts_add(
            &kernel->verdicts, targets,
            (Diagnostic){SEVERITY_WARNING, RULE_WARP_RACE, found->race.at,
                         arena_printf(arena, "this %s what another warp %s at %s, with no barrier between",
                                      found->race_reads ? "reads" : "overwrites",
                                      found->race_reads ? "writes" : "reads",
                                      other_place(arena, found->race)),
                         "call __syncthreads() between the two"});
    else if (found->stale.at.path)
        verdicts_add(
            &kernel->verdicts, targets & FOR_HIP,
            (Diagnostic){SEVERITY_WARNING, RULE_LANE_RACE, found->stale.at,
                         arena_printf(arena,
                                      "this reads what another lane writes at %s, and may be moved above it",
                                      other_place(arena, found->stale)),
                         "call __syncwarp() between the two"});
    if (found->barrier.at.path)
        verdicts_add(
            &kernel->verdicts, targets & FOR_HIP,
            (Diagnostic){SEVERITY_WARNING, RULE_UNMATCHED_BARRIER, found->barrier.at,
                         arena_printf(arena, "some threads go around this barrier, and then wait at %s",
                                      other_place(arena, found->barrier)),
                         "let every thread reach the barrier, and put only the work under the condition"});
    if (found->wait.at.path)
        verdicts_add(
            &kernel->verdicts, targets,
            (Diagnostic){SEVERITY_WARNING, RULE_BLOCK_WAIT, found->wait.at,
                         arena_printf(arena,
                                      "this waits for what a later block writes at %s, and that block "
                                      "may not start until this one ends",
                                      other_place(arena, found->wait)),
                         "split the kernel there, or launch it with cudaLaunchCooperativeKernel"});
}

void analysis_of_order(Reading *reading, const Unit *unit, const DeviceProgram *program,
                       const KernelTree *tree) {
    for (size_t i = 0; i < program->kernels.count; i++) {
        CXCursor cursor = program->kernels.items[i].cursor;
        ReadKernel *kernel = reading_kernel(reading, cursor);
        SampledLaunches launches = kernel ? launches_of(reading, unit, cursor, tree) : (SampledLaunches){0};
        FOR_EACH (launch, launches) {
            Hazards found = hazards_find(tree->kernels.items[i], launch);
            report(reading, kernel, &found);
        }
    }
}
