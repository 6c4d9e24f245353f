#include "check/settings.h"

#include "check/json.h"
#include "check/pages.h"
#include "check/report.h"
#include "support/path.h"
#include "support/text.h"

#include <fnmatch.h>

enum { SETTINGS_VERSION = 1 };

typedef struct {
    Arena *arena;
    Location location;
    Settings *settings;
    Diagnostics *diags;
} Reader;

const char *settings_find(Arena *arena, const char *path) {
    for (const char *folder = path_real(arena, path);; folder = path_folder(arena, folder)) {
        const char *candidate = path_join(arena, folder, SETTINGS_FILE_NAME);
        if (file_exists(candidate))
            return candidate;
        if (text_equal(folder, "/") || file_mode(path_join(arena, folder, ".git")))
            return NULL;
    }
}

const char *settings_checkout(Arena *arena, const char *folder) {
    for (const char *top = folder; !text_equal(top, "/"); top = path_folder(arena, top))
        if (file_mode(path_join(arena, top, ".git")))
            return top;
    return folder;
}

static Strings read_list(const Reader *reader, const cJSON *list) {
    Strings strings = {0};
    for (const cJSON *item = list->child; cJSON_IsString(item); item = item->next)
        VECTOR_PUSH(reader->arena, &strings, arena_strdup(reader->arena, item->valuestring));
    if (!cJSON_IsArray(list) || strings.count != (size_t)cJSON_GetArraySize(list))
        diag_error(reader->diags, RULE_USAGE, reader->location, "\"%s\" must be a list of strings",
                   list->string);
    return strings;
}

static void read_targets(const Reader *reader, const cJSON *list) {
    Strings names = read_list(reader, list);
    FOR_EACH (name, names) {
        reader->settings->targets |= target_named(*name);
        if (!target_named(*name))
            diag_error(reader->diags, RULE_USAGE, reader->location,
                       "unknown target '%s': it is hip or opencl", *name);
    }
}

static void read_severity(const Reader *reader, const cJSON *item) {
    Rule rule = page_find_rule(item->string);
    if (rule == RULE_COUNT || rule_is_essential(rule)) {
        diag_error(reader->diags, RULE_USAGE, reader->location, "%s '%s'",
                   rule == RULE_COUNT ? "unknown rule" : "no other severity can be given to", item->string);
        return;
    }
    const char *name = cJSON_IsString(item) ? item->valuestring : "";
    RuleSetting setting = {.is_off = text_equal(name, "off")};
    for (Severity severity = SEVERITY_NOTE; severity <= SEVERITY_ERROR; severity++)
        if (text_equal(name, severity_name(severity)))
            setting = (RuleSetting){.is_set = true, .severity = severity};
    reader->settings->rules[rule] = setting;
    if (!setting.is_off && !setting.is_set)
        diag_error(reader->diags, RULE_USAGE, reader->location,
                   "the severity of '%s' must be off, note, warning or error", item->string);
}

static void read_key(const Reader *reader, const cJSON *item) {
    if (text_equal(item->string, "targets")) {
        read_targets(reader, item);
    } else if (text_equal(item->string, "devices")) {
        devices_read(read_list(reader, item), reader->location, &reader->settings->devices, reader->diags);
    } else if (text_equal(item->string, "flags")) {
        reader->settings->flags = read_list(reader, item);
    } else if (text_equal(item->string, "exclude")) {
        reader->settings->excludes = read_list(reader, item);
    } else if (text_equal(item->string, "severities") && cJSON_IsObject(item)) {
        for (const cJSON *severity = item->child; severity; severity = severity->next)
            read_severity(reader, severity);
    } else if (text_equal(item->string, "severities")) {
        diag_error(reader->diags, RULE_USAGE, reader->location,
                   "\"severities\" must map rules to severities");
    } else if (!text_equal(item->string, "version")) {
        Diagnostic *error = diag_error(reader->diags, RULE_USAGE, reader->location,
                                       "unknown key '%s' in the project file", item->string);
        diag_advise(reader->diags, error,
                    "the keys are version, targets, devices, flags, exclude and severities");
    }
}

bool settings_read(Arena *arena, const char *path, Settings *settings, Diagnostics *diags) {
    size_t earlier_errors = diags->error_count;
    *settings = (Settings){.folder = path_real(arena, path_folder(arena, path))};
    cJSON *root = json_read(path, "project file", SETTINGS_VERSION, diags);
    for (const cJSON *item = root ? root->child : NULL; item; item = item->next)
        read_key(&(Reader){arena, {.path = path}, settings, diags}, item);
    cJSON_Delete(root);
    return diags->error_count == earlier_errors;
}

// As in .gitignore, a pattern with a slash inside starts at the project file's folder, and any other matches
// a name at any depth.
static bool matches(Arena *arena, const char *pattern, const char *relative) {
    char *trimmed = arena_strdup(arena, path_normalize(arena, pattern));
    if (text_ends_with(trimmed, "/"))
        trimmed[strlen(trimmed) - 1] = '\0';
    bool floats = !strchr(trimmed, '/') || text_starts_with(trimmed, "**/");
    trimmed += text_starts_with(trimmed, "**/") ? 3 : *trimmed == '/';
    for (const char *at = relative; at; at = floats && strchr(at, '/') ? strchr(at, '/') + 1 : NULL)
        if (fnmatch(trimmed, at, FNM_LEADING_DIR) == 0)
            return true;
    return false;
}

bool settings_exclude(const Settings *settings, const char *real_path) {
    if (!settings->excludes.count || !path_is_inside(real_path, settings->folder))
        return false;
    Arena *arena = arena_new();
    const char *relative = path_relative(arena, real_path, settings->folder);
    bool excluded = false;
    FOR_EACH (pattern, settings->excludes)
        excluded |= matches(arena, *pattern, relative);
    arena_free(arena);
    return excluded;
}
