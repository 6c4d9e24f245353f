#include "project/check.h"

#include "check/analysis/analysis.h"
#include "check/suppression.h"
#include "mapping/headers.h"
#include "project/jobs/jobs.h"
#include "project/translation.h"
#include "support/path.h"
#include "support/text.h"

#include <string.h>

typedef struct {
    Project *project;
    Report *report;
    Diagnostics hazards;
    Map analysed; // by file
} Check;

static void add_refusals(Report *report, const Diagnostics *diags, Targets targets) {
    FOR_EACH (item, diags->list)
        report_add_refusal(report, *item, targets);
}

// A file that one target refuses is still to be tried for the other.
static void revive(ProjectFiles files) {
    FOR_EACH (file, files)
        (*file)->failed = false;
}

// A header from outside the checked paths often serves every CUDA library, each under its own #ifdef.
static void soften_outside_branches(Project *project, const Diagnostics *diags) {
    FOR_EACH (item, diags->list) {
        Diagnostic *diagnostic = *item;
        if (diagnostic->severity != SEVERITY_WARNING || diagnostic->rule != RULE_UNSUPPORTED_API)
            continue;
        const ProjectFile *file =
            map_get(&project->by_path, path_real(project->arena, diagnostic->location.path));
        if (file && file->is_outside)
            diagnostic->severity = SEVERITY_NOTE;
    }
}

static void translate(Check *check, Target target) {
    Diagnostics diags = {.arena = check->project->arena};
    TranslationOptions options = {.target = target, .checked_for = check->report->targets};
    const Translation *translation = translation_run(check->project, &options, &diags);
    soften_outside_branches(check->project, &diags);
    add_refusals(check->report, &diags, target == TARGET_HIP ? FOR_HIP : FOR_OPENCL);
    diag_append_all(&check->hazards, &translation->hazards);
    FOR_EACH (file, translation->checked)
        map_put_pointer(diags.arena, &check->analysed, *file, *file);
}

// The name or header of CUDA's that the parser missed, if that is what the error says.
static const char *undeclared_name(Arena *arena, const Diagnostic *error) {
    const char *quote = error->rule == RULE_UNSUPPORTED_API ? strchr(error->message, '\'') : NULL;
    const char *name = quote ? arena_strndup(arena, quote + 1, strcspn(quote + 1, "'")) : NULL;
    return name && (name_find(name) || header_find(name) || text_starts_with(name, "thrust/")) ? name : NULL;
}

// The parser declares only what OpenCL supports, so its errors need not hold for HIP. Returns whether they
// were of that kind.
static bool excuse_errors(Arena *arena, const ProjectFile *file, const Diagnostics *errors,
                          Diagnostics *diags) {
    const Diagnostic *first = errors->list.items[0];
    const char *name = undeclared_name(arena, first);
    if (name) {
        diag_warning(diags, RULE_PARTIAL_ANALYSIS, first->location,
                     "cu2port has no declaration of '%s', so hazards in code that needs it may be missed",
                     name);
    } else if (file->language != LANGUAGE_CUDA) {
        Diagnostic *warning = diag_warning(diags, RULE_PARTIAL_ANALYSIS, first->location,
                                           "'%s' does not parse alone: %s", file->shown, first->message);
        diag_advise(diags, warning, "check it together with a file that includes it");
    } else {
        diag_append_all(diags, errors);
        return false;
    }
    return true;
}

static void analyse(void *context, Arena *arena, const ProjectFile *file, Buffer *result,
                    Diagnostics *diags) {
    const Check *check = context;
    Diagnostics errors = {.arena = arena};
    Diagnostics hazards = {.arena = arena};
    Unit *unit = jobs_parse(arena, check->project, file, 0, &errors);
    if (!unit && excuse_errors(arena, file, &errors, &hazards)) {
        UnitOptions options = jobs_unit_options(arena, check->project, file);
        unit = unit_parse_despite_errors(&options);
        if (unit)
            jobs_note_reads(arena, check->project, file, unit);
    }
    if (unit)
        analysis_of_unit(unit, check->report->targets, &hazards);
    unit_free(unit);
    if (hazards.error_count)
        diag_append_all(diags, &hazards);
    else
        message_put_diagnostics(result, &hazards);
}

static void collect(void *context, ProjectFile *file, Message *result, Diagnostics *diags) {
    (void)diags;
    if (!file->failed)
        message_diagnostics(result, &((Check *)context)->hazards);
}

// The units that OpenCL's translation did not parse, and the headers with kernels that no unit includes.
static void analyse_the_rest(Check *check, ProjectFiles sources) {
    Arena *arena = check->project->arena;
    Targets targets = check->report->targets;
    Jobs jobs = {.context = check, .work = analyse, .collect = collect};
    jobs.cache_key = arena_printf(arena, "check %u", targets);
    FOR_EACH (item, sources) {
        ProjectFile *file = *item;
        bool is_lone = file->language == LANGUAGE_NONE && !file->is_included && file->mentions_cuda;
        bool is_unit = file->language == LANGUAGE_CUDA && (targets & FOR_HIP);
        if ((is_lone || is_unit) && !map_get_pointer(&check->analysed, file))
            VECTOR_PUSH(arena, &jobs.files, file);
    }
    Diagnostics diags = {.arena = arena};
    jobs_run(check->project, &jobs, &diags);
    add_refusals(check->report, &diags, targets);
}

static void read_tokens(Check *check, const ProjectFile *file) {
    Arena *scratch = arena_new();
    FileText text;
    if (project_read(scratch, file, &text, &check->hazards)) {
        Tokens tokens = lexer_scan(scratch, text.bytes, text.length);
        report_add_file(check->report, file->path, &tokens);
        analysis_of_directives(&tokens, file->shown, &check->hazards);
        if (check->report->targets & FOR_OPENCL)
            analysis_of_graphics(&tokens, file->shown, &check->hazards);
        suppression_verify(&tokens, file->shown, &check->hazards);
    }
    arena_free(scratch);
}

void check_project(Project *project, const Diagnostics *loading, Report *report) {
    Check check = {.project = project, .report = report, .hazards.arena = project->arena};
    add_refusals(report, loading, report->targets);
    ProjectFiles sources = {0};
    FOR_EACH (file, project->files)
        if ((*file)->role == ROLE_CODE && !(*file)->failed)
            VECTOR_PUSH(project->arena, &sources, *file);
    if (report->targets & FOR_OPENCL)
        translate(&check, TARGET_OPENCL);
    revive(sources);
    if (report->targets & FOR_HIP)
        translate(&check, TARGET_HIP);
    revive(sources);
    analyse_the_rest(&check, sources);
    FOR_EACH (file, sources)
        read_tokens(&check, *file);
    FOR_EACH (hazard, check.hazards.list)
        report_add_hazard(report, *hazard);
}
