#include "project/build.h"

#include "frontend/precompiled.h"
#include "project/compiler.h"
#include "project/depfile.h"
#include "project/jobs.h"
#include "project/libraries.h"
#include "project/stage.h"
#include "support/path.h"
#include "support/process.h"
#include "support/quote.h"
#include "support/strings.h"
#include "support/text.h"

#include <errno.h>
#include <unistd.h>

typedef struct {
    Arena *arena;
    const BuildOptions *options;
    const NvccCommand *command;
    Target target;
    Project *project; // NULL when there are only objects
    Translation *translation;
    ProjectFiles sources;
    Strings linked;  // the inputs that are no sources
    Recipes recipes; // those in `linked`
    const char *stage;
    Diagnostics *diags;
} Build;

static const char *in_output_folder(Arena *arena, const NvccCommand *command, const char *name) {
    const char *folder = command->value[NVCC_OUTPUT_FOLDER];
    return folder ? path_join(arena, folder, name) : name;
}

const char *build_output(Arena *arena, const NvccCommand *command) {
    const char *usual = command->given[NVCC_ARCHIVE]       ? "a.a"
                        : command->given[NVCC_DEVICE_LINK] ? "a_dlink.o"
                                                           : "a.out";
    return command->value[NVCC_OUTPUT] ? command->value[NVCC_OUTPUT]
                                       : in_output_folder(arena, command, usual);
}

static bool compiles_only(const NvccCommand *command) {
    return command->given[NVCC_COMPILE] || command->given[NVCC_DEVICE_COMPILE];
}

static bool preprocesses(const NvccCommand *command) {
    return command->given[NVCC_PREPROCESS] || command->given[NVCC_HOST_SOURCE];
}

// NULL for standard output.
static const char *preprocessed_name(const Build *build, const ProjectFile *source) {
    const NvccCommand *command = build->command;
    if (command->value[NVCC_OUTPUT] || !command->given[NVCC_HOST_SOURCE])
        return command->value[NVCC_OUTPUT];
    return in_output_folder(build->arena, command,
                            arena_printf(build->arena, "%s.cpp.ii", path_name(source->shown)));
}

static const char *object_name(const Build *build, const ProjectFile *source) {
    const NvccCommand *command = build->command;
    if (command->value[NVCC_OUTPUT] && !command->given[NVCC_DEPENDENCIES_ONLY])
        return command->value[NVCC_OUTPUT];
    return in_output_folder(build->arena, command,
                            path_with_extension(build->arena, path_name(source->shown), ".o"));
}

// -ccbin names a compiler or its folder. A C compiler would not link the C++ library, so its twin is taken.
static const char *choose_compiler(const Build *build) {
    const Installation *installation = build->options->installation;
    const char *named = build->command->value[NVCC_HOST_COMPILER];
    if (build->target == TARGET_HIP || !named)
        return build->target == TARGET_HIP ? installation->hipcc : installation->cxx;
    if (file_is_folder(named))
        return path_join(build->arena, named, "g++");
    const char *gcc = strstr(path_name(named), "gcc");
    if (gcc)
        return arena_printf(build->arena, "%.*sg++%s", (int)(gcc - named), named, gcc + strlen("gcc"));
    return strstr(path_name(named), "++") ? named : installation->cxx;
}

static BuildResult start(const Build *build, Strings arguments) {
    if (build->options->starting)
        build->options->starting(build->options->context, arguments);
    int status;
    if (process_run(build->arena, arguments, &status))
        return status ? BUILD_FAILED : BUILD_DONE;
    Diagnostic *error = diag_error(build->diags, RULE_ENVIRONMENT, (Location){0}, "cannot start '%s': %s",
                                   arguments.items[0], strerror(errno));
    diag_advise(build->diags, error, "'cu2port doctor' says what is missing");
    return BUILD_IMPOSSIBLE;
}

static BuildResult write_result(const Build *build, const char *path, Buffer *text) {
    bool is_stream = !path || text_equal(path, "-");
    bool ok = is_stream ? file_write_descriptor(STDOUT_FILENO, text->bytes, text->length)
                        : file_write_output(path, text->bytes, text->length);
    buffer_free(text);
    return ok || file_report(build->diags, "write", path ? path : "-") ? BUILD_DONE : BUILD_IMPOSSIBLE;
}

