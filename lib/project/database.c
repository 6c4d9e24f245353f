#include "project/database.h"

#include "support/path.h"
#include "support/quote.h"
#include "support/text.h"

#include <cjson/cJSON.h>

typedef struct {
    Project *project;
    const char *path;
    Map listed;
    Diagnostics *diags;
} Reader;

static const char *text_field(const cJSON *entry, const char *name) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(entry, name));
}

static bool read_words(Arena *arena, const cJSON *entry, Strings *words) {
    const cJSON *arguments = cJSON_GetObjectItemCaseSensitive(entry, "arguments");
    const char *command = text_field(entry, "command");
    if (!cJSON_IsArray(arguments)) {
        *words = quote_split_words(arena, command ? command : "");
        return words->count;
    }
    for (const cJSON *argument = arguments->child; argument; argument = argument->next) {
        if (!cJSON_IsString(argument))
            return false;
        VECTOR_PUSH(arena, words, arena_strdup(arena, argument->valuestring));
    }
    return words->count;
}

static bool apply_entry(Reader *reader, const cJSON *entry, size_t number) {
    Project *project = reader->project;
    Arena *arena = project->arena;
    const char *folder = text_field(entry, "directory");
    const char *name = text_field(entry, "file");
    Strings words = {0};
    if (!folder || !name || !read_words(arena, entry, &words)) {
        diag_error(reader->diags, RULE_ENVIRONMENT, (Location){.path = reader->path},
                   "entry %zu needs \"directory\", \"file\", and \"command\" or \"arguments\"", number);
        return false;
    }
    folder = path_absolute(arena, path_join(arena, path_folder(arena, reader->path), folder));
    ProjectFile *file = map_get(&project->by_path, path_real(arena, path_join(arena, folder, name)));
    if (!file || map_get_pointer(&reader->listed, file))
        return true;
    map_put_pointer(arena, &reader->listed, file, file);

    // The compiler may be any, so flags that nvcc lacks are no error. Its name reads as an input.
    NvccCommand *flags = ARENA_NEW(arena, NvccCommand);
    flags->given[NVCC_FORWARD_UNKNOWN] = true;
    Diagnostics problems = {.arena = arena};
    nvcc_parse(arena, words, folder, flags, &problems);
    FOR_EACH (problem, problems.list)
        if ((*problem)->rule == RULE_ENVIRONMENT)
            diag_warning(reader->diags, RULE_ENVIRONMENT, (Location){.path = reader->path}, "%s",
                         (*problem)->message);
    flags->inputs = (Strings){0};
    nvcc_add(arena, flags, project->options.flags);
    file->flags = flags;
    file->language = flags->language ? flags->language : nvcc_language_of(file->path);
    file->role = file->language ? ROLE_CODE : file->role;
    return true;
}

static bool report_syntax(Reader *reader, const char *text, const char *stop) {
    Location location = location_in_text(reader->path, text, stop ? (size_t)(stop - text) : 0);
    diag_error(reader->diags, RULE_ENVIRONMENT, location,
               "a compile database is a JSON array in UTF-8, and this is not");
    return false;
}

static bool settle_unlisted(Reader *reader) {
    if (!reader->listed.count) {
        Diagnostic *error = diag_error(reader->diags, RULE_ENVIRONMENT, (Location){.path = reader->path},
                                       "the compile database lists none of these files");
        diag_advise(reader->diags, error, "configure the build again from this copy of the sources");
        return false;
    }
    FOR_EACH (item, reader->project->files) {
        ProjectFile *file = *item;
        if (file->is_named || map_get_pointer(&reader->listed, file))
            continue;
        file->is_unlisted = file->language == LANGUAGE_CUDA;
        file->language = LANGUAGE_NONE;
    }
    return true;
}

bool database_apply(Project *project, Diagnostics *diags) {
    Reader reader = {.project = project, .path = project->options.database, .diags = diags};
    if (file_is_folder(reader.path))
        reader.path = path_join(project->arena, reader.path, "compile_commands.json");
    FileText text;
    if (!file_read(project->arena, reader.path, &text))
        return file_report(diags, "read", reader.path);
    const char *stop = NULL;
    cJSON *entries = cJSON_ParseWithOpts(text.bytes, &stop, true);
    bool ok = cJSON_IsArray(entries) || report_syntax(&reader, text.bytes, entries ? NULL : stop);
    size_t number = 0;
    for (const cJSON *entry = ok && entries ? entries->child : NULL; ok && entry; entry = entry->next)
        ok = apply_entry(&reader, entry, ++number);
    cJSON_Delete(entries);
    return ok && settle_unlisted(&reader);
}
