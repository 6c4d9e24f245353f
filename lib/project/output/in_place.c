// Puts a planned output over its own input: first drafts beside the files, then renames.
#include "project/output/output.h"

#include "support/path.h"
#include "support/text.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const char *path, *draft;
} Replacement;

typedef VECTOR(Replacement) Replacements;

#define DRAFT_PREFIX ".cu2port-"

static bool write_draft(const Output *output, const OutputFile *file, const Replacement *replacement,
                        Diagnostics *diags) {
    Arena *arena = arena_new();
    FileText text;
    bool ok = output_content(arena, output, file, &text, diags) &&
              (file_write_draft(replacement->draft, replacement->path, text, output_file_mode(file)) ||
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
        const char *path = output_place(arena, output, &output->files.items[i]);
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
