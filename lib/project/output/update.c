// Compares three states of each file: as translated before, as it lies in the folder, and as translated now.
#include "project/output/update.h"

#include "project/output/merge.h"
#include "project/products.h"
#include "support/path.h"
#include "support/text.h"

static const char conflict_advice[] =
    "--conflicts=mark writes both into the file; --conflicts=replace takes the new one, and saves yours";
static const char unmergeable_advice[] = "move it away, or have it saved and replaced by --conflicts=replace";
static const char foreign_advice[] = "move it away, or choose another folder. If cu2port 0.1.0 wrote it, use "
                                     "--conflicts=replace, which saves a copy";

static const Project *project_of(const Update *update) {
    return update->output->translation->project;
}

static Location place_of(const Update *update, const char *relative) {
    return (Location){.path = update_path(update->arena, update, relative)};
}

static bool refuse(const Update *update, const char *relative, const char *message, const char *advice) {
    diag_advise(update->diags,
                diag_error(update->diags, RULE_USAGE, place_of(update, relative), "%s", message), "%s",
                advice);
    return false;
}

static void warn(const Update *update, const char *relative, const char *message) {
    diag_warning(update->diags, RULE_ENVIRONMENT, place_of(update, relative), "%s", message);
}

static void save_old(Change *change) {
    change->saves_old = true;
    change->action = change->file ? ACTION_WRITE : ACTION_REMOVE;
    change->mode = change->wanted.mode;
}

// What is in the way is not cu2port's to lose.
static bool clash(const Update *update, Change *change, const char *message, const char *advice) {
    if (update->output->conflicts != CONFLICTS_REPLACE || change->found.state.kind == KIND_FOLDER)
        return refuse(update, change->relative, message,
                      change->found.state.kind == KIND_FOLDER ? "move it away" : advice);
    save_old(change);
    warn(update, change->relative,
         arena_printf(update->arena, "%s; it is saved in '%s'", message,
                      update_path(update->arena, update, update->backup)));
    return true;
}

// The permissions that the user changed stay changed.
static unsigned merge_modes(unsigned base, unsigned found, unsigned wanted) {
    return base && wanted ? found ^ ((base ^ wanted) & ~(base ^ found)) : found;
}

typedef enum { CARRIED, CARRIED_WITH_MARKS, NOT_CARRIED, NOT_TEXT, CARRYING_FAILED } Carrying;

// From the file of an earlier entry into a change, which has another name if the source was renamed.
static Carrying carry_edits(const Update *update, const ManifestEntry *entry, FileState found,
                            Change *change) {
    Arena *arena = update->arena;
    FileText base, edited, translated, merged;
    if (found.kind != KIND_FILE || change->wanted.kind != KIND_FILE ||
        !manifest_load_base(arena, &update->earlier, entry->state.digest, &base) ||
        !file_read(arena, update_path(arena, update, entry->relative), &edited) ||
        !output_content(arena, update->output, change->file, &translated, update->diags) ||
        !merge_takes(edited) || !merge_takes(translated))
        return NOT_TEXT;
    MergeResult result = merge_texts(arena, base, edited, translated, &merged, update->diags);
    if (result == MERGE_FAILED)
        return CARRYING_FAILED;
    if (result == MERGE_MARKED && update->output->conflicts != CONFLICTS_MARK)
        return NOT_CARRIED;
    change->merged = merged;
    change->action = ACTION_WRITE;
    change->mode = merge_modes(entry->state.mode, found.mode, change->wanted.mode);
    update->output->merged++;
    if (result == MERGE_MARKED)
        refuse(update, change->relative, "your edits conflict with the new translation, and both are marked",
               "edit the lines from '<<<<<<<' to '>>>>>>>'");
    return result == MERGE_CLEAN ? CARRIED : CARRIED_WITH_MARKS;
}

static bool settle_both_changed(const Update *update, const ManifestEntry *entry, Change *change) {
    if (products_is_compiled(update_path(update->arena, update, change->relative)) &&
        update->output->conflicts != CONFLICTS_REPLACE) {
        warn(update, change->relative, "this was built again in the output, so the input's is not copied");
        return true;
    }
    switch (carry_edits(update, entry, change->found.state, change)) {
    case NOT_CARRIED:
        return clash(update, change, "your edits conflict with the new translation", conflict_advice);
    case NOT_TEXT:
        return clash(update, change, "you and the new translation both changed this, and it cannot be merged",
                     unmergeable_advice);
    case CARRYING_FAILED:
        return false;
    default:
        return true;
    }
}

