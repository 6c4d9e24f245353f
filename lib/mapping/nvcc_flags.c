#include "mapping/nvcc_flags.h"

#include "support/file.h"
#include "support/path.h"
#include "support/quote.h"
#include "support/strings.h"
#include "support/text.h"

#include <ctype.h>
#include <stdlib.h>

enum { OPTIONS_FILE_LIMIT = 200 };

static const NvccFlag flags[] = {
#define FLAG(short_name, long_name, takes, action)                                                           \
    {short_name, long_name, NVCC_TAKES_##takes, NVCC_##action, #action},
#include "mapping/nvcc_flags.def"
#undef FLAG
    {0},
};

const NvccFlag *nvcc_flags(void) {
    return flags;
}

static bool is_spelled(const char *word, const char *name, NvccTakes takes, const char **value) {
    size_t length = strlen(name);
    if (!length || !text_starts_with(word, name))
        return false;
    *value = word[length] == '=' && takes != NVCC_TAKES_NONE ? word + length + 1 : NULL;
    return *value || !word[length];
}

const NvccFlag *nvcc_flag_find(const char *word, const char **value) {
    for (const NvccFlag *flag = flags; flag->short_name; flag++)
        if (is_spelled(word, flag->short_name, flag->takes, value) ||
            is_spelled(word, flag->long_name, flag->takes, value))
            return flag;
    for (const NvccFlag *flag = flags; flag->short_name; flag++) {
        if (flag->takes < NVCC_TAKES_JOINED || !text_starts_with(word, flag->short_name))
            continue;
        *value = word + strlen(flag->short_name);
        if (flag->action != NVCC_IGNORED || isdigit((unsigned char)**value))
            return flag;
    }
    *value = NULL;
    return NULL;
}

const NvccExtension *nvcc_extensions(void) {
    static const NvccExtension rows[] = {{".cu", LANGUAGE_CUDA},
                                         {".CU", LANGUAGE_CUDA},
                                         {".hip", LANGUAGE_CUDA},
                                         {".CPP", LANGUAGE_CXX},
                                         {".cpp", LANGUAGE_CXX},
                                         {".cc", LANGUAGE_CXX},
                                         {".cxx", LANGUAGE_CXX},
                                         {".c++", LANGUAGE_CXX},
                                         {".C", LANGUAGE_CXX},
                                         {".c", LANGUAGE_C},
                                         {0}};
    return rows;
}

Language nvcc_language_of(const char *path) {
    if (text_matches("[Mm]akefile.@(hip|cu)", path_name(path)))
        return LANGUAGE_NONE;
    for (const NvccExtension *row = nvcc_extensions(); row->extension; row++)
        if (text_equal(path_extension(path), row->extension))
            return row->language;
    return LANGUAGE_NONE;
}

typedef struct {
    Arena *arena;
    const char *folder;
    NvccCommand *command;
    Diagnostics *diags;
    unsigned *options_files; // how many have been read
    bool for_host;           // inside -Xcompiler, where only the preprocessor's flags are understood
} Parser;

static bool parse_words(Parser *parser, Strings words);

static bool refuse_value(Parser *parser, const NvccFlag *flag, const char *value) {
    diag_error(parser->diags, RULE_USAGE, (Location){0}, "'%s' is not a value that %s takes", value,
               flag->short_name[0] ? flag->short_name : flag->long_name);
    return false;
}

static bool expect_one_of(Parser *parser, const NvccFlag *flag, const char *value, const char *choices) {
    return strings_contain(strings_split(parser->arena, choices, " "), value) ||
           refuse_value(parser, flag, value);
}

// nvcc reads -DA=1,B=2 as two macros. A comma that is escaped, quoted or before a non-name is the value's.
static void add_macros(Parser *parser, const char *flag, const char *list) {
    Buffer macro = {0};
    bool splits = !strpbrk(list, "\"'({<");
    for (const char *at = list;; at++) {
        if (!*at || (splits && *at == ',' && (isalpha((unsigned char)at[1]) || at[1] == '_'))) {
            VECTOR_PUSH(parser->arena, &parser->command->preprocessor,
                        (PreprocessorFlag){flag, buffer_finish(&macro, parser->arena)});
            if (!*at)
                return;
        } else {
            at += at[0] == '\\' && at[1] == ',';
            buffer_putc(&macro, *at);
        }
    }
}

static void add_paths(Parser *parser, const NvccFlag *flag, const char *list) {
    Arena *arena = parser->arena;
    Strings paths = strings_split(arena, list, file_mode(path_join(arena, parser->folder, list)) ? "" : ",");
    FOR_EACH (item, paths) {
        const char *path = path_join(arena, parser->folder, *item);
        bool is_searched_for = flag->action == NVCC_INCLUDE_FILE && !file_exists(path);
        VECTOR_PUSH(arena, &parser->command->preprocessor,
                    (PreprocessorFlag){flag->short_name, is_searched_for ? *item : path});
    }
}

static void add_linker_words(Parser *parser, const char *prefix, const char *list, const char *separators) {
    Strings words = strings_split(parser->arena, list, separators);
    FOR_EACH (word, words)
        STRINGS_ADD(parser->arena, &parser->command->inputs,
                    arena_printf(parser->arena, "%s%s", prefix, *word));
}

// Commas part the options, except those of a -Wl,a,b or the like, which nvcc has its users escape.
static bool add_host_options(const Parser *parser, const char *list) {
    char *spaced = arena_alloc(parser->arena, strlen(list) + 1);
    bool is_nested = false;
    for (char *out = spaced; *list; list++) {
        bool is_escaped = list[0] == '\\' && list[1] == ',';
        is_nested = (is_nested && *list != ' ') || text_starts_with(list, "-Wl,");
        list += is_escaped;
        *out++ = *list == ',' && !is_escaped && !is_nested ? ' ' : *list;
    }
    Parser inner = *parser;
    inner.for_host = true;
    return parse_words(&inner, quote_split_words(parser->arena, spaced));
}

static bool add_options_file(Parser *parser, const char *name) {
    const char *path = path_join(parser->arena, parser->folder, name);
    FileText text;
    if (!file_read(parser->arena, path, &text))
        return file_report(parser->diags, "read", path);
    STRINGS_ADD(parser->arena, &parser->command->options_files, path);
    if (++*parser->options_files <= OPTIONS_FILE_LIMIT)
        return parse_words(parser,
                           quote_split_words(parser->arena, text.bytes + text_mark_length(text.bytes)));
    diag_error(parser->diags, RULE_USAGE, (Location){.path = path},
               "options files name each other in a loop, or there are more than %d", OPTIONS_FILE_LIMIT);
    return false;
}

unsigned nvcc_architecture_of(const char *value) {
    const char *virtual_name = strstr(value, "compute_");
    const char *number = strchr(virtual_name ? virtual_name : value, '_');
    unsigned long version = number ? strtoul(number + 1, NULL, 10) : 0;
    return version < 1000 ? (unsigned)version * 10 : 0;
}

static void add_architecture(Parser *parser, const char *value) {
    NvccCommand *command = parser->command;
    if (text_starts_with(value, "gfx"))
        strings_add_once(parser->arena, &command->amd_architectures, value);
    else if (nvcc_architecture_of(value) > command->cuda_arch)
        command->cuda_arch = nvcc_architecture_of(value);
}

static bool set_language(Parser *parser, const NvccFlag *flag, const char *value) {
    Language language = text_equal(value, "cuda")
                            ? LANGUAGE_CUDA
                            : nvcc_language_of(arena_printf(parser->arena, "x.%s", value));
    parser->command->language = language;
    return language != LANGUAGE_NONE || refuse_value(parser, flag, value);
}

static bool refuse_flag(Parser *parser, const NvccFlag *flag) {
    Diagnostic *error =
        diag_error(parser->diags, RULE_USAGE, (Location){0},
                   "%s asks for NVIDIA's own code, which cu2port does not make", flag->short_name);
    diag_advise(parser->diags, error, "compile the kernels with -c, and link them into the program");
    return false;
}

static bool apply(Parser *parser, const NvccFlag *flag, const char *value) {
    Arena *arena = parser->arena;
    NvccCommand *command = parser->command;
    command->given[flag->action] = true;
    command->value[flag->action] = value;
    switch (flag->action) {
    case NVCC_REFUSED:
        return refuse_flag(parser, flag);
    case NVCC_MODULE:
        command->value[NVCC_MODULE] = flag->short_name;
        return true;
    case NVCC_LANGUAGE:
        return set_language(parser, flag, value);
    case NVCC_HOST_OPTIONS:
        return add_host_options(parser, value);
    case NVCC_OPTIONS_FILE:
        return add_options_file(parser, value);
    case NVCC_STANDARD:
        if (text_ends_with(value, "++98") || text_ends_with(value, "++03")) // too old for cu2port's headers
            command->value[NVCC_STANDARD] = "gnu++11";
        return strchr("cgi", value[0]) && value[0] ? true : refuse_value(parser, flag, value);
    case NVCC_HOST:
        STRINGS_ADD(arena, &command->host,
                    arena_printf(arena, "%s%s%s", flag->short_name, *value ? "=" : "", value));
        break;
    case NVCC_OPTIMIZE:
        STRINGS_ADD(arena, &command->host, arena_printf(arena, "-O%s", value));
        break;
    case NVCC_MACRO:
        add_macros(parser, flag->short_name, value);
        break;
    case NVCC_INCLUDE_FOLDER:
    case NVCC_INCLUDE_FILE:
        add_paths(parser, flag, value);
        break;
    case NVCC_LIBRARY:
    case NVCC_LIBRARY_FOLDER:
        add_linker_words(parser, flag->short_name, value, ",");
        break;
    case NVCC_LINKER_OPTIONS:
        add_linker_words(parser, "-Wl,", value, ", ");
        break;
    case NVCC_ARCHITECTURE:
        add_architecture(parser, value);
        break;
    case NVCC_DEVICE_COMPILE:
    case NVCC_RELOCATABLE:
        command->relocatable = !text_equal(value, "false");
        return flag->takes == NVCC_TAKES_NONE || expect_one_of(parser, flag, value, "true false");
    case NVCC_CONTRACTION:
        command->no_contraction = text_equal(value, "false");
        return expect_one_of(parser, flag, value, "true false");
    case NVCC_DEFAULT_STREAM:
        command->per_thread_stream = text_equal(value, "per-thread");
        return expect_one_of(parser, flag, value, "legacy null per-thread");
    default:
        break;
    }
    return true;
}

static bool starts_with_any(const char *word, Strings prefixes) {
    FOR_EACH (prefix, prefixes)
        if (text_starts_with(word, *prefix))
            return true;
    return false;
}

Strings nvcc_host_prefixes(void) {
    static const char *const prefixes[] = {"-W", "-f", "-m", "-g", "-static", "-stdlib=", "--sysroot="};
    return (Strings){(const char **)prefixes, COUNT_OF(prefixes), COUNT_OF(prefixes)};
}

static bool add_other_word(Parser *parser, const char *word) {
    NvccCommand *command = parser->command;
    if (text_starts_with(word, "-Wl,")) {
        STRINGS_ADD(parser->arena, &command->inputs, word);
    } else if (word[0] == '@') {
        return add_options_file(parser, word + 1);
    } else if (word[0] != '-' && !parser->for_host) {
        STRINGS_ADD(parser->arena, &command->inputs, path_join(parser->arena, parser->folder, word));
    } else if (parser->for_host || starts_with_any(word, nvcc_host_prefixes()) ||
               command->given[NVCC_FORWARD_UNKNOWN]) {
        STRINGS_ADD(parser->arena, &command->host, word);
    } else {
        diag_error(parser->diags, RULE_USAGE, (Location){0}, "unknown compiler flag '%s'", word);
        return false;
    }
    return true;
}

Strings nvcc_warning_kinds(void) {
    static const char *const kinds[] = {
        "all-warnings",           "cross-execution-space-call", "reorder",
        "default-stream-launch",  "missing-launch-bounds",      "ext-lambda-captures-this",
        "deprecated-declarations"};
    return (Strings){(const char **)kinds, COUNT_OF(kinds), COUNT_OF(kinds)};
}

// nvcc's -Werror names its own warnings in the next word; GCC's stands alone.
static size_t device_werror_length(Strings words, size_t at) {
    const char *word = words.items[at];
    bool is_joined = text_starts_with(word, "-Werror=");
    if (!is_joined && (!text_equal(word, "-Werror") || at + 1 == words.count))
        return 0;
    const char *kind = is_joined ? word + strlen("-Werror=") : words.items[at + 1];
    return !starts_with_any(kind, nvcc_warning_kinds()) ? 0 : is_joined ? 1 : 2;
}

bool nvcc_flag_matters_beyond_host(const NvccFlag *flag) {
    return (flag->action >= NVCC_STANDARD && flag->action <= NVCC_LIBRARY_FOLDER) ||
           (flag->action >= NVCC_DEPENDENCIES && flag->action <= NVCC_DEPENDENCY_PHONY);
}

static bool parse_words(Parser *parser, Strings words) {
    bool ok = true;
    for (size_t at = 0; at < words.count; at++) {
        const char *word = words.items[at];
        const char *value;
        const NvccFlag *flag = nvcc_flag_find(word, &value);
        size_t werror_length = device_werror_length(words, at);
        if (werror_length) {
            at += werror_length - 1;
        } else if (!flag || (parser->for_host && !nvcc_flag_matters_beyond_host(flag))) {
            ok &= word[0] == '\0' || add_other_word(parser, word);
        } else if (value || flag->takes == NVCC_TAKES_NONE) {
            ok &= apply(parser, flag, value ? value : "");
        } else if (flag->takes == NVCC_TAKES_OPTIONAL) {
            const char *next = at + 1 < words.count ? words.items[at + 1] : "";
            ok &= apply(parser, flag, isdigit((unsigned char)next[0]) && !next[1] ? words.items[++at] : "");
        } else if (at + 1 < words.count) {
            ok &= apply(parser, flag, words.items[++at]);
        } else {
            diag_error(parser->diags, RULE_USAGE, (Location){0}, "'%s' needs a value", word);
            ok = false;
        }
    }
    return ok;
}

bool nvcc_parse(Arena *arena, Strings words, const char *folder, NvccCommand *command, Diagnostics *diags) {
    Parser parser = {.arena = arena,
                     .folder = folder,
                     .command = command,
                     .diags = diags,
                     .options_files = &(unsigned){0}};
    return parse_words(&parser, words);
}

void nvcc_add(Arena *arena, NvccCommand *command, const NvccCommand *more) {
    for (size_t action = 0; action < NVCC_ACTION_COUNT; action++) {
        command->given[action] |= more->given[action];
        command->value[action] = more->value[action] ? more->value[action] : command->value[action];
    }
    FOR_EACH (flag, more->preprocessor)
        VECTOR_PUSH(arena, &command->preprocessor, *flag);
    strings_add_all(arena, &command->host, more->host);
    strings_add_all(arena, &command->inputs, more->inputs);
    strings_add_all(arena, &command->options_files, more->options_files);
    strings_add_all(arena, &command->amd_architectures, more->amd_architectures);
    command->language = more->language ? more->language : command->language;
    command->cuda_arch = more->cuda_arch ? more->cuda_arch : command->cuda_arch;
    command->relocatable |= more->relocatable;
    command->no_contraction |= more->no_contraction;
    command->per_thread_stream |= more->per_thread_stream;
}

static bool changes_language(const char *word) {
    static const char *const prefixes[] = {
        "-fshort-enums",   "-fshort-wchar",     "-funsigned-char",    "-fsigned-char", "-fpack-struct",
        "-fms-extensions", "-ftemplate-depth=", "-fconstexpr-depth=", "-stdlib=",      "--sysroot="};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_with(word, prefixes[i]))
            return true;
    return false;
}

