// What a kernel needs of its device. That is a note, and an error once a device that lacks it is named.
#include "check/analysis/analysis.h"

#include "cu2port/abi.h"
#include "kernel/import/discover.h"

#include <inttypes.h>

typedef struct {
    Reading *reading;
    Verdicts *verdicts;
    const char *name;
    Location location;
} Subject;

static const struct {
    unsigned flag;
    Need need;
    Rule rule;
    const char *what, *advice;
} features[] = {
    {CU2PORT_KERNEL_DOUBLES, NEED_DOUBLES, RULE_NEEDS_DOUBLES, "computes in double precision",
     "use float where it is enough; a literal such as 0.5 is a double, and 0.5f is not"},
    {CU2PORT_KERNEL_ATOMICS_64, NEED_WIDE_ATOMICS, RULE_NEEDS_ATOMICS_64, "uses 64-bit atomics",
     "use 32-bit counters where they are enough"},
    {CU2PORT_KERNEL_STORED_POINTERS, NEED_STORED_POINTERS, RULE_STORED_POINTERS,
     "needs shared virtual memory, for a stored pointer, a texture or a launch",
     "pass each pointer as an argument of its own, and store indices"},
};

// `finding` says what is needed. HIP runs on AMD's devices, whichever are named.
static void require(const Subject *subject, Targets target, Need need, uint64_t amount, Diagnostic finding) {
    Arena *arena = subject->reading->arena;
    Aim aim = subject->reading->aim;
    Devices devices = target == FOR_HIP ? devices_named("amd") : aim.devices;
    Lack lack = devices_lack(devices, need, amount);
    if (!lack.device || !(aim.targets & target))
        return;
    bool is_named = devices & aim.devices;
    const char *who = devices ? arena_printf(arena, "'%s' devices", lack.device) : "some OpenCL devices";
    finding.severity = is_named ? SEVERITY_ERROR : SEVERITY_NOTE;
    finding.message = lack.has ? arena_printf(arena, "%s %s, and %s allow only %" PRIu64, subject->name,
                                              finding.message, who, lack.has)
                               : arena_printf(arena, "%s %s, which %s %slack", subject->name, finding.message,
                                              who, is_named ? "may " : "");
    verdicts_add(subject->verdicts, target, finding);
}

static void require_shared_memory(const Subject *subject, uint64_t bytes, Location location) {
    Diagnostic finding = {
        .rule = RULE_SHARED_MEMORY_SIZE,
        .location = location,
        .message = arena_printf(subject->reading->arena, "has %" PRIu64 " bytes of shared memory", bytes),
        .advice = "use smaller tiles, or choose by cudaDeviceProp.sharedMemPerBlock"};
    require(subject, FOR_OPENCL, NEED_SHARED_BYTES, bytes, finding);
    require(subject, FOR_HIP, NEED_SHARED_BYTES, bytes, finding);
}

// The runtime splits a block whose threads share nothing, and folds one that is stepped.
static bool needs_whole_block(const DeviceKernel *kernel) {
    unsigned sharing = CU2PORT_KERNEL_DYNAMIC_SHARED | CU2PORT_KERNEL_SCRATCH | CU2PORT_KERNEL_WARPS |
                       CU2PORT_KERNEL_BARRIERS;
    return ((kernel->flags & sharing) || kernel->static_shared_size) &&
           !(kernel->flags & CU2PORT_KERNEL_STEPPED);
}

static void require_for_launch(const Subject *subject, const DeviceKernel *kernel, const Launch *launch) {
    unsigned threads = launch->size[0] * launch->size[1] * launch->size[2];
    if (launch->shared_bytes)
        require_shared_memory(subject, kernel->static_shared_size + launch->shared_bytes, launch->shared_at);
    if (needs_whole_block(kernel))
        require(subject, FOR_OPENCL, NEED_THREADS, threads,
                (Diagnostic){.rule = RULE_BLOCK_SIZE,
                             .location = launch->size_at,
                             .message = arena_printf(subject->reading->arena,
                                                     "has blocks of %u threads that work together", threads),
                             .advice = "choose by cudaDeviceProp.maxThreadsPerBlock, or translate with "
                                       "--stepped"});
}

void analysis_of_needs(Reading *reading, const Unit *unit, const DeviceProgram *program) {
    FOR_EACH (kernel, program->kernels) {
        if (clang_Cursor_isNull(kernel->cursor))
            continue;
        ReadKernel *own = reading_kernel(reading, kernel->cursor);
        Subject subject = {
            reading, &reading->of_unit, "a kernel of a CUDA library", {unit->options.path, 0, 0}};
        if (own)
            subject = (Subject){reading, &own->verdicts, arena_printf(reading->arena, "'%s'", own->name),
                                own->location};
        for (size_t i = 0; i < COUNT_OF(features); i++)
            require(&subject, FOR_OPENCL, features[i].need, (kernel->flags & features[i].flag) != 0,
                    (Diagnostic){.rule = features[i].rule,
                                 .location = subject.location,
                                 .message = features[i].what,
                                 .advice = own ? features[i].advice : NULL});
        require_shared_memory(&subject, kernel->static_shared_size, subject.location);
        FOR_EACH (launch, reading->launches)
            if (launch->kernel == cursor_identity(kernel->cursor))
                require_for_launch(&subject, kernel, launch);
    }
}