static bool is_removed(const Update *update, const char *relative) {
    const Change *change = map_get(&update->by_name, relative);
    return change && change->action == ACTION_REMOVE;
}

static bool is_emptied(const Update *update, const char *folder) {
    Strings names;
    file_list_folder(update->arena, update_path(update->arena, update, folder), &names);
    FOR_EACH (name, names) {
        const char *relative = path_join(update->arena, folder, *name);
        if (update_examine(update, relative).state.kind == KIND_FOLDER ? !is_emptied(update, relative)
                                                                       : !is_removed(update, relative))
            return false;
    }
    return names.count || is_removed(update, folder);
}

static bool is_input(const Update *update, const char *relative) {
    Arena *arena = update->arena;
    return map_get(&project_of(update)->by_path,
                   path_join(arena, path_real(arena, update->folder), relative));
}

// Its README says that the next translation writes it again, even where no manifest lists its files.
static bool has_unlisted_own_folder(const Update *update) {
    FileText text;
    return !update->earlier.entries.count &&
           file_read(update->arena, update_path(update->arena, update, PROJECT_OWN_FOLDER "/README"),
                     &text) &&
           text_starts_with(text.bytes, "cu2port wrote this folder");
}

static bool settle_planned(const Update *update, Change *change) {
    const char *relative = change->relative;
    const ManifestEntry *entry = manifest_find(&update->earlier, relative);
    FileState found = change->found.state;
    if (update->output->mode != OUTPUT_FOLDER && change->file->file) {
        change->action = ACTION_WRITE;
        return true;
    }
    if (update->output->mode == OUTPUT_FOLDER && is_input(update, relative))
        return refuse(update, relative, "writing this would overwrite an input",
                      "choose another folder, or use --in-place");
    const Change *blocker = change->found.blocker ? map_get(&update->by_name, change->found.blocker) : NULL;
    if (change->found.blocker && (!is_removed(update, change->found.blocker) || blocker->is_renamed))
        return refuse(update, change->found.blocker,
                      "the output needs a folder here, and does not follow a link or replace a file for it",
                      "move it away");
    if (found.kind == KIND_ABSENT ||
        (found.kind == KIND_FOLDER && change->wanted.kind != KIND_FOLDER && is_emptied(update, relative))) {
        change->action = ACTION_WRITE;
        update->output->restored += entry && found.kind == KIND_ABSENT;
        return true;
    }
    if (found.kind == KIND_FILE)
        change->mode = merge_modes(entry ? entry->state.mode : 0, found.mode, change->wanted.mode);
    if (manifest_same_content(found, change->wanted) ||
        (entry && manifest_same_content(entry->state, change->wanted)))
        return true;
    if (entry && manifest_same_content(entry->state, found)) {
        change->action = ACTION_WRITE;
        return true;
    }
    if (entry)
        return settle_both_changed(update, entry, change);
    if (!text_starts_with(relative, PROJECT_OWN_FOLDER "/") || !has_unlisted_own_folder(update))
        return clash(update, change, "this file is in the way, and is not one that cu2port knows it wrote",
                     foreign_advice);
    save_old(change);
    return true;
}

static Change *add_change(Update *update, const char *relative, const OutputFile *file, Action action) {
    Change *change = ARENA_NEW(update->arena, Change);
    *change = (Change){.relative = relative,
                       .file = file,
                       .wanted.digest = "",
                       .found = update_examine(update, relative),
                       .action = action};
    VECTOR_PUSH(update->arena, &update->changes, change);
    map_put(update->arena, &update->by_name, relative, change);
    return change;
}

static bool source_fails(const Update *update, const ManifestEntry *entry) {
    const Project *project = project_of(update);
    const ProjectFile *source =
        entry->source ? map_get(&project->by_path, path_join(update->arena, project->root, entry->source))
                      : NULL;
    return source && source->failed;
}

