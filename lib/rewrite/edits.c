// Collects, orders, merges and applies edits.
#include "rewrite/edits.h"

#include "support/text.h"

#include <stdlib.h>

FileEdits *edits_find(const EditSet *set, const char *path) {
    return map_get(&set->by_path, path);
}

FileEdits *edits_file(EditSet *set, const char *path) {
    FileEdits *file = edits_find(set, path);
    if (!file) {
        file = ARENA_NEW(set->arena, FileEdits);
        file->path = arena_strdup(set->arena, path);
        map_put(set->arena, &set->by_path, path, file);
        VECTOR_PUSH(set->arena, &set->files, file);
    }
    return file;
}

void edits_replace(EditSet *set, const char *path, size_t offset, size_t length, const char *text) {
    FileEdits *file = edits_file(set, path);
    Edit edit = {offset, length, arena_strdup(set->arena, text), set->unit ? set->unit : file->path};
    VECTOR_PUSH(set->arena, &file->edits, edit);
}

void edits_insert(EditSet *set, const char *path, size_t offset, const char *text) {
    edits_replace(set, path, offset, 0, text);
}

static int compare_places(const Edit *a, const Edit *b) {
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    return (a->length > b->length) - (a->length < b->length);
}

// qsort is not stable, so the addresses in the unsorted array break ties.
static int compare_addressed(const void *left, const void *right) {
    const Edit *a = *(const Edit *const *)left;
    const Edit *b = *(const Edit *const *)right;
    int order = compare_places(a, b);
    return order ? order : (a > b) - (a < b);
}

static bool are_alike(const Edit *a, const Edit *b) {
    return compare_places(a, b) == 0 && text_equal(a->text, b->text);
}

// Sorts by place, joins the insertions at each offset, and drops repeated replacements.
static void normalize(Arena *arena, FileEdits *file) {
    Arena *scratch = arena_new();
    size_t count = file->edits.count;
    Edit *unsorted = ARENA_ARRAY(scratch, Edit, count);
    const Edit **order = ARENA_ARRAY(scratch, const Edit *, count);
    for (size_t i = 0; i < count; i++) {
        unsorted[i] = file->edits.items[i];
        order[i] = &unsorted[i];
    }
    qsort((void *)order, count, sizeof *order, compare_addressed);
    file->edits.count = 0;
    for (size_t i = 0; i < count; i++) {
        Edit *last = i ? &file->edits.items[file->edits.count - 1] : NULL;
        if (last && last->length == 0 && compare_places(last, order[i]) == 0)
            last->text = arena_printf(arena, "%s%s", last->text, order[i]->text);
        else if (!last || !are_alike(last, order[i]))
            file->edits.items[file->edits.count++] = *order[i];
    }
    arena_free(scratch);
}

// `a` sorts no later than `b`.
static bool collide(const Edit *a, const Edit *b) {
    return a->offset + a->length > b->offset || compare_places(a, b) == 0;
}

static void report_conflict(const FileEdits *file, const Edit *a, const Edit *b, Diagnostics *diags) {
    Diagnostic *error = diag_error(diags, RULE_EDIT_CONFLICT, (Location){.path = file->path},
                                   "at byte %zu, '%s' needs \"%s\" and '%s' needs \"%s\"", b->offset, a->unit,
                                   a->text, b->unit, b->text);
    diag_advise(diags, error, "give both units the same flags, or give each its own copy of this file");
}

static Edit copy_edit(Arena *arena, Edit edit) {
    edit.text = arena_strdup(arena, edit.text);
    edit.unit = arena_strdup(arena, edit.unit);
    return edit;
}

