#include "project/cc/steps.h"

#include "project/cc/stage.h"
#include "project/libraries.h"
#include "project/overwrite.h"
#include "support/path.h"
#include "support/process.h"
#include "support/strings.h"
#include "support/text.h"

#include <errno.h>
#include <signal.h>

const char *build_in_output_folder(Arena *arena, const NvccCommand *command, const char *name) {
    const char *folder = command->value[NVCC_OUTPUT_FOLDER];
    return folder ? path_join(arena, folder, name) : name;
}

const char *build_output(Arena *arena, const NvccCommand *command) {
    const char *usual = command->given[NVCC_ARCHIVE]       ? "a.a"
                        : command->given[NVCC_DEVICE_LINK] ? "a_dlink.o"
                                                           : "a.out";
    return command->value[NVCC_OUTPUT] ? command->value[NVCC_OUTPUT]
                                       : build_in_output_folder(arena, command, usual);
}

bool build_compiles_only(const NvccCommand *command) {
    return command->given[NVCC_COMPILE] || command->given[NVCC_DEVICE_COMPILE] || command->given[NVCC_MODULE];
}

bool build_preprocesses(const NvccCommand *command) {
    return command->given[NVCC_PREPROCESS] || command->given[NVCC_HOST_SOURCE];
}

// -ccbin names a compiler or its folder. A C compiler would not link the C++ library, so its twin is taken.
static const char *named_compiler(Arena *arena, const char *named) {
    if (file_is_folder(named))
        return path_join(arena, named, "g++");
    const char *gcc = strstr(path_name(named), "gcc");
    if (gcc)
        return arena_printf(arena, "%.*sg++%s", (int)(gcc - named), named, gcc + strlen("gcc"));
    return strstr(path_name(named), "++") ? named : NULL;
}

Strings build_compiler(const Build *build, Target target) {
    const Installation *installation = build->options->installation;
    const char *named = build->command->value[NVCC_HOST_COMPILER];
    Strings words = {0};
    if (target == TARGET_OPENCL && named && (named = named_compiler(build->arena, named)))
        STRINGS_ADD(build->arena, &words, named);
    else
        strings_add_all(build->arena, &words, target == TARGET_HIP ? installation->hipcc : installation->cxx);
    return words;
}

BuildResult build_start(const Build *build, Strings arguments) {
    if (build->options->starting)
        build->options->starting(build->options->context, arguments);
    int status;
    if (process_run(build->arena, arguments, &status)) {
        if (status <= PROCESS_SIGNALLED || status >= PROCESS_SIGNALLED + NSIG)
            return status ? BUILD_FAILED : BUILD_DONE;
        diag_error(build->diags, RULE_ENVIRONMENT, (Location){0}, "the run of '%s' was ended by a signal: %s",
                   arguments.items[0], strsignal(status - PROCESS_SIGNALLED));
        return BUILD_IMPOSSIBLE;
    }
    Diagnostic *error = diag_error(build->diags, RULE_ENVIRONMENT, (Location){0}, "cannot start '%s': %s",
                                   arguments.items[0], strerror(errno));
    diag_advise(build->diags, error, "'cu2port doctor' says what is missing");
    return BUILD_IMPOSSIBLE;
}

static BuildResult compile_and_link(const Build *build) {
    Arena *arena = build->arena;
    const NvccCommand *command = build->command;
    Strings objects = {0};
    BuildResult result = BUILD_DONE;
    FOR_EACH (source, build->sources) {
        const char *object = build_compiles_only(command)
                                 ? compile_object_name(build, *source)
                                 : arena_printf(arena, "%s/%zu-%s.o", build->options->scratch, objects.count,
                                                path_name((*source)->path));
        VECTOR_PUSH(arena, &objects, object);
        result = (*source)->failed
                     ? compile_text(build, separate_recipe(build, *source, RECIPE_WAITING), object)
                     : compile_source(build, *source,
                                      build_preprocesses(command) ? compile_preprocessed_name(build, *source)
                                                                  : object);
        if (result == BUILD_DONE && command->given[NVCC_DEPENDENCIES])
            result =
                compile_dependencies(build, (ProjectFiles){source, 1, 1},
                                     path_with_extension(arena, compile_object_name(build, *source), ".d"));
        if (result != BUILD_DONE)
            return result;
    }
    if (build_compiles_only(command) || build_preprocesses(command))
        return result;
    if (command->given[NVCC_ARCHIVE])
        return link_archive(build, objects);
    if (command->given[NVCC_DEVICE_LINK] && build->target == TARGET_OPENCL)
        objects.count = 0;
    if ((result = separate_compile_waiting(build, &objects)) != BUILD_DONE)
        return result;
    return command->given[NVCC_DEVICE_LINK] ? link_device_code(build, objects) : link_objects(build, objects);
}

