// A makefile's rules with their variables put in, as far as that can be told without running anything.
#pragma once

#include "support/vector.h"

// Each is a rule and its recipe. A word that is not sure to be there starts with a '$', and so does a
// reference that has no known value.
Strings make_rules_expand(Arena *arena, const char *path);
