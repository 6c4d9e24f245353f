#include "project/guess.h"

#include "project/buildfiles/make_rules.h"
#include "rewrite/lexer.h"
#include "support/path.h"
#include "support/quote.h"
#include "support/strings.h"
#include "support/text.h"

// A folder is harmless to add wherever it stands. A macro counts only where make surely uses it.
static void collect_words(Arena *arena, const char *line, bool is_certain, Strings *flags) {
    Strings words = quote_split_words(arena, arena_strndup(arena, line, strcspn(line, "#")));
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        const char *equals = word[0] == '-' ? NULL : strstr(word, "=-");
        word = equals ? equals + 1 : word;
        if ((text_equal(word, "-I") || text_equal(word, "-D")) && i + 1 < words.count)
            word = arena_printf(arena, "%s%s", word, words.items[++i]);
        if (is_certain && text_equal(word, "-include") && i + 1 < words.count &&
            project_is_code(words.items[i + 1]) && !strpbrk(words.items[i + 1], "$`") && i > 0)
            strings_add_once(arena, flags, arena_printf(arena, "-include=%s", words.items[++i]));
        bool is_setting = text_starts_with(word, "-D") || text_starts_with(word, "-std=c++") ||
                          text_equal(word, "-fopenmp") || text_ends_with(word, "-use_fast_math") ||
                          text_ends_with(word, "-fmad=false") || text_equal(word, "-dc") ||
                          text_ends_with(word, "-rdc=true");
        if (!strpbrk(word, "$`") && (text_starts_with(word, "-I") || (is_certain && is_setting)))
            strings_add_once(arena, flags, word);
    }
}

static Strings read_makefile_flags(Arena *arena, const char *path) {
    Strings flags = {0};
    Arena *scratch = arena_new();
    FileText text = {"", 0};
    file_read(scratch, path, &text);
    Strings lines = strings_split(scratch, text.bytes, "\r\n");
    int depth = 0;
    FOR_EACH (item, lines) {
        const char *line = *item + strspn(*item, " ");
        depth += text_starts_with(line, "ifeq") || text_starts_with(line, "ifneq") ||
                 text_starts_with(line, "ifdef") || text_starts_with(line, "ifndef");
        depth -= text_starts_with(line, "endif");
        collect_words(scratch, line, depth == 0, &flags);
    }
    Strings rules = make_rules_expand(scratch, path);
    FOR_EACH (rule, rules)
        collect_words(scratch, *rule, true, &flags); // what is unsure there has a '$'
    Strings kept = {0};
    FOR_EACH (flag, flags)
        VECTOR_PUSH(arena, &kept, arena_strdup(arena, *flag));
    arena_free(scratch);
    return kept;
}

// Relocatable device code and -fmad=false, which do no harm to the targets that do not ask for them.
static const NvccCommand *with_cmake_settings(Arena *arena, const NvccCommand *flags, const char *path) {
    NvccCommand *more = arena_copy(arena, flags, sizeof *flags);
    Arena *scratch = arena_new();
    FileText text = {"", 0};
    file_read(scratch, path, &text);
    Strings words = strings_split(scratch, text.bytes, " \t\r\n()\";=:>");
    for (size_t i = 0; i + 1 < words.count; i++) {
        const char *word = words.items[i], *next = words.items[i + 1];
        more->relocatable |=
            (text_ends_with(word, "CUDA_SEPARABLE_COMPILATION") &&
             (!strcasecmp(next, "ON") || !strcasecmp(next, "TRUE"))) ||
            (text_matches("@(-rdc|--relocatable-device-code)", word) && text_equal(next, "true"));
        more->no_contraction |= text_matches("?(-)-fmad", word) && text_equal(next, "false");
    }
    arena_free(scratch);
    return more;
}

static const NvccCommand *flags_of_folder(Project *project, Map *known, const char *real, const char *shown) {
    Arena *arena = project->arena;
    const NvccCommand *flags = map_get(known, real);
    if (flags)
        return flags;
    const ProjectFile *makefile = project_makefile_in(arena, project, real);
    if (makefile) {
        NvccCommand *command = ARENA_NEW(arena, NvccCommand);
        nvcc_parse(arena, read_makefile_flags(arena, makefile->path), shown, command,
                   &(Diagnostics){.arena = arena});
        nvcc_add(arena, command, project->options.flags);
        flags = command;
    }
    if (!flags && path_is_inside(real, project->root) && !text_equal(real, project->root))
        flags = flags_of_folder(project, known, path_folder(arena, real),
                                path_normalize(arena, path_join(arena, shown, "..")));
    flags = flags ? flags : project->options.flags;
    const char *lists = path_join(arena, real, "CMakeLists.txt");
    if (map_get(&project->by_path, lists))
        flags = with_cmake_settings(arena, flags, lists);
    map_put(arena, known, real, flags);
    return flags;
}

void guess_flags_from_build_files(Project *project) {
    Map known = {0};
    FOR_EACH (item, project->files) {
        ProjectFile *file = *item;
        if (file->role != ROLE_CODE)
            continue;
        Arena *scratch = arena_new();
        file->flags = flags_of_folder(project, &known, path_folder(scratch, file->path),
                                      path_folder(scratch, file->shown));
        arena_free(scratch);
    }
}

