#include "project/output/depfile.h"

#include "support/path.h"
#include "support/quote.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Strings names;
    Map seen;
} Prerequisites;

static void add(Prerequisites *list, const char *path) {
    if (!map_get(&list->seen, path))
        VECTOR_PUSH(list->arena, &list->names, quote_for_rule(list->arena, path));
    map_put(list->arena, &list->seen, path, path);
}

static void add_files(Prerequisites *list, ProjectFiles files) {
    FOR_EACH (file, files)
        add(list, (*file)->shown);
}

static void finish(Prerequisites *list, const char *targets, size_t first_phony, Buffer *out) {
    buffer_printf(out, "%s:", targets);
    FOR_EACH (name, list->names)
        buffer_printf(out, " \\\n  %s", *name);
    buffer_putc(out, '\n');
    for (size_t i = first_phony; i < list->names.count; i++)
        buffer_printf(out, "%s:\n", list->names.items[i]);
    arena_free(list->arena);
}

void depfile_append(const Project *project, const Translation *translation, const ProjectFile *source,
                    const char *targets, bool phony, Buffer *out) {
    Prerequisites list = {.arena = arena_new()};
    const TranslatedUnit *unit = translation ? translation_unit(translation, source) : NULL;
    add_files(&list, project_closure(list.arena, project, source));
    if (unit)
        add_files(&list, unit->files);
    finish(&list, targets, phony ? 1 : list.names.count, out);
}

void depfile_append_project(const Project *project, const char *targets, Buffer *out) {
    Prerequisites list = {.arena = arena_new()};
    FOR_EACH (path, project->options.paths)
        add(&list, *path);
    size_t named = list.names.count;
    FOR_EACH (item, project->files) {
        const ProjectFile *file = *item;
        if (file->role != ROLE_LINK)
            add(&list, file->shown);
        bool is_in_tree = !file->is_named && !file->is_found;
        for (const char *path = file->shown; is_in_tree && strlen(path) > 1;) {
            path = path_folder(list.arena, path);
            is_in_tree =
                !map_get(&list.seen, path) && !map_get(&list.seen, arena_printf(list.arena, "%s/", path));
            if (is_in_tree)
                add(&list, path);
        }
    }
    finish(&list, targets, named, out);
}
