#include "project/toolkit.h"

#include "frontend/unit.h"
#include "support/path.h"
#include "support/process.h"
#include "support/quote.h"
#include "support/strings.h"
#include "support/text.h"

#include <stdlib.h>

#define GUARD_FLAG "--pre-include="
#define GUARD_HEADER "/wrong_compiler.h"

static const char *inherited(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

const char *toolkit_folder(Arena *arena, const Installation *installation, Target target) {
    return path_join(arena, installation->archives, target == TARGET_HIP ? "cuda-hip" : "cuda");
}

const char *toolkit_library_flag(Arena *arena, const Installation *installation, Target target) {
    return arena_printf(arena, "-L%s/lib64", toolkit_folder(arena, installation, target));
}

const char *toolkit_describe(Arena *arena, const Installation *installation, Target target,
                             const NvccCommand *flags) {
    const char *folder = toolkit_folder(arena, installation, target);
    return arena_printf(arena,
                        "#$ TOP=%s\n#$ PATH=%s\n#$ INCLUDES=\"-I%s/include\"\n#$ LIBRARIES=%s\n"
                        "#$ cu2port -arch compute_%u\n",
                        folder, inherited("PATH"), folder,
                        quote_for_shell(arena, toolkit_library_flag(arena, installation, target)),
                        (flags->cuda_arch ? flags->cuda_arch : UNIT_DEFAULT_CUDA_ARCH) / 10);
}

static Strings preset_flags(Arena *arena, const char *variable) {
    Strings all = quote_split_words(arena, inherited(variable)), kept = {0};
    FOR_EACH (word, all)
        if (!text_matches(GUARD_FLAG "*" GUARD_HEADER, *word))
            VECTOR_PUSH(arena, &kept, *word);
    return kept;
}

Strings toolkit_with_preset_flags(Arena *arena, Strings words) {
    Strings all = preset_flags(arena, "NVCC_PREPEND_FLAGS");
    strings_add_all(arena, &all, words);
    strings_add_all(arena, &all, preset_flags(arena, "NVCC_APPEND_FLAGS"));
    return all;
}

static Variable extended(Arena *arena, const char *name, const char *first, const char *separator) {
    const char *rest = inherited(name);
    return (Variable){name, arena_printf(arena, "%s%s%s", first, *rest ? separator : "", rest)};
}

Variables toolkit_environment(Arena *arena, const Installation *installation, Target target) {
    static const char *const roots[] = {"CUDA_HOME", "CUDA_PATH",         "CUDA_ROOT",
                                        "CUDAPATH",  "CUDA_INSTALL_PATH", "CUDAToolkit_ROOT"};
    const char *folder = toolkit_folder(arena, installation, target);
    Variables variables = {0};
    for (size_t i = 0; i < COUNT_OF(roots); i++)
        VECTOR_PUSH(arena, &variables, (Variable){roots[i], folder});
    VECTOR_PUSH(arena, &variables, (Variable){"CUDACXX", path_join(arena, folder, "bin/nvcc")});
    VECTOR_PUSH(arena, &variables,
                extended(arena, "PATH", arena_printf(arena, "%s/bin:%s/host", folder, folder), ":"));
    VECTOR_PUSH(arena, &variables,
                extended(arena, "NVCC_PREPEND_FLAGS",
                         arena_printf(arena, GUARD_FLAG "\"%s" GUARD_HEADER "\"", folder), " "));
    const char *toolchain = inherited("CMAKE_TOOLCHAIN_FILE");
    if (!*toolchain || path_is_inside(toolchain, installation->archives))
        VECTOR_PUSH(arena, &variables,
                    (Variable){"CMAKE_TOOLCHAIN_FILE", path_join(arena, folder, "toolchain.cmake")});
    // Precompiled headers are kept by the compiler's own file, which the PATH is about to hide.
    const char *compiler = process_find_program(arena, "c++");
    if (!*inherited("CU2PORT_CXX") && compiler)
        VECTOR_PUSH(arena, &variables, (Variable){"CU2PORT_CXX", compiler});
    return variables;
}
