// Has the workers translate each unit, and merges what the units do to the headers that they share.
#include "opencl/translate.h"
#include "project/check/inspection.h"
#include "project/host_names.h"
#include "project/jobs/jobs.h"
#include "project/languages.h"
#include "project/translation.h"
#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

// NAME.cl, unless the project has a file of that name, or another unit could want it.
static const char *name_kernels(void *context, Arena *arena, const ProjectFile *file) {
    const Project *project = ((const Translation *)context)->project;
    const char *usual = path_with_extension(arena, file->path, ".cl");
    const ProjectFile *twin = map_get(&project->by_path, path_with_extension(arena, file->path, ".cu"));
    bool is_taken =
        (file_exists(usual) && !map_get(&project->added_earlier, usual)) || (twin && twin != file);
    return path_name(is_taken ? arena_printf(arena, "%s.cl", file->path) : usual);
}

static Peers find_peers(Arena *arena, const Translation *translation, const ProjectFile *file) {
    Peers peers = {0};
    if (!file->flags->relocatable || translation->options.makes_modules)
        return peers;
    FOR_EACH (other, translation->project->files)
        if (*other != file && (*other)->language == LANGUAGE_CUDA && (*other)->flags->relocatable)
            VECTOR_PUSH(arena, &peers, jobs_unit_options(arena, translation->project, *other));
    FOR_EACH (peer, translation->options.linked_peers)
        VECTOR_PUSH(arena, &peers, *peer);
    return peers;
}

// A unit may take code from its peers, and what those include is not known.
static const char *file_key(void *context, Arena *arena, const ProjectFile *file) {
    return find_peers(arena, context, file).count ? NULL : name_kernels(context, arena, file);
}

static void work(void *context, Arena *arena, const ProjectFile *file, Buffer *result, Diagnostics *diags) {
    const Translation *translation = context;
    Project *project = translation->project;
    Unit *unit = jobs_parse(arena, project, file, translation->options.warp_size, diags);
    const Aim *aim = translation->options.checked_for;
    OpenclOutput output;
    Inspection *inspection =
        aim ? inspection_start(arena, project, file, *aim, unit, &output.program, diags) : NULL;
    if (!unit && inspection)
        inspection_finish(inspection, diags, result);
    if (!unit)
        return;
    OpenclOptions options = {
        .device = {.lowering = translation->options.lowering,
                   .clang = project->options.installation->clang,
                   .steps_all = translation->options.steps_all,
                   .dump_passes = translation->options.dump_passes,
                   .never_fuses = file->flags->no_contraction,
                   .peers = find_peers(arena, translation, file),
                   .observer = inspection ? &inspection->observer : NULL},
        .fast_math = file->flags->given[NVCC_FAST_MATH],
        .relocatable = file->flags->relocatable,
        .source_name = path_name(file->path),
        .kernels_name = name_kernels(context, arena, file),
    };
    EditSet edits = {.arena = arena, .unit = file->shown};
    bool is_done = translation->options.makes_modules
                       ? opencl_translate_module(arena, unit, &options, &output, diags)
                       : opencl_translate(arena, unit, &options, &edits, &output, diags);
    if (!is_done && !diags->error_count)
        diag_error(diags, RULE_INTERNAL, (Location){.path = file->shown}, "the translation gave no result");
    if (inspection) {
        inspection_finish(inspection, diags, result);
        output.kernels = output.helpers = output.registration = NULL; // a check writes none
    }
    message_put_text(result, output.program.dump);
    message_put_text(result, options.kernels_name);
    message_put_text(result, output.kernels);
    message_put_text(result, output.helpers);
    message_put_text(result, output.registration);
    message_put_text(result, output.counts_lines ? "" : NULL);
    message_put_strings(result, output.files);
    edits_serialize(&edits, result);
    unit_free(unit);
}

static const char *keep_text(Arena *arena, Message *message) {
    const char *text = message_text(message);
    return text ? arena_strdup(arena, text) : NULL;
}

