#include "project/translation.h"

#include "cu2port/abi.h"
#include "project/moved.h"
#include "support/cache.h"
#include "support/path.h"
#include "support/text.h"

// A header from outside keeps its place among the other such headers, so that they still find each other.
static void place_outside_headers(Project *project) {
    Arena *arena = project->arena;
    const char *common = NULL;
    FOR_EACH (file, project->files) {
        const char *folder = (*file)->is_outside ? path_folder(arena, (*file)->path) : NULL;
        if (folder)
            common = common ? path_common_folder(arena, common, folder) : folder;
    }
    FOR_EACH (file, project->files)
        if ((*file)->is_outside)
            (*file)->relative =
                path_join(arena, PROJECT_OWN_FOLDER "/outside", path_relative(arena, (*file)->path, common));
}

Translation *translation_run(Project *project, const TranslationOptions *options, Diagnostics *diags) {
    Translation *translation = ARENA_NEW(project->arena, Translation);
    *translation = (Translation){.project = project, .options = *options, .edits.arena = project->arena};
    // HIP's edits depend on where a file will lie; OpenCL's parser may find more files.
    if (options->target == TARGET_OPENCL)
        translation_to_opencl(translation, diags);
    place_outside_headers(project);
    if (options->target == TARGET_HIP)
        translation_to_hip(translation, diags);
    return translation;
}

bool translation_changes(const Translation *translation, const ProjectFile *file) {
    const FileEdits *edits = edits_find(&translation->edits, file->path);
    return file->hip_edits.length || (edits && edits->edits.count);
}

static EditSet gather_edits(Arena *arena, const Translation *translation, const ProjectFile *file) {
    EditSet edits = {.arena = arena};
    const char *at = file->hip_edits.bytes;
    if (file->hip_edits.length)
        edits_deserialize(&edits, &at, at + file->hip_edits.length);
    FileEdits *all = edits_file(&edits, file->shown);
    const FileEdits *others = edits_find(&translation->edits, file->path);
    for (size_t i = 0; others && i < others->edits.count; i++)
        VECTOR_PUSH(arena, &all->edits, others->edits.items[i]);
    return edits;
}

bool translation_text(Arena *arena, Translation *translation, const ProjectFile *file, FileText *text,
                      Diagnostics *diags) {
    if (!file_read(arena, file->path, text))
        return file_report(diags, "read", file->shown);
    if (!translation_changes(translation, file))
        return true;
    if (file->stamp &&
        !text_equal(file->stamp, cache_stamp(arena, (Strings){(const char **)&file->path, 1, 1}))) {
        diag_error(diags, RULE_ENVIRONMENT, (Location){.path = file->shown},
                   "the file changed while it was being translated");
        return false;
    }
    Buffer edited = {0};
    EditSet edits = gather_edits(arena, translation, file);
    bool ok = edits_apply(&edits, file->shown, text->bytes, text->length, &edited, diags);
    if (translation->options.target == TARGET_OPENCL && !translation->options.keeps_lines)
        moved_close_up(arena, translation, file, &edited);
    *text = (FileText){arena_copy(arena, buffer_text(&edited), edited.length + 1), edited.length};
    buffer_free(&edited);
    return ok;
}

const TranslatedUnit *translation_unit(const Translation *translation, const ProjectFile *file) {
    FOR_EACH (unit, translation->units)
        if (unit->file == file)
            return unit;
    return NULL;
}

const char *translation_way_to_root(Arena *arena, const ProjectFile *file) {
    Buffer way = {0};
    for (const char *at = file->relative; (at = strchr(at, '/')); at++)
        buffer_puts(&way, "../");
    return buffer_finish(&way, arena);
}

KernelFiles translation_kernel_files(Arena *arena, const TranslatedUnit *unit) {
    KernelFiles files = {0};
    if (unit->kernels) {
        VECTOR_PUSH(arena, &files, (KernelFile){unit->kernels_name, unit->kernels});
        VECTOR_PUSH(arena, &files,
                    (KernelFile){arena_printf(arena, "%s" CU2PORT_HELPERS_SUFFIX, unit->kernels_name),
                                 unit->helpers});
    }
    return files;
}
