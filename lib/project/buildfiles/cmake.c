// Ports a CMake file, command by command (cmake-language(7)). What cannot be said by an edit, such as the
// language of each .cu file in a computed list, is done by the module that the ported file includes.
#include "project/buildfiles/buildfile.h"
#include "project/libraries.h"
#include "support/text.h"

#include <ctype.h>
#include <fnmatch.h>

typedef struct {
    Span whole, name;
    Spans arguments; // a quoted one has its quotes
    Spans text;      // the stretches between its comments
} Command;

static bool is_name_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static bool matches(const BuildFile *build, const char *pattern, Span span) {
    return text_matches(pattern, buildfile_text(build, span));
}

static bool is_command(const BuildFile *build, const Command *command, const char *pattern) {
    return fnmatch(pattern, buildfile_text(build, command->name), FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static bool has_argument(const BuildFile *build, const Command *command, size_t index, const char *pattern) {
    return index < command->arguments.count && matches(build, pattern, command->arguments.items[index]);
}

// After [[...]] or [=[...]=]; `at` when none starts here.
static size_t skip_brackets(const BuildFile *build, size_t at) {
    const char *text = build->text + at;
    size_t level = *text == '[' ? strspn(text + 1, "=") : 0;
    if (*text != '[' || text[level + 1] != '[')
        return at;
    const char *close = strstr(text, arena_printf(build->arena, "]%.*s]", (int)level, text + 1));
    return close ? (size_t)(close - build->text) + level + 2 : build->length;
}

static size_t skip_comment(const BuildFile *build, size_t at) {
    size_t end = skip_brackets(build, at + 1);
    return end > at + 1 ? end : at + strcspn(build->text + at, "\n");
}

static size_t skip_argument(const BuildFile *build, size_t at) {
    size_t end = skip_brackets(build, at);
    if (end > at)
        return end;
    for (bool is_quoted = false;
         end < build->length && (is_quoted || !strchr(" \t\r\n()#", build->text[end])); end++) {
        is_quoted ^= build->text[end] == '"';
        end += build->text[end] == '\\' && end + 1 < build->length;
    }
    return end;
}

// False when the parenthesis that opens here is never closed.
static bool read_arguments(const BuildFile *build, size_t open, Command *command) {
    size_t depth = 1, stretch = open + 1;
    for (size_t at = open + 1; at < build->length;) {
        char c = build->text[at];
        size_t end = c == '#' ? skip_comment(build, at) : skip_argument(build, at);
        depth += (c == '(') - (c == ')');
        if (c == '#' || !depth) {
            VECTOR_PUSH(build->arena, &command->text, (Span){stretch, at});
            stretch = end;
        } else if (end > at) {
            VECTOR_PUSH(build->arena, &command->arguments, (Span){at, end});
        }
        at = end > at ? end : at + 1;
        command->whole.end = at;
        if (!depth)
            return true;
    }
    return false;
}

static const char *indentation(const BuildFile *build, const Command *command) {
    size_t start = command->whole.start;
    while (start > 0 && strchr(" \t", build->text[start - 1]))
        start--;
    return buildfile_text(build, (Span){start, command->whole.start});
}

static void remove_command(BuildFile *build, const Command *command) {
    Span span = command->whole;
    const char *newline = buildfile_newline(build);
    span.start -= strlen(indentation(build, command));
    span.end += text_starts_with(build->text + span.end, newline) ? strlen(newline) : 0;
    buildfile_replace(build, span, "");
}

static const char *include_module(const BuildFile *build) {
    build->output->has_cmake = true;
    return arena_printf(build->arena, "include(${CMAKE_CURRENT_LIST_DIR}/%s" PROJECT_OWN_FOLDER "/%s.cmake)",
                        translation_way_to_root(build->arena, build->file),
                        build->is_hip ? "hip" : "targets");
}

static void add_module(BuildFile *build, const Command *command) {
    buildfile_insert(build, command->whole.end,
                     arena_printf(build->arena, "%s%s%s", buildfile_newline(build),
                                  indentation(build, command), include_module(build)));
}

static bool port_languages(BuildFile *build, const Command *command) {
    bool is_project = is_command(build, command, "project");
    if (!is_project && !is_command(build, command, "@(enable|check)_language"))
        return false;
    for (size_t i = is_project; i < command->arguments.count; i++) {
        if (!has_argument(build, command, i, "?(\")CUDA?(\")"))
            continue;
        bool is_check = is_command(build, command, "check_language");
        if (is_check && !build->is_hip) {
            buildfile_replace(build, command->whole, "set(CMAKE_CUDA_COMPILER c++)");
            continue;
        }
        bool has_cxx = strstr(buildfile_text(build, command->whole), "CXX");
        if (!build->is_hip && has_cxx)
            buildfile_remove(build, command->arguments.items[i]);
        else
            buildfile_replace(build, command->arguments.items[i], build->is_hip ? "HIP" : "CXX");
        if (!is_check)
            add_module(build, command);
    }
    return true;
}

static bool port_package(BuildFile *build, const Command *command) {
    if (!(is_command(build, command, "find_package") && has_argument(build, command, 0, "CUDA?(Toolkit)")) &&
        !(is_command(build, command, "include") && has_argument(build, command, 0, "FindCUDA?(Toolkit)")))
        return false;
    bool compiles = build->is_hip && !has_argument(build, command, 0, "*Toolkit");
    buildfile_replace(build, command->whole, compiles ? "enable_language(HIP)" : include_module(build));
    if (compiles)
        add_module(build, command);
    return true;
}

static const char *hip_library(const BuildFile *build, const char *name) {
    const Library *library = libraries_find(build->arena, arena_printf(build->arena, "-l%s", name));
    if (library)
        return *library->hip ? library->hip : "hip::host";
    return text_equal(name, "toolkit") || text_equal(name, "cuda_driver") ? "hip::host"
           : text_equal(name, "nvtx3")                                    ? "roctx64"
                                                                          : NULL;
}

// The commands of the FindCUDA module. True when nothing of the command is left.
static bool port_old_command(BuildFile *build, const Command *command) {
    if (is_command(build, command, "cuda_@(add_executable|add_library|include_directories)")) {
        buildfile_replace(build, (Span){command->name.start, command->name.start + strlen("cuda_")}, "");
        FOR_EACH (argument, command->arguments)
            if (matches(build, "OPTIONS", *argument))
                buildfile_warn(build, argument->start, "only FindCUDA's commands take OPTIONS",
                               "move them to target_compile_options");
    } else if (is_command(build, command, "cuda_add_cu@(blas|fft)_to_target") && command->arguments.count) {
        const char *library = is_command(build, command, "*blas*") ? "blas" : "fft";
        buildfile_replace(build, command->whole,
                          arena_printf(build->arena,
                                       "set_property(TARGET %s APPEND PROPERTY LINK_LIBRARIES %s%s)",
                                       buildfile_text(build, command->arguments.items[0]),
                                       build->is_hip ? "hip" : "CUDA::cu", library));
        return true;
    } else if (is_command(build, command, "cuda_select_nvcc_arch_flags")) {
        remove_command(build, command);
        return true;
    } else if (is_command(build, command, "cuda_@(compile*|wrap_srcs|link_separable*)")) {
        buildfile_warn(build, command->name.start, "this command of FindCUDA has no counterpart",
                       "list the .cu files among a target's sources");
        return true;
    }
    return false;
}

// What chooses NVIDIA's compiler or architectures.
static bool remove_choice(BuildFile *build, const Command *command) {
    bool is_read =
        strstr(build->text, "${CMAKE_CUDA_ARCHITECTURES}") || strstr(build->text, "LISTS CMAKE_CUDA_ARCH");
    size_t count = command->arguments.count;
    if ((is_command(build, command, "set") &&
         ((has_argument(build, command, 0, "CMAKE_CUDA_COMPILER") &&
           !has_argument(build, command, 1, "c++")) ||
          (has_argument(build, command, 0, "CMAKE_CUDA_ARCHITECTURES") && !is_read))) ||
        (is_command(build, command, "set_property") &&
         has_argument(build, command, 3, "CUDA_ARCHITECTURES")) ||
        (has_argument(build, command, count - 3, "PROPERTIES") &&
         has_argument(build, command, count - 2, "CUDA_ARCHITECTURES"))) {
        remove_command(build, command);
        return true;
    }
    return false;
}

static const struct {
    const char *before, *name;
    const char *hip, *opencl; // replaces the name's "CUDA"; NULL leaves it
} names[] = {
    {"", "CMAKE_CUDA_@(FLAGS*|STANDARD*|EXTENSIONS|COMPILER?(_LAUNCHER)|VISIBILITY_PRESET)", "HIP", NULL},
    {"", "CUDA_@(STANDARD*|EXTENSIONS|COMPILER_LAUNCHER|VISIBILITY_PRESET)", "HIP", NULL},
    {"", "cuda_std_+([0-9])", "hip", "cxx"},
    {"LANGUAGE ", "CUDA", "HIP", "CXX"},
    {"LANGUAGE:", "CUDA", "HIP", "CXX"},
    {"LANGUAGE:CXX,", "CUDA", "HIP", "CXX"},
    {"LANG_AND_ID:", "CUDA", "HIP", "CXX"},
    {"LANG_AND_ID:CUDA,", "NVIDIA", "Clang", "GNU,Clang"},
};

static void port_target_name(BuildFile *build, Span span) {
    const char *name = buildfile_text(build, span);
    const char *library = hip_library(build, name);
    span.start -= strlen("CUDA::");
    if (!library)
        buildfile_warn(build, span.start, arena_printf(build->arena, "CUDA::%s has no counterpart", name),
                       "port the calls to another library, and link that");
    else if (build->is_hip)
        buildfile_replace(build, span, library);
}

static bool follows(const BuildFile *build, Span span, const char *before) {
    return span.start >= strlen(before) &&
           text_starts_with(build->text + span.start - strlen(before), before);
}

static void port_name(BuildFile *build, Span span) {
    if (follows(build, span, "CUDA::"))
        port_target_name(build, span);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *ported = build->is_hip ? names[i].hip : names[i].opencl;
        if (!ported || !follows(build, span, names[i].before) || !matches(build, names[i].name, span))
            continue;
        const char *cuda = strcasestr(buildfile_text(build, span), "cuda");
        if (cuda) {
            span.start = span.end - strlen(cuda);
            span.end = span.start + strlen("cuda");
        }
        buildfile_replace(build, span, ported);
        return;
    }
}

// Names inside a word that was ported as a whole are gone with it.
static bool is_replaced(const BuildFile *build, size_t first_edit, Span span) {
    const FileEdits *file = edits_find(&build->output->translation->edits, build->file->path);
    for (size_t i = first_edit; file && i < file->edits.count; i++)
        if (file->edits.items[i].offset < span.end &&
            span.start < file->edits.items[i].offset + file->edits.items[i].length)
            return true;
    return false;
}

static void port_text(BuildFile *build, Span span, bool goes_to_nvcc) {
    const FileEdits *file = edits_find(&build->output->translation->edits, build->file->path);
    size_t first_edit = file ? file->edits.count : 0;
    words_port(build, span, goes_to_nvcc);
    for (size_t at = span.start; at < span.end; at++) {
        size_t start = at;
        while (at < span.end && is_name_character(build->text[at]))
            at++;
        if (at > start && (strchr("CcN", build->text[start]) || follows(build, (Span){start, at}, "::")) &&
            !is_replaced(build, first_edit, (Span){start, at}))
            port_name(build, (Span){start, at});
    }
}

static void port_bare_libraries(BuildFile *build, const Command *command) {
    for (size_t i = is_command(build, command, "target_*"); i < command->arguments.count; i++) {
        Span argument = command->arguments.items[i];
        const char *name = buildfile_text(build, argument);
        // The project may have a target of its own by that name.
        if (matches(build, "+([A-Za-z_])", argument) && !text_equal(name, "toolkit") &&
            hip_library(build, name) &&
            !strstr(build->text, arena_printf(build->arena, "add_library(%s ", name)))
            buildfile_replace(build, argument, build->is_hip ? hip_library(build, name) : "CUDA::toolkit");
    }
}

static void port_command(BuildFile *build, const Command *command) {
    if (is_command(build, command, "@(message|option)") || port_languages(build, command) ||
        port_package(build, command) || port_old_command(build, command) || remove_choice(build, command))
        return;
    if (is_command(build, command, "?(target_)link_libraries"))
        port_bare_libraries(build, command);
    bool sets_flags = is_command(build, command, "@(set|list|string)") &&
                      (has_argument(build, command, 0, "*@(CUDA|NVCC)*FLAGS*") ||
                       has_argument(build, command, 1, "*@(CUDA|NVCC)*FLAGS*"));
    bool goes_to_nvcc = sets_flags || is_command(build, command, "*_compile_options");
    const char *text = buildfile_text(build, command->whole);
    build->list_separator = strstr(text, "CMAKE_CUDA_FLAGS") ? " " : ";";
    // A toolchain file may have put there what the HIP compiler needs.
    if (build->is_hip && is_command(build, command, "set") &&
        has_argument(build, command, 0, "CMAKE_CUDA_FLAGS") && has_argument(build, command, 1, "\"*") &&
        !strstr(text, "${CMAKE_CUDA_FLAGS}"))
        buildfile_insert(build, command->arguments.items[1].start + 1, "${CMAKE_HIP_FLAGS} ");
    FOR_EACH (stretch, command->text)
        port_text(build, *stretch, goes_to_nvcc);
}

void cmake_port(BuildFile *build) {
    const char *text = build->text;
    for (size_t at = 0; at < build->length;) {
        Command command = {.whole = {at, at}, .name = {at, at}};
        while (is_name_character(text[command.name.end]))
            command.name.end++;
        size_t open = command.name.end + strspn(text + command.name.end, " \t");
        if (command.name.end == at || text[open] != '(') {
            at = text[at] == '#' ? skip_comment(build, at) : command.name.end + (command.name.end == at);
        } else if (read_arguments(build, open, &command)) {
            port_command(build, &command);
            at = command.whole.end;
        } else {
            buildfile_warn(build, at, "this command is never closed, so the rest of the file is not ported",
                           "add its ')'");
            return;
        }
    }
}