bool nvcc_flag_is_late_folder(const PreprocessorFlag *flag) {
    return text_equal(flag->flag, "-isystem") && !text_starts_with(flag->value, "/usr/include") &&
           !text_starts_with(flag->value, "/usr/lib");
}

Strings nvcc_parser_flags(Arena *arena, const NvccCommand *command) {
    Strings result = {0};
    const char *standard = command->value[NVCC_STANDARD];
    if (standard && strstr(standard, "++"))
        STRINGS_ADD(arena, &result, arena_printf(arena, "-std=%s", standard));
    if (command->relocatable)
        STRINGS_ADD(arena, &result, "-fgpu-rdc", "-D__CUDACC_RDC__");
    if (command->per_thread_stream)
        STRINGS_ADD(arena, &result, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
    if (command->no_contraction)
        STRINGS_ADD(arena, &result, "-ffp-contract=off");
    FOR_EACH (word, command->host) {
        if (text_equal(*word, "-fopenmp"))
            STRINGS_ADD(arena, &result, "-D_OPENMP=201511");
        else if (changes_language(*word))
            STRINGS_ADD(arena, &result, *word);
    }
    Strings late = {0};
    FOR_EACH (flag, command->preprocessor) {
        if (nvcc_flag_is_late_folder(flag))
            STRINGS_ADD(arena, &late, "-I", flag->value);
        else if (nvcc_flag_names_path(flag))
            STRINGS_ADD(arena, &result, flag->flag, flag->value);
        else
            STRINGS_ADD(arena, &result, arena_printf(arena, "%s%s", flag->flag, flag->value));
    }
    strings_add_all(arena, &result, late);
    return result;
}
