// cu2port run
#include "compile.h"
#include "support/cache.h"
#include "support/path.h"
#include "support/strings.h"

#include <stdlib.h>

// share/wavefronts/compile takes hipcc's place, and calls it.
static void use_wavefronts(Command *command) {
    Arena *arena = command->arena;
    Installation *installation = &command->installation;
    const char *cache = cache_folder(arena, "wavefronts");
    if (cache)
        setenv("AMD_RUNTIME_CACHE", cache, 1);
    setenv("AMD_HIPCC", strings_join(arena, installation->hipcc, " "), 1);
    installation->hipcc = (Strings){0};
    STRINGS_ADD(arena, &installation->hipcc, path_join(arena, installation->shared, "wavefronts/compile"));
}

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
    if (command_option_is(command, OPTION_TO, "hip")) {
        if (command->option[OPTION_WARP_SIZE] || flags.amd_architectures.count > 1)
            return command_refuse(command, "choose the wavefront's width with one --offload-arch, such as "
                                           "gfx90a for 64 lanes or gfx1030 for 32");
        use_wavefronts(command);
    }
    int program = -1;
    int status = compile_run(command, &flags, &program);
    // Programs look for their data beside argv[0].
    return status != STATUS_OK
               ? status
               : compile_execute(command, program, path_with_extension(command->arena, first, ""),
                                 command->rest);
}
