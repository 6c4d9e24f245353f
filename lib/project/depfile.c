#include "project/depfile.h"

#include "support/quote.h"

static void add_new(Arena *arena, Strings *names, Map *seen, ProjectFiles files) {
    FOR_EACH (file, files) {
        if (!map_get_pointer(seen, *file))
            VECTOR_PUSH(arena, names, quote_for_rule(arena, (*file)->shown));
        map_put_pointer(arena, seen, *file, *file);
    }
}

void depfile_append(Project *project, const Translation *translation, ProjectFiles sources,
                    const char *targets, bool phony, Buffer *out) {
    Arena *arena = arena_new();
    Strings names = {0};
    Map seen = {0};
    add_new(arena, &names, &seen, sources);
    size_t source_count = names.count;
    FOR_EACH (source, sources) {
        const TranslatedUnit *unit = translation ? translation_unit(translation, *source) : NULL;
        add_new(arena, &names, &seen, project_closure(arena, project, *source));
        if (unit)
            add_new(arena, &names, &seen, unit->files);
    }
    buffer_printf(out, "%s:", targets);
    FOR_EACH (name, names)
        buffer_printf(out, " \\\n  %s", *name);
    buffer_putc(out, '\n');
    for (size_t i = source_count; phony && i < names.count; i++)
        buffer_printf(out, "%s:\n", names.items[i]);
    arena_free(arena);
}
