#include "project/compiler.h"

#include "frontend/unit.h"
#include "hip/translate.h"
#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

Strings compiler_common_flags(Arena *arena, Target target, const NvccCommand *flags) {
    Strings words = {0};
    strings_add_all(arena, &words, flags->host);
    if (target != TARGET_HIP)
        return words;
    FOR_EACH (name, flags->amd_architectures)
        STRINGS_ADD(arena, &words, arena_printf(arena, "--offload-arch=%s", *name));
    if (flags->relocatable)
        STRINGS_ADD(arena, &words, "-fgpu-rdc");
    return words;
}

Strings compiler_link_flags(Arena *arena, ProjectFiles sources) {
    Strings words = {0};
    FOR_EACH (source, sources)
        if (strings_contain((*source)->flags->host, "-fopenmp"))
            strings_add_once(arena, &words, "-fopenmp");
    return words;
}

static void add_hip_flags(const Compiler *compiler, const ProjectFile *file, Strings *words) {
    Arena *arena = compiler->arena;
    if (compiler->headers)
        STRINGS_ADD(arena, words, "-isystem", path_join(arena, compiler->headers, "hip"));
    if (file->language != LANGUAGE_CUDA) {
        STRINGS_ADD(arena, words, "-D__HIP_PLATFORM_AMD__");
        return;
    }
    // nvcc takes these, where clang stops.
    STRINGS_ADD(arena, words, "-Wno-register", "-Wno-c++11-narrowing");
    // A lane may pass a value that it never set, for a shuffle to replace.
    STRINGS_ADD(arena, words, "-Xclang", "-no-enable-noundef-analysis");
    // Unlike cudaError_t, hipError_t is [[nodiscard]].
    STRINGS_ADD(arena, words, "-Wno-unused-result", "-Wno-unused-value");
    if (file->flags->given[NVCC_FAST_MATH])
        STRINGS_ADD(arena, words, "-fgpu-flush-denormals-to-zero", "-fcuda-approx-transcendentals");
    if (file->flags->no_contraction)
        STRINGS_ADD(arena, words, "-ffp-contract=off");
    if (file->flags->per_thread_stream)
        STRINGS_ADD(arena, words, "-fgpu-default-stream=per-thread");
}

Strings compiler_unit_flags(Arena *arena) {
    Strings words = unit_nvcc_macros(arena);
    // nvcc respells the host code before g++ sees it, which hides such faults as a name that changes meaning.
    STRINGS_ADD(arena, &words, "-fpermissive");
    return words;
}

static void add_opencl_flags(const Compiler *compiler, const ProjectFile *file, Strings *words) {
    Arena *arena = compiler->arena;
    STRINGS_ADD(arena, words, "-isystem", path_join(arena, compiler->headers, "cuda"));
    if (file->flags->per_thread_stream)
        STRINGS_ADD(arena, words, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
    if (file->language != LANGUAGE_CUDA)
        return;
    strings_add_all(arena, words, compiler_unit_flags(arena));
    if (file->flags->relocatable)
        STRINGS_ADD(arena, words, "-D__CUDACC_RDC__");
}

// hipcc takes a word that ends in .cuh for a source, unless it starts with a dash.
static void join_forced_include(Arena *arena, Strings *words) {
    const char **last = &words->items[words->count - 1];
    if (words->count > 1 && text_equal(last[-1], "-include")) {
        last[-1] = arena_printf(arena, "-include%s", *last);
        words->count--;
    }
}

static void add_preprocessor_flags(const Compiler *compiler, const ProjectFile *file, Strings *words) {
    Arena *arena = compiler->arena;
    bool is_hip = compiler->target == TARGET_HIP;
    bool wants_declarations = file->language == LANGUAGE_CUDA;
    FOR_EACH (flag, file->flags->preprocessor) {
        if (wants_declarations && text_equal(flag->flag, "-include")) {
            STRINGS_ADD(arena, words, "-include", is_hip ? "hip/hip_runtime.h" : "cu2port/unit.h");
            wants_declarations = false;
        }
        if (!nvcc_flag_names_path(flag))
            STRINGS_ADD(arena, words,
                        arena_printf(arena, "%s%s", flag->flag,
                                     is_hip ? hip_translate_settings(arena, flag->value) : flag->value));
        else if (!unit_is_toolkit_folder(arena, flag->value))
            compiler->add_path(compiler->context, flag, words);
        if (is_hip)
            join_forced_include(arena, words);
    }
}

Strings compiler_flags(const Compiler *compiler, const ProjectFile *file) {
    Arena *arena = compiler->arena;
    Strings words = {0};
    const char *standard = file->flags->value[NVCC_STANDARD];
    bool is_c = file->language == LANGUAGE_C;
    if (standard && is_c == !strstr(standard, "++"))
        STRINGS_ADD(arena, &words, arena_printf(arena, "-std=%s", standard));
    else if (!is_c)
        STRINGS_ADD(arena, &words, "-std=gnu++17");
    if (compiler->target == TARGET_HIP)
        add_hip_flags(compiler, file, &words);
    else
        add_opencl_flags(compiler, file, &words);
    add_preprocessor_flags(compiler, file, &words);
    strings_add_all(arena, &words, compiler_common_flags(arena, compiler->target, file->flags));
    return words;
}
