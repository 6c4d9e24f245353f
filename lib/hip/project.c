// The project's words, and which of its files include which.
#include "hip/source.h"

#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

Word *project_word(HipProject *project, const char *spelling) {
    Word *word = map_get(&project->words, spelling);
    if (!word) {
        word = ARENA_NEW(project->arena, Word);
        word->spelling = arena_strdup(project->arena, spelling);
        map_put(project->arena, &project->words, spelling, word);
    }
    return word;
}

void project_handle_words(HipProject *project, const char *spellings, TokenHandler *handler) {
    Strings words = strings_split(project->arena, spellings, " ");
    FOR_EACH (word, words)
        project_word(project, *word)->handler = handler;
}

static void add_table(HipProject *project, const NameTable *table) {
    for (const NameRow *row = table->rows; row < table->rows + table->count; row++) {
        project_word(project, row->cuda)->row = row;
        if (rename_is_hips(row) && !text_equal(row->cuda, row->hip))
            project_word(project, row->hip)->is_hip_name = true;
    }
}

HipProject *hip_project_new(const HipOptions *options) {
    Arena *arena = arena_new();
    HipProject *project = ARENA_NEW(arena, HipProject);
    *project = (HipProject){.arena = arena, .options = *options};
    if (!options->cuda_arch)
        project->options.cuda_arch = HIP_DEFAULT_CUDA_ARCH;
    if (!options->cuda_version)
        project->options.cuda_version = HIP_DEFAULT_CUDA_VERSION;
    for (NameLibrary library = 0; library < LIBRARY_COUNT; library++)
        add_table(project, name_table(library));
    for (const char *const *name = name_hip_macros(); *name; name++) {
        Word *word = project_word(project, *name);
        word->is_hip_name = word->is_hip_macro = true;
    }
    predefined_register(project);
    calls_register(project);
    dialect_register(project);
    templates_register(project);
    triples_register(project);
    types_register(project);
    vectors_register(project);
    members_register(project);
    shared_register(project);
    references_register(project);
    spins_register(project);
    turns_register(project);
    meetings_register(project);
    return project;
}

void hip_project_free(HipProject *project) {
    if (project)
        arena_free(project->arena);
}

static void file_under_name(Arena *arena, Map *map, const char *path, const SurveyedFile *file) {
    SurveyedFiles *files = map_get(map, path_name(path));
    if (!files) {
        files = ARENA_NEW(arena, SurveyedFiles);
        map_put(arena, map, path_name(path), files);
    }
    VECTOR_PUSH(arena, files, file);
}

void project_add_file(HipProject *project, const SurveyedFile *file) {
    map_put(project->arena, &project->files, file->path, file);
    file_under_name(project->arena, &project->by_name, file->path, file);
    FOR_EACH (name, file->includes)
        file_under_name(project->arena, &project->includers, *name, file);
}

const SurveyedFile *project_find_file(const HipProject *project, Arena *arena, const char *path) {
    return map_get(&project->files, path_normalize(arena, path));
}

static size_t shared_folders(const char *a, const char *b) {
    size_t count = 0;
    for (; *a && *a == *b; a++, b++)
        count += *a == '/';
    return count;
}

const SurveyedFile *project_resolve(const HipProject *project, Arena *arena, const char *includer,
                                    const char *name) {
    const SurveyedFiles *namesakes = map_get(&project->by_name, path_name(name));
    if (!namesakes)
        return NULL;
    const SurveyedFile *best =
        project_find_file(project, arena, path_join(arena, path_folder(arena, includer), name));
    if (best)
        return best;
    while (text_starts_with(name, "../") || text_starts_with(name, "./"))
        name = strchr(name, '/') + 1;
    const char *suffix = arena_printf(arena, "/%s", name);
    FOR_EACH (file, *namesakes)
        if ((text_ends_with((*file)->path, suffix) || text_equal((*file)->path, name)) &&
            (!best || shared_folders((*file)->path, includer) > shared_folders(best->path, includer)))
            best = *file;
    return best;
}

typedef struct {
    Arena *arena;
    SurveyedFiles files;
    Map seen;
} FileSet;

static void add_once(FileSet *set, const SurveyedFile *file) {
    if (!file || map_get_pointer(&set->seen, file))
        return;
    map_put_pointer(set->arena, &set->seen, file, file);
    VECTOR_PUSH(set->arena, &set->files, file);
}

static SurveyedFiles add_included(const HipProject *project, FileSet *set) {
    for (size_t i = 0; i < set->files.count; i++) {
        const SurveyedFile *file = set->files.items[i];
        FOR_EACH (name, file->includes)
            add_once(set, project_resolve(project, set->arena, file->path, *name));
    }
    return set->files;
}

static void add_includers(const HipProject *project, FileSet *set, const SurveyedFile *file) {
    const SurveyedFiles *candidates = map_get(&project->includers, path_name(file->path));
    if (!candidates)
        return;
    FOR_EACH (candidate, *candidates)
        FOR_EACH (name, (*candidate)->includes)
            if (text_equal(path_name(*name), path_name(file->path)) &&
                project_resolve(project, set->arena, (*candidate)->path, *name) == file)
                add_once(set, *candidate);
}

SurveyedFiles project_included(const HipProject *project, Arena *arena, const SurveyedFile *file) {
    FileSet set = {.arena = arena};
    add_once(&set, file);
    return add_included(project, &set);
}

static FileSet with_includers(const HipProject *project, Arena *arena, const SurveyedFile *file) {
    FileSet set = {.arena = arena};
    add_once(&set, file);
    for (size_t i = 0; i < set.files.count; i++)
        add_includers(project, &set, set.files.items[i]);
    return set;
}

bool project_reaches_cuda(const HipProject *project, Arena *arena, const SurveyedFile *file) {
    SurveyedFiles files = with_includers(project, arena, file).files;
    FOR_EACH (includer, files)
        if ((*includer)->is_cuda)
            return true;
    return false;
}

SurveyedFiles project_companions(const HipProject *project, Arena *arena, const SurveyedFile *file) {
    FileSet set = with_includers(project, arena, file);
    return add_included(project, &set);
}

const Macro *project_nearest_macro(const Word *word, const SurveyedFile *file) {
    const Macro *best = word ? word->macro : NULL;
    if (!best || !best->earlier)
        return best;
    // The file's own is in both lists, and either may be long.
    for (const Macro *named = best, *own = file->macros; named && own;
         named = named->earlier, own = own->earlier_in_file) {
        if (named->path == file->path)
            return named;
        if (own->name == word->spelling)
            return own;
    }
    size_t nearness = 0;
    for (const Macro *macro = best; macro; macro = macro->earlier) {
        size_t shared = shared_folders(macro->path, file->path);
        best = shared > nearness ? macro : best;
        nearness = shared > nearness ? shared : nearness;
    }
    return best;
}
