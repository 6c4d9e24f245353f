#include "project/check/inspection.h"

#include "check/analysis/order.h"
#include "frontend/errors.h"
#include "mapping/headers.h"
#include "project/check/cause.h"
#include "project/jobs/jobs.h"
#include "support/path.h"
#include "support/text.h"

static bool look_at_tree(void *context, const KernelTree *tree) {
    Inspection *inspection = context;
    analysis_of_order(&inspection->reading, inspection->unit, inspection->program, tree);
    return inspection->reading.aim.targets & FOR_OPENCL;
}

// The name or header of CUDA's that OpenCL lacks, if that is what the error says.
static const char *lacking_name(Arena *arena, const Diagnostic *error) {
    const char *name = error->rule == RULE_UNSUPPORTED_API ? cause_quoted_name(arena, error) : "";
    const NameRow *row = name_find(name);
    return (row && !row->on_opencl) || header_find(name) || text_starts_with(name, "thrust/") ? name : NULL;
}

static void add_unread(Inspection *inspection, Targets targets, Diagnostic finding) {
    finding.severity = SEVERITY_WARNING;
    finding.rule = RULE_PARTIAL_ANALYSIS;
    verdicts_add(&inspection->reading.of_unit, targets, finding);
}

// The parser declares only what OpenCL supports, so an error may not hold for HIP.
static void explain_errors(Inspection *inspection, const Project *project, Diagnostics *errors) {
    Arena *arena = inspection->reading.arena;
    const Diagnostic *first = errors->list.items[0];
    const char *name = lacking_name(arena, first);
    if (name) {
        add_unread(inspection, FOR_HIP,
                   (Diagnostic){.location = first->location,
                                .message = arena_printf(arena,
                                                        "cu2port has no declaration of '%s', so the kernels "
                                                        "beside it are checked only in part",
                                                        name)});
        return;
    }
    if (first->rule == RULE_UNSUPPORTED_LAUNCH)
        return;
    Diagnostic cause = cause_of_errors(arena, project, inspection->source, inspection->passes, errors);
    *errors = (Diagnostics){.arena = arena};
    if (inspection->source->language != LANGUAGE_CUDA) {
        cause.message =
            arena_printf(arena, "'%s' does not parse alone: %s", inspection->source->shown, first->message);
        cause.advice = "check it together with a file that includes it, or exclude it";
        add_unread(inspection, FOR_BOTH, cause);
        return;
    }
    verdicts_add(&inspection->reading.of_unit, FOR_BOTH, cause);
    diag_append_all(errors, &(Diagnostics){.list = {&(Diagnostic *){&cause}, 1, 1}});
}

static Inspection *inspection_new(Arena *arena, const ProjectFile *source, Aim aim) {
    Inspection *inspection = ARENA_NEW(arena, Inspection);
    *inspection = (Inspection){
        .source = source, .reading = reading_new(arena, aim), .observer = {look_at_tree, inspection}};
    return inspection;
}

Inspection *inspection_start(Arena *arena, Project *project, const ProjectFile *source, Aim aim,
                             const Unit *unit, const DeviceProgram *program, Diagnostics *errors) {
    Inspection *inspection = inspection_new(arena, source, aim);
    inspection->is_parsed = unit;
    inspection->unit = unit;
    inspection->program = program;
    UnitOptions options = jobs_unit_options(arena, project, source);
    Unit *damaged = unit ? NULL : unit_parse_despite_errors(&options);
    if (unit || damaged) {
        inspection->passes = coverage_of_unit(arena, unit ? unit : damaged);
        analysis_of_unit(&inspection->reading, unit ? unit : damaged);
    }
    unit_free(damaged);
    if (!unit) {
        jobs_keep_no_result(project);
        explain_errors(inspection, project, errors);
    }
    return inspection;
}

static void put_verdicts(Buffer *out, const Verdicts *verdicts) {
    message_put_diagnostics(out, &verdicts->hip);
    message_put_diagnostics(out, &verdicts->opencl);
}

void inspection_finish(Inspection *inspection, const Diagnostics *refusals, Buffer *result) {
    Reading *reading = &inspection->reading;
    if (inspection->unit)
        analysis_of_needs(reading, inspection->unit, inspection->program);
    FOR_EACH (refusal, refusals->list)
        if ((*refusal)->severity == SEVERITY_ERROR)
            verdicts_add(&reading->of_unit, FOR_OPENCL, **refusal);
    message_put_number(result, inspection->is_parsed);
    message_put_diagnostics(result, &reading->hazards);
    put_verdicts(result, &reading->of_unit);
    message_put_number(result, reading->kernels.count);
    FOR_EACH (kernel, reading->kernels) {
        message_put_text(result, (*kernel)->name);
        message_put_text(result, (*kernel)->location.path);
        message_put_number(result, (*kernel)->location.line);
        put_verdicts(result, &(*kernel)->verdicts);
    }
    message_put_number(result, inspection->passes.count);
    FOR_EACH (pass, inspection->passes) {
        message_put_text(result, pass->path);
        message_put_bytes(result, (const char *)pass->left_out.items,
                          pass->left_out.count * sizeof(LineRange));
    }
}

