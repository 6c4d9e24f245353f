// One build file while it is ported, and the steps that work on it.
#pragma once

#include "project/output/output.h"

// Heads what is added to a makefile. A file that holds it is not ported again.
#define BUILDFILE_MARK "# Added by cu2port."

typedef struct {
    size_t start, end;
} Span;

typedef VECTOR(Span) Spans;

typedef struct {
    Arena *arena;
    Output *output;
    const ProjectFile *file;
    const char *text;
    size_t length;
    bool is_cmake, is_hip;
    Diagnostics *diags;
    size_t edited_end;          // of the last replacement
    bool uses_preamble;         // an edit names a variable that an added line must define
    bool is_relocatable;        // -dc or -rdc was seen
    bool links_toolkit;         // one of CUDA's libraries was seen
    const char *list_separator; // between the flags that take the place of one
} BuildFile;

const char *buildfile_text(const BuildFile *build, Span span);
const char *buildfile_newline(const BuildFile *build);
void buildfile_replace(BuildFile *build, Span span, const char *text);
void buildfile_insert(BuildFile *build, size_t offset, const char *text);
// With the blanks on one side of it.
void buildfile_remove(BuildFile *build, Span span);
void buildfile_warn(BuildFile *build, size_t offset, const char *message, const char *advice);
void buildfile_refuse(BuildFile *build, size_t offset, const char *message, const char *advice);

// words.c: the words of command lines and of the variables that hold parts of them.
// After the reference, such as $(NAME), that starts here; or `at` when none does.
size_t words_skip_reference(const BuildFile *build, size_t at, size_t limit);
size_t words_end(const BuildFile *build, size_t at, size_t limit);
Spans words_split(const BuildFile *build, Span span);
bool words_is_nvcc(const char *word);
// Ports the compiler's name, flags, libraries and paths. Short flags count only where they go to nvcc.
void words_port(BuildFile *build, Span span, bool goes_to_nvcc);

// flags.c: returns the end of the flag that starts here, with its value; or `at` when it is not nvcc's.
size_t flags_port(BuildFile *build, size_t at, size_t limit, bool goes_to_nvcc);

// What a makefile must know of the others.
typedef struct {
    Strings nvcc_variables; // that some makefile sets to nvcc
    Strings host_users;     // C and C++ sources that include a CUDA header
} MakeContext;

void make_survey(BuildFile *build, MakeContext *context, Arena *arena);
void make_port(BuildFile *build, const MakeContext *context);
void cmake_port(BuildFile *build);
