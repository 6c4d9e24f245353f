// A raw C++ lexer over bytes. Nothing is expanded or skipped: macro bodies and inactive #if branches are
// lexed like any other text. It accepts any bytes, and an unterminated literal ends with its line.
#pragma once

#include "support/diagnostics.h"

#include <stdint.h>

typedef enum {
    TOKEN_END,
    TOKEN_IDENTIFIER, // keywords too
    TOKEN_NUMBER,
    TOKEN_STRING, // with its prefix and quotes; raw strings too
    TOKEN_CHARACTER,
    TOKEN_HEADER_NAME, // <a.h> or "a.h", after #include or __has_include(
    TOKEN_PUNCTUATOR,  // the longest match; <<< and >>> are one token each
    TOKEN_COMMENT,
    TOKEN_OTHER,
} TokenKind;

typedef enum {
    DIRECTIVE_NONE,
    DIRECTIVE_INCLUDE, // and #include_next
    DIRECTIVE_DEFINE,
    DIRECTIVE_UNDEF,
    DIRECTIVE_IF,
    DIRECTIVE_IFDEF,
    DIRECTIVE_IFNDEF,
    DIRECTIVE_ELIF, // and #elifdef, #elifndef
    DIRECTIVE_ELSE,
    DIRECTIVE_ENDIF,
    DIRECTIVE_PRAGMA,
    DIRECTIVE_MESSAGE, // #error and #warning
    DIRECTIVE_OTHER,
} Directive;

typedef struct {
    uint32_t offset, length; // the bytes in the file, line continuations included
    uint32_t line;
    uint32_t partner;      // of a bracket: one more than the index of the other, or 0
    uint8_t kind;          // a TokenKind
    uint8_t directive;     // the Directive that it is part of, from the # on
    bool starts_directive; // it is that #
    bool spliced;          // a line continuation lies inside it
} Token;

typedef struct {
    const char *text; // copied only when a lone carriage return must become a newline
    size_t length;
    const Token *items; // without comments; items[count] is a TOKEN_END
    size_t count;
    VECTOR(Token) comments;
} Tokens;

#define TOKEN_NOT_FOUND SIZE_MAX

// The text need not end in NUL, and is shorter than 4 GiB.
Tokens lexer_scan(Arena *arena, const char *text, size_t length);

// An index outside the tokens (so also `0 - 1` and TOKEN_NOT_FOUND) reads as the TOKEN_END.
static inline const Token *token_get(const Tokens *tokens, size_t index) {
    return &tokens->items[index < tokens->count ? index : tokens->count];
}

static inline size_t token_end(const Tokens *tokens, size_t index) {
    return (size_t)token_get(tokens, index)->offset + token_get(tokens, index)->length;
}

// Both leave line continuations out.
bool token_is(const Tokens *tokens, size_t index, const char *spelling);
char *token_spelling(Arena *arena, const Tokens *tokens, size_t index);

// The first token that ends after the offset; `count` when there is none.
size_t token_at_offset(const Tokens *tokens, size_t offset);
// The index after the last token of the directive that holds this one.
size_t token_directive_end(const Tokens *tokens, size_t index);
// The partner of a ( [ { or ) ] }, or TOKEN_NOT_FOUND. The search stays inside the directive that it starts
// in; when it starts outside one, it passes over directives.
size_t token_partner(const Tokens *tokens, size_t index);
Location token_location(const Tokens *tokens, size_t index, const char *path);
