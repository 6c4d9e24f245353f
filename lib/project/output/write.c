// Carries out an update. All that can run out or be refused happens while drafts are written beside the
// files; only renaming and removing follow.
#include "project/output/update.h"

#include "project/output/merge.h"
#include "support/path.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// A larger file that is only copied is data, and its earlier text is not kept for merging.
enum { LARGEST_MERGED_COPY = 1 << 20 };

// In the nearest folder that is there already, so that nothing else is made before the update is certain.
static const char *draft_path(Arena *arena, const Update *update, const Change *change) {
    const char *folder = path_folder(arena, change->found.blocker ? change->found.blocker : change->relative);
    while (!text_equal(folder, ".") && !file_is_folder(update_path(arena, update, folder)))
        folder = path_folder(arena, folder);
    return update_path(arena, update, path_join(arena, folder, manifest_draft_name(arena, change->relative)));
}

static void sweep_folders_above(const Update *update, const char *relative, Map *swept) {
    Arena *arena = update->arena;
    for (const char *folder = path_folder(arena, relative); !map_get(swept, folder);
         folder = path_folder(arena, folder)) {
        map_put(arena, swept, folder, folder);
        Strings names;
        file_list_folder(arena, update_path(arena, update, folder), &names);
        FOR_EACH (name, names)
            if (text_starts_with(*name, MANIFEST_DRAFT_PREFIX))
                unlink(update_path(arena, update, path_join(arena, folder, *name)));
    }
}

// Those of this run, and of one that was killed.
static void remove_drafts(const Update *update) {
    Map swept = {0};
    FOR_EACH (change, update->changes)
        sweep_folders_above(update, (*change)->relative, &swept);
}

static bool report_changed(const Update *update, const char *path) {
    diag_error(update->diags, RULE_ENVIRONMENT, (Location){.path = path},
               "the file changed while it was being translated");
    return false;
}

// A build product that was not told for one must not look newer than the sources.
static void date_as_original(const char *draft, const char *original) {
    struct stat old, made;
    if (stat(original, &old) != 0 || stat(draft, &made) != 0)
        return;
    enum { LONGER_THAN_A_RUN = 3600 };
    time_t latest = made.st_mtim.tv_sec - LONGER_THAN_A_RUN;
    struct timespec date = old.st_mtim.tv_sec < latest ? old.st_mtim : (struct timespec){.tv_sec = latest};
    utimensat(AT_FDCWD, draft, (struct timespec[]){date, date}, 0);
}

static bool write_draft(const Update *update, const Change *change, const char *draft, FileText translated) {
    const char *path = update_path(update->arena, update, change->relative);
    bool is_only_copy =
        change->merged.bytes || (update->output->mode == OUTPUT_IN_PLACE && change->file->file);
    if (!file_write_draft(draft, path, change->merged.bytes ? change->merged : translated, change->mode,
                          is_only_copy))
        return file_report(update->diags, "write", path);
    if (output_is_plain_copy(update->output, change->file) && !change->merged.bytes &&
        !manifest_find(&update->earlier, change->relative))
        date_as_original(draft, change->file->file->path);
    return true;
}

static bool prepare_text(const Update *update, const Change *change, const char *draft, FileText text) {
    const char *path = update_path(update->arena, update, change->relative);
    if (!text_equal(manifest_digest(update->arena, text), change->wanted.digest))
        return report_changed(update, change->file->file ? change->file->file->shown : path);
    const ManifestEntry *entry = manifest_find(&update->next, change->relative);
    bool is_data = change->file->is_notice ||
                   (output_is_plain_copy(update->output, change->file) && text.length > LARGEST_MERGED_COPY);
    if (entry && manifest_same_content(entry->state, change->wanted) && !is_data && merge_takes(text) &&
        !manifest_store_base(&update->next, change->wanted.digest, text))
        return file_report(update->diags, "write", update_path(update->arena, update, MANIFEST_FOLDER));
    return change->action != ACTION_WRITE || write_draft(update, change, draft, text);
}

static bool prepare_file(const Update *update, const Change *change, const char *draft) {
    FileText text;
    if (change->action != ACTION_WRITE && manifest_has_base(&update->next, change->wanted.digest))
        return true;
    if (output_is_plain_copy(update->output, change->file)) {
        if (!file_map(change->file->file->path, &text))
            return file_report(update->diags, "read", change->file->file->shown);
        bool ok = prepare_text(update, change, draft, text);
        file_unmap(text);
        return ok;
    }
    Arena *arena = arena_new();
    bool ok = output_content(arena, update->output, change->file, &text, update->diags) &&
              prepare_text(update, change, draft, text);
    arena_free(arena);
    return ok;
}

