// Questions about C strings.
#pragma once

#include <fnmatch.h>
#include <stdbool.h>
#include <string.h>

static inline bool text_equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static inline bool text_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

// The length of the UTF-8 byte-order mark that it starts with, or 0.
static inline size_t text_mark_length(const char *text) {
    return text_starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
}

static inline bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && text_equal(text + length - suffix_length, suffix);
}

// By a shell pattern, with ksh's @(a|b), ?(a), *(a) and +(a).
static inline bool text_matches(const char *pattern, const char *text) {
    return fnmatch(pattern, text, FNM_EXTMATCH) == 0;
}
