#include "check/baseline.h"

#include "check/json.h"
#include "support/path.h"
#include "support/text.h"

#include <stdlib.h>

enum { BASELINE_VERSION = 1, HASH_DIGITS = 16 };

static bool read_hash(const cJSON *object, const char *key, uint64_t *hash) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    if (!text || strlen(text) != HASH_DIGITS || strspn(text, "0123456789abcdef") != HASH_DIGITS)
        return false;
    *hash = strtoull(text, NULL, 16);
    return true;
}

static bool read_entries(Arena *arena, const cJSON *root, Baseline *baseline) {
    const cJSON *findings = cJSON_GetObjectItemCaseSensitive(root, "accepted");
    if (!cJSON_IsArray(findings) || !cJSON_HasObjectItem(root, "version"))
        return false;
    for (const cJSON *item = findings->child; item; item = item->next) {
        const char *file = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(item, "file"));
        BaselineEntry entry = {.file = arena_strdup(arena, file ? file : "")};
        if (!file || !read_hash(item, "fingerprint", &entry.fingerprint) ||
            !read_hash(item, "scope", &entry.scope))
            return false;
        VECTOR_PUSH(arena, baseline, entry);
    }
    return true;
}

bool baseline_read(Arena *arena, const char *path, Baseline *baseline, Diagnostics *diags) {
    cJSON *root = json_read(path, "baseline", BASELINE_VERSION, diags);
    bool ok = root && read_entries(arena, root, baseline);
    if (root && !ok) {
        Diagnostic *error =
            diag_error(diags, RULE_USAGE, (Location){.path = path},
                       "the baseline is corrupt: it needs a \"version\", and an \"accepted\" list "
                       "whose entries have a file, a fingerprint and a scope");
        diag_advise(diags, error, "write it again with --write-baseline");
    }
    cJSON_Delete(root);
    return ok;
}

static bool can_be_accepted(const Finding *finding) {
    return finding->file && !rule_is_essential(finding->diagnostic.rule);
}

void baseline_write(const Report *report, Buffer *out) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "version", BASELINE_VERSION);
    cJSON *accepted = cJSON_AddArrayToObject(root, "accepted");
    FOR_EACH (finding, report->findings) {
        if (!can_be_accepted(*finding))
            continue;
        cJSON *entry = json_append_object(accepted);
        json_add_text(report->arena, entry, "file", (*finding)->file->relative);
        cJSON_AddStringToObject(entry, "rule", rule_id((*finding)->diagnostic.rule));
        json_add_hash(entry, "fingerprint", (*finding)->fingerprint);
        json_add_hash(entry, "scope", (*finding)->scope);
    }
    json_finish(root, out);
}

// The closest matches are made first, so that of two copies the newer one is what remains.
typedef enum { SAME_FUNCTION, SAME_FILE, MOVED_FUNCTION, MOVED } Match;

static const char *match_key(Arena *arena, Match match, const BaselineEntry *entry) {
    return arena_printf(arena, "%llx:%llx:%s", (unsigned long long)entry->fingerprint,
                        match == SAME_FUNCTION || match == MOVED_FUNCTION ? (unsigned long long)entry->scope
                                                                          : 0,
                        match <= SAME_FILE ? entry->file : "");
}

// A file that was not checked this time may well hold its old finding still.
static bool may_have_moved(const Report *report, const BaselineEntry *entry) {
    return map_get(&report->checked, entry->file) ||
           !file_exists(path_join(report->arena, report->root, entry->file));
}

static void apply_match(Baseline *baseline, Report *report, Match match) {
    Arena *arena = report->arena;
    typedef VECTOR(BaselineEntry *) Entries;
    Map unused = {0};
    FOR_EACH (entry, *baseline) {
        if (entry->is_used || (match >= MOVED_FUNCTION && !may_have_moved(report, entry)))
            continue;
        const char *key = match_key(arena, match, entry);
        Entries *entries = map_get(&unused, key);
        if (!entries)
            map_put(arena, &unused, key, entries = ARENA_NEW(arena, Entries));
        VECTOR_PUSH(arena, entries, entry);
    }
    FOR_EACH (item, report->findings) {
        Finding *finding = *item;
        if (finding->is_dropped || !can_be_accepted(finding))
            continue;
        BaselineEntry own = {finding->file->relative, finding->fingerprint, finding->scope, false};
        Entries *entries = map_get(&unused, match_key(arena, match, &own));
        if (entries && entries->count) {
            entries->items[--entries->count]->is_used = true;
            finding->is_dropped = true;
            report->baselined_count++;
        }
    }
}

void baseline_apply(Baseline *baseline, Report *report) {
    for (Match match = SAME_FUNCTION; match <= MOVED; match++)
        apply_match(baseline, report, match);
    report_remove_dropped(report);
}

void baseline_accept_all(Report *report) {
    FOR_EACH (finding, report->findings) {
        (*finding)->is_dropped = can_be_accepted(*finding);
        report->baselined_count += (*finding)->is_dropped;
    }
    report_remove_dropped(report);
}
