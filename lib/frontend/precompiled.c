#include "frontend/precompiled.h"

#include "frontend/lookups.h"
#include "frontend/opening.h"
#include "support/cache.h"
#include "support/path.h"
#include "support/process.h"
#include "support/quote.h"
#include "support/strings.h"
#include "support/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

enum { USES_BEFORE_MAKING = 3, FOLDER_LIMIT_MIB = 2000 };

typedef struct {
    Arena *arena;
    const PrecompiledRequest *request;
    Strings command; // without the user's folders and forced includes, so that projects share a header
    Strings folders, forced;
    const char *compiler;
} Recipe;

// What an entry holds: two lists of lines, with an empty line between them.
typedef struct {
    Strings files;
    Strings names; // of the headers that those search for
} Record;

static void split_command(Recipe *recipe) {
    Arena *arena = recipe->arena;
    Strings words = recipe->request->command;
    const char *headers = recipe->request->headers;
    recipe->folders = lookups_folders(arena, words, headers);
    for (size_t at = 0; at < words.count; at++) {
        const char *word = words.items[at], *folder;
        size_t length = lookups_folder_flag(words, at, &folder);
        if (text_equal(word, "-include") && at + 1 < words.count)
            VECTOR_PUSH(arena, &recipe->forced, words.items[++at]);
        else if (text_matches("-?(-)@(include|imacros)*", word))
            VECTOR_PUSH(arena, &recipe->forced, word);
        else if (length && strings_contain(recipe->folders, folder))
            at += length - 1;
        else
            VECTOR_PUSH(arena, &recipe->command, word);
    }
}

// A project's own <math.h> or <cuda_runtime.h> would have been found in place of the precompiled one.
static bool is_shadowed(const Recipe *recipe, Strings names) {
    FOR_EACH (folder, recipe->folders)
        FOR_EACH (name, names)
            if (file_exists(path_join(recipe->arena, *folder, *name)))
                return true;
    return false;
}

// A header that makes the compiler say anything is not kept, since the message would not come again.
static bool compile(const Recipe *recipe, const char *text, const Precompiled *made, Strings *files) {
    Arena *arena = recipe->arena;
    const char *draft = arena_printf(arena, "%s.draft", made->binary);
    const char *depfile = arena_printf(arena, "%s.d", made->binary);
    Strings command = {0};
    strings_add_all(arena, &command, recipe->command);
    strings_add_all(arena, &command, recipe->request->action);
    STRINGS_ADD(arena, &command, "-MD", "-MF", depfile, "-MT", "x", made->header, "-o", draft);
    ProcessResult result;
    FileText rule;
    bool ok = file_write(made->header, text, strlen(text), 0600) &&
              process_capture(arena, command, &result) && !result.status && !result.errors.length &&
              file_read(arena, depfile, &rule) && rename(draft, made->binary) == 0;
    unlink(draft);
    unlink(depfile);
    Strings words = quote_split_words(arena, ok ? rule.bytes : "");
    FOR_EACH (word, words)
        if (file_exists(*word) && !text_equal(*word, made->header))
            STRINGS_ADD(arena, files, **word == '/' ? *word : path_real(arena, *word));
    return ok;
}

static bool make(const Recipe *recipe, const char *text, const char *entry, const Precompiled *made) {
    Arena *arena = recipe->arena;
    time_t start = time(NULL);
    Strings files = {0};
    if (!compile(recipe, text, made, &files))
        return false;
    Strings names = lookups_names(arena, files);
    STRINGS_ADD(arena, &names, recipe->request->first);
    strings_add_all(arena, &names, lookups_names(arena, (Strings){(const char **)&made->header, 1, 1}));
    Strings watched = lookups_watched(arena, files, (Strings){0}, recipe->request->headers);
    strings_add_all(arena, &watched, files);
    if (!cache_are_older(watched, start))
        return false;
    STRINGS_ADD(arena, &watched, recipe->compiler, made->header, made->binary);
    const char *record =
        arena_printf(arena, "%s\n\n%s", strings_join(arena, files, "\n"), strings_join(arena, names, "\n"));
    return cache_store(entry, watched, record, strlen(record));
}

static bool load(Arena *arena, const char *entry, Record *record) {
    Strings watched;
    FileText text;
    const char *gap = cache_load(arena, entry, NULL, &watched, &text) ? strstr(text.bytes, "\n\n") : NULL;
    if (gap)
        *record =
            (Record){strings_split(arena, arena_strndup(arena, text.bytes, (size_t)(gap - text.bytes)), "\n"),
                     strings_split(arena, gap, "\n")};
    return gap;
}

// The length of a file counts the uses, and a lock on it keeps other runs from making the same header.
static bool make_when_due(const Recipe *recipe, const char *text, const char *entry,
                          const Precompiled *made) {
    Arena *arena = recipe->arena;
    int uses = open(arena_printf(arena, "%s.uses", entry), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (uses < 0)
        return false;
    bool is_due = write(uses, "+", 1) == 1 && lseek(uses, 0, SEEK_CUR) >= USES_BEFORE_MAKING &&
                  flock(uses, LOCK_EX | LOCK_NB) == 0;
    bool ok = is_due && make(recipe, text, entry, made);
    if (is_due)
        ok &= ftruncate(uses, 0) == 0;
    close(uses);
    if (ok)
        cache_trim(path_folder(arena, entry), (size_t)FOLDER_LIMIT_MIB << 20);
    return ok;
}

static Precompiled obtain(const Recipe *recipe, const char *folder, const char *opening) {
    Arena *arena = recipe->arena;
    const char *text = arena_printf(arena, "#include <%s>\n%s", recipe->request->first, opening);
    const char *key = arena_printf(arena, "%s%s%s\n%s", text, lookups_environment(arena), recipe->compiler,
                                   strings_join(arena, recipe->command, "\n"));
    const char *entry = path_join(arena, folder, cache_digest(arena, key, strlen(key)));
    Precompiled found = {.header = arena_printf(arena, "%s.h", entry)};
    found.binary = arena_printf(arena, "%s%s", found.header, recipe->request->extension);
    Record record;
    if (!load(arena, entry, &record) &&
        !(make_when_due(recipe, text, entry, &found) && load(arena, entry, &record)))
        return (Precompiled){0};
    found.files = record.files;
    return is_shadowed(recipe, record.names) ? (Precompiled){0} : found;
}

Precompiled precompiled_obtain(Arena *arena, const PrecompiledRequest *request) {
    const char *folder = cache_folder(arena, "headers");
    Recipe recipe = {.arena = arena,
                     .request = request,
                     .compiler = process_find_program(arena, process_compiler(request->command))};
    split_command(&recipe);
    bool is_first_forced = recipe.forced.count && text_ends_with(recipe.forced.items[0], request->first);
    if (!folder || !recipe.compiler || (recipe.forced.count && !is_first_forced))
        return (Precompiled){0};
    const char *opening = recipe.forced.count > 1 ? "" : opening_find(arena, request->source);
    Precompiled found = obtain(&recipe, folder, opening);
    return found.header || !*opening ? found : obtain(&recipe, folder, "");
}
