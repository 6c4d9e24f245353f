// cu2port env
#include "command.h"
#include "project/toolkit.h"
#include "support/quote.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int env_main(Command *command) {
    Arena *arena = command->arena;
    if (!command->option[OPTION_TO])
        return command_refuse(command, "name the target with --to hip or --to opencl");
    if (command->words.count)
        return command_refuse(command, "the command goes after '--'");
    Variables variables =
        toolkit_environment(arena, &command->installation, command_translation_options(command).target);
    FOR_EACH (variable, variables) {
        if (command->rest.count)
            setenv(variable->name, variable->value, true);
        else
            printf("export %s=%s\n", variable->name, quote_for_shell(arena, variable->value));
    }
    if (!command->rest.count)
        return STATUS_OK;
    VECTOR_PUSH(arena, &command->rest, NULL);
    execvp(command->rest.items[0], (char *const *)command->rest.items);
    file_report(&command->diags, "start", command->rest.items[0]);
    return STATUS_USAGE;
}
