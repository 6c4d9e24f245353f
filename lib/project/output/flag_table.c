#include "project/output/flag_table.h"

#include "project/libraries.h"
#include "support/quote.h"
#include "support/strings.h"

static const char *const takes_names[] = {[NVCC_TAKES_NONE] = "NONE",
                                          [NVCC_TAKES_VALUE] = "VALUE",
                                          [NVCC_TAKES_JOINED] = "JOINED",
                                          [NVCC_TAKES_OPTIONAL] = "OPTIONAL"};

static void put_row(Buffer *out, const char *patterns, const NvccFlag *flag, const char *value) {
    buffer_printf(out, "    %s) action=%s takes=%s short=%s%s ;;\n", patterns, flag->action_name,
                  takes_names[flag->takes], *flag->short_name ? flag->short_name : flag->long_name, value);
}

// In the order in which nvcc_flag_find tries them.
static void put_flags(Arena *arena, Buffer *out) {
    buffer_puts(out, "\nfind_flag() {\n    action='' value='' has_value=''\n    case $1 in\n");
    for (const NvccFlag *flag = nvcc_flags(); flag->short_name; flag++) {
        Strings names =
            strings_split(arena, arena_printf(arena, "%s %s", flag->short_name, flag->long_name), " ");
        put_row(out, strings_join(arena, names, " | "), flag, "");
        if (flag->takes != NVCC_TAKES_NONE)
            put_row(out, arena_printf(arena, "%s=*", strings_join(arena, names, "=* | ")), flag,
                    " value=${1#*=} has_value=yes");
    }
    for (const NvccFlag *flag = nvcc_flags(); flag->short_name; flag++)
        if (flag->takes >= NVCC_TAKES_JOINED)
            put_row(
                out,
                arena_printf(arena, "%s%s*", flag->short_name, flag->action == NVCC_IGNORED ? "[0-9]" : ""),
                flag, arena_printf(arena, " value=${1#%s} has_value=yes", flag->short_name));
    buffer_puts(out, "    esac\n}\n");
}

static void put_test(Arena *arena, Buffer *out, const char *name, Strings words, const char *suffix) {
    buffer_printf(out, "\n%s() {\n    case $1 in\n    %s%s) ;;\n    *) false ;;\n    esac\n}\n", name,
                  strings_join(arena, words, arena_printf(arena, "%s | ", suffix)), suffix);
}

static void put_languages(Buffer *out) {
    static const char *const names[] = {[LANGUAGE_CUDA] = "CUDA", [LANGUAGE_CXX] = "CXX", [LANGUAGE_C] = "C"};
    buffer_puts(out, "\nlanguage_of() {\n    case $1 in\n");
    for (const NvccExtension *row = nvcc_extensions(); row->extension; row++)
        buffer_printf(out, "    *%s) echo %s ;;\n", row->extension, names[row->language]);
    buffer_puts(out, "    esac\n}\n");
}

// As libraries_find tells them.
static Strings library_patterns(Arena *arena) {
    Strings patterns = {0};
    for (const Library *library = libraries_table(); library->names; library++) {
        Strings names = strings_split(arena, library->names, " ");
        FOR_EACH (name, names)
            STRINGS_ADD(arena, &patterns,
                        arena_printf(arena,
                                     "-l%1$s | -l%1$s_static | *cuda*/lib%1$s.* | *cuda*/lib%1$s_static.*",
                                     *name));
    }
    return patterns;
}

const char *flag_table_make(Arena *arena) {
    Buffer out = {0};
    buffer_printf(
        &out, "# Made by cu2port from its tables of nvcc's flags and CUDA's libraries.\nversion_text=%s\n",
        quote_for_shell(arena, NVCC_VERSION_TEXT));
    put_flags(arena, &out);
    Strings actions = {0};
    for (const NvccFlag *flag = nvcc_flags(); flag->short_name; flag++)
        if (nvcc_flag_matters_beyond_host(flag))
            strings_add_once(arena, &actions, flag->action_name);
    put_test(arena, &out, "matters_beyond_host", actions, "");
    put_test(arena, &out, "is_host_flag", nvcc_host_prefixes(), "*");
    put_test(arena, &out, "is_device_warning", nvcc_warning_kinds(), "*");
    put_test(arena, &out, "is_cuda_library", library_patterns(arena), "");
    put_languages(&out);
    return buffer_finish(&out, arena);
}
