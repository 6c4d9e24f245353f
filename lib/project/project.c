#include "project/project.h"

#include "project/architecture.h"
#include "project/database.h"
#include "project/guess.h"
#include "project/includes.h"
#include "project/languages.h"
#include "project/manifest.h"
#include "support/path.h"
#include "support/text.h"

#include <errno.h>
#include <sys/stat.h>

static ProjectFile *add_file(Project *project, const char *real, const char *shown, FileRole role) {
    Arena *arena = project->arena;
    ProjectFile *file = map_get(&project->by_path, real);
    if (file)
        return file;
    file = ARENA_NEW(arena, ProjectFile);
    *file = (ProjectFile){.path = arena_strdup(arena, real),
                          .shown = arena_strdup(arena, shown),
                          .role = role,
                          .flags = project->options.flags};
    file->is_outside = !path_is_inside(real, project->root);
    const char *below = file->is_outside ? "" : file->path + strlen(project->root);
    file->relative = *below == '/' ? below + 1 : path_relative(arena, real, project->root);
    VECTOR_PUSH(arena, &project->files, file);
    map_put(arena, &project->by_path, real, file);
    return file;
}

ProjectFile *project_file(Project *project, const char *path) {
    ProjectFile *file = map_get(&project->by_path, path);
    if (file && file->role != ROLE_LINK)
        return file;
    Arena *scratch = arena_new();
    const char *real = path_real(scratch, path);
    if (!(file = map_get(&project->by_path, real))) {
        const char *normal = path_normalize(scratch, path);
        bool is_same = text_equal(path_real(scratch, normal), real);
        file = add_file(project, real, is_same ? normal : path, ROLE_CODE);
        file->is_found = true;
    }
    arena_free(scratch);
    return file;
}

bool project_is_code(const char *path) {
    static const char *const headers[] = {".h",   ".cuh", ".hpp", ".hh",  ".hxx",   ".h++",   ".H",   ".inl",
                                          ".inc", ".ipp", ".tpp", ".tcc", ".cuhpp", ".cuinc", ".CUH", ".HPP"};
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (text_equal(path_extension(path), headers[i]))
            return true;
    return nvcc_language_of(path) != LANGUAGE_NONE;
}

const ProjectFile *project_makefile_in(Arena *arena, const Project *project, const char *folder) {
    static const char *const names[] = {"GNUmakefile", "makefile", "Makefile"};
    const ProjectFile *makefile = NULL;
    for (size_t i = 0; !makefile && i < COUNT_OF(names); i++)
        makefile = map_get(&project->by_path, path_join(arena, folder, names[i]));
    return makefile;
}

bool project_is_build_file(const char *path) {
    return text_matches("@(GNUmakefile|[Mm]akefile|CMakeLists.txt)", path_name(path));
}

static bool is_left_out(const Project *project, const char *real) {
    const char *name = path_name(real);
    const ProjectOptions *options = &project->options;
    return text_equal(name, ".git") || text_equal(name, ".hg") || text_equal(name, ".svn") ||
           text_equal(name, MANIFEST_FOLDER) || map_get(&project->added_earlier, real) ||
           text_starts_with(name, ".cu2port-") || (options->skipped && text_equal(real, options->skipped)) ||
           (options->is_excluded && options->is_excluded(options->context, real));
}

// What CMake generates, and the helpers that an earlier run left, are not the user's sources.
static bool holds_no_sources(Project *project, const char *real) {
    return text_equal(path_name(real), "CMakeFiles") ||
           (text_equal(path_name(real), PROJECT_OWN_FOLDER) &&
            file_exists(path_join(project->arena, real, "README")));
}

// Links are not followed, so no loop of them matters.
static bool add_tree(Project *project, const char *real, const char *shown, bool has_sources,
                     Diagnostics *diags) {
    Arena *arena = arena_new();
    Strings names;
    bool ok = file_list_folder(arena, real, &names) || file_report(diags, "read", shown);
    if (ok && !names.count)
        add_file(project, real, shown, ROLE_FOLDER);
    FOR_EACH (name, names) {
        const char *path = path_join(arena, real, *name);
        const char *spelled = path_join(arena, shown, *name);
        struct stat status;
        if (is_left_out(project, path))
            continue;
        if (lstat(path, &status) != 0)
            ok = file_report(diags, "read", spelled);
        else if (S_ISDIR(status.st_mode) && manifest_marks_output(path))
            continue;
        else if (S_ISDIR(status.st_mode))
            ok &= add_tree(project, path, spelled, has_sources && !holds_no_sources(project, path), diags);
        else if (S_ISLNK(status.st_mode))
            add_file(project, path, spelled, ROLE_LINK);
        else if (S_ISREG(status.st_mode) && has_sources && project_is_code(path))
            add_file(project, path, spelled, ROLE_CODE)->language = nvcc_language_of(path);
        else if (S_ISREG(status.st_mode))
            add_file(project, path, spelled, ROLE_OTHER);
    }
    arena_free(arena);
    return ok;
}

static void add_named_file(Project *project, const char *path) {
    Language forced = project->options.flags->language;
    bool is_source = forced || project_is_code(path);
    ProjectFile *file =
        add_file(project, path_real(project->arena, path), path, is_source ? ROLE_CODE : ROLE_OTHER);
    file->is_named = true;
    file->language = forced ? forced : nvcc_language_of(path);
}

