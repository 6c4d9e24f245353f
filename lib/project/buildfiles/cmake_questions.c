// The ways in which a CMake file asks whether CUDA is there. A port that answered no would quietly build the
// project's fallback, so each gets a yes or an error. Those that read a variable get it from cu2port's
// module.
#include "project/buildfiles/cmake.h"

#include "project/libraries.h"
#include "support/text.h"

static bool port_language_list(BuildFile *build, const CmakeCommand *command) {
    if (!cmake_is(build, command, "get_?(cmake_)property") || !strstr(build->text, "CUDA") ||
        !cmake_find_argument(build, command, "ENABLED_LANGUAGES"))
        return false;
    cmake_append(build, command,
                 arena_printf(build->arena, "list(APPEND %s ${CU2PORT_LANGUAGES})",
                              cmake_argument(build, command, 0)));
    return true;
}

// The names that find_library or find_path looks for follow NAMES or the variable, and end at a keyword.
static const char *wanted_name(const BuildFile *build, const CmakeCommand *command, size_t number) {
    size_t first = 1;
    for (size_t i = 1; i < command->arguments.count; i++)
        first = cmake_has_argument(build, command, i, "NAMES") ? i + 1 : first;
    const char *name = cmake_argument(build, command, first + number);
    return text_matches("*([A-Z_])", name) ? NULL : name;
}

static void answer(BuildFile *build, const CmakeCommand *command, const char *text) {
    buildfile_replace(build, command->whole, cmake_include_module(build, command));
    cmake_append(build, command, text);
}

static bool port_library_search(BuildFile *build, const CmakeCommand *command) {
    Arena *arena = build->arena;
    const char *variable = cmake_argument(build, command, 0), *name;
    for (size_t i = 0; cmake_is(build, command, "find_library") && (name = wanted_name(build, command, i));
         i++) {
        const char *bare = name + (text_starts_with(name, "lib") ? strlen("lib") : 0);
        const Library *library = libraries_find(arena, arena_printf(arena, "-l%s", bare));
        bool is_core = library && !*library->headers;
        if (!library || !(is_core || *(build->is_hip ? library->hip : library->part)))
            continue;
        answer(build, command,
               build->is_hip && !is_core
                   ? arena_printf(arena, "find_library(%s %s HINTS ${hip_LIB_INSTALL_DIR})", variable,
                                  library->hip)
                   : arena_printf(arena, "set(%s ${CUDA_LIBRARIES})", variable));
        return true;
    }
    return false;
}

static bool port_header_search(BuildFile *build, const CmakeCommand *command) {
    const char *name;
    for (size_t i = 0; cmake_is(build, command, "find_path") && (name = wanted_name(build, command, i));
         i++) {
        const Library *library = libraries_find_by_header(build->arena, name);
        if (library ? !*(build->is_hip ? library->hip : library->part)
                    : !text_matches("@(cuda?(_runtime*).h|cub/*.cuh|cuda/std/*)", name))
            continue;
        answer(build, command,
               arena_printf(build->arena, "set(%s \"${CUDA_TOOLKIT_INCLUDE}\")",
                            cmake_argument(build, command, 0)));
        return true;
    }
    return false;
}

static bool refuse_probe(BuildFile *build, const CmakeCommand *command) {
    if (!(cmake_is(build, command, "find_program") && cmake_find_argument(build, command, "nvcc?(.exe)")) &&
        !(cmake_is(build, command, "pkg_@(check_modules|search_module)") &&
          cmake_find_argument(build, command, "cuda?(rt)?([-<>=]*)")) &&
        !(cmake_is(build, command, "check_@(source_compiles|source_runs|compiler_flag|linker_flag)") &&
          cmake_has_argument(build, command, 0, "CUDA")) &&
        !cmake_is(build, command, "check_cuda_compiler_flag"))
        return false;
    buildfile_refuse(
        build, command->name.start, "this looks for NVIDIA's toolkit, which a port does not have",
        "ask with check_language(CUDA) or find_package(CUDAToolkit), or build it under 'cu2port env'");
    return true;
}

// Often it only chooses among places to look, so it is no error.
static void warn_of_place(BuildFile *build, const CmakeCommand *command) {
    if (cmake_is(build, command, "?(else)if") &&
        cmake_find_argument(build, command, "@(*ENV{CUDA_@(HOME|PATH|ROOT)}*|/@(usr/local|opt)/cuda*)"))
        buildfile_warn(build, command->name.start, "this tests for the place of NVIDIA's toolkit",
                       "see that the other branch still builds the kernels");
}

bool cmake_port_question(BuildFile *build, const CmakeCommand *command) {
    warn_of_place(build, command);
    return port_language_list(build, command) || port_library_search(build, command) ||
           port_header_search(build, command) || refuse_probe(build, command);
}
