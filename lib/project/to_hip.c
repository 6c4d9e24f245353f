// Surveys every source and header, and then has the workers translate each on its own.
#include "hip/translate.h"
#include "project/jobs/jobs.h"
#include "project/translation.h"
#include "support/text.h"

#include <stdlib.h>

typedef struct {
    Translation *translation;
    HipProject *survey;
} Run;

static bool describe(Arena *arena, const Run *run, const ProjectFile *file, HipFile *described,
                     Diagnostics *diags) {
    FileText text;
    if (!project_read(arena, file, &text, diags))
        return false;
    *described = (HipFile){
        .path = file->shown,
        .text = text.bytes,
        .length = text.length,
        .is_cuda_unit = file->language == LANGUAGE_CUDA || nvcc_language_of(file->path) == LANGUAGE_CUDA,
        .helper_root =
            run->translation->options.helpers_on_path ? NULL : translation_way_to_root(arena, file),
    };
    return true;
}

static void work(void *context, Arena *arena, const ProjectFile *file, Buffer *result, Diagnostics *diags) {
    const Run *run = context;
    HipFile described;
    HipOutcome outcome = {0};
    EditSet edits = {.arena = arena, .unit = file->shown};
    if (describe(arena, run, file, &described, diags))
        hip_translate(run->survey, &described, &edits, &outcome, diags);
    message_put_number(result, outcome.helpers);
    message_put_number(result, outcome.has_device_code);
    if (edits.files.count)
        edits_serialize(&edits, result);
}

static void collect(void *context, ProjectFile *file, Message *result, Diagnostics *diags) {
    (void)diags;
    Translation *translation = ((Run *)context)->translation;
    translation->hip_helpers |= message_number(result);
    file->mentions_cuda |= message_number(result);
    size_t length = (size_t)(result->end - result->at);
    file->hip_edits = (FileText){arena_copy(translation->project->arena, result->at, length), length};
}

// The macro that chooses the toolkit when the output is compiled does so here too.
static unsigned chosen_cuda_version(const NvccCommand *flags) {
    static const char setting[] = "CU2PORT_CUDA_VERSION=";
    unsigned version = 0;
    FOR_EACH (flag, flags->preprocessor)
        if (text_equal(flag->flag, "-D") && text_starts_with(flag->value, setting))
            version = (unsigned)strtoul(flag->value + strlen(setting), NULL, 10);
    return version;
}

void translation_to_hip(Translation *translation, Diagnostics *diags) {
    Project *project = translation->project;
    HipOptions options = {.native_warps = translation->options.native_warps,
                          .is_relocatable = project->options.flags->relocatable,
                          .keeps_lines = translation->options.keeps_lines,
                          .cuda_arch = project->options.flags->cuda_arch,
                          .cuda_version = chosen_cuda_version(project->options.flags)};
    Run run = {translation, hip_project_new(&options)};
    Jobs jobs = {.context = &run, .work = work, .collect = collect};
    FOR_EACH (file, project->files) {
        if ((*file)->role != ROLE_CODE || (*file)->failed)
            continue;
        Arena *scratch = arena_new();
        HipFile described;
        (*file)->failed = !describe(scratch, &run, *file, &described, diags);
        if (!(*file)->failed) {
            hip_project_survey(run.survey, &described);
            VECTOR_PUSH(project->arena, &jobs.files, *file);
        }
        arena_free(scratch);
    }
    jobs_run(project, &jobs, diags);
    hip_project_free(run.survey);
}