static bool settle_dropped(Update *update, const ManifestEntry *entry) {
    if (update->output->mode == OUTPUT_FOLDER && is_input(update, entry->relative))
        return true;
    Change *change = add_change(update, entry->relative, NULL, ACTION_REMOVE);
    const char *path = update_path(update->arena, update, entry->relative);
    if (manifest_same_content(change->found.state, entry->state))
        return true;
    change->action = ACTION_KEEP;
    if (change->found.state.kind == KIND_FOLDER || products_is_compiled(path))
        return true;
    if (source_fails(update, entry)) {
        warn(update, entry->relative,
             "this is an earlier translation of a file that now fails; it stays, since you edited it");
        manifest_add(&update->next, *entry);
        return true;
    }
    Change *successor = stale_successor(update, entry);
    Carrying carrying = successor ? carry_edits(update, entry, change->found.state, successor) : NOT_TEXT;
    if (carrying == CARRIED || carrying == CARRIED_WITH_MARKS) {
        diag_note(update->diags, RULE_ENVIRONMENT, place_of(update, entry->relative),
                  "this is now '%s', with your edits", successor->relative);
        change->action = ACTION_REMOVE;
        change->is_renamed = change->saves_old = true; // that it was renamed is only a guess
        return true;
    }
    if (carrying == NOT_CARRIED)
        return clash(update, change,
                     arena_printf(update->arena,
                                  "your edits conflict with the new translation, which is '%s'",
                                  successor->relative),
                     conflict_advice);
    return carrying != CARRYING_FAILED &&
           clash(update, change, "you edited this, and the new translation no longer has it",
                 unmergeable_advice);
}

// The runtime's build would take the sources that an older runtime had.
static void clear_unlisted(Update *update, const char *relative) {
    Strings names = {0};
    FileKind kind = update_examine(update, relative).state.kind;
    if (kind == KIND_FOLDER)
        file_list_folder(update->arena, update_path(update->arena, update, relative), &names);
    else if (kind == KIND_FILE && text_ends_with(relative, ".c") && !map_get(&update->by_name, relative))
        save_old(add_change(update, relative, NULL, ACTION_REMOVE));
    FOR_EACH (name, names)
        clear_unlisted(update, path_join(update->arena, relative, *name));
}

// Single files of a tree are translated again, and the port of that tree's build is to stay as it is.
static bool updates_part_of_tree(const Update *update) {
    const Project *project = project_of(update);
    FOR_EACH (entry, update->earlier.entries) {
        const char *path = path_join(update->arena, project->root, (*entry)->relative);
        if ((*entry)->source && project_is_build_file(path) && file_exists(path) &&
            !map_get(&project->by_path, path))
            return !project->has_tree;
    }
    return false;
}

static bool add_planned(Update *update) {
    const char *input = stale_input_name(update);
    bool is_partial = updates_part_of_tree(update);
    bool ok = true;
    FOR_EACH (file, update->output->files) {
        bool sums_up_tree = file->text && !file->source &&
                            !text_starts_with(file->relative, PROJECT_OWN_FOLDER "/runtime") &&
                            manifest_find(&update->earlier, file->relative);
        if (is_partial && (file->is_for_build || sums_up_tree))
            continue;
        Change *change = add_change(update, file->relative, file, ACTION_KEEP);
        ok &= update_wanted_state(update, file, &change->wanted);
        change->mode = change->wanted.mode;
        const ManifestEntry *earlier = manifest_find(&update->earlier, file->relative);
        bool stays_in_its_tree = earlier && earlier->source && !project_of(update)->has_tree;
        if (update->output->mode == OUTPUT_FOLDER || !file->file)
            manifest_add(
                &update->next,
                (ManifestEntry){file->relative, change->wanted,
                                file->source && !file->source->is_found ? file->source->relative : NULL,
                                stays_in_its_tree ? earlier->input : input});
        else if (earlier) // the tree is itself an output, and this counts as an edit of it
            manifest_add(&update->next, *earlier);
    }
    return ok;
}

static void choose_backup(Update *update) {
    unsigned number = 1;
    do
        update->backup = arena_printf(update->arena, MANIFEST_FOLDER "/replaced/%u", number++);
    while (file_mode(update_path(update->arena, update, update->backup)));
}

bool update_plan(Update *update) {
    update->earlier = update->next = (Manifest){.arena = update->arena, .folder = update->folder};
    if (!manifest_read(&update->earlier, update->diags) || !add_planned(update))
        return false;
    update->next.is_in_place =
        update->earlier.entries.count ? update->earlier.is_in_place : update->output->mode != OUTPUT_FOLDER;
    choose_backup(update);
    bool ok = true;
    Entries dropped = stale_sort_out(update);
    FOR_EACH (entry, dropped)
        ok &= settle_dropped(update, *entry);
    if (has_unlisted_own_folder(update) && map_get(&update->by_name, PROJECT_OWN_FOLDER "/runtime.mk"))
        clear_unlisted(update, PROJECT_OWN_FOLDER "/runtime/core");
    FOR_EACH (change, update->changes) {
        update->output->removed += (*change)->action == ACTION_REMOVE;
        if ((*change)->file)
            ok &= settle_planned(update, *change);
    }
    return ok;
}
