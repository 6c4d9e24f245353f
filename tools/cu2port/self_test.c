// Builds each conformance program as a user would, and runs it on the device in use.
#include "self_test.h"

#include "support/path.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/strings.h"
#include "support/text.h"

#include <stdio.h>

#define SECONDS_FOR_A_PROGRAM "300"

enum { STATUS_OF_TIMEOUT = 124, STATUS_OF_SIGNAL = 128, LINES_SHOWN = 6 };

typedef enum { PASSED, LACKING, WRONG, CRASHED, HUNG, NOT_BUILT, OUTCOME_COUNT } Outcome;

static const char *const outcome_names[OUTCOME_COUNT] = {"ok",      "lacks", "wrong",
                                                         "crashed", "hung",  "unbuilt"};

static Outcome judge(ProcessResult run) {
    if (run.status == 0 && strstr(run.output.bytes, "PASS") && !strstr(run.output.bytes, "FAIL"))
        return PASSED;
    if (strstr(run.errors.bytes, "lacks that")) // the runtime has refused a launch by name
        return LACKING;
    if (strstr(run.errors.bytes, "does not build"))
        return NOT_BUILT;
    return run.status == STATUS_OF_TIMEOUT ? HUNG : run.status > STATUS_OF_SIGNAL ? CRASHED : WRONG;
}

static void print_start(Arena *arena, FileText text) {
    Strings lines = strings_split(arena, text.bytes, "\n");
    for (size_t i = 0; i < lines.count && i < LINES_SHOWN; i++)
        printf("%9s%s\n", "", lines.items[i]);
}

// `result` is that of the last step taken. False, with errno, when one cannot be started.
static bool try_program(const Command *command, const char *source, const char *program, Outcome *outcome,
                        ProcessResult *result) {
    Arena *arena = command->arena;
    Strings build = {0}, run = {0};
    STRINGS_ADD(arena, &build, command->installation.program, "cc", "--to", "opencl", "-O0", source, "-o",
                program);
    STRINGS_ADD(arena, &run, "timeout", "--foreground", "--kill-after=10", SECONDS_FOR_A_PROGRAM, program);
    *outcome = NOT_BUILT;
    if (!process_capture(arena, build, result))
        return false;
    if (result->status != 0)
        return true;
    if (!process_capture(arena, run, result))
        return false;
    *outcome = judge(*result);
    return true;
}

static int run_all(Command *command, const char *folder, Strings names, const char *program) {
    Arena *arena = command->arena;
    size_t counts[OUTCOME_COUNT] = {0};
    FOR_EACH (name, names) {
        Outcome outcome;
        ProcessResult result;
        (void)fflush(stdout);
        if (!try_program(command, arena_printf(arena, "%s/%s.cu", folder, *name), program, &outcome,
                         &result)) {
            file_report(&command->diags, "start", *name);
            return STATUS_USAGE;
        }
        counts[outcome]++;
        printf("%-8s %s\n", outcome_names[outcome], *name);
        if (outcome != PASSED)
            print_start(arena, result.errors);
        if (outcome != PASSED && outcome != LACKING)
            print_start(arena, result.output);
    }
    size_t failed = names.count - counts[PASSED] - counts[LACKING];
    printf("\n%zu passed, %zu need what the device lacks, %zu failed.\n", counts[PASSED], counts[LACKING],
           failed);
    if (failed)
        printf("The programs are in %s.\n", folder);
    return failed ? STATUS_INPUT : STATUS_OK;
}

int self_test_run(Command *command) {
    Arena *arena = command->arena;
    const char *folder = path_join(arena, command->installation.shared, "self-test");
    Strings files = {0}, names = {0};
    if (!file_list_folder(arena, folder, &files)) {
        file_report(&command->diags, "list", folder);
        return STATUS_USAGE;
    }
    FOR_EACH (file, files)
        if (text_equal(path_extension(*file), ".cu"))
            STRINGS_ADD(arena, &names, path_with_extension(arena, *file, ""));
    FOR_EACH (word, command->words)
        if (!strings_contain(names, *word))
            return command_refuse(command, "no self-test is called '%s'; they are %s", *word,
                                  strings_join(arena, names, ", "));
    Scratch scratch;
    if (!scratch_open(arena, &scratch)) {
        file_report(&command->diags, "make", "a temporary folder");
        return STATUS_USAGE;
    }
    int status = run_all(command, folder, command->words.count ? command->words : names,
                         path_join(arena, scratch.path, "program"));
    scratch_close(&scratch);
    return status;
}
