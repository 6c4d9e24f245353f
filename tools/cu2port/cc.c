// cu2port cc
#include "compile.h"
#include "project/cc/build.h"
#include "support/quote.h"
#include "support/strings.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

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

int cc_main(Command *command) {
    NvccCommand flags = {0};
    strings_add_all(command->arena, &command->words, command->rest);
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
    // With no AMD card to ask, hipcc would print a traceback and build for a long-gone one.
    if (!flags.amd_architectures.count && !getenv("HCC_AMDGPU_TARGET") && !file_mode("/dev/kfd"))
        STRINGS_ADD(command->arena, &flags.amd_architectures, "gfx90a");
    int status = compile_run(command, &flags, NULL);
    if (status != STATUS_OK || !flags.given[NVCC_RUN])
        return status;
    const char *program = build_output(command->arena, &flags);
    const char *arguments = flags.value[NVCC_RUN_ARGUMENTS];
    return compile_execute(command, open(program, O_RDONLY | O_CLOEXEC), program,
                           strings_split(command->arena, arguments ? arguments : "", ", "));
}
