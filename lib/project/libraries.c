#include "project/libraries.h"

#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

static const Library table[] = {
#define LIBRARY(...) {__VA_ARGS__},
#include "project/libraries.def"
#undef LIBRARY
    {0},
};

const Library *libraries_table(void) {
    return table;
}

static bool lists(Arena *arena, const char *words, const char *word) {
    return strings_contain(strings_split(arena, words, " "), word);
}

const Library *libraries_find(Arena *arena, const char *word) {
    bool is_flag = text_starts_with(word, "-l");
    if (!is_flag && (!text_starts_with(path_name(word), "lib") || !strstr(word, "cuda")))
        return NULL;
    const char *start = is_flag ? word + strlen("-l") : path_name(word) + strlen("lib");
    char *name = arena_strndup(arena, start, strcspn(start, "."));
    if (text_ends_with(name, "_static"))
        name[strlen(name) - strlen("_static")] = '\0';
    for (const Library *library = table; library->names; library++)
        if (lists(arena, library->names, name))
            return library;
    return NULL;
}

const Library *libraries_find_by_header(Arena *arena, const char *name) {
    for (const Library *library = table; library->names; library++)
        if (lists(arena, library->headers, name))
            return library;
    return NULL;
}

static bool is_called_for(Arena *arena, const Library *library, const Project *project, Strings words) {
    FOR_EACH (word, words)
        if (libraries_find(arena, *word) == library)
            return true;
    Strings headers = strings_split(arena, library->headers, " ");
    for (size_t i = 0; project && i < project->system_headers.count; i++)
        if (strings_contain(headers, path_name(project->system_headers.items[i])))
            return true;
    return false;
}

Libraries libraries_needed(Arena *arena, const Project *project, Strings words) {
    Libraries needed = {0};
    Strings called = {0};
    for (const Library *library = table; library->names; library++) {
        if (!strings_contain(called, library->part) && !is_called_for(arena, library, project, words))
            continue;
        VECTOR_PUSH(arena, &needed, library);
        strings_add_all(arena, &called, strings_split(arena, library->calls, " "));
    }
    return needed;
}

const char *libraries_archive(Arena *arena, const Installation *installation, const char *part) {
    return arena_printf(arena, "%s/libcu2port_%s.a", installation->archives, part);
}

static void add_flags(Arena *arena, Strings *flags, const char *words) {
    Strings names = strings_split(arena, words, " ");
    FOR_EACH (name, names)
        strings_add_once(arena, flags, arena_printf(arena, "-l%s", *name));
}

Strings libraries_system_flags(Arena *arena, Libraries libraries) {
    Strings flags = {0};
    FOR_EACH (library, libraries)
        add_flags(arena, &flags, (*library)->system);
    add_flags(arena, &flags, "OpenCL pthread dl m");
    return flags;
}

bool libraries_add_runtime(Arena *arena, const Installation *installation, Libraries libraries,
                           Strings *words, Diagnostics *diags) {
    FOR_EACH (item, libraries) {
        const Library *library = *item;
        const char *archive = libraries_archive(arena, installation, library->part);
        if (file_exists(archive)) {
            STRINGS_ADD(arena, words, archive);
        } else if (*library->package) {
            Diagnostic *error = diag_error(diags, RULE_ENVIRONMENT, (Location){0},
                                           "this cu2port was built without %s", library->names);
            diag_advise(diags, error, "install %s, and build cu2port again", library->package);
            return false;
        }
    }
    STRINGS_ADD(arena, words, libraries_archive(arena, installation, "runtime"));
    strings_add_all(arena, words, libraries_system_flags(arena, libraries));
    return true;
}

Strings libraries_hip_flags(Arena *arena, Libraries libraries) {
    Strings flags = {0};
    FOR_EACH (library, libraries)
        add_flags(arena, &flags, (*library)->hip);
    return flags;
}