static void index_names(Guesser *guesser) {
    Arena *arena = guesser->project->arena;
    FOR_EACH (file, guesser->project->files) {
        if ((*file)->role != ROLE_CODE || (*file)->is_outside)
            continue;
        ProjectFiles *namesakes = map_get(&guesser->by_name, path_name((*file)->path));
        if (!namesakes)
            map_put(arena, &guesser->by_name, path_name((*file)->path),
                    namesakes = ARENA_NEW(arena, ProjectFiles));
        VECTOR_PUSH(arena, namesakes, *file);
    }
}

static bool is_provided(const Project *project, const char *name) {
    const char *headers = project->options.installation->headers;
    return file_exists(path_join(project->arena, "/usr/include", name)) ||
           file_exists(arena_printf(project->arena, "%s/cuda/%s", headers, name));
}

// The namesake nearest to the includer, unless two are as near.
static const ProjectFile *nearest(Arena *arena, const ProjectFiles *namesakes, const ProjectFile *includer,
                                  const char *name) {
    const char *suffix = arena_printf(arena, "/%s", name);
    const ProjectFile *best = NULL;
    size_t best_length = 0;
    FOR_EACH (file, *namesakes) {
        if (!text_ends_with((*file)->path, suffix))
            continue;
        size_t length = strlen(path_common_folder(arena, includer->path, (*file)->path));
        if (length >= best_length)
            best = length > best_length ? *file : NULL;
        best_length = length > best_length ? length : best_length;
    }
    return best;
}

const char *guess_include_folder(Guesser *guesser, const ProjectFile *includer, const Include *include) {
    Arena *arena = guesser->project->arena;
    if (!guesser->by_name.count)
        index_names(guesser);
    const ProjectFiles *namesakes = map_get(&guesser->by_name, path_name(include->name));
    if (!namesakes || is_provided(guesser->project, include->name))
        return NULL;
    const ProjectFile *header = nearest(arena, namesakes, includer, include->name);
    if (!header)
        return NULL;
    const char *path = text_ends_with(header->shown, include->name) ? header->shown : header->path;
    const char *folder =
        path_normalize(arena, arena_strndup(arena, path, strlen(path) - strlen(include->name)));
    Strings *folders = map_get_pointer(&guesser->folders, includer);
    if (!folders)
        map_put_pointer(arena, &guesser->folders, includer, folders = ARENA_NEW(arena, Strings));
    strings_add_once(arena, folders, folder);
    return folder;
}

static void add_folders_for(Guesser *guesser, ProjectFile *source) {
    Arena *arena = guesser->project->arena;
    Arena *scratch = arena_new();
    ProjectFiles closure = project_closure(scratch, guesser->project, source);
    Strings needed = {0};
    FOR_EACH (file, closure) {
        const Strings *folders = map_get_pointer(&guesser->folders, *file);
        for (size_t i = 0; folders && i < folders->count; i++)
            strings_add_once(scratch, &needed, folders->items[i]);
    }
    if (needed.count) {
        NvccCommand *flags = ARENA_NEW(arena, NvccCommand);
        nvcc_add(arena, flags, source->flags);
        FOR_EACH (folder, needed)
            VECTOR_PUSH(arena, &flags->preprocessor, (PreprocessorFlag){"-I", *folder});
        source->flags = flags;
    }
    arena_free(scratch);
}

void guess_add_include_folders(Guesser *guesser) {
    FOR_EACH (file, guesser->project->files)
        if (guesser->folders.count && (*file)->language != LANGUAGE_NONE)
            add_folders_for(guesser, *file);
}

KernelUse guess_kernel_use(Arena *arena, FileText text) {
    if (!strstr(text.bytes, "<<<") && !strstr(text.bytes, "__global__") &&
        !strstr(text.bytes, "hipLaunchKernelGGL"))
        return KERNELS_NONE;
    Tokens tokens = lexer_scan(arena, text.bytes, text.length);
    bool is_declared = false, is_open = false, has_code = false;
    for (size_t i = 0; i < tokens.count; i++) {
        if (token_is(&tokens, i, "__CUDACC__") || token_is(&tokens, i, "__NVCC__"))
            return KERNELS_NONE;
        if (tokens.items[i].directive != DIRECTIVE_NONE)
            continue;
        is_open = token_is(&tokens, i, "__global__") || (is_open && !token_is(&tokens, i, ";"));
        is_declared |= is_open;
        has_code |= (token_is(&tokens, i, "<<<") && !token_is(&tokens, i - 1, "operator")) ||
                    token_is(&tokens, i, "hipLaunchKernelGGL") || (is_open && token_is(&tokens, i, "{"));
    }
    return has_code ? KERNELS_CODE : is_declared ? KERNELS_DECLARED : KERNELS_NONE;
}

static bool calls_for_openmp(const ProjectFile *file) {
    FOR_EACH (include, file->includes)
        if (!include->file && !include->is_conditional && text_equal(include->name, "omp.h"))
            return true;
    return false;
}

static void add_openmp_for(Project *project, ProjectFile *source) {
    Arena *scratch = arena_new();
    ProjectFiles closure = project_closure(scratch, project, source);
    FOR_EACH (file, closure) {
        if (!calls_for_openmp(*file) || strings_contain(source->flags->host, "-fopenmp"))
            continue;
        NvccCommand *flags = ARENA_NEW(project->arena, NvccCommand);
        nvcc_add(project->arena, flags, source->flags);
        STRINGS_ADD(project->arena, &flags->host, "-fopenmp");
        source->flags = flags;
    }
    arena_free(scratch);
}

void guess_openmp(Project *project) {
    FOR_EACH (file, project->files)
        if ((*file)->language != LANGUAGE_NONE && strings_contain(project->system_headers, "omp.h"))
            add_openmp_for(project, *file);
}
