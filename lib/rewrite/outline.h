// The shape of C++ text, from its tokens alone: scopes, statements, and which identifiers are being declared.
// It holds for every #if branch at once, which no parser's view does.
#pragma once

#include "rewrite/tokens.h"

typedef enum {
    SCOPE_FILE, // and extern "C", and an unnamed namespace
    SCOPE_NAMESPACE,
    SCOPE_CLASS,
    SCOPE_ENUM,
    SCOPE_CODE, // a function's body, a block or an initializer
    SCOPE_DIRECTIVE,
} ScopeKind;

typedef struct Scope {
    ScopeKind kind;
    const struct Scope *parent;
    size_t head, open, close; // the first token of the statement that opens it, and its braces
    size_t outer_paren;
    // Whose members are seen here unqualified: its own name first, then its bases; for a method, its class.
    Strings names;
    bool is_device; // inside a __global__ or __device__ function
} Scope;

typedef struct {
    const Scope *scope;
    size_t statement; // its first token
    size_t paren;     // the innermost open ( of that statement, or TOKEN_NOT_FOUND
} Place;

typedef struct {
    const Tokens *tokens;
    Place *places; // by token
} Outline;

Outline outline_build(Arena *arena, const Tokens *tokens);

bool outline_declares(const Outline *outline, size_t index);
// For a declared identifier: the token at which a variable or a parameter goes out of sight. 0 for what
// belongs to a file, a namespace or a class.
size_t outline_local_end(const Outline *outline, size_t index);
// The scope in which lookup starts: a function's head counts as part of its body.
const Scope *outline_lookup_scope(const Outline *outline, size_t index);
// Whether the token is in a __global__ or __device__ function that is not also __host__.
bool outline_is_device_only(const Outline *outline, size_t index);
