// The standard headers that a source includes before anything else.
#pragma once

#include "support/arena.h"

// Directives that have the effect of the source's first lines, after which those lines have none. "" when
// none of the headers is worth precompiling.
const char *opening_find(Arena *arena, const char *source);
