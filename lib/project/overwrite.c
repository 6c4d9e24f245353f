#include "project/overwrite.h"

#include "support/path.h"
#include "support/text.h"

#include <sys/stat.h>

static bool refuse(const char *path, const char *victim, Diagnostics *diags) {
    diag_advise(diags,
                diag_error(diags, RULE_USAGE, (Location){0}, "writing '%s' would overwrite %s", path, victim),
                "give the option a file of its own");
    return false;
}

static bool is_same_file(Arena *arena, const char *path, const char *other) {
    struct stat first, second;
    if (stat(path, &first) != 0)
        return text_equal(path_real(arena, path), path_real(arena, other));
    return S_ISREG(first.st_mode) && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool overwrite_spares_inputs(const Project *project, Strings others, const char *path, Diagnostics *diags) {
    if (!path)
        return true;
    Arena *arena = arena_new();
    bool is_input = false;
    FOR_EACH (other, others)
        is_input |= *other && is_same_file(arena, path, *other);
    if (project && file_exists(path)) {
        FOR_EACH (file, project->files)
            is_input |=
                ((*file)->role == ROLE_CODE || (*file)->is_named) && is_same_file(arena, path, (*file)->path);
        FOR_EACH (read, project->options.flags->options_files)
            is_input |= is_same_file(arena, path, *read);
        const char *database = project->options.database;
        is_input |=
            database && (is_same_file(arena, path, database) ||
                         is_same_file(arena, path, path_join(arena, database, "compile_commands.json")));
    }
    arena_free(arena);
    return !is_input || refuse(path, "one of the inputs", diags);
}

bool overwrite_spares_sources(const char *path, Diagnostics *diags) {
    if (!path || !file_exists(path))
        return true;
    Arena *arena = arena_new();
    const char *real = path_real(arena, path);
    bool is_source = project_is_code(path) || project_is_code(real) || project_is_build_file(real) ||
                     text_matches("@(*.cl?(.h)|cu2port.json)", path_name(real));
    arena_free(arena);
    return !is_source || refuse(path, "a source or a build file", diags);
}
