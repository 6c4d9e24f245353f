// Ports a CMake file, command by command. What cannot be said by an edit, such as the
// language of each .cu file in a computed list, is done by the module that the ported file includes.
#include "project/buildfiles/cmake.h"

#include "project/libraries.h"
#include "support/path.h"
#include "support/text.h"

// In a macro or a function, CMAKE_CURRENT_LIST_DIR is the caller's.
const char *cmake_include_module(BuildFile *build, const CmakeCommand *command) {
    Arena *arena = build->arena;
    const char *folder = arena_printf(arena, "${CMAKE_CURRENT_LIST_DIR}/%s" PROJECT_OWN_FOLDER,
                                      translation_way_to_root(arena, build->file));
    if (command->is_in_body && !build->uses_preamble)
        buildfile_insert(build, command->body_start,
                         arena_printf(arena, "set(CU2PORT_FOLDER \"%s\" CACHE INTERNAL \"\")%s", folder,
                                      buildfile_newline(build)));
    build->uses_preamble |= command->is_in_body;
    build->output->has_cmake = true;
    return arena_printf(arena, "include(%s/%s.cmake)", command->is_in_body ? "${CU2PORT_FOLDER}" : folder,
                        build->is_hip ? "hip" : "targets");
}

static bool includes_thrust(const Project *project, const ProjectFile *source) {
    Arena *arena = arena_new();
    ProjectFiles closure = project_closure(arena, project, source);
    bool found = false;
    FOR_EACH (file, closure)
        FOR_EACH (include, (*file)->includes)
            found = found || (!include->file && text_matches("@(thrust|cub)/*", include->name));
    arena_free(arena);
    return found;
}

// Any compiler takes NVIDIA's Thrust, and only HIP's takes AMD's.
static void mark_thrust_users(BuildFile *build, const CmakeCommand *command) {
    Arena *arena = build->arena;
    const Project *project = build->output->translation->project;
    const char *folder =
        text_ends_with(build->file->path, ".cmake") ? project->root : path_folder(arena, build->file->path);
    Buffer names = {0};
    FOR_EACH (file, project->files)
        if ((*file)->language == LANGUAGE_CXX && (*file)->is_written &&
            path_is_inside((*file)->path, folder) && includes_thrust(project, *file))
            buffer_printf(&names, "%s\"%s\"", names.length ? " " : "", (*file)->relative);
    if (names.length)
        cmake_append(build, command,
                     arena_printf(arena, "cu2port_compile_as_hip(%s)", buffer_finish(&names, arena)));
}

static bool port_languages(BuildFile *build, const CmakeCommand *command) {
    bool is_project = cmake_is(build, command, "project");
    if (!is_project && !cmake_is(build, command, "@(enable|check)_language"))
        return false;
    for (size_t i = is_project; i < command->arguments.count; i++) {
        if (!cmake_has_argument(build, command, i, "?(\")CUDA?(\")"))
            continue;
        bool is_check = cmake_is(build, command, "check_language");
        if (is_check && !build->is_hip) {
            buildfile_replace(build, command->whole, "set(CMAKE_CUDA_COMPILER c++)");
            continue;
        }
        bool has_cxx = strstr(buildfile_text(build, command->whole), "CXX");
        if (!build->is_hip && has_cxx)
            buildfile_remove(build, command->arguments.items[i]);
        else
            buildfile_replace(build, command->arguments.items[i], build->is_hip ? "HIP" : "CXX");
        if (!is_check)
            cmake_append(build, command, cmake_include_module(build, command));
        if (!is_check && build->is_hip)
            mark_thrust_users(build, command);
    }
    return true;
}

static bool port_package(BuildFile *build, const CmakeCommand *command) {
    if (!(cmake_is(build, command, "find_package") &&
          cmake_has_argument(build, command, 0, "CUDA?(Toolkit)")) &&
        !(cmake_is(build, command, "include") && cmake_has_argument(build, command, 0, "FindCUDA?(Toolkit)")))
        return false;
    bool compiles = build->is_hip && !cmake_has_argument(build, command, 0, "*Toolkit");
    buildfile_replace(build, command->whole,
                      compiles ? "enable_language(HIP)" : cmake_include_module(build, command));
    if (compiles) {
        cmake_append(build, command, cmake_include_module(build, command));
        mark_thrust_users(build, command);
    }
    return true;
}

const char *cmake_hip_library(const BuildFile *build, const char *name) {
    const Library *library = libraries_find(build->arena, arena_printf(build->arena, "-l%s", name));
    if (library)
        return *library->hip ? library->hip : "hip::host";
    return text_matches("@(toolkit|cuda_driver|nvtx3|nvml)", name) ? "hip::host" : NULL;
}

