#include "project/output/standalone.h"

#include "hip/translate.h"
#include "project/libraries.h"
#include "project/output/makefile.h"
#include "support/path.h"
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
    for (const HipHelperFile *helper = hip_helper_files(); helper->source; helper++)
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
    static const char *const names[] = {"Makefile", "makefile", "GNUmakefile", "CMakeLists.txt"};
    FOR_EACH (file, project->files)
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if ((*file)->is_written && text_equal(path_name((*file)->path), names[i]))
                return true;
    return false;
}

void standalone_add(Output *output, Diagnostics *diags) {
    const Translation *translation = output->translation;
    Project *project = translation->project;
    Libraries libraries = libraries_needed(project->arena, project, project->options.flags->inputs);
    size_t earlier = output->files.count;
    if (translation->options.target == TARGET_OPENCL)
        add_runtime(output, libraries);
    else if (translation->uses_helpers)
        add_hip_helpers(output);
    if (output->has_cmake || translation->options.target == TARGET_OPENCL)
        add_cmake_modules(output);
    if (output->files.count > earlier) {
        output_add_text(output, PROJECT_OWN_FOLDER "/README", notice);
        add_own(output, project->options.installation->shared, "LICENSE", "LICENSE");
    }
    const char *makefile = output->mode == OUTPUT_FOLDER && !has_build_file(project)
                               ? makefile_make(translation, libraries, diags)
                               : NULL;
    if (makefile)
        output_add_text(output, "Makefile", makefile);
}
