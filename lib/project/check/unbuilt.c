// A source that the build does not compile is no part of the port, so it need not be read.
#include "project/check/steps.h"

#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

static bool is_for_windows(const ProjectFile *file) {
    FOR_EACH (include, file->includes)
        if (!include->file && !include->is_conditional && !strcasecmp(include->name, "windows.h"))
            return true;
    return false;
}

// The words of all the build files that could reach the file. None, unless they spell out their CUDA sources.
static Strings words_of_plain_builds(const Check *check, const ProjectFile *file) {
    Arena *arena = check->project->arena;
    Strings words = {0};
    FOR_EACH (build, check->project->files) {
        FileText text;
        if (!project_is_build_file((*build)->path) ||
            !path_is_inside(file->path, path_folder(arena, (*build)->path)))
            continue;
        if (!file_read(arena, (*build)->path, &text))
            return (Strings){0};
        strings_add_all(arena, &words, strings_split(arena, text.bytes, " \t\r\n\\/=:(){},;\"'"));
    }
    bool names_source = false;
    FOR_EACH (word, words) {
        if (text_matches("@(wildcard|shell|MAKE|?([-s])include|[*].[cC]*|GLOB*|aux_source_directory)", *word))
            return (Strings){0};
        names_source |= text_matches("[!%.]*.cu", *word);
    }
    return names_source ? words : (Strings){0};
}

// An object may stand for a source, unless the build names another with that stem.
static bool names_source(Arena *arena, Strings words, const char *name) {
    const char *stem = arena_strndup(arena, name, strlen(name) - strlen(path_extension(name)));
    bool names_stem = false;
    FOR_EACH (word, words)
        names_stem |= text_starts_with(*word, stem) && strchr(".", (*word)[strlen(stem)]);
    return strings_contain(words, name) ||
           (names_stem && !strings_contain(words, arena_printf(arena, "%s.cu", stem)));
}

static const char *unbuilt_reason(const Check *check, const ProjectFile *file) {
    Arena *arena = check->project->arena;
    if (file->is_named || file->is_included)
        return NULL;
    if (is_for_windows(file))
        return "it is written for Windows";
    Strings words = words_of_plain_builds(check, file);
    if (!words.count)
        return NULL;
    if (file->language == LANGUAGE_NONE)
        return "no source includes it";
    return names_source(arena, words, path_name(file->path)) ? NULL : "no build file names it";
}

void unbuilt_excuse(Check *check) {
    Arena *arena = check->project->arena;
    FOR_EACH (item, check->report->findings) {
        Diagnostic *finding = &(*item)->diagnostic;
        if (finding->rule != RULE_PARTIAL_ANALYSIS || !finding->location.path)
            continue;
        const ProjectFile *file = map_get(&check->project->by_path, path_real(arena, finding->location.path));
        const char *reason = file ? unbuilt_reason(check, file) : NULL;
        if (!reason)
            continue;
        finding->severity = SEVERITY_NOTE;
        finding->message = arena_printf(arena, "this file was not checked, and %s", reason);
        finding->advice = "exclude it in cu2port.json; if the build does compile it, name it or use -p BUILD";
    }
}