// The commands of the FindCUDA module. True when nothing of the command is left.
static bool port_old_command(BuildFile *build, const CmakeCommand *command) {
    if (cmake_is(build, command, "cuda_@(add_executable|add_library|include_directories)")) {
        buildfile_replace(build, (Span){command->name.start, command->name.start + strlen("cuda_")}, "");
        FOR_EACH (argument, command->arguments)
            if (cmake_matches(build, "OPTIONS", *argument))
                buildfile_warn(build, argument->start, "only FindCUDA's commands take OPTIONS",
                               "move them to target_compile_options");
    } else if (cmake_is(build, command, "cuda_add_cu@(blas|fft)_to_target") && command->arguments.count) {
        const char *library = cmake_is(build, command, "*blas*") ? "blas" : "fft";
        buildfile_replace(build, command->whole,
                          arena_printf(build->arena,
                                       "set_property(TARGET %s APPEND PROPERTY LINK_LIBRARIES %s%s)",
                                       buildfile_text(build, command->arguments.items[0]),
                                       build->is_hip ? "hip" : "CUDA::cu", library));
        return true;
    } else if (cmake_is(build, command, "cuda_select_nvcc_arch_flags")) {
        cmake_remove(build, command);
        return true;
    } else if (cmake_is(build, command, "cuda_@(compile*|wrap_srcs|link_separable*)")) {
        buildfile_warn(build, command->name.start, "this command of FindCUDA has no counterpart",
                       "list the .cu files among a target's sources");
        return true;
    }
    return false;
}

// What chooses NVIDIA's compiler or architectures.
static bool remove_choice(BuildFile *build, const CmakeCommand *command) {
    bool is_read =
        strstr(build->text, "${CMAKE_CUDA_ARCHITECTURES}") || strstr(build->text, "LISTS CMAKE_CUDA_ARCH");
    size_t count = command->arguments.count;
    if ((cmake_is(build, command, "set") &&
         ((cmake_has_argument(build, command, 0, "CMAKE_CUDA_COMPILER") &&
           !cmake_has_argument(build, command, 1, "c++")) ||
          (cmake_has_argument(build, command, 0, "CMAKE_CUDA_ARCHITECTURES") && !is_read))) ||
        (cmake_is(build, command, "set_property") &&
         cmake_has_argument(build, command, 3, "CUDA_ARCHITECTURES")) ||
        (cmake_has_argument(build, command, count - 3, "PROPERTIES") &&
         cmake_has_argument(build, command, count - 2, "CUDA_ARCHITECTURES"))) {
        cmake_remove(build, command);
        return true;
    }
    return false;
}

static const struct {
    const char *before, *name;
    const char *hip, *opencl; // replaces the name's "CUDA"; NULL leaves it
} names[] = {
    {"", "CMAKE_CUDA_@(FLAGS*|STANDARD*|EXTENSIONS|COMPILER?(_LAUNCHER)|VISIBILITY_PRESET)", "HIP", NULL},
    {"", "CMAKE_CUDA_COMPILER_@(LOADED|WORKS)", "HIP", "CU2PORT"}, // CMake's own modules read these too
    {"", "CUDA_@(STANDARD*|EXTENSIONS|COMPILER_LAUNCHER|VISIBILITY_PRESET)", "HIP", NULL},
    {"", "cuda_std_+([0-9])", "hip", "cxx"},
    {"LANGUAGE ", "CUDA", "HIP", "CXX"},
    {"LANGUAGE:", "CUDA", "HIP", "CXX"},
    {"LANGUAGE:CXX,", "CUDA", "HIP", "CXX"},
    {"LANG_AND_ID:", "CUDA", "HIP", "CXX"},
    {"LANG_AND_ID:CUDA,", "NVIDIA", "Clang", "GNU,Clang"},
};

static bool follows(const BuildFile *build, Span span, const char *before) {
    return span.start >= strlen(before) &&
           text_starts_with(build->text + span.start - strlen(before), before);
}

static void port_target_name(BuildFile *build, Span span) {
    const char *name = buildfile_text(build, span);
    const char *library = cmake_hip_library(build, name);
    span.start -= strlen("CUDA::");
    if (!library)
        buildfile_warn(build, span.start, arena_printf(build->arena, "CUDA::%s has no counterpart", name),
                       "port the calls to another library, and link that");
    else if (build->is_hip) // the other names are no targets, so a test for one would fail
        buildfile_replace(build, span, follows(build, span, "TARGET ") ? "hip::host" : library);
}

static void port_name(BuildFile *build, Span span) {
    if (follows(build, span, "CUDA::"))
        port_target_name(build, span);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *ported = build->is_hip ? names[i].hip : names[i].opencl;
        if (!ported || !follows(build, span, names[i].before) || !cmake_matches(build, names[i].name, span))
            continue;
        const char *cuda = strcasestr(buildfile_text(build, span), "cuda");
        if (cuda) {
            span.start = span.end - strlen(cuda);
            span.end = span.start + strlen("cuda");
        }
        buildfile_replace(build, span, ported);
        return;
    }
}