static bool prepare(const Update *update, const Change *change, const char *draft) {
    const char *path = update_path(update->arena, update, change->relative);
    if (change->action == ACTION_REMOVE)
        return access(path_folder(update->arena, path), W_OK) == 0 ||
               file_report(update->diags, "remove", path);
    if (change->wanted.kind == KIND_FILE)
        return prepare_file(update, change, draft);
    if (change->wanted.kind == KIND_LINK && change->action == ACTION_WRITE)
        return symlink(change->file->link, draft) == 0 || file_report(update->diags, "write", path);
    return true;
}

// Someone may have saved a file since it was compared.
static bool is_as_found(const Update *update, const Change *change) {
    const char *path = update_path(update->arena, update, change->relative);
    return change->action == ACTION_KEEP || change->found.blocker ||
           text_equal(update_stamp(update->arena, path), change->found.stamp) || report_changed(update, path);
}

static bool move(const Update *update, const char *from, const char *to) {
    return (file_make_folders(path_folder(update->arena, to), 0777) && rename(from, to) == 0) ||
           file_report(update->diags, "write", to);
}

static bool clear(const Update *update, const Change *change) {
    Arena *arena = update->arena;
    const char *path = update_path(arena, update, change->relative);
    if (change->saves_old &&
        !move(update, path, update_path(arena, update, path_join(arena, update->backup, change->relative))))
        return false;
    bool cannot_be_renamed_over = change->action == ACTION_WRITE && (change->wanted.kind == KIND_FOLDER ||
                                                                     change->found.state.kind == KIND_FOLDER);
    if (change->action != ACTION_REMOVE && !cannot_be_renamed_over)
        return true;
    if (remove(path) != 0 && errno != ENOENT && errno != ENOTEMPTY && errno != ENOTDIR)
        return file_report(update->diags, "remove", path);
    const char *folder = path_folder(arena, change->relative);
    while (!text_equal(folder, ".") && rmdir(update_path(arena, update, folder)) == 0)
        folder = path_folder(arena, folder);
    return true;
}

static bool place(const Update *update, const Change *change, const char *draft) {
    const char *path = update_path(update->arena, update, change->relative);
    bool ok = true;
    if (change->wanted.kind == KIND_FOLDER)
        ok = (change->action == ACTION_KEEP && change->found.state.kind != KIND_FOLDER) ||
             file_make_folders(path, 0777); // it may have gone with its last file
    else if (change->action == ACTION_WRITE)
        return move(update, draft, path);
    else if (change->file && change->found.state.kind == KIND_FILE &&
             change->mode != change->found.state.mode)
        ok = chmod(path, change->mode) == 0;
    return ok || file_report(update->diags, "write", path);
}

static bool rename_all(const Update *update, Strings drafts) {
    bool is_recorded = update->next.entries.count || update->earlier.entries.count;
    if (is_recorded && !manifest_announce(&update->next, update->diags)) {
        remove_drafts(update);
        return false;
    }
    bool ok = true;
    FOR_EACH (change, update->changes)
        ok = ok && ((*change)->is_renamed || clear(update, *change));
    for (size_t i = 0; ok && i < drafts.count; i++)
        ok = place(update, update->changes.items[i], drafts.items[i]);
    FOR_EACH (change, update->changes)
        ok = ok && (!(*change)->is_renamed || clear(update, *change));
    return ok && (!is_recorded || manifest_confirm(&update->next, update->diags));
}

static bool carry_out(const Update *update) {
    Arena *arena = update->arena;
    if (update->earlier.is_cut_short && !manifest_confirm(&update->earlier, update->diags))
        return false;
    remove_drafts(update);
    Strings drafts = {0};
    bool ok = true;
    FOR_EACH (change, update->changes) {
        VECTOR_PUSH(arena, &drafts, draft_path(arena, update, *change));
        ok = ok && prepare(update, *change, drafts.items[drafts.count - 1]);
    }
    FOR_EACH (change, update->changes)
        ok = ok && is_as_found(update, *change);
    if (!ok) {
        remove_drafts(update);
        manifest_prune_bases(&update->earlier);
        return false;
    }
    sigset_t all, earlier;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &earlier); // an interrupt waits, so that it does not leave half a tree
    ok = rename_all(update, drafts);
    sigprocmask(SIG_SETMASK, &earlier, NULL);
    if (ok)
        manifest_prune_bases(&update->next);
    return ok;
}

bool output_write(Output *output, const char *folder, Diagnostics *diags) {
    if (!file_make_folders(folder, 0777))
        return file_report(diags, "make the folder", folder);
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0)
        return file_report(diags, "read", folder);
    flock(lock, LOCK_EX); // runs into one folder take turns
    Update update = {.arena = arena_new(), .output = output, .folder = folder, .diags = diags};
    bool ok = update_plan(&update) && carry_out(&update);
    arena_free(update.arena);
    close(lock);
    return ok;
}
