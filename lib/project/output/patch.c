// Gives a planned output as a patch of its input.
#include "project/output/update.h"

#include "rewrite/diff.h"
#include "support/path.h"

#include <string.h>

// Wherever in a repository it runs, git reads a patch's paths from the top, and skips those that do not fit.
static const char *diff_base(Arena *arena, const char *root) {
    const char *here = path_real(arena, ".");
    for (const char *top = here; strlen(top) > 1; top = path_folder(arena, top))
        if (file_mode(path_join(arena, top, ".git")) && path_is_inside(root, top))
            return top;
    return path_is_inside(root, here) ? here : root;
}

static void put_file(const char *path, const char *base, DiffText after, Buffer *out) {
    Arena *arena = arena_new();
    FileText before = {0};
    file_read(arena, path, &before);
    diff_unified(path_relative(arena, path, base),
                 (DiffText){before.bytes, before.length, file_mode(path) & 0100}, after, out);
    arena_free(arena);
}

static bool put_change(const Update *update, const Change *change, const char *base, Buffer *out) {
    Arena *arena = arena_new();
    FileText after = {0};
    bool ok = change->action != ACTION_WRITE || update_content(arena, update, change, &after);
    if (ok && change->action != ACTION_KEEP)
        put_file(update_path(arena, update, change->relative), base,
                 (DiffText){after.bytes, after.length, change->mode & 0100}, out);
    arena_free(arena);
    return ok;
}

// The patch brings the manifest, but not the earlier texts that a merge needs.
bool output_diff(Output *output, Buffer *out, Diagnostics *diags) {
    const Project *project = output->translation->project;
    Update update = {.arena = arena_new(), .output = output, .folder = project->root, .diags = diags};
    const char *base = diff_base(update.arena, project->root);
    bool ok = update_plan(&update);
    FOR_EACH (change, update.changes)
        ok = ok && put_change(&update, *change, base, out);
    if (ok && update.next.entries.count && out->length) {
        Buffer manifest = {0};
        manifest_print(&update.next, &manifest);
        put_file(update_path(update.arena, &update, MANIFEST_FILE), base,
                 (DiffText){.bytes = manifest.bytes, .length = manifest.length}, out);
        buffer_free(&manifest);
    }
    arena_free(update.arena);
    return ok;
}
