#include "project/buildfiles/port.h"

#include "mapping/headers.h"
#include "project/buildfiles/buildfile.h"
#include "support/path.h"
#include "support/text.h"

#include <sys/stat.h>

enum { LARGEST_BUILD_FILE = 4 << 20 };

typedef enum { KIND_NONE, KIND_MAKE, KIND_CMAKE, KIND_OTHER } Kind;

static Kind kind_of(const ProjectFile *file) {
    static const struct {
        const char *pattern;
        Kind kind;
    } rows[] = {
        {"@(CMakeLists.txt|*.cmake|*[Cc]onfig.cmake.in)", KIND_CMAKE},
        {"@(meson.build|configure.ac|Makefile.am|setup.py|BUILD?(.bazel)|SConstruct|*.@(sh|bat|vcxproj|pro))",
         KIND_OTHER},
        {"@(?(GNU)[Mm]akefile*|*.[Mm]akefile|*.m?(a)k|*.make|[Mm]ake.*)", KIND_MAKE},
    };
    if (file->role != ROLE_OTHER || !file->is_written ||
        text_starts_with(file->relative, PROJECT_OWN_FOLDER "/"))
        return KIND_NONE;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (text_matches(rows[i].pattern, path_name(file->path)))
            return rows[i].kind;
    return KIND_NONE;
}

// False for what is too large or is not text. The caller frees build->arena.
static bool open_file(BuildFile *build, Output *output, const ProjectFile *file, Diagnostics *diags) {
    *build = (BuildFile){.arena = arena_new(),
                         .output = output,
                         .file = file,
                         .is_cmake = kind_of(file) == KIND_CMAKE,
                         .is_hip = output->translation->options.target == TARGET_HIP,
                         .diags = diags,
                         .list_separator = " "};
    struct stat status;
    FileText text;
    if (stat(file->path, &status) != 0 || status.st_size > LARGEST_BUILD_FILE ||
        !file_read(build->arena, file->path, &text) || strlen(text.bytes) != text.length)
        return false;
    build->text = text.bytes;
    build->length = text.length;
    return true;
}

static bool includes_cuda(const Project *project, const ProjectFile *source) {
    Arena *arena = arena_new();
    ProjectFiles closure = project_closure(arena, project, source);
    bool found = false;
    FOR_EACH (file, closure)
        FOR_EACH (include, (*file)->includes)
            found = found || (!include->file && header_find(include->name));
    arena_free(arena);
    return found;
}

static MakeContext survey(Arena *arena, Output *output, Diagnostics *diags) {
    const Project *project = output->translation->project;
    MakeContext context = {0};
    bool has_makefile = false;
    FOR_EACH (file, project->files) {
        BuildFile build;
        if (kind_of(*file) != KIND_MAKE)
            continue;
        has_makefile = true;
        VECTOR_PUSH(project->arena, &output->makefiles, (*file)->relative);
        if (open_file(&build, output, *file, diags))
            make_survey(&build, &context, arena);
        arena_free(build.arena);
    }
    FOR_EACH (file, project->files)
        if (has_makefile && ((*file)->language == LANGUAGE_C || (*file)->language == LANGUAGE_CXX) &&
            includes_cuda(project, *file))
            VECTOR_PUSH(arena, &context.host_users, (*file)->path);
    return context;
}

static void report_other(BuildFile *build) {
    static const char *const marks[] = {"nvcc", "CUDAExtension", "<CudaCompile", "cuda_library", "'cuda'"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const char *found = strstr(build->text, marks[i]);
        if (!found)
            continue;
        buildfile_warn(build, (size_t)(found - build->text),
                       "this file seems to build CUDA, and only makefiles and CMake files are ported",
                       build->is_hip ? "have it call hipcc"
                                     : "have it call cu2port/compile in place of nvcc");
        return;
    }
}

void buildfiles_port(Output *output, Diagnostics *diags) {
    Arena *arena = arena_new();
    MakeContext context = survey(arena, output, diags);
    FOR_EACH (file, output->translation->project->files) {
        Kind kind = kind_of(*file);
        BuildFile build;
        if (kind == KIND_NONE)
            continue;
        if (!open_file(&build, output, *file, diags)) {
            if (kind != KIND_OTHER)
                diag_warning(diags, RULE_BUILD_FILE, (Location){.path = (*file)->shown},
                             "this file is not ported: it is not plain text of at most %d MiB",
                             LARGEST_BUILD_FILE >> 20);
        } else if (kind == KIND_MAKE) {
            make_port(&build, &context);
        } else if (kind == KIND_CMAKE) {
            cmake_port(&build);
        } else {
            report_other(&build);
        }
        arena_free(build.arena);
    }
    arena_free(arena);
}
