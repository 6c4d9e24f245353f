#include "project/languages.h"

#include "project/buildfiles/cmake.h"
#include "project/buildfiles/make_rules.h"
#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

// A pattern for the paths that a build file's word names. What a variable leads with may be any folder.
static void add_pattern(Arena *arena, const char *word, Strings *patterns) {
    for (const char *at = word; *at; at++)
        word = strchr(")}", *at) || text_starts_with(at, "./") ? at + 1 : word;
    char *pattern = arena_printf(arena, "*/%s", word + (*word == '/'));
    for (char *stem; (stem = strchr(pattern, '%'));)
        *stem = '*';
    if (nvcc_language_of(pattern) == LANGUAGE_CXX || nvcc_language_of(pattern) == LANGUAGE_C)
        strings_add_once(arena, patterns, pattern);
}

static Strings named_by_cmake(Arena *arena, const char *path) {
    Strings patterns = {0};
    FileText text;
    if (!file_read(arena, path, &text) || !strstr(text.bytes, "LANGUAGE"))
        return patterns;
    BuildFile build = {.arena = arena, .text = text.bytes, .length = strlen(text.bytes), .is_cmake = true};
    CmakeCommands commands = cmake_read(&build);
    FOR_EACH (command, commands.list) {
        bool sets_cuda = false;
        for (size_t i = 0; cmake_is(&build, command, "set_@(source_files_properties|property)") &&
                           i < command->arguments.count;
             i++)
            sets_cuda |= cmake_has_argument(&build, command, i, "LANGUAGE") &&
                         text_equal(cmake_argument(&build, command, i + 1), "CUDA");
        for (size_t i = 0; sets_cuda && i < command->arguments.count; i++)
            add_pattern(arena, cmake_argument(&build, command, i), &patterns);
    }
    return patterns;
}

static Strings named_by_make(Arena *arena, const char *path) {
    Strings patterns = {0}, rules = make_rules_expand(arena, path);
    FOR_EACH (rule, rules) {
        Strings words = strings_split(arena, *rule, " \t\r\n=");
        bool sets_cuda = false;
        for (size_t i = 0; i + 1 < words.count; i++)
            sets_cuda |= text_matches("?(-)-x", words.items[i]) && text_equal(words.items[i + 1], "cu");
        for (size_t i = 0; sets_cuda && i < words.count; i++)
            add_pattern(arena, words.items[i], &patterns);
    }
    return patterns;
}

// A pattern rule is not for the files that a makefile further down builds.
static bool has_nearer_makefile(Arena *arena, const Project *project, const char *path, const char *top) {
    for (const char *folder = path_folder(arena, path); strlen(folder) > strlen(top);
         folder = path_folder(arena, folder))
        if (project_makefile_in(arena, project, folder))
            return true;
    return false;
}

// A module's commands may run in any folder.
static void follow_build_file(Project *project, const ProjectFile *build) {
    bool is_module = text_ends_with(build->path, ".cmake");
    if (!is_module && !project_is_build_file(build->path))
        return;
    Arena *arena = arena_new();
    bool is_cmake = is_module || text_ends_with(build->path, ".txt");
    Strings patterns = (is_cmake ? named_by_cmake : named_by_make)(arena, build->path);
    const char *folder = is_module ? project->root : path_folder(arena, build->path);
    FOR_EACH (pattern, patterns)
        FOR_EACH (file, project->files)
            if ((*file)->language != LANGUAGE_NONE && path_is_inside((*file)->path, folder) &&
                text_matches(*pattern, (*file)->path + strlen(folder)) &&
                !(!is_cmake && text_starts_with(*pattern, "*/*.") &&
                  has_nearer_makefile(arena, project, (*file)->path, folder)))
                (*file)->language = LANGUAGE_CUDA;
    arena_free(arena);
}

// Only what is included under no condition shows that no other compiler could take the source.
static bool includes_kernels(Arena *arena, Map *seen, const ProjectFile *file) {
    map_put_pointer(arena, seen, file, file);
    FOR_EACH (include, file->includes)
        if (include->file && !include->is_conditional && !map_get_pointer(seen, include->file) &&
            (include->file->has_kernel_code || includes_kernels(arena, seen, include->file)))
            return true;
    return false;
}

void languages_guess(Project *project) {
    FOR_EACH (file, project->files)
        if ((*file)->role == ROLE_OTHER)
            follow_build_file(project, *file);
    FOR_EACH (item, project->files) {
        ProjectFile *file = *item;
        Arena *scratch = arena_new();
        if (file->language == LANGUAGE_CXX &&
            (file->mentions_cuda || includes_kernels(scratch, &(Map){0}, file)))
            file->language = LANGUAGE_CUDA;
        arena_free(scratch);
        FOR_EACH (include, file->includes)
            if (include->file && include->file != file && !include->file->has_main)
                include->file->is_included = true;
    }
    FOR_EACH (file, project->files)
        if ((*file)->is_included)
            (*file)->language = LANGUAGE_NONE;
}

static void add_closures(Arena *arena, const Project *project, Language language, Map *reached) {
    FOR_EACH (source, project->files) {
        if ((*source)->language != language)
            continue;
        Arena *scratch = arena_new();
        ProjectFiles closure = project_closure(scratch, project, *source);
        FOR_EACH (file, closure)
            map_put_pointer(arena, reached, *file, *file);
        arena_free(scratch);
    }
}

ProjectFiles languages_lone_kernel_headers(Arena *arena, const Project *project) {
    Map of_units = {0}, of_hosts = {0};
    add_closures(arena, project, LANGUAGE_CUDA, &of_units);
    add_closures(arena, project, LANGUAGE_CXX, &of_hosts);
    ProjectFiles lone = {0};
    FOR_EACH (file, project->files)
        if ((*file)->has_kernel_code && (*file)->language == LANGUAGE_NONE &&
            map_get_pointer(&of_hosts, *file) && !map_get_pointer(&of_units, *file))
            VECTOR_PUSH(arena, &lone, *file);
    return lone;
}
