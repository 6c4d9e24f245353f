// What libclang's cursors do not tell, read from the source text.
#pragma once

#include "frontend/cursor.h"

// The comments on the lines above a statement or declaration, or NULL. None come from system headers.
const char *spelling_comment_above(Arena *arena, CXCursor cursor, bool *follows_blank_line);
const char *spelling_comment_after(Arena *arena, CXCursor cursor);
// The text at which the cursor starts: in its file, and where its first token is written. "" if unknown.
const char *spelling_use(CXCursor cursor);
const char *spelling_token(CXCursor cursor);
// The name, or the `*`, at the cursor's own place; "" if no file holds one there.
const char *spelling_word(Arena *arena, CXCursor cursor);
// Whether the text comes next after that.
bool spelling_follows(CXCursor cursor, const char *text);
// The name in `name = ` before the cursor, or "".
const char *spelling_assigned_name(Arena *arena, CXCursor cursor);
// The macro whose whole body is this literal, or NULL.
const char *spelling_macro_name(Arena *arena, CXCursor literal);
// "unroll" or "unroll N" for a loop hint of those forms, or NULL.
const char *spelling_unroll_pragma(Arena *arena, CXCursor hint);

// The clauses between the parentheses of a for, if or switch.
typedef struct {
    unsigned count; // 0 when the parentheses cannot be found
    bool is_written[3];
} Clauses;

Clauses spelling_clauses(CXCursor statement);
bool spelling_has_initializer(Arena *arena, CXCursor declaration);

typedef struct {
    bool is_known, has_place, is_array, has_value;
} NewForm;

NewForm spelling_new_form(CXCursor expression);
// Whether the text comes next after the cursor's last token.
bool spelling_precedes(CXCursor cursor, const char *text);