static void collect(void *context, ProjectFile *file, Message *result, Diagnostics *diags) {
    Translation *translation = context;
    Project *project = translation->project;
    if (translation->options.checked_for)
        VECTOR_PUSH(project->arena, &translation->inspections, inspection_read(project->arena, file, result));
    const char *dump = keep_text(project->arena, result);
    if (dump)
        VECTOR_PUSH(project->arena, &translation->dumps, dump);
    if (file->failed)
        return;
    TranslatedUnit unit = {.file = file};
    unit.kernels_name = keep_text(project->arena, result);
    unit.kernels = keep_text(project->arena, result);
    unit.helpers = keep_text(project->arena, result);
    unit.registration = keep_text(project->arena, result);
    unit.counts_lines = message_text(result);
    Arena *scratch = arena_new();
    Strings paths = message_strings(result, scratch);
    FOR_EACH (path, paths)
        VECTOR_PUSH(project->arena, &unit.files, project_file(project, *path));
    EditSet edits = {.arena = scratch, .unit = file->shown};
    file->failed = !edits_deserialize(&edits, &result->at, result->end) ||
                   !edits_merge(&translation->edits, &edits, diags);
    if (!file->failed)
        VECTOR_PUSH(project->arena, &translation->units, unit);
    arena_free(scratch);
}

// The kernels of a file that is translated already would be taken for empty. NULL when there is none.
static const ProjectFile *find_translated(Arena *arena, const Project *project, const ProjectFile *unit) {
    ProjectFiles closure = project_closure(arena, project, unit);
    FOR_EACH (file, closure)
        if ((*file)->holds_stubs)
            return *file;
    const char *registration = arena_printf(arena, "%s.cpp", unit->path);
    FileText text;
    return !map_get(&project->added_earlier, registration) && file_read(arena, registration, &text) &&
                   strstr(text.bytes, "#include <cu2port/unit.h>")
               ? unit
               : NULL;
}

static void refuse_if_translated(const Project *project, ProjectFile *unit, Diagnostics *diags) {
    Arena *arena = arena_new();
    const ProjectFile *translated = find_translated(arena, project, unit);
    arena_free(arena);
    if (!translated)
        return;
    Diagnostic *error = diag_error(diags, RULE_USAGE, (Location){.path = translated->shown},
                                   "this file is already translated to OpenCL");
    diag_advise(diags, error, "build it with its own build file, or start from the CUDA source");
    unit->failed = true;
}

// C++ has no escapes in the name of an included file.
static void refuse_unspellable_name(ProjectFile *unit, Diagnostics *diags) {
    if (!text_matches("*@([\"\r\n]|\\?\\?[=/\'()!<>-])*", path_name(unit->path)))
        return;
    Diagnostic *error = diag_error(diags, RULE_USAGE, (Location){.path = unit->shown},
                                   "the translation must #include this file, and C++ cannot spell its name");
    diag_advise(diags, error, "rename it, with no double quote, line break or trigraph");
    unit->failed = true;
}

static void warn_of_untranslated(const Project *project, Diagnostics *diags) {
    FOR_EACH (file, project->files)
        if ((*file)->is_unlisted && !(*file)->is_included)
            diag_warning(diags, RULE_ENVIRONMENT, (Location){.path = (*file)->shown},
                         "the compile database does not list this file, so it is not translated");
    Arena *arena = arena_new();
    ProjectFiles headers =
        project->has_tree ? languages_lone_kernel_headers(arena, project) : (ProjectFiles){0};
    FOR_EACH (header, headers)
        diag_advise(diags,
                    diag_warning(diags, RULE_BUILD_FILE, (Location){.path = (*header)->shown},
                                 "only C++ sources include this, so its kernels are not translated"),
                    "if the build compiles those as CUDA, give its compile database with -p");
    arena_free(arena);
}

void translation_to_opencl(Translation *translation, Diagnostics *diags) {
    Project *project = translation->project;
    FOR_EACH (file, project->files)
        if (nvcc_language_of((*file)->path) == LANGUAGE_CUDA || (*file)->language == LANGUAGE_CUDA)
            refuse_if_translated(project, *file, diags);
    FOR_EACH (file, project->files)
        if ((*file)->language == LANGUAGE_CUDA)
            refuse_unspellable_name(*file, diags);
    const Aim *aim = translation->options.checked_for;
    FOR_EACH (file, project->files)
        if (((*file)->language == LANGUAGE_C || (*file)->language == LANGUAGE_CXX) && !(*file)->failed)
            host_names_report(project, *file, diags);
    if (!aim) // a check accounts for every kernel itself
        warn_of_untranslated(project, diags);

    Jobs jobs = {.files = project_units(project), .context = translation, .work = work, .collect = collect};
    const TranslationOptions *options = &translation->options;
    jobs.file_key = file_key;
    jobs.cache_key =
        arena_printf(project->arena, "opencl %d %u %u %d %u %d %d %s", options->makes_modules,
                     aim ? aim->targets : 0, aim ? aim->devices : 0, options->lowering, options->warp_size,
                     options->steps_all, options->dump_passes, project->options.installation->clang);
    jobs_run(project, &jobs, diags);
}
