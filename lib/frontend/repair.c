#include "frontend/repair.h"

#include <ctype.h>
#include <string.h>

static bool follows_word(const char *text, size_t at, const char *word) {
    size_t length = strlen(word);
    while (at > 0 && isspace((unsigned char)text[at - 1]))
        at--;
    return at >= length && memcmp(text + at - length, word, length) == 0;
}

// The end of three such characters with blanks between them, or 0.
static size_t chevron_end(const char *text, size_t length, size_t at, char character) {
    for (int found = 0; found < 3; found++, at++) {
        while (found && at < length && (text[at] == ' ' || text[at] == '\t'))
            at++;
        if (at >= length || text[at] != character)
            return 0;
    }
    return at;
}

static size_t string_end(const char *text, size_t length, size_t at) {
    for (at++; at < length && text[at] != '"' && text[at] != '\n'; at++)
        at += text[at] == '\\';
    return at;
}

bool repair_chevrons(char *text, size_t length) {
    bool changed = false;
    bool in_launch = false;
    for (size_t at = 0; at < length; at++) {
        if (text[at] == '"') {
            at = string_end(text, length, at);
            continue;
        }
        in_launch = in_launch && text[at] != ';';
        char character = in_launch ? '>' : '<';
        size_t end = chevron_end(text, length, at, character);
        if (!end || follows_word(text, at, "operator"))
            continue;
        changed |= end - at > 3;
        memset(text + at, ' ', end - at);
        // The outer ends stay where they were, so the launch keeps its extent.
        memset(in_launch ? text + end - 3 : text + at, character, 3);
        in_launch = !in_launch;
        at = end - 1;
    }
    return changed;
}