static bool is_source(const NvccCommand *command, const char *word) {
    const char *extension = path_extension(word);
    bool is_binary =
        text_equal(extension, ".o") || text_equal(extension, ".a") || text_equal(extension, ".so");
    return word[0] != '-' &&
           (nvcc_language_of(word) || file_is_folder(word) || (command->language && !is_binary));
}

static bool refuse(const Build *build, const char *reason) {
    diag_error(build->diags, RULE_USAGE, (Location){0}, "%s", reason);
    return false;
}

static bool load(Build *build) {
    const NvccCommand *command = build->command;
    ProjectOptions options = {.installation = build->options->installation,
                              .flags = command,
                              .is_literal = !build->options->guesses,
                              .jobs = build->options->jobs};
    const char *output = command->value[NVCC_OUTPUT];
    FOR_EACH (word, command->inputs)
        STRINGS_ADD(build->arena, is_source(command, *word) ? &options.paths : &build->linked, *word);
    if (!options.paths.count)
        return true;
    if (!(build->project = project_load(build->arena, &options, build->diags)))
        return false;
    FOR_EACH (file, build->project->files)
        if ((*file)->language != LANGUAGE_NONE)
            VECTOR_PUSH(build->arena, &build->sources, *file);
    return !output || !build_compiles_only(command) || build->sources.count == 1 ||
           refuse(build, "-o names one object, but there are several sources");
}

// Preprocessed text may well go to a file that is named like a source.
static bool spares_inputs(const Build *build) {
    Arena *arena = build->arena;
    const NvccCommand *command = build->command;
    Strings written = {0}, read = {0};
    STRINGS_ADD(arena, &written, command->value[NVCC_DEPENDENCY_FILE]);
    if (command->value[NVCC_OUTPUT] || !build_compiles_only(command))
        STRINGS_ADD(arena, &written, build_output(arena, command));
    else
        FOR_EACH (source, build->sources)
            STRINGS_ADD(arena, &written, compile_object_name(build, *source));
    strings_add_all(arena, &read, command->inputs);
    strings_add_all(arena, &read, command->options_files);
    FOR_EACH (path, written)
        if (!overwrite_spares_inputs(build->project, read, *path, build->diags) ||
            !((build_preprocesses(command) && *path == command->value[NVCC_OUTPUT]) ||
              overwrite_spares_sources(*path, build->diags)))
            return false;
    return true;
}

bool build_libraries(Arena *arena, const BuildOptions *options, Strings *words, Diagnostics *diags) {
    Build build = {.arena = arena, .options = options, .command = options->command, .diags = diags};
    if (!load(&build))
        return false;
    Libraries libraries = libraries_needed(arena, build.project, build.linked);
    if (options->translation.target == TARGET_OPENCL)
        return libraries_add_runtime(arena, options->installation, libraries, words, diags);
    const char *hipcc = process_find_program(arena, process_compiler(options->installation->hipcc));
    if (hipcc) {
        const char *prefix = path_folder(arena, path_folder(arena, path_real(arena, hipcc)));
        STRINGS_ADD(arena, words, arena_printf(arena, "-L%s/lib", prefix));
    }
    strings_add_all(arena, words, libraries_hip_flags(arena, libraries));
    STRINGS_ADD(arena, words, "-lamdhip64");
    return true;
}

BuildResult build_run(Arena *arena, const BuildOptions *options, Diagnostics *diags) {
    Build build = {.arena = arena,
                   .options = options,
                   .command = options->command,
                   .target = options->translation.target,
                   .stage = path_join(arena, options->scratch, "stage"),
                   .diags = diags};
    if (!load(&build) || !spares_inputs(&build))
        return BUILD_IMPOSSIBLE;
    if (!build.project && (!build.linked.count || build_compiles_only(build.command))) {
        refuse(&build, "no source file is named");
        return BUILD_IMPOSSIBLE;
    }
    if (build.command->given[NVCC_DEPENDENCIES_ONLY])
        return compile_dependencies(&build, build.sources, build.command->value[NVCC_OUTPUT]);
    if (build.target == TARGET_OPENCL && !build_compiles_only(build.command) &&
        !recipes_find(arena, build.linked, &build.recipes, diags))
        return BUILD_IMPOSSIBLE;
    if (build.project) {
        if (!separate_translate(&build))
            return BUILD_FAILED;
        if (!stage_write(arena, build.stage, build.translation, diags))
            return BUILD_IMPOSSIBLE;
    }
    return compile_and_link(&build);
}
