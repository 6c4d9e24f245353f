// cu2port cc
#include "compile.h"
#include "project/cc/build.h"
#include "project/toolkit.h"
#include "support/quote.h"
#include "support/strings.h"
#include "support/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static int print_libraries(Command *command, const NvccCommand *flags) {
    BuildOptions options = {.installation = &command->installation,
                            .translation = command_translation_options(command),
                            .command = flags};
    Strings words = {0};
    if (!build_libraries(command->arena, &options, &words, &command->diags))
        return STATUS_USAGE;
    puts(quote_line(command->arena, words));
    return STATUS_OK;
}

// With -run, the one input may be a program. nvcc hands it to a shell, so Meson puts it in quotes.
static const char *program_to_run(Arena *arena, const NvccCommand *flags) {
    if (!flags->given[NVCC_RUN] || flags->inputs.count != 1)
        return NULL;
    const char *word = flags->inputs.items[0];
    const char *path = *word == '"' ? arena_strndup(arena, word + 1, strcspn(word + 1, "\"")) : word;
    bool is_program = file_exists(path) && file_mode(path) & S_IXUSR && !nvcc_language_of(path) &&
                      !text_matches("*.@(o|a|so)", path);
    return is_program ? path : NULL;
}

static int run_program(Command *command, const NvccCommand *flags, const char *program) {
    const char *arguments = flags->value[NVCC_RUN_ARGUMENTS];
    return compile_execute(command, open(program, O_RDONLY | O_CLOEXEC), program,
                           strings_split(command->arena, arguments ? arguments : "", ", "));
}

int cc_main(Command *command) {
    NvccCommand flags = {0};
    strings_add_all(command->arena, &command->words, command->rest);
    command->words = toolkit_with_preset_flags(command->arena, command->words);
    if (!command_compiler_flags(command, command->words, &flags))
        return STATUS_USAGE;
    if (flags.given[NVCC_VERSION]) {
        puts(NVCC_VERSION_TEXT);
        return STATUS_OK;
    }
    if (!command->option[OPTION_TO])
        return command_refuse(command, "name the target with --to hip or --to opencl");
    if (command->option[OPTION_PRINT_LIBS])
        return print_libraries(command, &flags);
    if (flags.given[NVCC_VERBOSE])
        (void)fputs(toolkit_describe(command->arena, &command->installation,
                                     command_translation_options(command).target, &flags),
                    stderr);
    const char *built = program_to_run(command->arena, &flags);
    if (built)
        return run_program(command, &flags, built);
    // With no AMD card to ask, hipcc would print a traceback and build for a long-gone one.
    if (!flags.amd_architectures.count && !getenv("HCC_AMDGPU_TARGET") && !file_mode("/dev/kfd"))
        STRINGS_ADD(command->arena, &flags.amd_architectures, "gfx90a");
    int status = compile_run(command, &flags, NULL);
    if (status != STATUS_OK || !flags.given[NVCC_RUN])
        return status;
    return run_program(command, &flags, build_output(command->arena, &flags));
}
