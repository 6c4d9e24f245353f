#include "project/output/standalone.h"

#include "hip/translate.h"
#include "project/compiler.h"
#include "project/libraries.h"
#include "project/output/flag_table.h"
#include "project/output/makefile.h"
#include "project/output/source_list.h"
#include "support/path.h"
#include "support/quote.h"
#include "support/strings.h"
#include "support/text.h"

static const char notice[] =
    "cu2port wrote this folder: what the translated sources need in order to build.\n"
    "The next translation brings it up to date, and keeps your edits.\n";

static void add_own(Output *output, const char *folder, const char *name, const char *place) {
    Arena *arena = output->translation->project->arena;
    output_add_own(output, path_join(arena, folder, name),
                   arena_printf(arena, PROJECT_OWN_FOLDER "/%s", place));
}

static void add_hip_helpers(Output *output) {
    const Project *project = output->translation->project;
    HipHelperFiles files = hip_helper_files(project->arena, output->translation->hip_helpers);
    FOR_EACH (helper, files)
        output_add_own(output,
                       path_join(project->arena, project->options.installation->headers, helper->source),
                       helper->destination);
}

// A library's headers stay out unless some file includes one of them.
static void add_headers(Output *output) {
    const Project *project = output->translation->project;
    Arena *arena = project->arena;
    const char *folder = path_join(arena, project->options.installation->headers, "cuda");
    bool uses_algorithms = false;
    FOR_EACH (header, project->system_headers)
        uses_algorithms |= strstr(*header, "thrust/") || strstr(*header, "cub/");
    Strings names;
    file_list_folder(arena, folder, &names);
    FOR_EACH (name, names)
        if (uses_algorithms || !(text_equal(*name, "thrust") || text_equal(*name, "cub")))
            add_own(output, folder, *name, path_join(arena, "runtime-headers/cuda", *name));
}

static void add_runtime(Output *output, Libraries libraries) {
    const Project *project = output->translation->project;
    const Installation *installation = project->options.installation;
    Arena *arena = project->arena;
    add_headers(output);
    add_own(output, installation->runtime, "core", "runtime/core");
    FOR_EACH (library, libraries) {
        const char *part = (*library)->part;
        if (*part && file_is_folder(path_join(arena, installation->runtime, part)))
            add_own(output, installation->runtime, part, path_join(arena, "runtime", part));
    }
    add_own(output, installation->shared, "standalone/compile", "compile");
    add_own(output, installation->shared, "standalone/arguments.sh", "arguments.sh");
    output_add_text(output, PROJECT_OWN_FOLDER "/flags.sh", flag_table_make(arena));
    output_add_text(output, PROJECT_OWN_FOLDER "/unit-flags.txt",
                    arena_printf(arena, "%s\n", quote_line(arena, compiler_unit_flags(arena))));
    add_own(output, installation->shared, "standalone/runtime.mk", "runtime.mk");
    output_add_text(
        output, PROJECT_OWN_FOLDER "/libraries.txt",
        arena_printf(arena, "%s\n", strings_join(arena, libraries_system_flags(arena, libraries), " ")));
}

static void add_cmake_modules(Output *output) {
    const char *shared = output->translation->project->options.installation->shared;
    add_own(output, shared, "standalone/toolkit.cmake", "toolkit.cmake");
    if (output->translation->options.target == TARGET_HIP)
        add_own(output, shared, "standalone/hip.cmake", "hip.cmake");
    else
        add_own(output, shared, "standalone/targets.cmake", "targets.cmake");
}

static bool has_build_file(const Project *project) {
    FOR_EACH (file, project->files)
        if ((*file)->is_written && project_is_build_file((*file)->path))
            return true;
    return false;
}

static void add_notices(Output *output) {
    output_add_text(output, PROJECT_OWN_FOLDER "/README", notice);
    add_own(output, output->translation->project->options.installation->shared, "LICENSE", "LICENSE");
}

static void add_build(Output *output, Libraries libraries, Diagnostics *diags) {
    const Translation *translation = output->translation;
    const Project *project = translation->project;
    const char *makefile = output->mode == OUTPUT_FOLDER && !has_build_file(project)
                               ? makefile_make(translation, libraries, diags)
                               : NULL;
    if (makefile) {
        output->refreshes = true;
        STRINGS_ADD(project->arena, &output->makefiles, "Makefile");
    }
    if (output->refreshes)
        add_own(output, project->options.installation->shared, "standalone/refresh", "refresh");
    if (output->refreshes || output->has_cmake)
        output_add_text(output, SOURCE_LIST_FILE, source_list_make(output));
    if (makefile)
        output_add_text(output, "Makefile", makefile);
}

void standalone_add(Output *output, Diagnostics *diags) {
    const Translation *translation = output->translation;
    Project *project = translation->project;
    Libraries libraries = libraries_needed(project->arena, project, project->options.flags->inputs);
    size_t earlier = output->files.count;
    if (translation->options.target == TARGET_OPENCL)
        add_runtime(output, libraries);
    else if (translation->hip_helpers)
        add_hip_helpers(output);
    if (output->has_cmake || translation->options.target == TARGET_OPENCL)
        add_cmake_modules(output);
    size_t needed = output->files.count;
    if (needed > earlier)
        add_notices(output);
    size_t first_for_build = output->files.count;
    add_build(output, libraries, diags);
    if (needed == earlier && output->files.count > earlier)
        add_notices(output);
    for (size_t i = first_for_build; i < output->files.count; i++)
        output->files.items[i].is_for_build = true;
}
