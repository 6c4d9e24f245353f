#include "frontend/lookups.h"

#include "support/buffer.h"
#include "support/file.h"
#include "support/map.h"
#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

#include <stdlib.h>

static const char *const variables[] = {"CPATH", "CPLUS_INCLUDE_PATH"};

typedef struct {
    Arena *arena;
    Strings list;
    Map seen;
} Paths;

static bool add_new(Paths *paths, const char *path) {
    if (map_get(&paths->seen, path))
        return false;
    map_put(paths->arena, &paths->seen, path, path);
    VECTOR_PUSH(paths->arena, &paths->list, path);
    return true;
}

size_t lookups_folder_flag(Strings flags, size_t at, const char **folder) {
    static const char *const prefixes[] = {"-I", "-isystem", "-iquote", "-idirafter"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (!text_starts_with(flags.items[at], prefixes[i]))
            continue;
        *folder = flags.items[at] + strlen(prefixes[i]);
        if (**folder || at + 1 == flags.count)
            return 1;
        *folder = flags.items[at + 1];
        return 2;
    }
    return 0;
}

Strings lookups_folders(Arena *arena, Strings flags, const char *headers) {
    Strings folders = {0};
    const char *folder;
    for (size_t at = 0; at < flags.count; at++)
        if (lookups_folder_flag(flags, at, &folder) && !path_is_inside(path_absolute(arena, folder), headers))
            VECTOR_PUSH(arena, &folders, folder);
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        if (!value || !*value)
            continue;
        strings_add_all(arena, &folders, strings_split(arena, value, ":"));
        if (text_matches("@(:*|*::*|*:)", value)) // an empty part
            STRINGS_ADD(arena, &folders, ".");
    }
    return folders;
}

const char *lookups_environment(Arena *arena) {
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        buffer_printf(&text, "%s\n", value ? value : "");
    }
    return buffer_finish(&text, arena);
}

// Text is matched, not lexed: a name too many costs only a look.
static void scan(const char *file, Paths *names, Paths *beside) {
    Arena *scratch = arena_new();
    FileText text = {"", 0};
    file_read(scratch, file, &text);
    const char *end = text.bytes + text.length;
    for (const char *at = text.bytes; (at = memmem(at, (size_t)(end - at), "include", strlen("include")));) {
        at += strlen("include");
        at += text_starts_with(at, "_next") ? strlen("_next") : 0;
        at += strspn(at, " \t(");
        size_t length = *at == '<' || *at == '"' ? strcspn(at + 1, "\">\n") : 0;
        if (!length)
            continue;
        const char *name = arena_strndup(names->arena, at + 1, length);
        const char *near = path_join(names->arena, path_folder(scratch, file), name);
        if (*at == '"')
            add_new(beside, near);
        if (*at == '<' || !file_exists(near))
            add_new(names, name);
    }
    arena_free(scratch);
}

Strings lookups_names(Arena *arena, Strings files) {
    Paths names = {.arena = arena}, beside = {.arena = arena};
    FOR_EACH (file, files)
        scan(*file, &names, &beside);
    return names.list;
}

// One absent folder stands for all the names under it.
static void watch_in_folder(Paths *watched, const char *folder, Strings names) {
    Arena *arena = watched->arena;
    if (!file_is_folder(folder)) {
        add_new(watched, folder);
        return;
    }
    FOR_EACH (name, names) {
        const char *first = path_join(arena, folder, arena_strndup(arena, *name, strcspn(*name, "/")));
        add_new(watched, file_is_folder(first) ? path_join(arena, folder, *name) : first);
    }
}

// The system's folders seldom change, so their own stamps serve. The user's change with every build.
Strings lookups_watched(Arena *arena, Strings files, Strings folders, const char *headers) {
    Paths watched = {.arena = arena}, names = {.arena = arena}, seen = {.arena = arena};
    Paths beside_system = {.arena = arena};
    add_new(&watched, "/usr/local/include");
    FOR_EACH (file, files) {
        if (!add_new(&seen, *file))
            continue;
        const char *path = path_real(arena, *file);
        const char *root = path_is_inside(path, headers)  ? headers
                           : path_is_inside(path, "/usr") ? "/usr"
                                                          : NULL;
        if (!root || folders.count)
            scan(*file, &names, root ? &beside_system : &watched);
        while (root && path_is_inside(path = path_folder(arena, path), root) && add_new(&watched, path))
            ;
    }
    FOR_EACH (folder, folders)
        watch_in_folder(&watched, *folder, names.list);
    return watched.list;
}
