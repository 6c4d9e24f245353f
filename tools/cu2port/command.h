// The command line, read by the tables in commands.def and options.def.
#pragma once

#include "project/translation.h"

typedef enum { STATUS_OK, STATUS_INPUT, STATUS_USAGE } Status;

typedef enum {
#define OPTION(id, ...) OPTION_##id,
#include "options.def"
#undef OPTION
    OPTION_COUNT
} OptionId;

typedef struct {
    Arena *arena;
    const char *name;
    const char *option[OPTION_COUNT]; // NULL when not given; "" for one that takes no value
    Strings words;                    // the others before "--"; for `run` and `cc`, nvcc's flags too
    Strings rest;                     // after "--"
    unsigned jobs;                    // 0 when not given
    Installation installation;
    Diagnostics diags; // what a command leaves here unprinted goes to standard error when it returns
    size_t printed;
} Command;

#define COMMAND(id, name, ...) int name##_main(Command *command);
#include "commands.def"
#undef COMMAND

// Reads the arguments that follow the command's name.
bool command_parse(Command *command, Strings arguments);
void command_print_options(const char *name);
// Reports a wrong call, and returns STATUS_USAGE.
int command_refuse(Command *command, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool command_option_is(const Command *command, OptionId id, const char *value);
TranslationOptions command_translation_options(const Command *command);
// Reads nvcc's flags, and the include folders that the environment names.
bool command_compiler_flags(Command *command, Strings words, NvccCommand *flags);
// For the commands that take `[-p BUILD] [-j N] PATH... [-- FLAGS]`. False after a wrong call.
bool command_project_options(Command *command, ProjectOptions *options);
