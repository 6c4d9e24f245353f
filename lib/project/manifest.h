// What cu2port wrote into a folder, kept in that folder's .cu2port/: a digest of each file, and the text that
// the next translation merges the user's edits against.
#pragma once

#include "support/buffer.h"
#include "support/file.h"

#define MANIFEST_FOLDER ".cu2port"
#define MANIFEST_FILE MANIFEST_FOLDER "/manifest.json"
#define MANIFEST_DRAFT_PREFIX ".cu2port-draft-"

typedef enum { KIND_ABSENT, KIND_FILE, KIND_LINK, KIND_FOLDER, KIND_SPECIAL } FileKind;

typedef struct {
    FileKind kind;
    const char *digest; // of a file's bytes or a link's target; otherwise ""
    unsigned mode;      // of a file; 0 for the umask's
} FileState;

typedef struct {
    const char *relative;
    FileState state;    // as translated, without the user's edits
    const char *source; // the place of the user's file that it comes from; NULL for what all sources share
    const char *input;  // with a source: a digest of the names of the paths that were translated
} ManifestEntry;

// Start with `{.arena = arena, .folder = folder}`.
typedef struct {
    Arena *arena;
    const char *folder;
    bool is_in_place; // the folder is the user's own tree
    bool is_cut_short;
    VECTOR(ManifestEntry *) entries;
    Map by_name;
} Manifest;

const char *manifest_digest(Arena *arena, FileText text);
bool manifest_same_content(FileState a, FileState b);

// A folder with no manifest gives an empty one. After a run that was killed, it tells what that run left.
bool manifest_read(Manifest *manifest, Diagnostics *diags);
// Whether this folder is the output of a translation, and no tree of the user's.
bool manifest_marks_output(const char *folder);
ManifestEntry *manifest_find(const Manifest *manifest, const char *relative);
// Takes the place of an entry of the same name.
void manifest_add(Manifest *manifest, ManifestEntry entry);
void manifest_print(const Manifest *manifest, Buffer *out);

// The name of a file's next text while it waits, in one of the folders above the file, to be renamed.
const char *manifest_draft_name(Arena *arena, const char *relative);
// A change is announced once all its drafts are written, and confirmed once they are renamed. In between, a
// draft that is still there tells that its file is the old one.
bool manifest_announce(const Manifest *manifest, Diagnostics *diags);
bool manifest_confirm(const Manifest *manifest, Diagnostics *diags);

bool manifest_has_base(const Manifest *manifest, const char *digest);
bool manifest_store_base(const Manifest *manifest, const char *digest, FileText text);
// False when it was not kept, or is damaged.
bool manifest_load_base(Arena *arena, const Manifest *manifest, const char *digest, FileText *text);
// Removes the texts that no entry has.
void manifest_prune_bases(const Manifest *manifest);
