// cu2port run
#include "compile.h"
#include "support/path.h"
#include "support/strings.h"

int run_main(Command *command) {
    NvccCommand flags = {0};
    STRINGS_ADD(command->arena, &flags.host, "-O1");
    if (!command_compiler_flags(command, command->words, &flags))
        return STATUS_USAGE;
    for (NvccAction action = NVCC_COMPILE; action <= NVCC_OUTPUT_FOLDER; action++)
        if (flags.given[action] && action != NVCC_DEVICE_COMPILE)
            return command_refuse(command, "'run' keeps no output; 'cu2port cc --to opencl' does");
    flags.given[NVCC_DEVICE_COMPILE] = false;
    const char *first = NULL;
    FOR_EACH (input, flags.inputs)
        first = first || **input == '-' ? first : *input;
    if (!first)
        return command_refuse(command, "no source file is named");
    int program = -1;
    int status = compile_run(command, &flags, &program);
    // Programs look for their data beside argv[0].
    return status != STATUS_OK
               ? status
               : compile_execute(command, program, path_with_extension(command->arena, first, ""),
                                 command->rest);
}