static bool reaches_cuda(Arena *arena, const Unit *unit) {
    const char *headers = path_join(arena, unit->options.headers, "cuda/");
    FOR_EACH (read, unit->reads)
        if (text_starts_with(*read, headers))
            return true;
    return false;
}

// It is spelled like CUDA's, and neither translator has heard of it.
static bool is_unknown_name(Arena *arena, const Diagnostic *error) {
    return error->rule == RULE_UNSUPPORTED_API && !cause_is_missing_header(error) &&
           !name_find(cause_quoted_name(arena, error));
}

// clang is not the compiler that will build it, so only what is missing counts.
static void inspect_host_source(Inspection *inspection, Project *project) {
    Arena *arena = inspection->reading.arena;
    UnitOptions options = jobs_unit_options(arena, project, inspection->source);
    Unit *unit = unit_parse_host_source(&options, inspection->source->language == LANGUAGE_C);
    if (!unit) {
        add_unread(inspection, FOR_BOTH,
                   (Diagnostic){.location.path = inspection->source->shown,
                                .message = "libclang crashed on this file, or rejected its flags"});
        return;
    }
    inspection->is_parsed = true;
    inspection->passes = coverage_of_unit(arena, unit);
    jobs_note_reads(arena, project, inspection->source, unit);
    Diagnostics errors = {.arena = arena};
    errors_report(arena, unit->device, options.path, &errors);
    bool is_whole = true;
    FOR_EACH (item, errors.list) {
        Diagnostic error = **item;
        const char *name = lacking_name(arena, &error);
        if (name && !cause_is_missing_header(&error))
            error.message = arena_printf(arena, "'%s' is not supported on OpenCL", name);
        if (name && (is_whole || cause_is_missing_header(&error)))
            verdicts_add(&inspection->reading.of_unit, FOR_OPENCL, error);
        else if (is_whole && is_unknown_name(arena, &error) && reaches_cuda(arena, unit))
            verdicts_add(&inspection->reading.of_unit, FOR_BOTH, error);
        else if (is_whole && cause_is_missing_header(&error) && reaches_cuda(arena, unit))
            add_unread(inspection, FOR_BOTH, cause_of_missing_header(arena, &error));
        is_whole &= !cause_is_missing_header(&error);
    }
    if (!is_whole)
        jobs_keep_no_result(project);
    unit_free(unit);
}

void inspection_run(Arena *arena, Project *project, const ProjectFile *source, Aim aim, Buffer *result) {
    Diagnostics refusals = {.arena = arena};
    if (source->language == LANGUAGE_C || source->language == LANGUAGE_CXX) {
        Inspection *inspection = inspection_new(arena, source, aim);
        inspect_host_source(inspection, project);
        inspection_finish(inspection, &refusals, result);
        return;
    }
    Unit *unit = jobs_parse(arena, project, source, 0, &refusals);
    DeviceProgram program = {0};
    Inspection *inspection = inspection_start(arena, project, source, aim, unit, &program, &refusals);
    DeviceOptions options = {.clang = project->options.installation->clang,
                             .observer = &inspection->observer};
    if (unit)
        device_translate(arena, unit, &options, &program, &refusals);
    inspection_finish(inspection, &refusals, result);
    unit_free(unit);
}

static Verdicts read_verdicts(Arena *arena, Message *result) {
    Verdicts verdicts = verdicts_new(arena);
    message_diagnostics(result, &verdicts.hip);
    message_diagnostics(result, &verdicts.opencl);
    return verdicts;
}

static const char *read_text(Arena *arena, Message *result) {
    const char *text = message_text(result);
    return arena_strdup(arena, text ? text : "");
}

Inspection *inspection_read(Arena *arena, const ProjectFile *source, Message *result) {
    Inspection *inspection = inspection_new(arena, source, (Aim){0});
    Reading *reading = &inspection->reading;
    inspection->is_parsed = message_number(result);
    message_diagnostics(result, &reading->hazards);
    reading->of_unit = read_verdicts(arena, result);
    for (uint64_t count = message_number(result); count && !result->broken; count--) {
        ReadKernel *kernel = ARENA_NEW(arena, ReadKernel);
        kernel->name = read_text(arena, result);
        kernel->location.path = read_text(arena, result);
        kernel->location.line = (unsigned)message_number(result);
        kernel->verdicts = read_verdicts(arena, result);
        VECTOR_PUSH(arena, &reading->kernels, kernel);
    }
    for (uint64_t count = message_number(result); count && !result->broken; count--) {
        Pass pass = {.path = read_text(arena, result)};
        FileText ranges = message_bytes(result);
        pass.left_out.items = arena_copy(arena, ranges.bytes, ranges.length);
        pass.left_out.count = pass.left_out.capacity = ranges.length / sizeof(LineRange);
        VECTOR_PUSH(arena, &inspection->passes, pass);
    }
    return inspection;
}
