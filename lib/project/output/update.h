// What must happen to each file of a folder so that it holds a planned output, with the user's edits.
#pragma once

#include "project/manifest.h"
#include "project/output/output.h"

typedef enum { ACTION_KEEP, ACTION_WRITE, ACTION_REMOVE } Action;

// What lies at a place of the folder.
typedef struct {
    FileState state;
    const char *stamp;   // changes when it does
    const char *blocker; // the place of something above it that is no folder, or NULL
} Found;

typedef struct {
    const char *relative;
    const OutputFile *file; // NULL for what the output no longer has
    FileState wanted;
    Found found;
    Action action;
    FileText merged; // written in place of the file's own text, unless its bytes are NULL
    unsigned mode;
    bool is_renamed; // its edits go into another file, which must be there first
    bool saves_old;  // what is there moves to the update's backup folder
} Change;

typedef struct {
    Arena *arena;
    Output *output;
    const char *folder;
    const char *backup; // relative to the folder; it is not there yet
    Manifest earlier, next;
    VECTOR(Change *) changes;
    Map by_name;
    Diagnostics *diags;
} Update;

// Start with the first three fields and `diags`. It writes nothing, and reports every conflict.
bool update_plan(Update *update);
// The text that a change writes.
bool update_content(Arena *arena, const Update *update, const Change *change, FileText *text);
const char *update_path(Arena *arena, const Update *update, const char *relative);

// found.c
Found update_examine(const Update *update, const char *relative);
const char *update_stamp(Arena *arena, const char *path);
// False when the planned file cannot be read, which is reported.
bool update_wanted_state(const Update *update, const OutputFile *file, FileState *state);

// stale.c
// Names this run's paths in the manifest.
const char *stale_input_name(const Update *update);
// The earlier entries that are not planned: those that are no longer wanted are returned, and those of other
// inputs go on to the next manifest.
typedef VECTOR(const ManifestEntry *) Entries;
Entries stale_sort_out(Update *update);
// The new file that takes the place of one whose source was renamed, or NULL.
Change *stale_successor(const Update *update, const ManifestEntry *entry);
