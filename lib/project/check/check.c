// The order of a check's steps.
#include "project/check/check.h"

#include "check/suppression.h"
#include "mapping/headers.h"
#include "project/buildfiles/port.h"
#include "project/check/steps.h"
#include "project/jobs/jobs.h"
#include "support/path.h"
#include "support/text.h"

static void add_refusals(Report *report, const Diagnostics *diags, Targets targets) {
    FOR_EACH (item, diags->list)
        if (!doubts_concern(*item))
            report_add_refusal(report, *item, targets);
}

// What the translators say, by target.
static void translate(Check *check, Target target, Diagnostics *diags) {
    TranslationOptions options = {.target = target, .checked_for = &check->aim};
    Translation *translation = translation_run(check->project, &options, diags);
    FOR_EACH (inspection, translation->inspections)
        VECTOR_PUSH(diags->arena, &check->inspections, *inspection);
    FOR_EACH (file, check->project->files)
        (*file)->is_written = true;
    buildfiles_port(&(Output){.translation = translation}, diags);
    // A file that one target refuses is still to be tried for the other.
    FOR_EACH (file, check->sources)
        (*file)->failed = false;
}

static void read_tokens(Check *check, const ProjectFile *file, Diagnostics *hazards, Diagnostics *on_opencl) {
    Arena *scratch = arena_new();
    FileText text;
    if (project_read(scratch, file, &text, hazards)) {
        Tokens tokens = lexer_scan(scratch, text.bytes, text.length);
        report_add_file(check->report, file->path, &tokens);
        kernels_find_written(check, file, &tokens);
        analysis_of_directives(&tokens, file->shown, hazards);
        if (check->aim.targets & FOR_OPENCL)
            analysis_of_graphics(&tokens, file->shown, on_opencl);
        suppression_verify(&tokens, file->shown, hazards);
    }
    arena_free(scratch);
}

static void inspect(void *context, Arena *arena, const ProjectFile *file, Buffer *result,
                    Diagnostics *diags) {
    (void)diags;
    const Check *check = context;
    inspection_run(arena, check->project, file, check->aim, result);
}

static void collect(void *context, ProjectFile *file, Message *result, Diagnostics *diags) {
    Check *check = context;
    VECTOR_PUSH(diags->arena, &check->inspections, inspection_read(diags->arena, file, result));
}

// The files that make a C or C++ source worth parsing: they include CUDA, or a translator has a doubt there.
static Map files_near_cuda(const Check *check, const Verdicts *said) {
    Arena *arena = check->project->arena;
    Map near = {0};
    const Diagnostics *lists[] = {&said->hip, &said->opencl};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (item, lists[i]->list)
            if (doubts_concern(*item))
                map_put(arena, &near, path_real(arena, (*item)->location.path), check);
    FOR_EACH (file, check->sources)
        FOR_EACH (include, (*file)->includes)
            if (!include->file && header_find(include->name))
                map_put(arena, &near, (*file)->path, check);
    return near;
}

// Beside the units, the host's sources that use CUDA, and the headers with kernels that no source includes.
static ProjectFiles files_to_inspect(const Check *check, const Verdicts *said) {
    Arena *arena = check->project->arena;
    Map near = files_near_cuda(check, said), reached = {0};
    ProjectFiles files = {0};
    FOR_EACH (source, check->sources) {
        if ((*source)->language == LANGUAGE_NONE)
            continue;
        Arena *scratch = arena_new();
        ProjectFiles closure = project_closure(scratch, check->project, *source);
        bool is_near = false;
        FOR_EACH (file, closure) {
            is_near |= map_get(&near, (*file)->path) != NULL;
            map_put_pointer(arena, &reached, *file, *file);
        }
        if ((*source)->language == LANGUAGE_CUDA ? !(check->aim.targets & FOR_OPENCL) : is_near)
            VECTOR_PUSH(arena, &files, *source);
        arena_free(scratch);
    }
    FOR_EACH (kernel, check->written) {
        if (!map_get_pointer(&reached, kernel->file) && !check->project->options.database &&
            !kernel->file->is_included)
            VECTOR_PUSH(arena, &files, (ProjectFile *)kernel->file);
        map_put_pointer(arena, &reached, kernel->file, kernel);
    }
    return files;
}

