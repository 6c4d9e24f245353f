// The text is ported as a makefile and as a CMake file, for both targets. The edits must apply.
#include "fuzz.h"
#include "project/buildfiles/port.h"
#include "support/path.h"
#include "support/strings.h"

static void port(Arena *arena, const char *folder, Target target) {
    ProjectOptions options = {.installation = &(Installation){.headers = "/nonexistent"},
                              .flags = ARENA_NEW(arena, NvccCommand)};
    STRINGS_ADD(arena, &options.paths, folder);
    Diagnostics diags = {.arena = arena};
    Project *project = project_load(arena, &options, &diags);
    REQUIRE(project);
    Translation translation = {.project = project, .options.target = target, .edits.arena = arena};
    FOR_EACH (file, project->files)
        (*file)->is_written = true;
    buildfiles_port(&(Output){.translation = &translation}, &diags);
    FileText ported;
    FOR_EACH (file, project->files)
        REQUIRE(translation_text(arena, &translation, *file, &ported, &diags));
}

void fuzz_one(Arena *arena, FileText input) {
    const char *folder = file_make_temporary_folder(arena);
    REQUIRE(folder);
    static const char source[] = "#include <cuda_runtime.h>\n";
    file_write(path_join(arena, folder, "a.cu"), source, sizeof source - 1, 0);
    file_write(path_join(arena, folder, "b.cpp"), source, sizeof source - 1, 0);
    file_write(path_join(arena, folder, "Makefile"), input.bytes, input.length, 0);
    file_write(path_join(arena, folder, "CMakeLists.txt"), input.bytes, input.length, 0);
    port(arena, folder, TARGET_HIP);
    port(arena, folder, TARGET_OPENCL);
    file_remove_tree(folder);
}
