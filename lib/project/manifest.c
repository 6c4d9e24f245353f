// The texts are compressed, which also keeps a search-and-replace over the folder away from them.
#include "project/manifest.h"

#include "check/json.h"
#include "support/path.h"
#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>
#include <zlib.h>

#define PENDING_FILE MANIFEST_FOLDER "/pending.json"
#define BASES_FOLDER MANIFEST_FOLDER "/base"

enum { MANIFEST_VERSION = 1 };

static const char *const kind_names[] = {
    [KIND_FILE] = "file", [KIND_LINK] = "link", [KIND_FOLDER] = "folder"};

// Part of the stored format, unlike the cache's digests.
const char *manifest_digest(Arena *arena, FileText text) {
    XXH128_hash_t hash = XXH3_128bits(text.bytes, text.length);
    return arena_printf(arena, "%016llx%016llx", (unsigned long long)hash.high64,
                        (unsigned long long)hash.low64);
}

bool manifest_same_content(FileState a, FileState b) {
    return a.kind == b.kind && text_equal(a.digest, b.digest);
}

ManifestEntry *manifest_find(const Manifest *manifest, const char *relative) {
    return map_get(&manifest->by_name, relative);
}

void manifest_add(Manifest *manifest, ManifestEntry entry) {
    ManifestEntry *place = manifest_find(manifest, entry.relative);
    if (!place) {
        place = ARENA_NEW(manifest->arena, ManifestEntry);
        VECTOR_PUSH(manifest->arena, &manifest->entries, place);
        map_put(manifest->arena, &manifest->by_name, entry.relative, place);
    }
    *place = entry;
}

static const char *text_field(Arena *arena, const cJSON *object, const char *key, const char *absent) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return text ? arena_strdup(arena, text) : absent;
}

// A manifest may come with a checkout, and what it names may be removed.
static bool stays_inside(Arena *arena, const char *relative) {
    return text_equal(relative, path_normalize(arena, relative)) &&
           !text_matches("@(/*|.|..?(/*)|" MANIFEST_FOLDER "?(/*))", relative);
}

static bool read_entry(Manifest *manifest, const cJSON *item) {
    Arena *arena = manifest->arena;
    ManifestEntry entry = {
        .relative = arena_strdup(arena, item->string),
        .state = {.digest = text_field(arena, item, "digest", ""),
                  .mode = (unsigned)strtoul(text_field(arena, item, "mode", "0"), NULL, 8)},
        .source = text_field(arena, item, "source", NULL),
        .input = text_field(arena, item, "input", ""),
    };
    for (FileKind kind = KIND_FILE; kind <= KIND_FOLDER; kind++)
        if (text_equal(text_field(arena, item, "kind", ""), kind_names[kind]))
            entry.state.kind = kind;
    manifest_add(manifest, entry);
    return entry.state.kind && stays_inside(arena, entry.relative) &&
           text_matches("*([0-9a-f])", entry.state.digest);
}

static bool read_file(Manifest *manifest, const char *name, Diagnostics *diags) {
    const char *path = path_join(manifest->arena, manifest->folder, name);
    if (!file_mode(path))
        return true;
    cJSON *root = json_read(path, "manifest", MANIFEST_VERSION, diags);
    const cJSON *files = cJSON_GetObjectItemCaseSensitive(root, "files");
    bool ok = cJSON_IsObject(files);
    for (const cJSON *item = ok ? files->child : NULL; ok && item; item = item->next)
        ok = read_entry(manifest, item);
    manifest->is_in_place = cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(root, "in-place"));
    if (root && !ok)
        diag_error(diags, RULE_USAGE, (Location){.path = path}, "the manifest is damaged");
    if (!ok)
        diag_advise(diags, diags->list.items[diags->list.count - 1],
                    "restore it; or remove it, and translate with --conflicts=replace");
    cJSON_Delete(root);
    return ok;
}

const char *manifest_draft_name(Arena *arena, const char *relative) {
    return arena_printf(arena, MANIFEST_DRAFT_PREFIX "%s",
                        manifest_digest(arena, (FileText){relative, strlen(relative)}));
}

static bool has_draft(const Manifest *manifest, const char *relative) {
    Arena *arena = manifest->arena;
    const char *name = manifest_draft_name(arena, relative);
    struct stat status;
    do {
        relative = path_folder(arena, relative);
        if (lstat(arena_printf(arena, "%s/%s/%s", manifest->folder, relative, name), &status) == 0)
            return true;
    } while (!text_equal(relative, "."));
    return false;
}

bool manifest_read(Manifest *manifest, Diagnostics *diags) {
    Manifest pending = {.arena = manifest->arena, .folder = manifest->folder};
    if (!read_file(manifest, MANIFEST_FILE, diags) || !read_file(&pending, PENDING_FILE, diags))
        return false;
    manifest->is_cut_short = pending.entries.count;
    manifest->is_in_place |= pending.is_in_place;
    FOR_EACH (entry, pending.entries)
        if (!has_draft(manifest, (*entry)->relative))
            manifest_add(manifest, **entry);
    return true;
}

