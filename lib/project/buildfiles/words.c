// Finds the words of a build file that name nvcc, the toolkit's folders and libraries, and files outside the
// tree. Nothing is expanded, so what is ported is the text that a person wrote.
#include "hip/translate.h"
#include "project/buildfiles/buildfile.h"
#include "project/libraries.h"
#include "support/path.h"
#include "support/text.h"

#include <ctype.h>

enum { LONGEST_WORD = 4096 };

size_t words_skip_reference(const BuildFile *build, size_t at, size_t limit) {
    const char *text = build->text;
    const char *pair =
        at + 1 < limit && text[at] == '$' ? strchr(build->is_cmake ? "{}<>" : "(){}", text[at + 1]) : NULL;
    if (!pair || !strchr("({<", *pair))
        return at;
    size_t depth = 0;
    for (size_t end = at + 1; end < limit && end - at < LONGEST_WORD; end++) {
        depth += text[end] == pair[0];
        if (text[end] == pair[1] && --depth == 0)
            return end + 1;
    }
    return at;
}

static bool is_gap(const char *at) {
    return isspace((unsigned char)*at) || (at[0] == '\\' && (at[1] == '\n' || at[1] == '\r'));
}

size_t words_end(const BuildFile *build, size_t at, size_t limit) {
    const char *text = build->text;
    limit = limit - at > LONGEST_WORD ? at + LONGEST_WORD : limit;
    while (at < limit && !is_gap(text + at) && !strchr(build->is_cmake ? "\")>;" : ")`;", text[at])) {
        size_t after = words_skip_reference(build, at, limit);
        if (!build->is_cmake && strchr("\"'", text[at])) {
            const char *close = memchr(text + at + 1, text[at], limit - at - 1);
            if (!close)
                break;
            after = (size_t)(close - text) + 1;
        }
        at = after > at ? after : at + 1 + (text[at] == '\\' && at + 1 < limit);
    }
    return at;
}

Spans words_split(const BuildFile *build, Span span) {
    Spans words = {0};
    for (size_t at = span.start; at < span.end;) {
        size_t end = words_end(build, at, span.end);
        if (end > at)
            VECTOR_PUSH(build->arena, &words, (Span){at, end});
        at = end > at ? end : at + 1;
    }
    return words;
}

bool words_is_nvcc(const char *word) {
    return text_matches("?([\"@])?(*[/)}])nvcc?(.exe)?(\")", word) && !strchr(word, '=');
}

// The end of a word that may be one argument of a make function.
static size_t argument_end(const BuildFile *build, size_t at, size_t limit) {
    size_t end = words_end(build, at, limit);
    while (at < end && build->text[at] != ',') {
        size_t after = words_skip_reference(build, at, end);
        at = after > at ? after : at + 1;
    }
    return at;
}

static bool port_compiler(BuildFile *build, Span span, const char *word) {
    if (!words_is_nvcc(word) || (word[0] == '$' && strchr(word, ' ') && !strstr(word, "/nvcc")))
        return false;
    if (build->is_cmake || text_starts_with(build->text + span.end, " --version") ||
        text_starts_with(build->text + span.end, " -V"))
        buildfile_warn(build, span.start,
                       build->is_cmake ? "nvcc is named here" : "this asks for nvcc's version",
                       "remove it, with what depends on it");
    if (build->is_cmake)
        return true;
    if (!strchr(word, '/'))
        span.start += (size_t)(strstr(word, "nvcc") - word) - (word[0] == '"');
    span.start += build->text[span.start] == '@';
    build->uses_preamble |= !build->is_hip;
    buildfile_replace(build, span, build->is_hip ? "hipcc" : "$(CU2PORT_FOLDER)/compile");
    return true;
}

static bool port_library(BuildFile *build, Span span, const char *word) {
    Arena *arena = build->arena;
    const Library *library = word[0] == '-' && word[1] != 'l' ? NULL : libraries_find(arena, word);
    if (!library) {
        if (text_matches("-l@(npp*|nvjpeg*|cupti*|nvJitLink*|nvvm|cutensor*|cusparseLt*|cufftw)", word))
            buildfile_warn(build, span.start,
                           arena_printf(arena, "'%s' is NVIDIA's, and has no counterpart", word),
                           "port the calls to another library, and link that");
        return false;
    }
    build->links_toolkit = true;
    build->uses_preamble |= !build->is_hip;
    if (build->is_hip)
        buildfile_replace(build, span,
                          arena_printf(arena, "-l%s", *library->hip ? library->hip : "amdhip64"));
    else
        buildfile_replace(build, span, build->is_cmake ? "" : "$(CU2PORT_LIBRARIES)");
    return true;
}

// The length of a toolkit's own folder at the start of the path, or 0.
static size_t toolkit_length(const char *path) {
    if (text_matches("$[({]CUDA_@(PATH|HOME|ROOT|INSTALL_PATH)[)}]/*", path))
        return strcspn(path, "/");
    const char *parent =
        text_matches("@(/usr/local|/opt)/cuda?(-[0-9]*)?(/*)", path) ? strstr(path, "/cuda") : NULL;
    return parent ? (size_t)(parent - path) + 1 + strcspn(parent + 1, "/") : 0;
}

