// Reading and writing whole files. A function that fails returns false and leaves the cause in errno.
#pragma once

#include "support/diagnostics.h"

typedef struct {
    const char *bytes; // followed by a NUL, but may hold others
    size_t length;
} FileText;

// Whether it is a regular file, or a link to one.
bool file_exists(const char *path);
bool file_is_folder(const char *path);
// The permission bits; 0 when there is no such file.
unsigned file_mode(const char *path);

bool file_read(Arena *arena, const char *path, FileText *text);
bool file_read_descriptor(Arena *arena, int descriptor, FileText *text);
// For a file that may be larger than memory. No NUL follows its bytes.
bool file_map(const char *path, FileText *text);
void file_unmap(FileText text);
// NULL when it is no link.
const char *file_read_link(Arena *arena, const char *path);
// Compilers end a line at a lone carriage return too. This gives the text, or a copy with newlines for those.
FileText file_unify_line_ends(Arena *arena, FileText text);
bool file_write_descriptor(int descriptor, const void *bytes, size_t length);

// Leaves the file wholly old or wholly new, and makes its folders. A file that already holds these bytes
// keeps its time stamp. A link is replaced, not followed. Mode 0 keeps the old file's, or takes the umask's.
bool file_write(const char *path, const void *bytes, size_t length, unsigned mode);
// For a path that the user named: like file_write, but a link is followed, and a device or pipe is written
// to.
bool file_write_output(const char *path, const void *bytes, size_t length);
// Writes a new file that is to be renamed to `path`, with that one's owner. With `syncs`, it is on the disk
// on return.
bool file_write_draft(const char *draft, const char *path, FileText text, unsigned mode, bool syncs);

bool file_make_folders(const char *path, unsigned mode);
// The names in a folder, sorted, without "." and "..".
bool file_list_folder(Arena *arena, const char *path, Strings *names);
// A new folder that only this user can read, or NULL.
const char *file_make_temporary_folder(Arena *arena);
// Does not follow links.
void file_remove_tree(const char *path);

// Reports errno as "cannot VERB 'PATH': cause", and returns false.
bool file_report(Diagnostics *diags, const char *verb, const char *path);
