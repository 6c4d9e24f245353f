// A function's cursors as a tree, read once, since the analysis walks it many times.
#pragma once

#include "frontend/cursor.h"

typedef struct Syntax {
    CXCursor cursor;
    struct Syntax *children;
    size_t count;
} Syntax;

// Parentheses and implicit conversions are left out, and so are attributes and the names of types.
Syntax syntax_read(Arena *arena, CXCursor cursor);

static inline enum CXCursorKind syntax_kind(const Syntax *node) {
    return node->cursor.kind;
}

static inline const Syntax *syntax_last(const Syntax *node) {
    return &node->children[node->count - 1];
}

CXType syntax_type(const Syntax *node);
// The declaration that a name refers to, as a key; NULL for any other node.
const void *syntax_variable(const Syntax *node);
// The name of the function that a call calls, even in a template where it is not yet chosen.
const char *syntax_callee_name(Arena *arena, const Syntax *call);
// The call's arguments are its last children. Those that are left to their defaults have no place.
const Syntax *syntax_arguments(const Syntax *call, size_t *count);
bool syntax_is_default_argument(const Syntax *argument);
bool syntax_equal(Arena *arena, const Syntax *a, const Syntax *b);
// Whether the line that the user wrote it on holds the word, in any case.
bool syntax_line_mentions(CXCursor cursor, const char *word);
