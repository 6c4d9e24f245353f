// Gives a planned output as a patch of its input.
#include "project/output/output.h"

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

bool output_diff(const Output *output, Buffer *out, Diagnostics *diags) {
    const Project *project = output->translation->project;
    const char *base = diff_base(project->arena, project->root);
    bool ok = true;
    FOR_EACH (file, output->files) {
        Arena *arena = arena_new();
        const char *path = output_place(arena, output, file);
        FileText before = {0};
        FileText after;
        file_read(arena, path, &before);
        if (output_content(arena, output, file, &after, diags))
            diff_unified(path_relative(arena, path, base),
                         (DiffText){.bytes = before.bytes, .length = before.length},
                         (DiffText){after.bytes, after.length, output_file_mode(file) & 0100}, out);
        else
            ok = false;
        arena_free(arena);
    }
    return ok;
}
