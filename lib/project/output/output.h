// The files that a translation makes, and the three ways to deliver them.
#pragma once

#include "project/translation.h"

typedef enum { OUTPUT_FOLDER, OUTPUT_IN_PLACE, OUTPUT_DIFF } OutputMode;

// What to do where the user's edits conflict with the translation, or a file of theirs is in its way.
typedef enum { CONFLICTS_STOP, CONFLICTS_MARK, CONFLICTS_REPLACE } ConflictPolicy;

// Exactly one of `file`, `copied` and `text` says what it holds.
typedef struct {
    const char *relative;
    const ProjectFile *file; // mirrored, with its edits
    const char *copied;      // the path of one of cu2port's own files
    const char *text;
    const char *link;          // where it leads, when `file` is a link
    const ProjectFile *source; // the user's file that it comes from, if there is just one
    bool is_for_build;         // it is there only to build the files of this run as a whole
    bool is_notice;            // it is only to be read
} OutputFile;

typedef struct {
    Translation *translation;
    OutputMode mode;
    ConflictPolicy conflicts;
    bool keeps_failed;         // a HIP file with errors is written too, with the refused text as it was
    bool has_cmake;            // a CMake file of the project's includes one of cu2port's modules
    bool refreshes;            // a makefile runs share/standalone/refresh
    Strings makefiles;         // their places
    Strings generated_sources; // patterns for the names of the sources that makefiles make
    VECTOR(OutputFile) files;
    size_t changed, added;            // the user's files with edits; the files that are not the user's
    size_t merged, removed, restored; // of what an earlier translation wrote
} Output;

// Start with the first four fields. Adds the edits that moving a file calls for, and writes nothing.
bool output_plan(Output *output, Diagnostics *diags);
void output_add_text(Output *output, const char *relative, const char *text);
// Adds one of cu2port's own files, or a folder of them.
void output_add_own(Output *output, const char *path, const char *relative);

bool output_content(Arena *arena, const Output *output, const OutputFile *file, FileText *text,
                    Diagnostics *diags);
// 0 for the umask's.
unsigned output_file_mode(const OutputFile *file);
// Whether it is a file of the user's that is no source, and has no edits.
bool output_is_plain_copy(const Output *output, const OutputFile *file);

// Brings the folder, which in place is the project's root, up to date, and keeps the user's edits. Each file
// is wholly old or wholly new at any moment, and none changes unless all could be written.
bool output_write(Output *output, const char *folder, Diagnostics *diags);
// Paths in the diff are relative to the first of these that holds the project: the top of the working
// folder's git repository, the working folder, the project's root.
bool output_diff(Output *output, Buffer *out, Diagnostics *diags);
