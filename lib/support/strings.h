// Lists of C strings, such as argument vectors. The strings are not copied.
#pragma once

#include "support/vector.h"

#include <stdbool.h>

#define STRINGS_ADD(arena, strings, ...)                                                                     \
    strings_add_array(arena, strings, (const char *const[]){__VA_ARGS__},                                    \
                      COUNT_OF(((const char *const[]){__VA_ARGS__})))

void strings_add_array(Arena *arena, Strings *strings, const char *const *items, size_t count);
void strings_add_all(Arena *arena, Strings *strings, Strings more);
void strings_add_once(Arena *arena, Strings *strings, const char *item);
bool strings_contain(Strings strings, const char *item);
void strings_sort(Strings strings);
// Copies the parts between any of the separators. Empty parts are left out.
Strings strings_split(Arena *arena, const char *text, const char *separators);
const char *strings_join(Arena *arena, Strings strings, const char *separator);
