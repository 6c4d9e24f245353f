// An entry is: a digest of all that follows; the stamp of its files; their names, each ended by a NUL;
// another NUL; and its bytes.
#include "support/cache.h"

#include "support/path.h"
#include "support/text.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum { DIGEST_LENGTH = 32 };

static const char format[] = "cu2port cache 2\n";

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool is_private(const char *folder) {
    struct stat status;
    return stat(folder, &status) == 0 && status.st_uid == geteuid() && !(status.st_mode & S_IWOTH);
}

const char *cache_folder(Arena *arena, const char *kind) {
    const char *root = setting("CU2PORT_CACHE");
    if (!root && setting("XDG_CACHE_HOME"))
        root = path_join(arena, setting("XDG_CACHE_HOME"), "cu2port");
    else if (!root && setting("HOME"))
        root = path_join(arena, setting("HOME"), ".cache/cu2port");
    if (!root || text_equal(root, "off"))
        return NULL;
    const char *folder = path_absolute(arena, path_join(arena, root, kind));
    return file_make_folders(root, 0700) && is_private(root) && file_make_folders(folder, 0700) &&
                   is_private(folder)
               ? folder
               : NULL;
}

const char *cache_digest(Arena *arena, const void *bytes, size_t length) {
    XXH128_hash_t hash = XXH3_128bits(bytes, length);
    return arena_printf(arena, "%016llx%016llx", (unsigned long long)hash.high64,
                        (unsigned long long)hash.low64);
}

// With the time of the last change of status, which `cp -p` and `touch` cannot set back.
typedef struct {
    long long inode, size;
    struct timespec written, changed;
} Facts;

static Facts facts_of(SeenFiles *seen, const char *path) {
    const Facts *known = seen ? map_get(&seen->facts, path) : NULL;
    if (known)
        return *known;
    Facts facts = {0};
    struct stat status;
    if (stat(path, &status) == 0)
        facts = (Facts){(long long)status.st_ino, status.st_size, status.st_mtim, status.st_ctim};
    if (seen)
        map_put(seen->arena, &seen->facts, arena_strdup(seen->arena, path),
                arena_copy(seen->arena, &facts, sizeof facts));
    return facts;
}

static const char *stamp_of(Arena *arena, Strings files, SeenFiles *seen) {
    Facts *facts = ARENA_ARRAY(arena, Facts, files.count + 1);
    for (size_t i = 0; i < files.count; i++)
        facts[i] = facts_of(seen, files.items[i]);
    return cache_digest(arena, facts, files.count * sizeof *facts);
}

const char *cache_stamp(Arena *arena, Strings files) {
    return stamp_of(arena, files, NULL);
}

bool cache_are_older(Strings files, time_t start) {
    struct stat status;
    FOR_EACH (file, files)
        if (stat(*file, &status) == 0 && status.st_ctime >= start)
            return false;
    return true;
}

bool cache_store(const char *path, Strings files, const char *bytes, size_t length) {
    Arena *arena = arena_new();
    Buffer entry = {0};
    buffer_printf(&entry, "%s%*s%s", format, DIGEST_LENGTH, "", cache_stamp(arena, files));
    FOR_EACH (file, files)
        buffer_append(&entry, *file, strlen(*file) + 1);
    buffer_putc(&entry, '\0');
    buffer_append(&entry, length ? bytes : "", length);
    size_t start = strlen(format) + DIGEST_LENGTH;
    memcpy(entry.bytes + strlen(format), cache_digest(arena, entry.bytes + start, entry.length - start),
           DIGEST_LENGTH);
    bool ok = file_write(path, entry.bytes, entry.length, 0600);
    buffer_free(&entry);
    arena_free(arena);
    return ok;
}

bool cache_load(Arena *arena, const char *path, SeenFiles *seen, Strings *files, FileText *bytes) {
    FileText entry;
    size_t start = strlen(format) + DIGEST_LENGTH;
    if (!file_read(arena, path, &entry) || entry.length <= start + DIGEST_LENGTH ||
        !text_starts_with(entry.bytes, format) ||
        !text_starts_with(entry.bytes + strlen(format),
                          cache_digest(arena, entry.bytes + start, entry.length - start)))
        return false;
    *files = (Strings){0};
    const char *at = entry.bytes + start + DIGEST_LENGTH;
    for (; *at; at += strlen(at) + 1)
        VECTOR_PUSH(arena, files, at);
    *bytes = (FileText){at + 1, entry.length - (size_t)(at + 1 - entry.bytes)};
    return text_starts_with(entry.bytes + start, stamp_of(arena, *files, seen));
}

typedef struct {
    const char *path;
    size_t size;
    time_t used;
} Entry;

static int compare_newest_first(const void *a, const void *b) {
    time_t first = ((const Entry *)a)->used;
    time_t second = ((const Entry *)b)->used;
    return (first < second) - (first > second);
}

void cache_trim(const char *folder, size_t limit) {
    Arena *arena = arena_new();
    Strings names;
    VECTOR(Entry) entries = {0};
    file_list_folder(arena, folder, &names);
    FOR_EACH (name, names) {
        const char *path = path_join(arena, folder, *name);
        struct stat status;
        if (lstat(path, &status) == 0)
            VECTOR_PUSH(arena, &entries, (Entry){path, (size_t)status.st_size, status.st_atime});
    }
    if (entries.count)
        qsort(entries.items, entries.count, sizeof *entries.items, compare_newest_first);
    size_t total = 0;
    FOR_EACH (entry, entries)
        if ((total += entry->size) > limit)
            unlink(entry->path);
    arena_free(arena);
}