// Names inside a word that was ported as a whole are gone with it.
static bool is_replaced(const BuildFile *build, size_t first_edit, Span span) {
    const FileEdits *file = edits_find(&build->output->translation->edits, build->file->path);
    for (size_t i = first_edit; file && i < file->edits.count; i++)
        if (file->edits.items[i].offset < span.end &&
            span.start < file->edits.items[i].offset + file->edits.items[i].length)
            return true;
    return false;
}

static void port_text(BuildFile *build, Span span, bool goes_to_nvcc) {
    const FileEdits *file = edits_find(&build->output->translation->edits, build->file->path);
    size_t first_edit = file ? file->edits.count : 0;
    words_port(build, span, goes_to_nvcc);
    for (size_t at = span.start; at < span.end; at++) {
        size_t start = at;
        while (at < span.end && cmake_is_name_character(build->text[at]))
            at++;
        if (at > start && (strchr("CcN", build->text[start]) || follows(build, (Span){start, at}, "::")) &&
            !is_replaced(build, first_edit, (Span){start, at}))
            port_name(build, (Span){start, at});
    }
}

static void port_bare_libraries(BuildFile *build, const CmakeCommand *command) {
    for (size_t i = cmake_is(build, command, "target_*"); i < command->arguments.count; i++) {
        Span argument = command->arguments.items[i];
        const char *name = buildfile_text(build, argument);
        // The project may have a target of its own by that name.
        if (cmake_matches(build, "+([A-Za-z_])", argument) && !text_equal(name, "toolkit") &&
            cmake_hip_library(build, name) &&
            !strstr(build->text, arena_printf(build->arena, "add_library(%s ", name)))
            buildfile_replace(build, argument,
                              build->is_hip ? cmake_hip_library(build, name) : "CUDA::toolkit");
    }
}

static void port_command(BuildFile *build, const CmakeCommand *command) {
    if (cmake_is(build, command, "@(message|option)") || cmake_port_question(build, command) ||
        port_languages(build, command) || port_package(build, command) || port_old_command(build, command) ||
        remove_choice(build, command))
        return;
    if (cmake_is(build, command, "?(target_)link_libraries"))
        port_bare_libraries(build, command);
    if (!build->is_hip && cmake_is(build, command, "install") &&
        cmake_has_argument(build, command, 0, "EXPORT"))
        cmake_append(build, command, "set_property(GLOBAL PROPERTY cu2port_is_exported TRUE)");
    bool sets_flags = cmake_is(build, command, "@(set|list|string)") &&
                      (cmake_has_argument(build, command, 0, "*@(CUDA|NVCC)*FLAGS*") ||
                       cmake_has_argument(build, command, 1, "*@(CUDA|NVCC)*FLAGS*"));
    bool goes_to_nvcc = sets_flags || cmake_is(build, command, "*_compile_options");
    const char *text = buildfile_text(build, command->whole);
    build->list_separator = strstr(text, "CMAKE_CUDA_FLAGS") ? " " : ";";
    // A toolchain file may have put there what the HIP compiler needs.
    if (build->is_hip && cmake_is(build, command, "set") &&
        cmake_has_argument(build, command, 0, "CMAKE_CUDA_FLAGS") &&
        cmake_has_argument(build, command, 1, "\"*") && !strstr(text, "${CMAKE_CUDA_FLAGS}"))
        buildfile_insert(build, command->arguments.items[1].start + 1, "${CMAKE_HIP_FLAGS} ");
    FOR_EACH (stretch, command->text)
        port_text(build, *stretch, goes_to_nvcc);
}

// It is installed, and read by the projects that use this one. On OpenCL its targets bring the runtime along.
static void port_package_file_command(BuildFile *build, const CmakeCommand *command) {
    bool finds = cmake_is(build, command, "find_@(dependency|package)") &&
                 cmake_has_argument(build, command, 0, "CUDA?(Toolkit)");
    if (!finds &&
        !(cmake_is(build, command, "enable_language") && cmake_has_argument(build, command, 0, "CUDA")))
        return;
    if (build->is_hip)
        buildfile_replace(build, command->whole, "find_package(hip REQUIRED CONFIG)");
    else
        cmake_remove(build, command);
}

void cmake_port(BuildFile *build) {
    CmakeCommands commands = cmake_read(build);
    bool is_template = text_ends_with(build->file->path, ".in");
    FOR_EACH (command, commands.list)
        (is_template ? port_package_file_command : port_command)(build, command);
    if (commands.end < build->length && !is_template)
        buildfile_warn(build, commands.end,
                       "this command is never closed, so the rest of the file is not ported", "add its ')'");
}
