#include "compile.h"

#include "project/cc/build.h"
#include "report.h"
#include "support/path.h"
#include "support/quote.h"
#include "support/scratch.h"
#include "support/strings.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static void print_translation(void *context, const Translation *translation) {
    FOR_EACH (dump, translation->dumps)
        (void)fputs(*dump, stderr);
    report_flush(context);
}

static void print_command(void *context, Strings arguments) {
    (void)fprintf(stderr, "#$ %s\n", quote_line(((Command *)context)->arena, arguments));
}

int compile_run(Command *command, NvccCommand *flags, int *program) {
    Arena *arena = command->arena;
    Scratch scratch;
    if (!scratch_open(arena, &scratch)) {
        file_report(&command->diags, "make", "a temporary folder");
        return STATUS_USAGE;
    }
    if (program)
        flags->value[NVCC_OUTPUT] = path_join(arena, scratch.path, "program");
    BuildOptions options = {.installation = &command->installation,
                            .translation = command_translation_options(command),
                            .command = flags,
                            .words = command->words,
                            .scratch = scratch.path,
                            .guesses = program,
                            .translated = print_translation,
                            .starting = flags->given[NVCC_VERBOSE] ? print_command : NULL,
                            .context = command};
    BuildResult result = build_run(arena, &options, &command->diags);
    if (result == BUILD_DONE && program)
        *program = open(flags->value[NVCC_OUTPUT], O_RDONLY | O_CLOEXEC);
    scratch_close(&scratch);
    return result == BUILD_DONE ? STATUS_OK : result == BUILD_FAILED ? STATUS_INPUT : STATUS_USAGE;
}

int compile_execute(Command *command, int program, const char *name, Strings arguments) {
    Strings vector = {0};
    STRINGS_ADD(command->arena, &vector, name);
    strings_add_all(command->arena, &vector, arguments);
    VECTOR_PUSH(command->arena, &vector, NULL);
    report_flush(command);
    setenv("CU2PORT_PROGRAM", command->installation.program, 0); // for NVRTC
    fexecve(program, (char *const *)vector.items, environ);
    file_report(&command->diags, "start", name);
    return STATUS_USAGE;
}
