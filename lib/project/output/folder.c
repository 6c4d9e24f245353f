// Writes a planned output into a folder of its own.
#include "project/output/output.h"

#include "project/output/makefile.h"
#include "support/path.h"
#include "support/text.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

static const char *read_link(Arena *arena, const char *path) {
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length < 0 ? NULL : arena_strndup(arena, target, (size_t)length);
}

// A link within the tree leads to the translated file, and one that leaves it still leads where it led.
static bool write_link(Arena *arena, const Project *project, const ProjectFile *link, const char *path) {
    const char *real = path_real(arena, link->path);
    const ProjectFile *file = map_get(&project->by_path, real);
    if (file && file != link && text_equal(file->relative, link->relative))
        return true; // the file itself takes the link's place
    const char *target = read_link(arena, link->path);
    if (target && file_mode(real) && !path_is_inside(real, project->root))
        target = real;
    else if (target && file_mode(real) && target[0] == '/')
        target = path_relative(arena, real, path_folder(arena, link->path));
    const char *old = read_link(arena, path);
    if (!target || (old && text_equal(old, target)))
        return target;
    return file_make_folders(path_folder(arena, path), 0777) && (unlink(path) == 0 || errno == ENOENT) &&
           symlink(target, path) == 0;
}

static bool write_file(Arena *arena, const Output *output, const OutputFile *file, const char *path,
                       Diagnostics *diags) {
    FileRole role = file->file ? file->file->role : ROLE_CODE;
    FileText text;
    bool ok;
    if (role == ROLE_FOLDER)
        ok = file_make_folders(path, 0777);
    else if (role == ROLE_LINK)
        ok = write_link(arena, output->translation->project, file->file, path);
    else if (role == ROLE_OTHER && !translation_changes(output->translation, file->file))
        ok = file_copy(file->file->path, path);
    else if (output_content(arena, output, file, &text, diags))
        ok = file_write(path, text.bytes, text.length, output_file_mode(file));
    else
        return false;
    return ok || file_report(diags, "write", path);
}

static bool replaces_users_makefile(Arena *arena, const OutputFile *file, const char *path) {
    FileText old;
    return file->text && text_starts_with(file->text, MAKEFILE_MARK) && file_exists(path) &&
           file_read(arena, path, &old) && !text_starts_with(old.bytes, MAKEFILE_MARK);
}

static bool refuse_place(const char *path, const char *harm, const char *advice, Diagnostics *diags) {
    diag_advise(diags, diag_error(diags, RULE_USAGE, (Location){0}, "writing '%s' would %s", path, harm),
                "%s", advice);
    return false;
}

static bool check_places(Arena *arena, const Output *output, const char *folder, Diagnostics *diags) {
    const char *real_folder = path_real(arena, folder);
    Map real_parents = {0};
    FOR_EACH (file, output->files) {
        const char *path = path_join(arena, folder, file->relative);
        const char *parent = path_folder(arena, path);
        const char *real = map_get(&real_parents, parent);
        if (!real)
            map_put(arena, &real_parents, parent, real = path_real(arena, parent));
        if (map_get(&output->translation->project->by_path, path_join(arena, real, path_name(path))))
            return refuse_place(path, "overwrite an input", "choose another folder, or use --in-place",
                                diags);
        if (!path_is_inside(real, real_folder) && !text_equal(file->relative, "."))
            return refuse_place(path, "follow a link out of the output folder", "remove the link", diags);
        if (replaces_users_makefile(arena, file, path))
            return refuse_place(path, "overwrite a makefile that cu2port did not make",
                                "choose another folder", diags);
    }
    return true;
}

static void warn_of_stale(const char *path, const char *message, Diagnostics *diags) {
    diag_advise(diags, diag_warning(diags, RULE_ENVIRONMENT, (Location){.path = path}, "%s", message),
                "remove it, unless it is meant to be built");
}

// Nothing is deleted, since a person may have put it there; but a wildcard in a build file would compile it.
static void warn_of_stale_sources(Arena *arena, const Output *output, const char *folder,
                                  Diagnostics *diags) {
    const Project *project = output->translation->project;
    Map written = {0};
    Map listed = {0};
    FOR_EACH (file, output->files)
        map_put(arena, &written, file->relative, file);
    FOR_EACH (file, project->files) {
        if ((*file)->failed && !(*file)->is_written &&
            file_exists(path_join(arena, folder, (*file)->relative))) {
            warn_of_stale(path_join(arena, folder, (*file)->relative),
                          "this is an earlier translation of a file that now fails", diags);
            map_put(arena, &written, (*file)->relative, *file);
        }
    }
    FOR_EACH (file, project->files) {
        const char *parent = path_folder(arena, (*file)->relative);
        if ((*file)->is_named || (*file)->is_found || map_get(&listed, parent))
            continue;
        map_put(arena, &listed, parent, parent);
        Strings names;
        file_list_folder(arena, path_join(arena, folder, parent), &names);
        FOR_EACH (name, names) {
            const char *relative = path_join(arena, parent, *name);
            if (nvcc_language_of(*name) == LANGUAGE_CUDA && !map_get(&written, relative))
                warn_of_stale(path_join(arena, folder, relative),
                              "this source is in the output folder, but not in the input", diags);
        }
    }
}

bool output_write_folder(const Output *output, const char *folder, Diagnostics *diags) {
    Arena *arena = arena_new();
    bool is_safe = check_places(arena, output, folder, diags) &&
                   (file_make_folders(folder, 0777) || file_report(diags, "make the folder", folder));
    arena_free(arena);
    arena = arena_new();
    if (is_safe)
        warn_of_stale_sources(arena, output, folder, diags);
    arena_free(arena);
    bool ok = is_safe;
    for (size_t i = 0; is_safe && i < output->files.count; i++) {
        const OutputFile *file = &output->files.items[i];
        arena = arena_new();
        errno = 0;
        bool is_written = write_file(arena, output, file, path_join(arena, folder, file->relative), diags);
        is_safe = is_written || (errno != ENOSPC && errno != EROFS && errno != EDQUOT);
        ok &= is_written;
        arena_free(arena);
    }
    return ok;
}