static BuildResult write_dependencies(const Build *build, ProjectFiles sources, const char *path) {
    const NvccCommand *command = build->command;
    Buffer rules = {0};
    FOR_EACH (source, sources) {
        const char *target = command->value[NVCC_DEPENDENCY_TARGET];
        depfile_append(build->project, build->translation, *source,
                       target ? target : quote_for_rule(build->arena, object_name(build, *source)),
                       command->given[NVCC_DEPENDENCY_PHONY], &rules);
    }
    return write_result(
        build, command->value[NVCC_DEPENDENCY_FILE] ? command->value[NVCC_DEPENDENCY_FILE] : path, &rules);
}

static void add_original_path(const void *context, const PreprocessorFlag *flag, Strings *words) {
    STRINGS_ADD(((const Build *)context)->arena, words, flag->flag, flag->value);
}

// The original folder follows its twin, for the files that are no part of the project.
static void add_staged_path(const void *context, const PreprocessorFlag *flag, Strings *words) {
    const Build *build = context;
    const char *twin = stage_path(build->arena, build->stage, flag->value);
    if (file_mode(twin))
        STRINGS_ADD(build->arena, words, flag->flag, twin);
    if (!file_exists(twin))
        add_original_path(context, flag, words);
}

// Whether the unit compiled with a precompiled header. If not, the compiler's messages are dropped.
static bool compile_quickly(const Build *build, const ProjectFile *source, Strings command, Strings rest) {
    Arena *arena = build->arena;
    PrecompiledRequest request = {.command = command,
                                  .first = "cu2port/unit.h",
                                  .extension = ".gch",
                                  .has_standard_library =
                                      project_uses_standard_library(arena, build->project, source)};
    STRINGS_ADD(arena, &request.action, "-x", "c++-header");
    const char *header = precompiled_obtain(arena, &request).header;
    if (!header)
        return false;
    Strings arguments = precompiled_host_command(arena, command, header,
                                                 path_join(arena, build->options->scratch, "macros.h"));
    strings_add_all(arena, &arguments, rest);
    if (build->options->starting)
        build->options->starting(build->options->context, arguments);
    ProcessResult result;
    if (!process_capture(arena, arguments, &result) || result.status)
        return false;
    file_write_descriptor(STDERR_FILENO, result.errors.bytes, result.errors.length);
    return true;
}

static BuildResult compile(const Build *build, const ProjectFile *source, const char *output) {
    Arena *arena = build->arena;
    bool is_cuda = source->language == LANGUAGE_CUDA;
    bool is_staged = is_cuda || build->target == TARGET_HIP;
    Compiler compiler = {.arena = arena,
                         .target = build->target,
                         .add_path = is_staged ? add_staged_path : add_original_path,
                         .context = build,
                         .headers = build->options->installation->headers};
    Strings arguments = {0};
    STRINGS_ADD(arena, &arguments, choose_compiler(build));
    strings_add_all(arena, &arguments, compiler_flags(&compiler, source));
    Strings rest = {0};
    const char *input = is_staged ? stage_path(arena, build->stage, source->path) : source->shown;
    if (is_staged)
        STRINGS_ADD(arena, &rest, "-iquote", path_folder(arena, source->shown),
                    arena_printf(arena, "-ffile-prefix-map=%s=", build->stage));
    const char *language = source->language == LANGUAGE_C ? "c" : "c++";
    if (is_cuda && build->target == TARGET_HIP)
        language = "hip";
    else if (is_cuda)
        input = arena_printf(arena, "%s.cpp", input);
    STRINGS_ADD(arena, &rest, preprocesses(build->command) ? "-E" : "-c", "-x", language, input);
    if (output)
        STRINGS_ADD(arena, &rest, "-o", output);
    if (is_cuda && build->target == TARGET_OPENCL && !preprocesses(build->command) &&
        compile_quickly(build, source, arguments, rest))
        return BUILD_DONE;
    strings_add_all(arena, &arguments, rest);
    return start(build, arguments);
}

static BuildResult link_objects(const Build *build, Strings objects) {
    Arena *arena = build->arena;
    Strings arguments = {0};
    STRINGS_ADD(arena, &arguments, choose_compiler(build));
    strings_add_all(arena, &arguments, compiler_common_flags(arena, build->target, build->command));
    strings_add_all(arena, &arguments, objects);
    FOR_EACH (word, build->linked)
        if (!libraries_find(arena, *word))
            STRINGS_ADD(arena, &arguments, *word);
    Libraries libraries = libraries_needed(arena, build->project, build->linked);
    if (build->target == TARGET_HIP)
        strings_add_all(arena, &arguments, libraries_hip_flags(arena, libraries));
    else if (!libraries_add_runtime(arena, build->options->installation, libraries, &arguments, build->diags))
        return BUILD_IMPOSSIBLE;
    STRINGS_ADD(arena, &arguments, "-o", build_output(arena, build->command));
    return start(build, arguments);
}

