// The user's files of one unit as tokens, and the edits that the host-side rewrite makes to them.
#pragma once

#include "frontend/cursor.h"
#include "frontend/unit.h"
#include "rewrite/edits.h"
#include "rewrite/lexer.h"

typedef struct {
    const char *name; // as clang spells it, for messages
    const char *path; // real
    Tokens tokens;
    bool *erased; // for each token
} Source;

// A token. With no source, it lies outside the user's files.
typedef struct {
    Source *source;
    size_t index;
} Place;

// The tokens from `first` up to, not including, `end`.
typedef struct {
    Source *source;
    size_t first, end;
} Span;

typedef struct {
    Place name;
    bool takes_arguments;
    Span body;
} Macro;

typedef VECTOR(Macro) Macros;

typedef struct {
    Arena *arena;
    const Unit *unit;
    EditSet *edits;
    Diagnostics *diags;
    VECTOR(Source *) list;
    Map by_name, by_handle;
    Map macros; // name -> Macros: every #define of it, in active branches or not
    Map insertions;
    bool counts_lines; // an edit relies on __LINE__
} Sources;

// Reads the unit's files into a structure whose first four fields are set.
bool sources_read(Sources *sources);
Macros sources_macros(const Sources *sources, const char *name);
// Whether __LINE__ serves for more than a message, in which __FILE__ stands near it.
bool sources_compute_with_lines(const Sources *sources);

// Where the token is written: in a macro's definition, if it comes from one.
Place place_spelled(Sources *sources, CXSourceLocation location);
// The token itself, or the name of the outermost macro that it comes through.
Place place_expanded(Sources *sources, CXSourceLocation location);
Place place_at(Source *source, size_t index);
bool place_equal(Place a, Place b);
bool place_is(Place place, const char *spelling);
bool place_is_in_macro(Place place);
// Whether the host side's preprocessor passed over it.
bool place_is_skipped(const Sources *sources, Place place);
Location place_location(Place place);
// The #define that holds the place.
Macro place_macro(Place place);
// The first token that an expression ending before this place could start at: a macro body's first, or the
// first after a directive.
size_t place_context_start(Place place);

// The tokens that the cursor covers, whole macro uses included.
Span span_of(Sources *sources, CXCursor cursor);
bool span_has(Span span, const char *spelling);
// On one line, without comments.
const char *span_text(Arena *arena, Span span);

// An insertion that is asked for twice, as by two instantiations, is made once.
void sources_insert_before(Sources *sources, Place place, const char *text);
void sources_insert_after(Sources *sources, Place place, const char *text);
// Each keeps the line breaks among the bytes that it replaces.
void sources_replace(Sources *sources, Span span, const char *text);
void sources_replace_bytes(Sources *sources, Place context, size_t from, size_t to, const char *text);
// Leaves only `text`, and the directives that later code may depend on, between the two tokens.
void sources_replace_between(Sources *sources, Place open, size_t close, const char *text);
// Writes `template` where the frontend found it missing, outside what has been replaced.
void sources_add_missing_keywords(Sources *sources);
