// The files that a translation makes, and the three ways to deliver them.
#pragma once

#include "project/translation.h"

typedef enum { OUTPUT_FOLDER, OUTPUT_IN_PLACE, OUTPUT_DIFF } OutputMode;

// Exactly one of `file`, `copied` and `text` says what it holds.
typedef struct {
    const char *relative;
    const ProjectFile *file; // mirrored, with its edits
    const char *copied;      // the path of one of cu2port's own files
    const char *text;
    unsigned mode; // for `text`; 0 for an ordinary file
} OutputFile;

typedef struct {
    Translation *translation;
    OutputMode mode;
    bool keeps_failed; // a HIP file with errors is written too, with the refused text as it was
    bool has_cmake;    // a CMake file of the project's includes one of cu2port's modules
    VECTOR(OutputFile) files;
    size_t changed, added; // the user's files with edits; the files that are not the user's
} Output;

// Start with the first three fields. Adds the edits that moving a file calls for, and writes nothing.
bool output_plan(Output *output, Diagnostics *diags);
void output_add_text(Output *output, const char *relative, const char *text, unsigned mode);
// Adds one of cu2port's own files, or a folder of them.
void output_add_own(Output *output, const char *path, const char *relative);

bool output_content(Arena *arena, const Output *output, const OutputFile *file, FileText *text,
                    Diagnostics *diags);
unsigned output_file_mode(const OutputFile *file);
// Where the file lies when the output takes the place of its input.
const char *output_place(Arena *arena, const Output *output, const OutputFile *file);

// Refuses, before it writes anything, to overwrite an input or to follow a link out of the folder.
bool output_write_folder(const Output *output, const char *folder, Diagnostics *diags);
// Each file is wholly old or wholly new at any moment, and none changes unless all could be written.
bool output_write_in_place(const Output *output, Diagnostics *diags);
// Paths in the diff are relative to the first of these that holds the project: the top of the working
// folder's git repository, the working folder, the project's root.
bool output_diff(const Output *output, Buffer *out, Diagnostics *diags);
