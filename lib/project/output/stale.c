// What an earlier translation wrote and this one does not. One folder may take the output of several inputs,
// so a file goes only when its own input is translated again, and no longer gives it.
#include "project/output/update.h"

#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

// As git tells a renamed file: by the percentage of its text that is still there.
enum { LEAST_SIMILARITY = 50 };

static const Project *project_of(const Update *update) {
    return update->output->translation->project;
}

const char *stale_input_name(const Update *update) {
    Arena *arena = update->arena;
    Strings names = {0};
    // In place there is only one input, whatever the folder is called.
    FOR_EACH (path, project_of(update)->options.paths)
        if (update->output->mode == OUTPUT_FOLDER)
            STRINGS_ADD(arena, &names, path_name(path_real(arena, *path)));
    const char *all = strings_join(arena, names, "/");
    return arena_strndup(arena, manifest_digest(arena, (FileText){all, strlen(all)}), 12);
}

static const ProjectFile *source_of(const Update *update, const ManifestEntry *entry) {
    const Project *project = project_of(update);
    return map_get(&project->by_path, path_join(update->arena, project->root, entry->source));
}

// Those with the same names as this run's, and those that share a source with it.
static Map continued_inputs(const Update *update) {
    Map inputs = {0};
    map_put(update->arena, &inputs, stale_input_name(update), update);
    FOR_EACH (entry, update->earlier.entries) {
        const ProjectFile *source = (*entry)->source ? source_of(update, *entry) : NULL;
        if (source && source->language != LANGUAGE_NONE)
            map_put(update->arena, &inputs, (*entry)->input, update);
    }
    return inputs;
}

static bool is_dropped(const Update *update, const ManifestEntry *entry, const Map *continued) {
    const Project *project = project_of(update);
    Arena *arena = update->arena;
    const char *path = path_join(arena, project->root, entry->source);
    const ProjectFile *source = source_of(update, entry);
    if (update->output->mode != OUTPUT_FOLDER)
        return update->earlier.is_in_place &&
               (!file_mode(path) || (source && translation_unit(update->output->translation, source)));
    if (!map_get(continued, entry->input))
        return false;
    FOR_EACH (named, project->options.paths)
        if (path_is_inside(path, path_real(arena, *named)))
            return true;
    return !file_mode(path);
}

// The runtime's build takes every source in the folder of a part.
static bool is_left_over_in_runtime(const Update *update, const ManifestEntry *entry, const Map *folders) {
    return text_starts_with(entry->relative, PROJECT_OWN_FOLDER "/runtime/") &&
           map_get(folders, path_folder(update->arena, entry->relative));
}

static void keep(Update *update, const ManifestEntry *entry) {
    const char *path = update_path(update->arena, update, entry->relative);
    manifest_add(&update->next, *entry);
    if (update->output->mode == OUTPUT_FOLDER && project_of(update)->has_tree &&
        nvcc_language_of(path) == LANGUAGE_CUDA)
        diag_advise(update->diags,
                    diag_warning(update->diags, RULE_ENVIRONMENT, (Location){.path = path},
                                 "this was translated from other paths, so it stays"),
                    "remove it, unless it is meant to be built");
}

Entries stale_sort_out(Update *update) {
    Arena *arena = update->arena;
    Map continued = continued_inputs(update);
    Map folders = {0};
    FOR_EACH (change, update->changes)
        map_put(arena, &folders, path_folder(arena, (*change)->relative), *change);
    Entries dropped = {0}, shared = {0};
    bool serves_others = update->output->mode != OUTPUT_FOLDER;
    FOR_EACH (item, update->earlier.entries) {
        const ManifestEntry *entry = *item;
        if (map_get(&update->by_name, entry->relative) ||
            update_examine(update, entry->relative).state.kind == KIND_ABSENT)
            continue;
        if (!entry->source) {
            VECTOR_PUSH(arena, &shared, entry);
        } else if (is_dropped(update, entry, &continued)) {
            VECTOR_PUSH(arena, &dropped, entry);
        } else {
            keep(update, entry);
            serves_others = true;
        }
    }
    FOR_EACH (entry, shared) {
        if (serves_others && !is_left_over_in_runtime(update, *entry, &folders))
            manifest_add(&update->next, **entry);
        else
            VECTOR_PUSH(arena, &dropped, *entry);
    }
    return dropped;
}

static size_t similarity(Arena *arena, FileText before, FileText after) {
    Strings old_lines = strings_split(arena, before.bytes, "\r\n");
    Strings new_lines = strings_split(arena, after.bytes, "\r\n");
    Map unmatched = {0};
    size_t total = 1, common = 0;
    FOR_EACH (line, old_lines) {
        size_t *count = map_get(&unmatched, *line);
        if (!count)
            map_put(arena, &unmatched, *line, count = ARENA_NEW(arena, size_t));
        ++*count;
        total += strlen(*line);
    }
    FOR_EACH (line, new_lines) {
        size_t *count = map_get(&unmatched, *line);
        total += strlen(*line);
        if (count && *count) {
            --*count;
            common += 2 * strlen(*line);
        }
    }
    return 100 * common / total;
}

static bool is_new(const Update *update, const Change *change) {
    return change->file && change->wanted.kind == KIND_FILE && change->found.state.kind == KIND_ABSENT &&
           !change->merged.bytes && !manifest_find(&update->earlier, change->relative);
}

// NULL unless one new file is most like the text. Of equals, one that has the same name is taken.
static const ProjectFile *renamed_source(const Update *update, const char *name, FileText base) {
    const ProjectFile *best = NULL;
    size_t best_score = (size_t)2 * LEAST_SIMILARITY;
    bool is_tied = false;
    FOR_EACH (item, update->changes) {
        const Change *change = *item;
        if (!change->file || !change->file->file || manifest_find(&update->earlier, change->relative) ||
            change->wanted.kind != KIND_FILE ||
            !text_equal(path_extension(name), path_extension(change->relative)))
            continue;
        Arena *scratch = arena_new();
        FileText text;
        size_t score = output_content(scratch, update->output, change->file, &text, update->diags)
                           ? (2 * similarity(scratch, base, text)) +
                                 text_equal(path_name(name), path_name(change->relative))
                           : 0;
        arena_free(scratch);
        if (score < best_score)
            continue;
        is_tied = best && score == best_score;
        best = change->file->file;
        best_score = score;
    }
    return is_tied ? NULL : best;
}

Change *stale_successor(const Update *update, const ManifestEntry *entry) {
    if (!entry->source)
        return NULL;
    const ProjectFile *source = source_of(update, entry); // its kernels may have taken another name
    const ManifestEntry *old_source = manifest_find(&update->earlier, entry->source);
    FileText base;
    if (!source && old_source &&
        manifest_load_base(update->arena, &update->earlier, old_source->state.digest, &base))
        source = renamed_source(update, entry->source, base);
    FOR_EACH (change, update->changes)
        if (source && is_new(update, *change) && (*change)->file->source == source &&
            !(*change)->file->file == (entry != old_source) &&
            text_equal(path_extension(entry->relative), path_extension((*change)->relative)))
            return *change;
    return NULL;
}
