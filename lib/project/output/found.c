// The state of a file as it lies in the folder, and as it is planned.
#include "project/output/update.h"

#include "support/path.h"
#include "support/text.h"

#include <sys/stat.h>

const char *update_path(Arena *arena, const Update *update, const char *relative) {
    return path_join(arena, update->folder, relative);
}

const char *update_stamp(Arena *arena, const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0 || S_ISDIR(status.st_mode))
        return "";
    return arena_printf(arena, "%llu %lld %lld %ld", (unsigned long long)status.st_ino,
                        (long long)status.st_size, (long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

static const char *digest_of_name(Arena *arena, const char *name) {
    return manifest_digest(arena, (FileText){name, strlen(name)});
}

static const char *digest_of_file(Arena *arena, const char *path) {
    FileText text;
    if (!file_map(path, &text))
        return NULL;
    const char *digest = manifest_digest(arena, text);
    file_unmap(text);
    return digest;
}

static const char *find_blocker(Arena *arena, const Update *update, const char *relative) {
    for (const char *slash = relative; (slash = strchr(slash, '/')); slash++) {
        const char *above = arena_strndup(arena, relative, (size_t)(slash - relative));
        struct stat status;
        if (lstat(update_path(arena, update, above), &status) == 0 && !S_ISDIR(status.st_mode))
            return arena_strdup(update->arena, above);
    }
    return NULL;
}

Found update_examine(const Update *update, const char *relative) {
    Arena *scratch = arena_new();
    const char *path = update_path(scratch, update, relative);
    Found found = {.state.digest = "", .stamp = "", .blocker = find_blocker(scratch, update, relative)};
    struct stat status;
    if (!found.blocker && lstat(path, &status) == 0) {
        found.stamp = update_stamp(update->arena, path);
        const char *target = S_ISLNK(status.st_mode) ? file_read_link(scratch, path) : NULL;
        const char *digest = S_ISREG(status.st_mode) ? digest_of_file(update->arena, path) : NULL;
        if (target)
            found.state = (FileState){KIND_LINK, digest_of_name(update->arena, target), 0};
        else if (digest)
            found.state = (FileState){KIND_FILE, digest, status.st_mode & 07777};
        else
            found.state.kind = S_ISDIR(status.st_mode) ? KIND_FOLDER : KIND_SPECIAL;
    }
    arena_free(scratch);
    return found;
}

bool update_wanted_state(const Update *update, const OutputFile *file, FileState *state) {
    if (file->link || (file->file && file->file->role == ROLE_FOLDER)) {
        *state = file->link ? (FileState){KIND_LINK, digest_of_name(update->arena, file->link), 0}
                            : (FileState){KIND_FOLDER, "", 0};
        return true;
    }
    *state = (FileState){KIND_FILE, NULL, output_file_mode(file)};
    if (file->file && output_is_plain_copy(update->output, file))
        return (state->digest = digest_of_file(update->arena, file->file->path)) ||
               file_report(update->diags, "read", file->file->shown);
    Arena *scratch = arena_new();
    FileText text;
    if (output_content(scratch, update->output, file, &text, update->diags))
        state->digest = manifest_digest(update->arena, text);
    arena_free(scratch);
    return state->digest;
}

bool update_content(Arena *arena, const Update *update, const Change *change, FileText *text) {
    *text = change->merged;
    return text->bytes || output_content(arena, update->output, change->file, text, update->diags);
}
