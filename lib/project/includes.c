// Lines are matched, not lexed: this runs over every file before any work is shared out, and an #include
// inside a comment costs only a header too many.
#include "project/includes.h"

#include "frontend/unit.h"
#include "project/guess.h"
#include "project/jobs/jobs.h"
#include "support/cache.h"
#include "support/path.h"
#include "support/text.h"

#include <ctype.h>

typedef struct {
    Project *project;
    bool guesses;
    Diagnostics *diags;
    Arena *scratch; // ends with each source
    Map names;      // of all includes
    Map listed;     // the system headers
    Map folders;    // by path: "system", or "" for one whose headers may be translated
    Guesser guesser;
} Follower;

static const char *skip_blanks(const char *at) {
    return at + strspn(at, " \t");
}

static bool starts_line(const char *text, const char *at) {
    while (at > text && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    return at == text || at[-1] == '\n' || at[-1] == '\r' || at == text + text_mark_length(text);
}

static void add_include(Arena *arena, ProjectFile *file, const char *text, const char *at,
                        bool is_conditional) {
    file->has_computed_include |=
        isblank((unsigned char)at[-1]) && (isalpha((unsigned char)*at) || *at == '_');
    if (*at != '"' && *at != '<')
        return;
    size_t length = strcspn(at + 1, *at == '"' ? "\"\n" : ">\n");
    if (length && at[length + 1] && at[length + 1] != '\n')
        VECTOR_PUSH(arena, &file->includes,
                    (Include){.offset = (uint32_t)(at - text),
                              .length = (uint32_t)length + 2,
                              .name = arena_strndup(arena, at + 1, length),
                              .is_quoted = *at == '"',
                              .is_conditional = is_conditional});
}

static void scan_directives(Arena *arena, ProjectFile *file, FileText text) {
    const char *end = text.bytes + text.length;
    int depth = 0;
    bool is_first = true;
    for (const char *at = text.bytes; (at = memchr(at, '#', (size_t)(end - at))); at++) {
        if (!starts_line(text.bytes, at))
            continue;
        const char *word = skip_blanks(at + 1);
        bool is_guard = is_first && file->language == LANGUAGE_NONE && text_starts_with(word, "ifndef");
        if (text_starts_with(word, "include"))
            add_include(arena, file, text.bytes, skip_blanks(word + strlen("include")), depth > 0);
        else if (!is_guard)
            depth += text_starts_with(word, "if") - text_starts_with(word, "endif");
        is_first = false;
    }
}

static bool defines_main(const char *text) {
    for (const char *at = text; (at = strstr(at, "main")); at++) {
        const char *before = at;
        while (before > text && isspace((unsigned char)before[-1]))
            before--;
        if (before == at || before - text < 3 || *skip_blanks(at + strlen("main")) != '(')
            continue;
        if (text_starts_with(before - 3, "int") || text_starts_with(before - 3, "oid") ||
            text_starts_with(before - 3, "uto"))
            return true;
    }
    return false;
}

static bool holds_stubs(FileText text) {
    static const char *const marks[] = {"cu2port::launch(", "cu2port::device_only(", "cu2port::configure(",
                                        "cu2port::managed<"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (memmem(text.bytes, text.length, marks[i], strlen(marks[i])))
            return true;
    return false;
}

static bool is_system_folder(Follower *follower, const char *folder) {
    Arena *arena = follower->project->arena;
    const char *known = map_get(&follower->folders, folder);
    if (!known) {
        const char *real = path_real(arena, folder);
        bool is_system = text_equal(real, "/usr/include") || text_equal(real, "/usr/local/include") ||
                         path_is_inside(real, follower->project->options.installation->headers) ||
                         unit_is_toolkit_folder(arena, folder);
        map_put(arena, &follower->folders, folder, known = is_system ? "system" : "");
    }
    return *known;
}

static bool look_in(Follower *follower, const char *folder, Include *include) {
    const char *path = path_join(follower->scratch, folder, include->name);
    if (!file_exists(path))
        return false;
    include->found = arena_strdup(follower->project->arena, path);
    include->file = project_file(follower->project, path);
    return true;
}

typedef enum { SEARCH_QUOTED, SEARCH_USUAL, SEARCH_LATE, SEARCH_NEVER } SearchTurn;

static SearchTurn turn_of(const PreprocessorFlag *flag) {
    if (text_equal(flag->flag, "-iquote"))
        return SEARCH_QUOTED;
    if (text_equal(flag->flag, "-I"))
        return SEARCH_USUAL;
    return nvcc_flag_is_late_folder(flag) ? SEARCH_LATE : SEARCH_NEVER;
}

static bool resolve(Follower *follower, const char *beside, const NvccCommand *flags, Include *include) {
    include->is_relative = include->name[0] != '/';
    if (include->is_quoted && look_in(follower, beside, include))
        return true;
    for (SearchTurn turn = include->is_quoted ? SEARCH_QUOTED : SEARCH_USUAL; turn < SEARCH_NEVER; turn++) {
        FOR_EACH (flag, flags->preprocessor) {
            include->is_relative = flag->value[0] != '/';
            if (turn_of(flag) == turn && !is_system_folder(follower, flag->value) &&
                look_in(follower, flag->value, include))
                return true;
        }
    }
    return false;
}

static void note_system_header(Follower *follower, const char *name) {
    Project *project = follower->project;
    if (map_get(&follower->listed, name))
        return;
    map_put(project->arena, &follower->listed, name, name);
    VECTOR_PUSH(project->arena, &project->system_headers, name);
}

// A large tree has many, so they take no spare room, and share their names.
static void keep_includes(Follower *follower, ProjectFile *file) {
    Arena *arena = follower->project->arena;
    file->includes.capacity = file->includes.count;
    file->includes.items = arena_copy(arena, file->includes.items, file->includes.count * sizeof(Include));
    FOR_EACH (include, file->includes)
        include->name = map_intern(arena, &follower->names, include->name);
}

static void scan(Follower *follower, ProjectFile *file) {
    Arena *scratch = arena_new();
    FileText text;
    file->stamp = arena_strdup(follower->project->arena, cache_stamp(scratch, (Strings){&file->path, 1, 1}));
    if (project_read(scratch, file, &text, follower->diags)) {
        scan_directives(scratch, file, text);
        keep_includes(follower, file);
        file->has_main = defines_main(text.bytes);
        file->mentions_architecture =
            memmem(text.bytes, text.length, "__CUDA_ARCH__", strlen("__CUDA_ARCH__"));
        file->holds_stubs = holds_stubs(text);
        KernelUse use = file->language == LANGUAGE_CUDA ? KERNELS_NONE : guess_kernel_use(scratch, text);
        file->mentions_cuda = use != KERNELS_NONE;
        file->has_kernel_code = use == KERNELS_CODE;
    } else {
        file->failed = true;
    }
    arena_free(scratch);
}

typedef struct {
    ProjectFile *file;
    const char *spelled; // a linked file's includes are looked for beside the link
} Pending;

// A header is resolved once, with the flags of the first source that reaches it.
static void follow(Follower *follower, ProjectFile *source, ProjectFile *first) {
    Arena *arena = follower->scratch;
    VECTOR(Pending) pending = {0};
    VECTOR_PUSH(arena, &pending, (Pending){first, first->shown});
    for (size_t next = 0; next < pending.count; next++) {
        ProjectFile *file = pending.items[next].file;
        if (file->stamp)
            continue;
        file->role = ROLE_CODE;
        scan(follower, file);
        const char *beside = path_folder(arena, pending.items[next].spelled);
        FOR_EACH (include, file->includes) {
            const char *folder = NULL;
            if (resolve(follower, beside, source->flags, include) ||
                (follower->guesses && (folder = guess_include_folder(&follower->guesser, file, include)) &&
                 look_in(follower, folder, include)))
                VECTOR_PUSH(arena, &pending, (Pending){include->file, include->found});
            else
                note_system_header(follower, include->name);
        }
    }
}

static bool has_computed_include(const Follower *follower, const ProjectFile *source) {
    ProjectFiles closure = project_closure(follower->scratch, follower->project, source);
    FOR_EACH (file, closure)
        if ((*file)->has_computed_include)
            return true;
    return false;
}

// Only a preprocessor can tell what `#include MACRO` names. What it reads counts as the source's own
// includes.
static void follow_computed(Follower *follower, ProjectFile *source, Side side) {
    Project *project = follower->project;
    UnitOptions options = jobs_unit_options(follower->scratch, project, source);
    Strings paths = unit_list_headers(follower->scratch, &options, side);
    FOR_EACH (path, paths) {
        Include include = {.name = arena_strdup(project->arena, *path),
                           .is_relative = **path != '/',
                           .is_conditional = true};
        if (!look_in(follower, ".", &include) || include.file == source)
            continue;
        VECTOR_PUSH(project->arena, &source->includes, include);
        follow(follower, source, include.file);
    }
}

static void follow_source(Follower *follower, ProjectFile *source) {
    follower->scratch = arena_new();
    FOR_EACH (flag, source->flags->preprocessor) {
        Include forced = {.name = flag->value, .is_quoted = true};
        if (!text_equal(flag->flag, "-include"))
            continue;
        if (resolve(follower, ".", source->flags, &forced))
            follow(follower, source, forced.file);
        else
            note_system_header(follower, forced.name);
    }
    follow(follower, source, source);
    // A tree's headers are all translated anyway.
    if (source->is_named && source->language != LANGUAGE_NONE && has_computed_include(follower, source)) {
        follow_computed(follower, source, SIDE_HOST);
        follow_computed(follower, source, SIDE_DEVICE);
    }
    arena_free(follower->scratch);
}

void includes_follow(Project *project, bool guesses, Diagnostics *diags) {
    Follower follower = {.project = project, .guesses = guesses, .diags = diags, .guesser.project = project};
    FOR_EACH (file, project->files)
        if ((*file)->language != LANGUAGE_NONE)
            follow_source(&follower, *file);
    FOR_EACH (file, project->files)
        if ((*file)->role == ROLE_CODE && !(*file)->stamp)
            follow_source(&follower, *file);
    if (guesses)
        guess_add_include_folders(&follower.guesser);
}
