#include "project/output/source_list.h"

#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

static void put(Buffer *out, const char *kind, const char *relative) {
    if (!strpbrk(relative, "\r\n"))
        buffer_printf(out, "%s %s\n", kind, relative);
}

// A newer date would keep make from making it again.
static bool is_generated(const Output *output, const ProjectFile *source) {
    FOR_EACH (pattern, output->generated_sources)
        if (text_matches(*pattern, path_name(source->relative)))
            return true;
    return false;
}

// A makefile serves the sources below it. One that has none there, or that others include, may serve any.
static bool serves_its_folder(Arena *arena, const Project *project, const char *makefile) {
    const char *folder = path_join(arena, project->root, path_folder(arena, makefile));
    FOR_EACH (file, project->files)
        if ((*file)->language != LANGUAGE_NONE && path_is_inside((*file)->path, folder))
            return text_matches("?(GNU)[Mm]akefile", path_name(makefile));
    return false;
}

static void add_forced_includes(Arena *arena, const Project *project, const ProjectFile *source,
                                Strings *names) {
    FOR_EACH (flag, source->flags->preprocessor) {
        const ProjectFile *header = text_equal(flag->flag, "-include")
                                        ? map_get(&project->by_path, path_real(arena, flag->value))
                                        : NULL;
        if (header && header->is_written)
            strings_add_once(arena, names, header->relative);
    }
}

const char *source_list_make(const Output *output) {
    const Project *project = output->translation->project;
    Arena *arena = arena_new();
    Buffer out = {0};
    Strings common = {0};
    buffer_puts(&out, "version 1\n");
    FOR_EACH (item, project->files) {
        const ProjectFile *file = *item;
        if (file->role != ROLE_CODE || !file->is_written ||
            text_starts_with(file->relative, PROJECT_OWN_FOLDER "/"))
            continue;
        bool is_source = file->language != LANGUAGE_NONE || nvcc_language_of(file->path) != LANGUAGE_NONE;
        put(&out, is_source && !is_generated(output, file) ? "source" : "header", file->relative);
        add_forced_includes(arena, project, file, &common);
    }
    strings_sort(output->makefiles);
    FOR_EACH (name, output->makefiles)
        put(&out, serves_its_folder(arena, project, *name) ? "makefile" : "common", *name);
    FOR_EACH (name, common)
        put(&out, "common", *name);
    arena_free(arena);
    return buffer_finish(&out, project->arena);
}
