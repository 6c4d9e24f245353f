// Byte-exact edits of source files. A header is seen by many units and written once, so each unit collects
// a set, the sets are merged by file and offset, and only then is anything written.
#pragma once

#include "support/buffer.h"
#include "support/diagnostics.h"

typedef struct {
    size_t offset, length; // the bytes replaced; an insertion has no length
    const char *text;
    const char *unit; // the unit that asked for it, for messages
} Edit;

typedef struct {
    const char *path;
    VECTOR(Edit) edits;
} FileEdits;

// Start with `{.arena = arena, .unit = path}`. Paths and texts are copied into that arena. Paths are
// compared as strings, so the caller spells each file in one way.
typedef struct {
    Arena *arena;
    const char *unit;
    VECTOR(FileEdits *) files; // in the order of first mention
    Map by_path;
} EditSet;

// Adds the file, with no edits, when it is new.
FileEdits *edits_file(EditSet *set, const char *path);
FileEdits *edits_find(const EditSet *set, const char *path);

// Edits come in any order. Insertions at one offset keep theirs, and go before a replacement that starts
// there. The same replacement made twice counts once; the same insertion made twice counts twice.
void edits_replace(EditSet *set, const char *path, size_t offset, size_t length, const char *text);
void edits_insert(EditSet *set, const char *path, size_t offset, const char *text);

// What both sets do alike is kept once. Edits that overlap and differ are an error that names both units.
bool edits_merge(EditSet *into, EditSet *from, Diagnostics *diags);

// Appends the edited text. False, with an error, when edits overlap or lie outside the text.
bool edits_apply(EditSet *set, const char *path, const char *text, size_t length, Buffer *out,
                 Diagnostics *diags);

// A compact form, which only the same program can read back. Reading adds to the set, moves `*at`
// past what it took, and is false when the bytes are cut short.
void edits_serialize(const EditSet *set, Buffer *out);
bool edits_deserialize(EditSet *set, const char **at, const char *end);
