// In a port, the body of a kernel or a device function shrinks to one line that says where it went.
#pragma once

#include "project/translation.h"
#include "support/buffer.h"

// Takes the file with its edits, in which every line still has its number.
void moved_close_up(Arena *arena, const Translation *translation, const ProjectFile *file, Buffer *text);