static BuildResult make_archive(const Build *build, Strings objects) {
    Strings arguments = {0};
    const char *output = build_output(build->arena, build->command);
    unlink(output);
    STRINGS_ADD(build->arena, &arguments, "ar", "rcs", "--", output);
    strings_add_all(build->arena, &arguments, objects);
    FOR_EACH (word, build->linked)
        if (text_equal(path_extension(*word), ".o"))
            STRINGS_ADD(build->arena, &arguments, *word);
    return start(build, arguments);
}

static BuildResult compile_text(const Build *build, const char *text, const char *object) {
    const char *source = path_join(build->arena, build->options->scratch, "recipe.c");
    if (!file_write(source, text, strlen(text), 0))
        return file_report(build->diags, "write", source) ? BUILD_DONE : BUILD_IMPOSSIBLE;
    Strings arguments = {0};
    STRINGS_ADD(build->arena, &arguments, build->options->installation->cxx, "-c", "-x", "c", source, "-o",
                object);
    return start(build, arguments);
}

// The object of -dlink holds the units that waited for it, and is otherwise empty.
static BuildResult link_device_code(const Build *build, Strings objects) {
    if (!objects.count)
        return compile_text(build, "", build_output(build->arena, build->command));
    Strings arguments = {0};
    STRINGS_ADD(build->arena, &arguments, build->options->installation->cxx, "-r", "-nostdlib", "-o",
                build_output(build->arena, build->command));
    strings_add_all(build->arena, &arguments, objects);
    return start(build, arguments);
}

static bool leaves_recipes(const Build *build) {
    const NvccCommand *command = build->command;
    return build->target == TARGET_OPENCL && command->relocatable &&
           (compiles_only(command) || command->given[NVCC_ARCHIVE]);
}

static const char *recipe_for(const Build *build, const ProjectFile *source, RecipeState state) {
    Recipe recipe = {state, path_absolute(build->arena, source->shown), path_real(build->arena, "."),
                     build->options->words};
    return recipe_definition(build->arena, build->options->fulfilled ? build->options->fulfilled : &recipe);
}

// All but `left_out`, which may be NULL.
static bool add_linked_peers(const Build *build, const Recipe *left_out, Peers *peers) {
    FOR_EACH (recipe, build->recipes) {
        UnitOptions peer;
        if (!recipe_peer(build->arena, recipe, build->options->installation->headers, &peer, build->diags))
            return false;
        if (recipe != left_out)
            VECTOR_PUSH(build->arena, peers, peer);
    }
    return true;
}

static BuildResult compile_waiting(const Build *build, const Recipe *recipe, const char *folder,
                                   const char *object) {
    Arena *arena = build->arena;
    NvccCommand command;
    BuildOptions options = *build->options;
    Peers *peers = &options.translation.linked_peers;
    if (!recipe_command(arena, recipe, object, &command, build->diags) ||
        !add_linked_peers(build, recipe, peers))
        return BUILD_IMPOSSIBLE;
    FOR_EACH (source, build->sources)
        if ((*source)->language == LANGUAGE_CUDA)
            VECTOR_PUSH(arena, peers, jobs_unit_options(arena, build->project, *source));
    options.command = &command;
    options.fulfilled = &(Recipe){RECIPE_FULFILLED, recipe->source, recipe->folder, recipe->words};
    options.scratch = folder;
    options.guesses = false;
    return build_run(arena, &options, build->diags);
}

static BuildResult compile_all_waiting(const Build *build, Strings *objects) {
    Arena *arena = build->arena;
    FOR_EACH (recipe, build->recipes) {
        if (recipe->state != RECIPE_WAITING)
            continue;
        const char *folder = arena_printf(arena, "%s/waiting-%zu", build->options->scratch, objects->count);
        const char *object = path_join(arena, folder, "unit.o");
        BuildResult result = compile_waiting(build, recipe, folder, object);
        if (result != BUILD_DONE)
            return result;
        VECTOR_PUSH(arena, objects, object);
    }
    return BUILD_DONE;
}