static bool merge_file(Arena *arena, FileEdits *into, const FileEdits *from, Diagnostics *diags) {
    Arena *scratch = arena_new();
    size_t old_count = into->edits.count;
    Edit *old = ARENA_ARRAY(scratch, Edit, old_count);
    for (size_t i = 0; i < old_count; i++)
        old[i] = into->edits.items[i];
    into->edits.count = 0;
    bool ok = true;
    for (size_t i = 0, j = 0; i < old_count || j < from->edits.count;) {
        bool is_old =
            j == from->edits.count || (i < old_count && compare_places(&old[i], &from->edits.items[j]) <= 0);
        const Edit *next = is_old ? &old[i++] : &from->edits.items[j++];
        const Edit *last = into->edits.count ? &into->edits.items[into->edits.count - 1] : NULL;
        if (!last || !collide(last, next)) {
            VECTOR_PUSH(arena, &into->edits, is_old ? *next : copy_edit(arena, *next));
        } else if (!are_alike(last, next)) {
            report_conflict(into, last, next, diags);
            ok = false;
        }
    }
    arena_free(scratch);
    return ok;
}

bool edits_merge(EditSet *into, EditSet *from, Diagnostics *diags) {
    bool ok = true;
    FOR_EACH (file, from->files) {
        FileEdits *target = edits_file(into, (*file)->path);
        normalize(into->arena, target);
        normalize(from->arena, *file);
        ok &= merge_file(into->arena, target, *file, diags);
    }
    return ok;
}

bool edits_apply(EditSet *set, const char *path, const char *text, size_t length, Buffer *out,
                 Diagnostics *diags) {
    FileEdits *file = edits_find(set, path);
    size_t at = 0;
    if (file) {
        normalize(set->arena, file);
        FOR_EACH (edit, file->edits) {
            if (edit->offset > length || edit->length > length - edit->offset) {
                diag_error(diags, RULE_ENVIRONMENT, (Location){.path = path},
                           "the file became shorter while it was being translated");
                return false;
            }
            if (edit->offset < at) {
                report_conflict(file, edit - 1, edit, diags);
                return false;
            }
            buffer_append(out, text + at, edit->offset - at);
            buffer_puts(out, edit->text);
            at = edit->offset + edit->length;
        }
    }
    buffer_append(out, text + at, length - at);
    return true;
}

// Seven bits to a byte, the lowest first; the top bit says that more follow.
static void put_size(Buffer *out, size_t size) {
    for (; size >= 0x80; size >>= 7)
        buffer_putc(out, (char)(size | 0x80));
    buffer_putc(out, (char)size);
}

static void put_text(Buffer *out, const char *text) {
    buffer_append(out, text, strlen(text) + 1);
}

void edits_serialize(const EditSet *set, Buffer *out) {
    put_size(out, set->files.count);
    FOR_EACH (file, set->files) {
        put_text(out, (*file)->path);
        put_size(out, (*file)->edits.count);
        FOR_EACH (edit, (*file)->edits) {
            put_size(out, edit->offset);
            put_size(out, edit->length);
            put_text(out, edit->text);
            bool repeats = edit > (*file)->edits.items && text_equal(edit->unit, edit[-1].unit);
            put_text(out, repeats ? "" : edit->unit);
        }
    }
}

static bool take_size(const char **at, const char *end, size_t *size) {
    *size = 0;
    for (unsigned shift = 0; *at < end && shift < 8 * sizeof *size; shift += 7) {
        unsigned char byte = (unsigned char)*(*at)++;
        *size |= (size_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

static bool take_text(const char **at, const char *end, const char **text) {
    const char *terminator = memchr(*at, '\0', (size_t)(end - *at));
    if (!terminator)
        return false;
    *text = *at;
    *at = terminator + 1;
    return true;
}

bool edits_deserialize(EditSet *set, const char **at, const char *end) {
    size_t file_count = 0;
    if (!take_size(at, end, &file_count))
        return false;
    while (file_count--) {
        const char *path = NULL;
        size_t edit_count = 0;
        if (!take_text(at, end, &path) || !take_size(at, end, &edit_count))
            return false;
        FileEdits *file = edits_file(set, path);
        for (const char *unit = ""; edit_count--;) {
            Edit edit;
            if (!take_size(at, end, &edit.offset) || !take_size(at, end, &edit.length) ||
                !take_text(at, end, &edit.text) || !take_text(at, end, &edit.unit))
                return false;
            unit = edit.unit = *edit.unit ? edit.unit : unit;
            VECTOR_PUSH(set->arena, &file->edits, copy_edit(set->arena, edit));
        }
    }
    return true;
}
