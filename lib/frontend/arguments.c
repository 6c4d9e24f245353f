// The command line on which clang reads CUDA as nvcc does, but against cu2port's declarations.
#include "frontend/unit.h"

#include "frontend/lookups.h"
#include "mapping/nvcc_flags.h"
#include "support/file.h"
#include "support/path.h"
#include "support/process.h"
#include "support/quote.h"
#include "support/strings.h"
#include "support/text.h"

Strings unit_nvcc_macros(Arena *arena) {
    Strings macros = {0};
    STRINGS_ADD(arena, &macros, "-D__CUDACC__=1", "-D__NVCC__=1", ("-D__CUDACC_VER_MAJOR__=" NVCC_MAJOR),
                ("-D__CUDACC_VER_MINOR__=" NVCC_MINOR), "-D__CUDACC_VER_BUILD__=0",
                "-D__CUDACC_EXTENDED_LAMBDA__=1", "-D__CUDACC_RELAXED_CONSTEXPR__=1");
    return macros;
}

bool unit_is_toolkit_folder(Arena *arena, const char *folder) {
    return file_exists(path_join(arena, folder, "crt/host_defines.h")) ||
           file_exists(path_join(arena, folder, "../crt/host_defines.h"));
}

static void add_user_flags(Arena *arena, Strings *arguments, Strings flags) {
    for (size_t at = 0; at < flags.count;) {
        const char *folder;
        size_t length = lookups_folder_flag(flags, at, &folder);
        if (length && unit_is_toolkit_folder(arena, folder))
            at += length;
        else
            VECTOR_PUSH(arena, arguments, flags.items[at++]);
    }
}

Strings unit_clang_arguments(Arena *arena, const UnitOptions *options, Side side) {
    Strings arguments = {0};
    // An installed toolkit would change which function a launch calls, so clang is sent where none is.
    STRINGS_ADD(arena, &arguments, "-x", "cuda", "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent",
                "--cuda-gpu-arch=sm_80", "--cuda-feature=+ptx80", "-resource-dir", CU2PORT_CLANG_RESOURCES,
                "-std=gnu++17", "-fbracket-depth=1024");
    // This also silences the warnings that clang makes errors and nvcc does not: `register`, narrowing.
    STRINGS_ADD(arena, &arguments, "-Wno-everything", "-fno-spell-checking", "-ferror-limit=50");
    STRINGS_ADD(arena, &arguments, side == SIDE_HOST ? "--cuda-host-only" : "--cuda-device-only");
    // clang knows fewer architectures than nvcc, and only the macro matters.
    unsigned arch = options->cuda_arch ? options->cuda_arch : UNIT_DEFAULT_CUDA_ARCH;
    if (side == SIDE_DEVICE)
        STRINGS_ADD(arena, &arguments, "-U__CUDA_ARCH__", arena_printf(arena, "-D__CUDA_ARCH__=%u", arch));
    strings_add_all(arena, &arguments, unit_nvcc_macros(arena));
    STRINGS_ADD(arena, &arguments,
                arena_printf(arena, "-DCU2PORT_WARP_SIZE=%u", options->warp_size ? options->warp_size : 32));
    STRINGS_ADD(arena, &arguments, "-isystem", path_join(arena, options->headers, "parse"), "-isystem",
                path_join(arena, options->headers, "cuda"), "-include",
                path_join(arena, options->headers, "cuda/cuda_runtime.h"));
    // precompiled_obtain has seen that it is fresh, and that the flags agree.
    if (options->precompiled[side])
        STRINGS_ADD(arena, &arguments, "-include-pch", options->precompiled[side], "-Xclang",
                    "-fno-validate-pch");
    add_user_flags(arena, &arguments, options->flags);
    strings_add_all(arena, &arguments, options->repairs);
    return arguments;
}

Strings unit_host_arguments(Arena *arena, const UnitOptions *options, bool is_c) {
    Strings arguments = {0}, flags = {0};
    STRINGS_ADD(arena, &arguments, "-x", is_c ? "c" : "c++", "-resource-dir", CU2PORT_CLANG_RESOURCES,
                "-Wno-everything", "-Werror=implicit-function-declaration", "-fno-spell-checking", "-isystem",
                path_join(arena, options->headers, "cuda"));
    FOR_EACH (flag, options->flags)
        if (!is_c || !text_starts_with(*flag, "-std="))
            VECTOR_PUSH(arena, &flags, *flag);
    add_user_flags(arena, &arguments, flags);
    return arguments;
}

Strings unit_list_headers(Arena *arena, const UnitOptions *options, Side side) {
    Strings command = {0};
    STRINGS_ADD(arena, &command, CU2PORT_CLANG);
    strings_add_all(arena, &command, unit_clang_arguments(arena, options, side));
    STRINGS_ADD(arena, &command, "-MM", "-MG", "-MT", "x", "-MF", "-", options->path);
    ProcessResult result;
    Strings words =
        quote_split_words(arena, process_capture(arena, command, &result) ? result.output.bytes : "");
    Strings headers = {0};
    FOR_EACH (word, words)
        if (file_exists(*word) && !path_is_inside(path_real(arena, *word), options->headers))
            strings_add_once(arena, &headers, *word);
    return headers;
}