static bool find_root(Project *project, Diagnostics *diags) {
    Arena *arena = project->arena;
    bool ok = true;
    FOR_EACH (path, project->options.paths) {
        bool is_tree = file_is_folder(*path);
        errno = EINVAL;
        if (!is_tree && !file_exists(*path))
            ok = file_report(diags, "read", *path);
        const char *real = path_real(arena, *path);
        const char *folder = is_tree ? real : path_folder(arena, real);
        project->root = project->root ? path_common_folder(arena, project->root, folder) : folder;
        project->has_tree |= is_tree;
    }
    return ok;
}

static bool note_added_earlier(Project *project, Diagnostics *diags) {
    Manifest manifest = {.arena = project->arena, .folder = project->root};
    if (!manifest_read(&manifest, diags))
        return false;
    FOR_EACH (entry, manifest.entries)
        if (manifest.is_in_place && !((*entry)->source && text_equal((*entry)->source, (*entry)->relative)))
            map_put(project->arena, &project->added_earlier,
                    path_join(project->arena, project->root, (*entry)->relative), *entry);
    return true;
}

static bool add_paths(Project *project, Diagnostics *diags) {
    bool ok = true;
    FOR_EACH (path, project->options.paths) {
        if (file_is_folder(*path))
            ok &= add_tree(project, path_real(project->arena, *path), *path, true, diags);
        else if (!map_get(&project->added_earlier, path_real(project->arena, *path)))
            add_named_file(project, *path);
    }
    FOR_EACH (file, project->files)
        if ((*file)->role == ROLE_CODE)
            return ok;
    diag_error(diags, RULE_USAGE, (Location){0}, "no CUDA, C or C++ source in '%s'",
               project->options.paths.count ? project->options.paths.items[0] : "");
    return false;
}

// A link that leaves the tree would dangle in the output, or lead to text that was not translated.
static void add_link_targets(Project *project) {
    FOR_EACH (item, project->files) {
        ProjectFile *link = *item;
        if (link->role != ROLE_LINK || !project_is_code(link->path) || !file_exists(link->path))
            continue;
        bool is_new = !map_get(&project->by_path, path_real(project->arena, link->path));
        ProjectFile *target = project_file(project, link->shown);
        if (is_new && target->is_outside) {
            target->is_outside = false;
            target->relative = link->relative;
            target->language = nvcc_language_of(link->path);
        }
    }
}

Project *project_load(Arena *arena, const ProjectOptions *options, Diagnostics *diags) {
    Project *project = ARENA_NEW(arena, Project);
    *project = (Project){.arena = arena, .options = *options};
    if (options->skipped)
        project->options.skipped = path_real(arena, options->skipped);
    if (!find_root(project, diags) || (options->is_in_place && !note_added_earlier(project, diags)) ||
        !add_paths(project, diags))
        return NULL;
    add_link_targets(project);
    if (options->database && !database_apply(project, diags))
        return NULL;
    bool guesses = !options->database && !options->is_literal;
    if (guesses)
        guess_flags_from_build_files(project);
    includes_follow(project, guesses, diags);
    if (guesses) {
        languages_guess(project);
        guess_openmp(project);
    }
    if (!options->is_literal)
        architecture_guess(project);
    return project;
}

static const char *reason_to_refuse(FileText text) {
    if (text_starts_with(text.bytes, "\xff\xfe") || text_starts_with(text.bytes, "\xfe\xff"))
        return "the file is UTF-16 or UTF-32, which compilers here do not read";
    if (text.length > 3 && text.bytes[0] != text.bytes[1] && (!text.bytes[0] || !text.bytes[1]))
        return "the file looks like UTF-16, which compilers here do not read";
    return NULL;
}

bool project_read(Arena *arena, const ProjectFile *file, FileText *text, Diagnostics *diags) {
    Location location = {.path = file->shown};
    struct stat status;
    if (stat(file->path, &status) == 0 && status.st_size > PROJECT_SOURCE_SIZE_LIMIT) {
        diag_error(diags, RULE_LIMIT, location, "the file is larger than the limit of %d MiB",
                   PROJECT_SOURCE_SIZE_LIMIT >> 20);
        return false;
    }
    if (!file_read(arena, file->path, text))
        return file_report(diags, "read", file->shown);
    *text = file_unify_line_ends(arena, *text);
    const char *reason = reason_to_refuse(*text);
    if (reason)
        diag_advise(diags, diag_error(diags, RULE_PARSE, location, "%s", reason),
                    "save it as UTF-8, for example with 'iconv -f UTF-16 -t UTF-8'");
    return !reason;
}

ProjectFiles project_units(const Project *project) {
    ProjectFiles units = {0};
    FOR_EACH (file, project->files)
        if ((*file)->language == LANGUAGE_CUDA && !(*file)->failed)
            VECTOR_PUSH(project->arena, &units, *file);
    return units;
}

static void visit(Arena *arena, ProjectFiles *files, Map *seen, ProjectFile *file) {
    if (file && !map_get_pointer(seen, file)) {
        map_put_pointer(arena, seen, file, file);
        VECTOR_PUSH(arena, files, file);
    }
}

ProjectFiles project_closure(Arena *arena, const Project *project, const ProjectFile *file) {
    ProjectFiles files = {0};
    Map seen = {0};
    visit(arena, &files, &seen, (ProjectFile *)file);
    FOR_EACH (flag, file->flags->preprocessor)
        if (text_equal(flag->flag, "-include"))
            visit(arena, &files, &seen, map_get(&project->by_path, path_real(arena, flag->value)));
    for (size_t i = 0; i < files.count; i++)
        FOR_EACH (include, files.items[i]->includes)
            visit(arena, &files, &seen, include->file);
    return files;
}
