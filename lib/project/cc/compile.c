// One source to an object, to preprocessed text or to a make rule.
#include "project/cc/steps.h"

#include "frontend/precompiled.h"
#include "project/cc/stage.h"
#include "project/compiler.h"
#include "project/output/depfile.h"
#include "support/path.h"
#include "support/process.h"
#include "support/quote.h"
#include "support/strings.h"
#include "support/text.h"

#include <unistd.h>

// NULL for standard output.
const char *compile_preprocessed_name(const Build *build, const ProjectFile *source) {
    const NvccCommand *command = build->command;
    if (command->value[NVCC_OUTPUT] || !command->given[NVCC_HOST_SOURCE])
        return command->value[NVCC_OUTPUT];
    return build_in_output_folder(build->arena, command,
                                  arena_printf(build->arena, "%s.cpp.ii", path_name(source->shown)));
}

const char *compile_object_name(const Build *build, const ProjectFile *source) {
    const NvccCommand *command = build->command;
    if (command->value[NVCC_OUTPUT] && !command->given[NVCC_DEPENDENCIES_ONLY])
        return command->value[NVCC_OUTPUT];
    const char *module = command->value[NVCC_MODULE];
    const char *extension = module ? arena_printf(build->arena, ".%s", module + 1) : ".o";
    return build_in_output_folder(build->arena, command,
                                  path_with_extension(build->arena, path_name(source->shown), extension));
}

static BuildResult write_result(const Build *build, const char *path, Buffer *text) {
    bool is_stream = !path || text_equal(path, "-");
    bool ok = is_stream ? file_write_descriptor(STDOUT_FILENO, text->bytes, text->length)
                        : file_write_output(path, text->bytes, text->length);
    buffer_free(text);
    return ok || file_report(build->diags, "write", path ? path : "-") ? BUILD_DONE : BUILD_IMPOSSIBLE;
}

BuildResult compile_dependencies(const Build *build, ProjectFiles sources, const char *path) {
    const NvccCommand *command = build->command;
    Buffer rules = {0};
    FOR_EACH (source, sources) {
        const char *target = command->value[NVCC_DEPENDENCY_TARGET];
        depfile_append(build->project, build->translation, *source,
                       target ? target : quote_for_rule(build->arena, compile_object_name(build, *source)),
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

// Whether the unit compiled with a precompiled header, and with no message.
static bool compile_quickly(const Build *build, const ProjectFile *source, Strings command, Strings rest) {
    Arena *arena = build->arena;
    PrecompiledRequest request = {.command = command,
                                  .headers = build->options->installation->headers,
                                  .first = "cu2port/unit.h",
                                  .source = stage_path(arena, build->stage, source->path),
                                  .extension = ".gch"};
    STRINGS_ADD(arena, &request.action, "-x", "c++-header");
    const char *header = precompiled_obtain(arena, &request).header;
    if (!header)
        return false;
    Strings arguments = {0};
    size_t length = process_program_length(command);
    strings_add_array(arena, &arguments, command.items, length);
    STRINGS_ADD(arena, &arguments, "-include", header);
    strings_add_array(arena, &arguments, command.items + length, command.count - length);
    strings_add_all(arena, &arguments, rest);
    if (build->options->starting)
        build->options->starting(build->options->context, arguments);
    ProcessResult result;
    return process_capture(arena, arguments, &result) && !result.status && !result.errors.length &&
           !result.output.length;
}

static BuildResult write_module(const Build *build, const ProjectFile *source, const char *output) {
    Buffer text = {0};
    buffer_puts(&text, translation_unit(build->translation, source)->registration);
    return write_result(build, output, &text);
}

BuildResult compile_source(const Build *build, const ProjectFile *source, const char *output) {
    Arena *arena = build->arena;
    bool is_cuda = source->language == LANGUAGE_CUDA;
    bool is_module = build->command->given[NVCC_MODULE];
    if (is_module && !is_cuda) {
        diag_error(build->diags, RULE_USAGE, (Location){.path = source->shown},
                   "%s takes CUDA; name the file .cu, or give -x cu", build->command->value[NVCC_MODULE]);
        return BUILD_IMPOSSIBLE;
    }
    if (is_module && build->target == TARGET_OPENCL)
        return write_module(build, source, output);
    bool is_staged = is_cuda || build->target == TARGET_HIP;
    Compiler compiler = {.arena = arena,
                         .target = build->target,
                         .add_path = is_staged ? add_staged_path : add_original_path,
                         .context = build,
                         .headers = build->options->installation->headers};
    Strings arguments = build_compiler(build, build->target);
    strings_add_all(arena, &arguments, compiler_flags(&compiler, source));
    Strings rest = {0};
    const char *input = is_staged ? stage_path(arena, build->stage, source->path) : source->shown;
    if (is_staged) // the original folder comes last, or its headers would be found in place of their twins
        STRINGS_ADD(arena, &rest, "-idirafter", path_folder(arena, source->shown),
                    arena_printf(arena, "-ffile-prefix-map=%s=", build->stage));
    const char *language = source->language == LANGUAGE_C ? "c" : "c++";
    if (is_cuda && build->target == TARGET_HIP)
        language = "hip";
    else if (is_cuda)
        input = arena_printf(arena, "%s.cpp", input);
    const char *action = build_preprocesses(build->command) ? "-E" : is_module ? "--genco" : "-c";
    STRINGS_ADD(arena, &rest, action, "-x", language, input);
    if (output)
        STRINGS_ADD(arena, &rest, "-o", output);
    if (is_cuda && build->target == TARGET_OPENCL && !build_preprocesses(build->command) &&
        compile_quickly(build, source, arguments, rest))
        return BUILD_DONE;
    strings_add_all(arena, &arguments, rest);
    return build_start(build, arguments);
}

BuildResult compile_text(const Build *build, const char *text, const char *object) {
    const char *source = path_join(build->arena, build->options->scratch, "recipe.c");
    if (!file_write(source, text, strlen(text), 0))
        return file_report(build->diags, "write", source) ? BUILD_DONE : BUILD_IMPOSSIBLE;
    Strings arguments = build_compiler(build, TARGET_OPENCL);
    STRINGS_ADD(build->arena, &arguments, "-c", "-x", "c", source, "-o", object);
    return build_start(build, arguments);
}
