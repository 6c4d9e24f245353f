// A translation laid out in a temporary folder for a compiler. The file at /a/b lies at FOLDER/a/b, and links
// are mirrored too, so every #include finds the translated twin of what it found before.
#pragma once

#include "project/translation.h"

// Each file keeps its name and line numbers in the compiler's messages.
bool stage_write(Arena *arena, const char *folder, Translation *translation, Diagnostics *diags);
// Makes the folders and links that lead to the twin of this path, and returns the twin's real path.
const char *stage_path(Arena *arena, const char *folder, const char *path);
