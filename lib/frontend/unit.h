// One CUDA source file parsed by libclang, against cu2port's own declarations and no toolkit.
#pragma once

#include "support/diagnostics.h"

#include <clang-c/Index.h>

typedef struct {
    const char *path;
    Strings flags;              // clang's spelling: -I, -D, -U, -include, -std and the like
    const char *headers;        // the runtime-headers folder
    unsigned cuda_arch;         // the device side's __CUDA_ARCH__, such as 800; 0 for the default
    unsigned warp_size;         // 32 or 64; 0 for 32
    bool is_device_only;        // no host code is made from it
    const char *precompiled[2]; // set by unit_parse: each side's precompiled header, or NULL
    Strings repairs; // set by unit_parse: arguments that show clang same-length repairs of the files
} UnitOptions;

// The other units of a program with relocatable device code.
typedef VECTOR(UnitOptions) Peers;

enum { UNIT_DEFAULT_CUDA_ARCH = 800, UNIT_LINK_MARK = '@' };

typedef enum { SIDE_HOST, SIDE_DEVICE } Side;

// The place of a name that lacks `template` before it; see templates.h.
typedef struct {
    const char *path;
    size_t offset;
} MissingKeyword;

typedef struct {
    Arena *arena; // lives as long as the unit
    UnitOptions options;
    CXIndex index;
    // The top-level cursors of each include every function template instantiation, with its body.
    CXTranslationUnit device;
    CXTranslationUnit host; // the same as `device` when none of the user's files tests __CUDA_ARCH__
    Strings files;          // the unit's own and each non-system header that either side read, once
    Strings reads;          // every file that went into it, system headers too, with repeats
    const char *scratch;    // the folder of the repairs, or NULL
    bool has_children;      // device code launches kernels or calls the runtime; see children.h
    VECTOR(MissingKeyword) missing_keywords;
} Unit;

// NULL, with located errors, when either side does not parse.
Unit *unit_parse(const UnitOptions *options, Diagnostics *diags);
// The device side, as far as clang can make sense of it; NULL only when libclang fails. Not for translation.
Unit *unit_parse_despite_errors(const UnitOptions *options);
// Likewise, a source for the host's C or C++ compiler.
Unit *unit_parse_host_source(const UnitOptions *options, bool is_c);
void unit_free(Unit *unit);

// The arguments, without the program's name or the file's, that make clang see this side as libclang did.
Strings unit_clang_arguments(Arena *arena, const UnitOptions *options, Side side);

// Likewise, for a source that is not CUDA.
Strings unit_host_arguments(Arena *arena, const UnitOptions *options, bool is_c);

// The user's headers that clang's preprocessor reads for this side, as far as it gets.
Strings unit_list_headers(Arena *arena, const UnitOptions *options, Side side);
// Tells a unit from the others of its program, wherever its file lies.
const char *unit_link_tag(Arena *arena, const char *path);
// A device variable's name across units: the linker's, the mark, and the tag of the unit that defines it.
const char *unit_link_name(Arena *arena, const char *linker_name, const char *tag);

// The -D flags by which nvcc makes itself known. A host compiler needs them to take the same branches.
Strings unit_nvcc_macros(Arena *arena);
// Whether it holds a real toolkit's headers, which must never be found in place of ours.
bool unit_is_toolkit_folder(Arena *arena, const char *folder);
