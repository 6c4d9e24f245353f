#include "project/output/standalone.h"

#include "hip/translate.h"
#include "project/compiler.h"
#include "project/libraries.h"
#include "project/output/bundle.h"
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

// Another library's header, or one that a macro names, may include any of CUDA's.
static bool may_include_unseen(const Output *output, const char *headers) {
    const Project *project = output->translation->project;
    bool may = output->generated_sources.count;
    FOR_EACH (file, project->files)
        may |= (*file)->has_computed_include;
    FOR_EACH (name, project->system_headers)
        may |= strchr(*name, '/') && !text_matches("@(sys|bits)/*", *name) &&
               !file_exists(path_join(project->arena, headers, *name));
    return may;
}

static Strings included_headers(const Output *output, const char *headers) {
    const Project *project = output->translation->project;
    Arena *arena = project->arena;
    Strings wanted = {0};
    STRINGS_ADD(arena, &wanted, "cu2port/unit.h");
    if (output->has_cmake || output->refreshes) // a build may look for it
        STRINGS_ADD(arena, &wanted, "cuda.h");
    strings_add_all(arena, &wanted, project->system_headers);
    Strings all = {0};
    if (may_include_unseen(output, headers))
        file_list_folder(arena, headers, &all);
    strings_add_all(arena, &wanted, all);
    Strings found = {0};
    FOR_EACH (name, wanted) {
        const char *path = path_normalize(arena, path_join(arena, headers, *name));
        if (path_is_inside(path, headers) && file_exists(path))
            strings_add_once(arena, &found, path);
    }
    return found;
}

static void add_part(Output *output, const char *part, Strings *paths) {
    const Project *project = output->translation->project;
    const char *folder = path_join(project->arena, project->options.installation->runtime, part);
    const char *joined = bundle_runtime_part(project->arena, project->options.installation, part);
    Strings names = {0};
    if (joined)
        output_add_text(
            output, arena_printf(project->arena, PROJECT_OWN_FOLDER "/runtime/%s/%s.c", part, part), joined);
    else if (*part)
        file_list_folder(project->arena, folder, &names);
    FOR_EACH (name, names)
        if (text_ends_with(*name, ".c"))
            STRINGS_ADD(project->arena, paths, path_join(project->arena, folder, *name));
}

static void add_runtime(Output *output, Libraries libraries) {
    const Installation *installation = output->translation->project->options.installation;
    Arena *arena = output->translation->project->arena;
    Strings needed = included_headers(output, path_join(arena, installation->headers, "cuda"));
    add_part(output, "core", &needed);
    FOR_EACH (library, libraries)
        add_part(output, (*library)->part, &needed);
    for (size_t i = 0; i < needed.count; i++) {
        const char *path = needed.items[i];
        bool is_header = path_is_inside(path, installation->headers);
        const char *place = arena_printf(
            arena, PROJECT_OWN_FOLDER "/%s/%s", is_header ? "runtime-headers" : "runtime",
            path_relative(arena, path, is_header ? installation->headers : installation->runtime));
        if (bundle_is_header(path)) {
            output_add_text(output, place, bundle_header(arena, installation, path, &needed));
        } else {
            output_add_own(output, path, place);
            bundle_list_includes(arena, installation, path, &needed);
        }
    }
    add_own(output, installation->shared, "standalone/runtime.mk", "runtime.mk");
}

// For a build of the user's own.
static void add_compile_script(Output *output, Libraries libraries) {
    Arena *arena = output->translation->project->arena;
    const char *shared = output->translation->project->options.installation->shared;
    add_own(output, shared, "standalone/compile", "compile");
    add_own(output, shared, "standalone/arguments.sh", "arguments.sh");
    output_add_text(output, PROJECT_OWN_FOLDER "/flags.sh", flag_table_make(arena));
    output_add_text(output, PROJECT_OWN_FOLDER "/unit-flags.txt",
                    arena_printf(arena, "%s\n", quote_line(arena, compiler_unit_flags(arena))));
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
    output->files.items[output->files.count - 1].is_notice =
        output->files.items[output->files.count - 2].is_notice = true;
}

static void add_build(Output *output, const char *makefile) {
    const Project *project = output->translation->project;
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
    const char *makefile = output->mode == OUTPUT_FOLDER && !has_build_file(project)
                               ? makefile_make(translation, libraries, diags)
                               : NULL;
    size_t earlier = output->files.count;
    if (translation->options.target == TARGET_OPENCL)
        add_runtime(output, libraries);
    else if (translation->hip_helpers)
        add_hip_helpers(output);
    if (translation->options.target == TARGET_OPENCL && !makefile)
        add_compile_script(output, libraries);
    if (output->has_cmake)
        add_cmake_modules(output);
    size_t needed = output->files.count;
    if (needed > earlier)
        add_notices(output);
    size_t first_for_build = output->files.count;
    add_build(output, makefile);
    if (needed == earlier && output->files.count > earlier)
        add_notices(output);
    for (size_t i = first_for_build; i < output->files.count; i++)
        output->files.items[i].is_for_build = true;
}
