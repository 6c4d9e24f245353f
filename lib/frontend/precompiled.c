#include "frontend/precompiled.h"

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

// Not <algorithm> or <numeric>: their functions could outbid a program's own after `using namespace std`.
static const char *const standard_headers[] = {"chrono", "fstream", "iomanip", "iostream", "map",
                                               "random", "sstream", "string",  "vector"};

bool precompiled_is_standard(const char *name) {
    for (size_t i = 0; i < COUNT_OF(standard_headers); i++)
        if (text_equal(name, standard_headers[i]))
            return true;
    return false;
}

static bool can_reach_system_headers(const char *macro) {
    return macro[0] == '_' || text_starts_with(macro, "NDEBUG") || text_starts_with(macro, "CUDA_") ||
           text_starts_with(macro, "CU2PORT_");
}

// Leaves out the user's own macros and folders, so that projects share one header.
static Strings choose_flags(Arena *arena, Strings command, Strings *folders) {
    Strings kept = {0};
    for (size_t i = 0; i < command.count; i++) {
        const char *word = command.items[i];
        bool is_macro = text_starts_with(word, "-D") || text_starts_with(word, "-U");
        if (text_equal(word, "-include") || text_equal(word, "-iquote"))
            i++;
        else if (text_starts_with(word, "-I"))
            VECTOR_PUSH(arena, folders, word[2] || i + 1 == command.count ? word + 2 : command.items[++i]);
        else if (is_macro ? can_reach_system_headers(word + 2) : !text_starts_with(word, "-W"))
            VECTOR_PUSH(arena, &kept, word);
    }
    return kept;
}

// A project's own <math.h> or <cuda_runtime.h> would have been found in place of the precompiled one.
static bool is_shadowed(Arena *arena, Strings files, Strings folders) {
    Map names = {0};
    for (size_t i = 0; folders.count && i < files.count; i++) {
        const char *folder = path_name(path_folder(arena, files.items[i]));
        if (text_equal(folder, "include") || text_equal(folder, "cuda") || !*path_extension(files.items[i]))
            map_put(arena, &names, path_name(files.items[i]), "");
    }
    FOR_EACH (folder, folders) {
        Strings present;
        file_list_folder(arena, *folder, &present);
        FOR_EACH (name, present)
            if (map_get(&names, *name) && file_exists(path_join(arena, *folder, *name)))
                return true;
    }
    return false;
}

static bool write_header(const char *path, const PrecompiledRequest *request) {
    Buffer text = {0};
    buffer_printf(&text, "#pragma GCC system_header\n#include <%s>\n", request->first);
    for (size_t i = 0; request->has_standard_library && i < COUNT_OF(standard_headers); i++)
        buffer_printf(&text, "#include <%s>\n", standard_headers[i]);
    bool ok = file_write(path, text.bytes, text.length, 0600);
    buffer_free(&text);
    return ok;
}

static bool make(Arena *arena, const PrecompiledRequest *request, Strings command, Precompiled *made) {
    const char *draft = arena_printf(arena, "%s.draft", made->binary);
    const char *depfile = arena_printf(arena, "%s.d", made->binary);
    const char *compiler = process_find_program(arena, process_compiler(command));
    strings_add_all(arena, &command, request->action);
    STRINGS_ADD(arena, &command, "-w", "-MD", "-MF", depfile, "-MT", "x", made->header, "-o", draft);
    ProcessResult result;
    FileText rule;
    bool ok = compiler && write_header(made->header, request) && process_capture(arena, command, &result) &&
              result.status == 0 && file_read(arena, depfile, &rule) && rename(draft, made->binary) == 0;
    unlink(draft);
    unlink(depfile);
    if (!ok)
        return false;
    made->files = (Strings){0};
    STRINGS_ADD(arena, &made->files, compiler, made->binary);
    Strings words = quote_split_words(arena, rule.bytes);
    FOR_EACH (word, words)
        if (file_exists(*word))
            STRINGS_ADD(arena, &made->files, path_real(arena, *word));
    return true;
}

// The length of a file counts the uses, and a lock on it keeps other runs from making the same header.
static bool make_when_due(Arena *arena, const PrecompiledRequest *request, Strings command, const char *entry,
                          Precompiled *made) {
    int uses = open(arena_printf(arena, "%s.uses", entry), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (uses < 0)
        return false;
    bool is_due = write(uses, "+", 1) == 1 && lseek(uses, 0, SEEK_CUR) >= USES_BEFORE_MAKING &&
                  flock(uses, LOCK_EX | LOCK_NB) == 0;
    bool ok = is_due && make(arena, request, command, made) && cache_store(entry, made->files, NULL, 0);
    if (is_due)
        ok &= ftruncate(uses, 0) == 0;
    close(uses);
    if (ok)
        cache_trim(path_folder(arena, entry), (size_t)FOLDER_LIMIT_MIB << 20);
    return ok;
}

Precompiled precompiled_obtain(Arena *arena, const PrecompiledRequest *request) {
    const char *folder = cache_folder(arena, "headers");
    if (!folder)
        return (Precompiled){0};
    Strings folders = {0};
    Strings command = choose_flags(arena, request->command, &folders);
    const char *key = arena_printf(arena, "%s\n%d\n%s", request->first, request->has_standard_library,
                                   strings_join(arena, command, "\n"));
    const char *entry = path_join(arena, folder, cache_digest(arena, key, strlen(key)));
    Precompiled found = {.header = arena_printf(arena, "%s.h", entry)};
    found.binary = arena_printf(arena, "%s%s", found.header, request->extension);
    FileText unused;
    bool exists = cache_load(arena, entry, &found.files, &unused) ||
                  make_when_due(arena, request, command, entry, &found);
    return exists && !is_shadowed(arena, found.files, folders) ? found : (Precompiled){0};
}

Strings precompiled_host_command(Arena *arena, Strings command, const char *header, const char *macros) {
    Strings arguments = {0};
    Buffer text = {0};
    size_t program_length = process_program_length(command);
    strings_add_array(arena, &arguments, command.items, program_length);
    STRINGS_ADD(arena, &arguments, "-include", header, "-include", macros);
    for (size_t i = program_length; i < command.count; i++) {
        const char *word = command.items[i];
        bool is_macro = text_starts_with(word, "-D") || text_starts_with(word, "-U");
        if (!is_macro || can_reach_system_headers(word + 2) || strpbrk(word, "\n\\")) {
            VECTOR_PUSH(arena, &arguments, word);
            continue;
        }
        int length = (int)strcspn(word + 2, "=");
        buffer_printf(&text, "#undef %.*s\n", (int)strcspn(word + 2, "=("), word + 2);
        if (word[1] == 'D')
            buffer_printf(&text, "#define %.*s %s\n", length, word + 2,
                          word[2 + length] ? word + 3 + length : "1");
    }
    file_write(macros, text.bytes, text.length, 0);
    buffer_free(&text);
    return arguments;
}