bool manifest_marks_output(const char *folder) {
    Arena *arena = arena_new();
    Manifest manifest = {.arena = arena, .folder = folder};
    bool is_output = manifest_read(&manifest, &(Diagnostics){.arena = arena}) && manifest.entries.count &&
                     !manifest.is_in_place;
    arena_free(arena);
    return is_output;
}

static int compare_entries(const void *a, const void *b) {
    return strcmp((*(ManifestEntry *const *)a)->relative, (*(ManifestEntry *const *)b)->relative);
}

// Names are written byte for byte, whether or not they are UTF-8.
void manifest_print(const Manifest *manifest, Buffer *out) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "version", MANIFEST_VERSION);
    cJSON_AddBoolToObject(root, "in-place", manifest->is_in_place);
    cJSON *files = cJSON_AddObjectToObject(root, "files");
    if (manifest->entries.count)
        qsort((void *)manifest->entries.items, manifest->entries.count, sizeof(ManifestEntry *),
              compare_entries);
    FOR_EACH (item, manifest->entries) {
        const ManifestEntry *entry = *item;
        cJSON *object = cJSON_AddObjectToObject(files, entry->relative);
        cJSON_AddStringToObject(object, "kind", kind_names[entry->state.kind]);
        cJSON_AddStringToObject(object, "digest", entry->state.digest);
        if (entry->state.mode)
            cJSON_AddStringToObject(object, "mode", arena_printf(manifest->arena, "%o", entry->state.mode));
        if (entry->source) {
            cJSON_AddStringToObject(object, "source", entry->source);
            cJSON_AddStringToObject(object, "input", entry->input);
        }
    }
    json_finish(root, out);
}

static bool write_file(const Manifest *manifest, const char *name, Diagnostics *diags) {
    const char *path = path_join(manifest->arena, manifest->folder, name);
    Buffer text = {0};
    manifest_print(manifest, &text);
    bool ok = file_write(path, text.bytes, text.length, 0) || file_report(diags, "write", path);
    buffer_free(&text);
    return ok;
}

bool manifest_announce(const Manifest *manifest, Diagnostics *diags) {
    return write_file(manifest, PENDING_FILE, diags);
}

bool manifest_confirm(const Manifest *manifest, Diagnostics *diags) {
    if (!write_file(manifest, MANIFEST_FILE, diags))
        return false;
    unlink(path_join(manifest->arena, manifest->folder, PENDING_FILE));
    return true;
}

static const char *base_path(Arena *arena, const Manifest *manifest, const char *digest) {
    return arena_printf(arena, "%s/" BASES_FOLDER "/%s", manifest->folder, digest);
}

bool manifest_has_base(const Manifest *manifest, const char *digest) {
    return file_exists(base_path(manifest->arena, manifest, digest));
}

// A base is the length of its text in decimal, a NUL, and a zlib stream.
bool manifest_store_base(const Manifest *manifest, const char *digest, FileText text) {
    Arena *arena = arena_new();
    const char *heading = arena_printf(arena, "%zu", text.length);
    size_t start = strlen(heading) + 1;
    uLongf size = compressBound(text.length);
    Bytef *bytes = arena_alloc(arena, start + size);
    memcpy(bytes, heading, start);
    bool ok = compress2(bytes + start, &size, (const Bytef *)text.bytes, text.length, Z_BEST_SPEED) == Z_OK &&
              file_write(base_path(arena, manifest, digest), bytes, start + size, 0);
    arena_free(arena);
    return ok;
}

bool manifest_load_base(Arena *arena, const Manifest *manifest, const char *digest, FileText *text) {
    enum { ZLIB_BEST_RATIO = 1032 };
    FileText stored;
    if (!file_read(arena, base_path(arena, manifest, digest), &stored))
        return false;
    size_t start = strlen(stored.bytes) + 1;
    uLongf length = strtoul(stored.bytes, NULL, 10);
    if (start > stored.length || length / ZLIB_BEST_RATIO > stored.length)
        return false;
    Bytef *bytes = arena_alloc(arena, length + 1);
    bool ok = uncompress(bytes, &length, (const Bytef *)stored.bytes + start, stored.length - start) == Z_OK;
    *text = (FileText){(const char *)bytes, length};
    return ok && text_equal(manifest_digest(arena, *text), digest);
}

void manifest_prune_bases(const Manifest *manifest) {
    Arena *arena = arena_new();
    Map used = {0};
    FOR_EACH (entry, manifest->entries)
        map_put(arena, &used, (*entry)->state.digest, *entry);
    Strings names;
    file_list_folder(arena, path_join(arena, manifest->folder, BASES_FOLDER), &names);
    FOR_EACH (name, names)
        if (!map_get(&used, *name))
            unlink(base_path(arena, manifest, *name));
    arena_free(arena);
}
