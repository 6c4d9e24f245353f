// The files that a command works on: those named, those in the trees named, and the headers they include.
#pragma once

#include "mapping/nvcc_flags.h"
#include "project/installation.h"
#include "support/file.h"
#include <stdint.h>

// Far above any real source file. A larger one is refused.
enum { PROJECT_SOURCE_SIZE_LIMIT = 64 << 20 };

// The output keeps what it needs of cu2port, and the outside headers, in this folder.
#define PROJECT_OWN_FOLDER "cu2port"

typedef enum {
    ROLE_OTHER,  // copied as it is
    ROLE_CODE,   // a source or a header
    ROLE_LINK,   // a symbolic link, mirrored as one
    ROLE_FOLDER, // an empty folder
} FileRole;

typedef struct ProjectFile ProjectFile;

typedef struct {
    uint32_t offset, length; // of the name, with its quotes or angle brackets; 0 when a macro gives it
    const char *name;
    const char *found; // the path by which a compiler would open it; NULL for system and missing headers
    ProjectFile *file; // NULL likewise
    bool is_quoted;
    bool is_relative;    // found beside the includer, or by a relative -I: it would be lost in a move
    bool is_conditional; // inside an #if other than an include guard
} Include;

struct ProjectFile {
    const char *path;     // the real one, which edits and maps go by
    const char *shown;    // as the user spelled it, for messages
    const char *relative; // its place in the output
    const char *stamp;    // of a file whose text has been read
    FileRole role;
    Language language; // how it is compiled; LANGUAGE_NONE for what is only included
    const NvccCommand *flags;
    const ProjectFile *unsure_build_file; // one that names an architecture for it that cannot be told
    VECTOR(Include) includes;
    FileText hip_edits; // serialized, under the name `shown`: a tree holds too many to keep as an EditSet
    bool is_named;      // on the command line itself
    bool is_found;      // only through an #include: neither named nor in a tree
    bool is_outside;    // a header from outside the trees
    bool is_included;   // by another file
    bool is_unlisted;   // a .cu file that the compile database leaves out
    bool has_main;
    bool has_computed_include;  // as in `#include MACRO`
    bool mentions_cuda;         // though no .cu file, it holds kernels or launches
    bool has_kernel_code;       // and not only their declarations
    bool mentions_architecture; // __CUDA_ARCH__
    bool holds_stubs;           // it is the result of a translation to OpenCL
    bool is_product;            // of an earlier build; set when an output folder is planned
    bool failed;
    bool is_written; // set when the output is planned
};

typedef VECTOR(ProjectFile *) ProjectFiles;

typedef struct {
    const Installation *installation;
    Strings paths;
    const NvccCommand *flags; // for every file, after those of the database
    const char *database;     // compile_commands.json or its folder, or NULL
    const char *skipped;      // a folder that is no part of the trees: the output's
    bool is_in_place;         // nor is what an earlier translation added to them
    // As for a compiler: each path is compiled as its extension or -x says, and no flag is guessed.
    bool is_literal;
    // Leaves out files and folders of the trees; may be NULL.
    bool (*is_excluded)(void *context, const char *real_path);
    unsigned jobs; // 0 for one a processor
    // Told before the first job and after each; may be NULL.
    void (*progress)(void *context, size_t done, size_t total);
    void *context;
} ProjectOptions;

typedef struct {
    Arena *arena;
    ProjectOptions options;
    const char *root;   // the real folder that the output mirrors
    ProjectFiles files; // in a fixed order
    Map by_path;
    Strings system_headers; // the names of the included headers that are not the project's
    Map added_earlier;      // in place: the real paths of the files that are cu2port's
    bool has_tree;
    Strings *reads; // in a job whose result will be cached: the files that its parser read
} Project;

// NULL, with errors, when a path or the database cannot be read, or nothing in them is source. A single
// file that cannot be taken is reported and marked as failed.
Project *project_load(Arena *arena, const ProjectOptions *options, Diagnostics *diags);

// Whether the name is that of a source or a header.
bool project_is_code(const char *path);
// Whether it is one that make or CMake reads unasked.
bool project_is_build_file(const char *path);
// The one that make reads in this real folder, or NULL.
const ProjectFile *project_makefile_in(Arena *arena, const Project *project, const char *folder);
// Returns the file at this path, which is added as an outside header when it is new.
ProjectFile *project_file(Project *project, const char *path);
// Reads a source file to analyse it, or says why it cannot be taken.
bool project_read(Arena *arena, const ProjectFile *file, FileText *text, Diagnostics *diags);
// Those compiled as CUDA.
ProjectFiles project_units(const Project *project);
// The file, and then all that it includes, directly or not.
ProjectFiles project_closure(Arena *arena, const Project *project, const ProjectFile *file);
