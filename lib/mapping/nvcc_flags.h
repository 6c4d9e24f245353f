// nvcc's command line, read into what each later step needs. clang's and GCC's spellings are taken too.
#pragma once

#include "support/diagnostics.h"

typedef enum {
    NVCC_TAKES_NONE,
    NVCC_TAKES_VALUE,    // -arch X or -arch=X
    NVCC_TAKES_JOINED,   // those, or -IX
    NVCC_TAKES_OPTIONAL, // -O or -O3
} NvccTakes;

typedef enum {
    NVCC_IGNORED,
    NVCC_REFUSED,
    NVCC_HOST, // the host compiler takes it, by its short name
    NVCC_COMPILE,
    NVCC_DEVICE_COMPILE,
    NVCC_DEVICE_LINK,
    NVCC_ARCHIVE,
    NVCC_MODULE, // its value is the flag's name, which without the dash is the file's extension
    NVCC_RUN,
    NVCC_RUN_ARGUMENTS,
    NVCC_PREPROCESS,
    NVCC_HOST_SOURCE, // preprocess into a file that the host compiler takes
    NVCC_DEPENDENCIES_ONLY,
    NVCC_DEPENDENCIES,
    NVCC_DEPENDENCY_FILE,
    NVCC_DEPENDENCY_TARGET,
    NVCC_DEPENDENCY_PHONY,
    NVCC_OUTPUT,
    NVCC_OUTPUT_FOLDER,
    NVCC_LANGUAGE,
    NVCC_STANDARD,
    NVCC_MACRO,
    NVCC_INCLUDE_FOLDER,
    NVCC_INCLUDE_FILE,
    NVCC_LIBRARY,
    NVCC_LIBRARY_FOLDER,
    NVCC_OPTIMIZE,
    NVCC_HOST_OPTIONS,
    NVCC_LINKER_OPTIONS,
    NVCC_HOST_COMPILER,
    NVCC_OPTIONS_FILE,
    NVCC_ARCHITECTURE,
    NVCC_RELOCATABLE,
    NVCC_FAST_MATH,
    NVCC_CONTRACTION,
    NVCC_DEFAULT_STREAM,
    NVCC_FORWARD_UNKNOWN,
    NVCC_VERBOSE,
    NVCC_VERSION,
    NVCC_ACTION_COUNT
} NvccAction;

typedef struct {
    const char *short_name, *long_name;
    NvccTakes takes;
    NvccAction action;
    const char *action_name;
} NvccFlag;

// The table ends with a row of NULLs.
const NvccFlag *nvcc_flags(void);
// *value is the value that the word itself holds, or NULL.
const NvccFlag *nvcc_flag_find(const char *word, const char **value);

// Whether it is understood inside -Xcompiler too.
bool nvcc_flag_matters_beyond_host(const NvccFlag *flag);
// How the flags start that are not in the table, and go to the host compiler.
Strings nvcc_host_prefixes(void);
// What nvcc's own -Werror takes.
Strings nvcc_warning_kinds(void);
// The value of -arch or -gencode as __CUDA_ARCH__ has it; 0 when it names no number.
unsigned nvcc_architecture_of(const char *value);

// The release that CUDART_VERSION names.
#define NVCC_MAJOR "12"
#define NVCC_MINOR "0"
// CMake looks for the end of the first line, and makefiles for the fourth or the last.
#define NVCC_VERSION_TEXT                                                                                    \
    "cu2port " CU2PORT_VERSION ", standing in for nvcc: NVIDIA (R) Cuda compiler driver\n"                   \
    "It is no product of NVIDIA, and needs none.\nIt translates CUDA to HIP or OpenCL.\n"                    \
    "Cuda compilation tools, release " NVCC_MAJOR "." NVCC_MINOR ", V" NVCC_MAJOR "." NVCC_MINOR ".0"

typedef enum { LANGUAGE_NONE, LANGUAGE_CUDA, LANGUAGE_CXX, LANGUAGE_C } Language;

typedef struct {
    const char *extension;
    Language language;
} NvccExtension;

// The table ends with a row of NULLs.
const NvccExtension *nvcc_extensions(void);
// By its extension; LANGUAGE_NONE for headers, objects and all else.
Language nvcc_language_of(const char *path);

typedef struct {
    const char *flag;  // -D, -U, -I, -isystem, -iquote, -idirafter or -include
    const char *value; // a path is relative to the working folder, or absolute
} PreprocessorFlag;

typedef struct {
    bool given[NVCC_ACTION_COUNT];
    const char *value[NVCC_ACTION_COUNT]; // the last one given, or NULL
    Language language;                    // from -x
    VECTOR(PreprocessorFlag) preprocessor;
    Strings host;   // for the host compiler, when it compiles and when it links
    Strings inputs; // sources, objects and archives, with the linker's flags in their places between them
    Strings options_files; // those that were read
    Strings amd_architectures;
    unsigned cuda_arch; // the highest one named, as __CUDA_ARCH__ has it; or 0
    bool relocatable, no_contraction, per_thread_stream;
} NvccCommand;

// Adds to the command, which starts zeroed. Relative paths are taken from `folder`, which may be ".".
bool nvcc_parse(Arena *arena, Strings words, const char *folder, NvccCommand *command, Diagnostics *diags);
// As if the other's flags followed the command's own.
void nvcc_add(Arena *arena, NvccCommand *command, const NvccCommand *more);

static inline bool nvcc_flag_names_path(const PreprocessorFlag *flag) {
    return flag->flag[1] != 'D' && flag->flag[1] != 'U';
}

// An -isystem folder that is not the system's own. Its headers may hold CUDA, so it counts as a last -I.
bool nvcc_flag_is_late_folder(const PreprocessorFlag *flag);

// What decides how a CUDA file parses, in clang's spelling.
Strings nvcc_parser_flags(Arena *arena, const NvccCommand *command);
