// Puts a planned output into a folder, over its own input, or into a diff.
#include "project/output.h"

#include "project/makefile.h"
#include "rewrite/diff.h"
#include "support/path.h"
#include "support/text.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool content_of(Arena *arena, const Output *output, const OutputFile *file, FileText *text,
                       Diagnostics *diags) {
    if (file->file)
        return translation_text(arena, output->translation, file->file, text, diags);
    if (file->copied)
        return file_read(arena, file->copied, text) || file_report(diags, "read", file->copied);
    *text = (FileText){file->text, strlen(file->text)};
    return true;
}

static unsigned mode_of(const OutputFile *file) {
    return file->text ? file->mode : file_mode(file->file ? file->file->path : file->copied);
}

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
    else if (content_of(arena, output, file, &text, diags))
        ok = file_write(path, text.bytes, text.length, mode_of(file));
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

static const char *place_of(Arena *arena, const Output *output, const OutputFile *file) {
    return file->file ? file->file->path
                      : path_join(arena, output->translation->project->root, file->relative);
}

typedef struct {
    const char *path, *draft;
} Replacement;

typedef VECTOR(Replacement) Replacements;

#define DRAFT_PREFIX ".cu2port-"

static bool write_draft(const Output *output, const OutputFile *file, const Replacement *replacement,
                        Diagnostics *diags) {
    Arena *arena = arena_new();
    FileText text;
    bool ok = content_of(arena, output, file, &text, diags) &&
              (file_write_draft(replacement->draft, replacement->path, text, mode_of(file)) ||
               file_report(diags, "write", replacement->path));
    arena_free(arena);
    return ok;
}

// The drafts of a run that was killed.
static void remove_orphans(Arena *arena, const char *folder) {
    Strings names;
    file_list_folder(arena, folder, &names);
    FOR_EACH (name, names) {
        char *end = NULL;
        long owner =
            text_starts_with(*name, DRAFT_PREFIX) ? strtol(*name + strlen(DRAFT_PREFIX), &end, 10) : 0;
        if (owner > 0 && text_starts_with(end, "-draft-") &&
            (owner == getpid() || (kill((pid_t)owner, 0) != 0 && errno == ESRCH)))
            unlink(path_join(arena, folder, *name));
    }
}

// Parents come before their children.
static void note_missing_folders(Arena *arena, const char *folder, Strings *missing) {
    if (file_mode(folder))
        return;
    note_missing_folders(arena, path_folder(arena, folder), missing);
    VECTOR_PUSH(arena, missing, folder);
}

static bool replace_all(Replacements replacements, Diagnostics *diags) {
    sigset_t all;
    sigset_t earlier;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &earlier); // an interrupt waits, so that it does not leave half a tree
    bool ok = true;
    FOR_EACH (replacement, replacements)
        ok = ok && (rename(replacement->draft, replacement->path) == 0 ||
                    file_report(diags, "replace", replacement->path));
    sigprocmask(SIG_SETMASK, &earlier, NULL);
    return ok;
}

// All that can run out, or be refused, happens while the drafts are written. Only renaming follows.
bool output_write_in_place(const Output *output, Diagnostics *diags) {
    Arena *arena = arena_new();
    Replacements replacements = {0};
    Strings new_folders = {0};
    Map visited = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < output->files.count; i++) {
        const char *path = place_of(arena, output, &output->files.items[i]);
        const char *folder = path_folder(arena, path);
        if (!map_get(&visited, folder))
            remove_orphans(arena, folder);
        map_put(arena, &visited, folder, folder);
        note_missing_folders(arena, folder, &new_folders);
        const char *draft = arena_printf(arena, "%s/" DRAFT_PREFIX "%d-draft-%zu", folder, (int)getpid(), i);
        VECTOR_PUSH(arena, &replacements, (Replacement){path, draft});
        ok = write_draft(output, &output->files.items[i], &replacements.items[i], diags);
    }
    ok = ok && replace_all(replacements, diags);
    for (size_t i = 0; !ok && i < replacements.count; i++)
        unlink(replacements.items[i].draft);
    for (size_t i = new_folders.count; !ok && i > 0; i--)
        rmdir(new_folders.items[i - 1]);
    arena_free(arena);
    return ok;
}

// Wherever in a repository it runs, git reads a patch's paths from the top, and skips those that do not fit.
static const char *diff_base(Arena *arena, const char *root) {
    const char *here = path_real(arena, ".");
    for (const char *top = here; strlen(top) > 1; top = path_folder(arena, top))
        if (file_mode(path_join(arena, top, ".git")) && path_is_inside(root, top))
            return top;
    return path_is_inside(root, here) ? here : root;
}

bool output_diff(const Output *output, Buffer *out, Diagnostics *diags) {
    const Project *project = output->translation->project;
    const char *base = diff_base(project->arena, project->root);
    bool ok = true;
    FOR_EACH (file, output->files) {
        Arena *arena = arena_new();
        const char *path = place_of(arena, output, file);
        FileText before = {0};
        FileText after;
        file_read(arena, path, &before);
        if (content_of(arena, output, file, &after, diags))
            diff_unified(path_relative(arena, path, base),
                         (DiffText){.bytes = before.bytes, .length = before.length},
                         (DiffText){after.bytes, after.length, mode_of(file) & 0100}, out);
        else
            ok = false;
        arena_free(arena);
    }
    return ok;
}
