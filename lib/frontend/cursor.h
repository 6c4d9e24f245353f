// Small conveniences over libclang's cursors.
#pragma once

#include "support/diagnostics.h"

#include <clang-c/Index.h>

typedef VECTOR(CXCursor) Cursors;

// Copies the string into the arena and disposes of it.
const char *cursor_take_string(Arena *arena, CXString string);
const char *cursor_name(Arena *arena, CXCursor cursor);
Cursors cursor_children(Arena *arena, CXCursor cursor);
Cursors cursor_fields(Arena *arena, CXType record);
bool cursor_has_child(CXCursor cursor, enum CXCursorKind kind);
// Whether the declaration has __attribute__((annotate(text))).
bool cursor_has_annotation(Arena *arena, CXCursor cursor, const char *text);
// Where the user wrote it: inside a macro's expansion, the place of the macro's use or argument.
Location cursor_location(Arena *arena, CXCursor cursor);
// Whether it lies in a system header. cu2port's own headers are system headers.
bool cursor_is_in_system_header(CXCursor cursor);