static bool port_toolkit_path(BuildFile *build, Span span, const char *path) {
    size_t length = build->is_cmake ? 0 : toolkit_length(path);
    const char *rest = path + length;
    const char *ported = NULL;
    if (!length)
        return false;
    if (text_matches("/include?(/)", rest))
        ported = build->is_hip ? "$(ROCM_PATH)/include" : "$(CU2PORT_FOLDER)/runtime-headers/cuda";
    else if (build->is_hip && text_matches("/lib?(64)?(/)", rest))
        ported = "$(ROCM_PATH)/lib";
    else if (build->is_hip && text_matches("?(/)", rest))
        ported = arena_printf(build->arena, "$(ROCM_PATH)%s", rest);
    if (ported) {
        build->uses_preamble = true;
        buildfile_replace(build, span, ported);
    }
    return ported;
}

static bool is_plain_word(const char *path) {
    return !strpbrk(path, " \t\r\n#$:;\"'`\\&|<>()*?[=%,");
}

// A relative path that leaves the tree would lead nowhere from the output folder.
static bool port_outside_path(BuildFile *build, Span span, const char *path) {
    Arena *arena = build->arena;
    const Project *project = build->output->translation->project;
    if (build->output->mode != OUTPUT_FOLDER || !text_matches("?(./)..?(/*)", path))
        return false;
    size_t length = strcspn(path, "$%*:");
    while (path[length] && length > 0 && path[length] != '/')
        length--;
    const char *real = path_real(
        arena, path_join(arena, path_folder(arena, build->file->path), arena_strndup(arena, path, length)));
    if (path_is_inside(real, project->root) || !file_mode(real))
        return false;
    const ProjectFile *file = map_get(&project->by_path, real);
    if (file && file->is_written)
        real = arena_printf(arena, "%s%s", translation_way_to_root(arena, build->file), file->relative);
    else if (nvcc_language_of(real) == LANGUAGE_CUDA)
        buildfile_warn(build, span.start, "this CUDA source lies outside the tree, so it is not translated",
                       "translate a folder that holds both");
    if (!is_plain_word(real) && *real == '/' && project->options.skipped)
        real = path_relative(
            arena, real,
            path_folder(arena, path_join(arena, project->options.skipped, build->file->relative)));
    if (!is_plain_word(real)) {
        buildfile_warn(build, span.start,
                       "this path leaves the tree, and a build file cannot spell the way to it",
                       "translate a folder that holds both");
        return true;
    }
    length -= path[length - 1] == '/';
    buildfile_replace(build, (Span){span.start, span.start + length}, real);
    return true;
}

static bool port_path(BuildFile *build, Span span, const char *word) {
    size_t flag = text_matches("-[IL]*", word) ? strlen("-I") : 0;
    span.start += flag;
    return port_toolkit_path(build, span, word + flag) || port_outside_path(build, span, word + flag);
}

// Each unit's NAME.cu.cpp is compiled through NAME.cu, and must not count as a source of its own.
static bool port_wildcard(BuildFile *build, Span span, const char *word) {
    size_t end = words_skip_reference(build, span.start, span.end);
    if (build->is_hip || build->is_cmake || !text_matches("$(@(wildcard|shell) *\\*.cpp*", word) ||
        end == span.start)
        return false;
    buildfile_insert(build, span.start, "$(filter-out %.cu.cpp %.cpp.cpp %.cc.cpp %.cxx.cpp,");
    buildfile_insert(build, end, ")");
    return true;
}

static bool port_setting(BuildFile *build, Span span, const char *word) {
    const char *ported =
        build->is_hip && !strchr(word, '$') ? hip_translate_settings(build->arena, word) : word;
    if (ported != word)
        buildfile_replace(build, span, ported);
    return ported != word;
}

// The end of the word that starts here when it was dealt with; otherwise `at`.
static size_t port_word(BuildFile *build, size_t at, size_t limit, bool goes_to_nvcc) {
    Span span = {at, argument_end(build, at, limit)};
    const char *word = buildfile_text(build, span);
    if (port_compiler(build, span, word) || port_wildcard(build, span, word) ||
        (!strchr(word, ' ') && (port_setting(build, span, word) || port_library(build, span, word) ||
                                port_path(build, span, word))))
        return span.end;
    // On OpenCL a makefile calls cu2port/compile, which reads nvcc's flags itself.
    return *word == '-' && (build->is_hip || build->is_cmake) ? flags_port(build, at, limit, goes_to_nvcc)
                                                              : at;
}

void words_port(BuildFile *build, Span span, bool goes_to_nvcc) {
    const char *text = build->text;
    for (size_t at = span.start; at < span.end;) {
        bool starts = at == span.start || strchr(" \t\r\n=,:;\"`", text[at - 1]) ||
                      (text[at - 1] == '(' && at > 1 && text[at - 2] != '$');
        size_t end = starts && !is_gap(text + at) ? port_word(build, at, span.end, goes_to_nvcc) : at;
        at = end > at ? end : at + 1;
    }
}