// Whether other units could supply all that is missing.
static bool can_wait_for_link(const Build *build, const Diagnostics *found) {
    FOR_EACH (finding, found->list)
        if ((*finding)->severity == SEVERITY_ERROR && (*finding)->rule != RULE_UNDEFINED_DEVICE_SYMBOL)
            return false;
    return found->error_count && leaves_recipes(build) && !build->options->fulfilled;
}

static bool translate(Build *build) {
    TranslationOptions options = build->options->translation;
    options.helpers_on_path = true;
    if (!add_linked_peers(build, NULL, &options.linked_peers))
        return false;
    Diagnostics found = {.arena = build->arena};
    build->translation = translation_run(build->project, &options, &found);
    if (!can_wait_for_link(build, &found))
        diag_append_all(build->diags, &found);
    build->options->translated(build->options->context, build->translation);
    FOR_EACH (unit, build->translation->units)
        if (leaves_recipes(build))
            unit->registration = arena_printf(build->arena, "%s%s", unit->registration,
                                              recipe_for(build, unit->file, RECIPE_COMPLETE));
    return !build->diags->error_count;
}

static BuildResult compile_and_link(const Build *build) {
    Arena *arena = build->arena;
    const NvccCommand *command = build->command;
    Strings objects = {0};
    BuildResult result = BUILD_DONE;
    FOR_EACH (source, build->sources) {
        const char *object = compiles_only(command)
                                 ? object_name(build, *source)
                                 : arena_printf(arena, "%s/%zu-%s.o", build->options->scratch, objects.count,
                                                path_name((*source)->path));
        VECTOR_PUSH(arena, &objects, object);
        result =
            (*source)->failed
                ? compile_text(build, recipe_for(build, *source, RECIPE_WAITING), object)
                : compile(build, *source, preprocesses(command) ? preprocessed_name(build, *source) : object);
        if (result == BUILD_DONE && command->given[NVCC_DEPENDENCIES])
            result = write_dependencies(build, (ProjectFiles){source, 1, 1},
                                        path_with_extension(arena, object_name(build, *source), ".d"));
        if (result != BUILD_DONE)
            return result;
    }
    if (compiles_only(command) || preprocesses(command))
        return result;
    if (command->given[NVCC_ARCHIVE])
        return make_archive(build, objects);
    if (command->given[NVCC_DEVICE_LINK])
        objects.count = 0;
    if ((result = compile_all_waiting(build, &objects)) != BUILD_DONE)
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
    FOR_EACH (word, command->inputs) {
        if (output && text_equal(path_real(build->arena, *word), path_real(build->arena, output)))
            return refuse(build, "the output would overwrite one of the inputs");
        STRINGS_ADD(build->arena, is_source(command, *word) ? &options.paths : &build->linked, *word);
    }
    if (!options.paths.count)
        return true;
    if (!(build->project = project_load(build->arena, &options, build->diags)))
        return false;
    FOR_EACH (file, build->project->files)
        if ((*file)->language != LANGUAGE_NONE)
            VECTOR_PUSH(build->arena, &build->sources, *file);
    return !output || !compiles_only(command) || build->sources.count == 1 ||
           refuse(build, "-o names one object, but there are several sources");
}

bool build_libraries(Arena *arena, const BuildOptions *options, Strings *words, Diagnostics *diags) {
    Build build = {.arena = arena, .options = options, .command = options->command, .diags = diags};
    if (!load(&build))
        return false;
    Libraries libraries = libraries_needed(arena, build.project, build.linked);
    if (options->translation.target == TARGET_OPENCL)
        return libraries_add_runtime(arena, options->installation, libraries, words, diags);
    const char *hipcc = process_find_program(arena, options->installation->hipcc);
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
    if (!load(&build))
        return BUILD_IMPOSSIBLE;
    if (!build.project && (!build.linked.count || compiles_only(build.command))) {
        refuse(&build, "no source file is named");
        return BUILD_IMPOSSIBLE;
    }
    if (build.command->given[NVCC_DEPENDENCIES_ONLY])
        return write_dependencies(&build, build.sources, build.command->value[NVCC_OUTPUT]);
    if (build.target == TARGET_OPENCL && !compiles_only(build.command) &&
        !recipes_find(arena, build.linked, &build.recipes, diags))
        return BUILD_IMPOSSIBLE;
    if (build.project) {
        if (!translate(&build))
            return BUILD_FAILED;
        if (!stage_write(arena, build.stage, build.translation, diags))
            return BUILD_IMPOSSIBLE;
    }
    return compile_and_link(&build);
}