static void inspect_the_rest(Check *check, const Verdicts *said) {
    Arena *arena = check->project->arena;
    Jobs jobs = {
        .files = files_to_inspect(check, said), .context = check, .work = inspect, .collect = collect};
    jobs.cache_key = arena_printf(arena, "check %u %u", check->aim.targets, check->aim.devices);
    Diagnostics diags = {.arena = arena};
    jobs_run(check->project, &jobs, &diags);
    add_refusals(check->report, &diags, check->aim.targets);
    FOR_EACH (inspection, check->inspections) {
        Language language = (*inspection)->source->language;
        coverage_add(&check->coverage, (*inspection)->passes);
        if (language != LANGUAGE_C && language != LANGUAGE_CXX)
            coverage_add(&check->device_coverage, (*inspection)->passes);
    }
}

// Whether the HIP translation writes that helper's name on the finding's line.
static bool is_helped(Check *check, const Finding *finding, const char *helper) {
    Arena *arena = check->project->arena;
    const ProjectFile *file = map_get(&check->project->by_path, path_real(arena, finding->file->shown));
    EditSet edits = {.arena = arena};
    const char *at = file ? file->hip_edits.bytes : NULL;
    if (!at || !file->hip_edits.length || !edits_deserialize(&edits, &at, at + file->hip_edits.length))
        return false;
    FileText line = report_line(finding->file, finding->diagnostic.location.line);
    size_t start = (size_t)(line.bytes - finding->file->tokens.text);
    FOR_EACH (edit, edits.files.items[0]->edits)
        if (edit->offset - start < line.length && strstr(edit->text, helper))
            return true;
    return false;
}

static void add_hazards(Check *check, const Diagnostics *hazards) {
    FOR_EACH (hazard, hazards->list) {
        Finding *finding = report_add_hazard(check->report, *hazard);
        if ((*hazard)->rule == RULE_WIDE_SHIFT)
            finding->is_harmless = is_helped(check, finding, "cu2port_clamped");
    }
}

static void add_doubts(Check *check, const Diagnostics *diags, Targets target) {
    FOR_EACH (item, diags->list)
        if (doubts_concern(*item))
            doubts_settle(check, **item, target);
}

void check_project(Project *project, const Diagnostics *loading, Report *report) {
    Arena *arena = project->arena;
    Check check = {.project = project,
                   .report = report,
                   .aim = {report->targets, report->devices},
                   .coverage.arena = arena,
                   .device_coverage.arena = arena};
    Verdicts said = verdicts_new(arena);
    Diagnostics hazards = {.arena = arena};
    FOR_EACH (file, project->files)
        if ((*file)->role == ROLE_CODE && !(*file)->failed)
            VECTOR_PUSH(arena, &check.sources, *file);
    if (report->targets & FOR_OPENCL)
        translate(&check, TARGET_OPENCL, &said.opencl);
    if (report->targets & FOR_HIP)
        translate(&check, TARGET_HIP, &said.hip);
    FOR_EACH (file, check.sources)
        read_tokens(&check, *file, &hazards, &said.opencl);
    add_refusals(report, loading, report->targets);
    add_refusals(report, &said.opencl, FOR_OPENCL);
    add_refusals(report, &said.hip, FOR_HIP);
    inspect_the_rest(&check, &said);
    add_doubts(&check, &said.opencl, FOR_OPENCL);
    add_doubts(&check, &said.hip, FOR_HIP);
    kernels_account(&check);
    unbuilt_excuse(&check);
    FOR_EACH (finding, report->findings)
        if ((*finding)->diagnostic.rule == RULE_LANE_RACE)
            (*finding)->is_harmless = is_helped(&check, *finding, "CU2PORT_LOCKSTEP");
    FOR_EACH (inspection, check.inspections)
        add_hazards(&check, &(*inspection)->reading.hazards);
    add_hazards(&check, &hazards);
}
