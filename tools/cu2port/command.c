#include "command.h"

#include "report.h"
#include "support/strings.h"
#include "support/text.h"

#include <stdlib.h>

enum { JOBS_LIMIT = 1024 };

typedef struct {
    const char *name, *letter, *value, *commands, *help;
} Option;

static const Option options[] = {
#define OPTION(id, ...) {__VA_ARGS__},
#include "options.def"
#undef OPTION
};

static bool lists(const char *list, char separator, const char *word) {
    size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == separator) && (!at[length] || at[length] == separator))
            return true;
    return false;
}

void command_print_options(const char *name) {
    for (const Option *option = options; option < options + OPTION_COUNT; option++) {
        if (!lists(option->commands, ' ', name))
            continue;
        int width = printf("  %2s%s %s%s%s", option->letter, *option->letter ? "," : " ", option->name,
                           *option->value ? "=" : "", option->value);
        printf("%*s%s\n", width < 32 ? 34 - width : 2, "", option->help);
    }
}

int command_refuse(Command *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *error = diag_error(&command->diags, RULE_USAGE, (Location){0}, "%s",
                                   arena_vprintf(command->arena, format, arguments));
    va_end(arguments);
    diag_advise(&command->diags, error, "see 'cu2port %s%s--help'", command->name, *command->name ? " " : "");
    return STATUS_USAGE;
}

// *value is the value that the word itself holds, or NULL.
static const Option *find_option(const Command *command, const char *word, const char **value) {
    for (const Option *option = options; option < options + OPTION_COUNT; option++) {
        if (!lists(option->commands, ' ', command->name))
            continue;
        *value = NULL;
        if (text_equal(word, option->name) || (*option->letter && text_equal(word, option->letter)))
            return option;
        if (*option->value && text_starts_with(word, option->name) && word[strlen(option->name)] == '=')
            *value = word + strlen(option->name) + 1;
        else if (*option->value && *option->letter && text_starts_with(word, option->letter))
            *value = word + strlen(option->letter);
        if (*value)
            return option;
    }
    return NULL;
}

static bool set_option(Command *command, const Option *option, const char *value) {
    if (*option->value && (!value || !*value))
        return !command_refuse(command, "%s needs a value: %s", option->name, option->value);
    if (strchr(option->value, '|') && (strchr(value, '|') || !lists(option->value, '|', value)))
        return !command_refuse(command, "%s takes %s, not '%s'", option->name, option->value, value);
    command->option[option - options] = *option->value ? value : "";
    if (option != &options[OPTION_JOBS])
        return true;
    char *end;
    long jobs = strtol(value, &end, 10);
    command->jobs = (unsigned)jobs;
    return (!*end && jobs > 0 && jobs <= JOBS_LIMIT) ||
           !command_refuse(command, "-j takes a number from 1 to %d, not '%s'", JOBS_LIMIT, value);
}

bool command_parse(Command *command, Strings arguments) {
    bool takes_flags = lists("run cc", ' ', command->name);
    for (size_t at = 0; at < arguments.count; at++) {
        const char *word = arguments.items[at];
        const char *value;
        const Option *option = find_option(command, word, &value);
        if (text_equal(word, "--")) {
            strings_add_array(command->arena, &command->rest, arguments.items + at + 1,
                              arguments.count - at - 1);
            break;
        }
        if (option && *option->value && !value && at + 1 < arguments.count)
            value = arguments.items[++at];
        if (option && !set_option(command, option, value))
            return false;
        if (!option && word[0] == '-' && !takes_flags)
            return !command_refuse(command, "unknown option '%s'%s", word,
                                   nvcc_flag_find(word, &value) ? "; a compiler's flags go after '--'" : "");
        if (!option)
            VECTOR_PUSH(command->arena, &command->words, word);
    }
    return true;
}

bool command_option_is(const Command *command, OptionId id, const char *value) {
    return command->option[id] && text_equal(command->option[id], value);
}

TranslationOptions command_translation_options(const Command *command) {
    return (TranslationOptions){
        .target = command_option_is(command, OPTION_TO, "hip") ? TARGET_HIP : TARGET_OPENCL,
        .lowering = command_option_is(command, OPTION_LOWERING, "ir")       ? LOWERING_IR
                    : command_option_is(command, OPTION_LOWERING, "source") ? LOWERING_SOURCE
                                                                            : LOWERING_AUTO,
        .warp_size = command_option_is(command, OPTION_WARP_SIZE, "64") ? 64 : 32,
        .steps_all = command->option[OPTION_STEPPED],
        .dump_passes = command->option[OPTION_DUMP_PASSES],
        .native_warps = command->option[OPTION_NATIVE_WARPS],
    };
}

bool command_compiler_flags(Command *command, Strings words, NvccCommand *flags) {
    static const char *const variables[][2] = {{"CPATH", "-I"}, {"CPLUS_INCLUDE_PATH", "-isystem"}};
    bool ok = nvcc_parse(command->arena, words, ".", flags, &command->diags);
    // The compilers would search these folders anyway, and find their headers untranslated.
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i][0]);
        Strings folders = strings_split(command->arena, value ? value : "", ":");
        FOR_EACH (folder, folders)
            VECTOR_PUSH(command->arena, &flags->preprocessor, (PreprocessorFlag){variables[i][1], *folder});
    }
    return ok;
}

bool command_project_options(Command *command, ProjectOptions *project) {
    NvccCommand *flags = ARENA_NEW(command->arena, NvccCommand);
    *project = (ProjectOptions){.installation = &command->installation,
                                .paths = command->words,
                                .flags = flags,
                                .database = command->option[OPTION_DATABASE],
                                .jobs = command->jobs,
                                .progress = command->option[OPTION_QUIET] ? NULL : report_progress};
    if (!command->words.count)
        return !command_refuse(command, "no file or folder is named");
    return command_compiler_flags(command, command->rest, flags);
}
