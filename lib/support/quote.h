// Words as shells and make spell them.
#pragma once

#include "support/buffer.h"
#include "support/vector.h"

// Parts a line at blanks, by a POSIX shell's quotes and backslashes. Nothing is expanded.
Strings quote_split_words(Arena *arena, const char *line);
// One word of a shell line; unchanged when it needs no quotes.
const char *quote_for_shell(Arena *arena, const char *word);
const char *quote_line(Arena *arena, Strings words);
// One word, inside a makefile's variable or recipe.
const char *quote_for_recipe(Arena *arena, const char *word);
// What make has no escape for in a rule.
#define MAKE_UNSPELLABLE "\n\r\t;=%|\\"
// A file name as a target or a prerequisite. A character with no escape becomes a wildcard, which make
// matches.
const char *quote_for_rule(Arena *arena, const char *path);
