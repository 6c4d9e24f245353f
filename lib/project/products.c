#include "project/products.h"

#include "support/path.h"
#include "support/text.h"

static bool starts_with(FileText text, const char *magic) {
    return text.length >= strlen(magic) && memcmp(text.bytes, magic, strlen(magic)) == 0;
}

static bool is_compiled(FileText text) {
    return starts_with(text, "\177ELF") || starts_with(text, "!<arch>\n") || starts_with(text, "!<thin>\n") ||
           starts_with(text, "gpch");
}

bool products_is_compiled(const char *path) {
    FileText text;
    if (!file_exists(path) || !file_map(path, &text))
        return false;
    bool found = is_compiled(text);
    file_unmap(text);
    return found;
}

static bool holds(FileText text, const char *name) {
    return memmem(text.bytes, text.length, name, strlen(name));
}

// By the sections and symbols that nvcc, hipcc and cu2port give it.
static bool holds_kernels(const char *path) {
    FileText text;
    if (!file_map(path, &text))
        return false;
    bool found = holds(text, "nv_fatbin") || holds(text, "__nv_relfatbin") || holds(text, ".hip_fatbin") ||
                 holds(text, "cu2port_register_module");
    file_unmap(text);
    return found;
}

static const char *stem_of(Arena *arena, const char *path) {
    return path_with_extension(arena, path_name(path), "");
}

// Whether it is NAME, NAME.o or NAME.cu.o, say, for a source NAME.cu.
static bool is_named_after_source(Arena *arena, const Map *stems, const char *path) {
    return map_get(stems, stem_of(arena, path));
}

static bool is_depfile(Arena *arena, const char *path) {
    FileText text;
    return text_ends_with(path, ".d") && file_read(arena, path, &text) &&
           text_matches("+([!\n;(]):[ \\\\]*", arena_strndup(arena, text.bytes, strcspn(text.bytes, "\n")));
}

// In a folder of its own everything is CMake's; among the sources, only what it is known to write.
static bool is_made_by_cmake(Arena *arena, const Project *project, const char *path) {
    static const char written[] = "@(CMakeCache.txt|cmake_install.cmake|CTestTestfile.cmake|Makefile|"
                                  "*.ninja|.ninja_*|compile_commands.json)";
    const char *folder = path_folder(arena, path);
    if (text_matches(written, path_name(path)) && file_is_folder(path_join(arena, folder, "CMakeFiles")))
        return true;
    for (; path_is_inside(folder, project->root) && !text_equal(folder, project->root);
         folder = path_folder(arena, folder))
        if (text_equal(path_name(folder), "CMakeFiles") ||
            (map_get(&project->by_path, path_join(arena, folder, "CMakeCache.txt")) &&
             !map_get(&project->by_path, path_join(arena, folder, "CMakeLists.txt"))))
            return true;
    return false;
}

static bool is_product(Arena *arena, const Project *project, const Map *stems, const ProjectFile *file,
                       Diagnostics *diags) {
    if (is_made_by_cmake(arena, project, file->path))
        return true;
    bool compiled = products_is_compiled(file->path);
    if (is_named_after_source(arena, stems, file->path) &&
        (compiled || text_ends_with(file->path, ".o") || is_depfile(arena, file->path)))
        return true;
    if (!compiled || !holds_kernels(file->path))
        return false;
    if (text_matches("*.@(a|so?(.*))", path_name(file->path)))
        diag_advise(diags,
                    diag_warning(diags, RULE_BUILD_FILE, (Location){.path = file->shown},
                                 "this library holds compiled kernels, so it is not copied"),
                    "if the build does not make it, port its sources too");
    return true;
}

void products_mark(Project *project, Diagnostics *diags) {
    Arena *arena = arena_new();
    Map stems = {0};
    FOR_EACH (file, project->files) {
        if ((*file)->role != ROLE_CODE)
            continue;
        map_put(arena, &stems, path_name((*file)->path), *file);
        if (nvcc_language_of((*file)->path) != LANGUAGE_NONE)
            map_put(arena, &stems, stem_of(arena, (*file)->path), *file);
    }
    FOR_EACH (file, project->files) {
        Arena *scratch = arena_new();
        (*file)->is_product = (*file)->role == ROLE_OTHER && !(*file)->is_named &&
                              is_product(scratch, project, &stems, *file, diags);
        arena_free(scratch);
    }
    arena_free(arena);
}
