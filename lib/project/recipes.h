// How `cc` links device code across objects. Each relocatable object records the command that made it. A
// unit that needs another's device code leaves only that record, and is translated when they are linked.
#pragma once

#include "frontend/unit.h"
#include "mapping/nvcc_flags.h"

typedef enum {
    RECIPE_COMPLETE = 'c',
    RECIPE_WAITING = 'w',
    RECIPE_FULFILLED = 'f', // in the object of -dlink, for each waiting unit that it holds
} RecipeState;

typedef struct {
    RecipeState state;
    const char *source; // absolute
    const char *folder;
    Strings words; // nvcc's
} Recipe;

typedef VECTOR(Recipe) Recipes;

// A C or C++ definition that puts the recipe into an object.
const char *recipe_definition(Arena *arena, const Recipe *recipe);
// Those in the objects and archives that a link's words name. One that is fulfilled counts as complete.
bool recipes_find(Arena *arena, Strings words, Recipes *recipes, Diagnostics *diags);
// The command that compiles only its source, to the object named.
bool recipe_command(Arena *arena, const Recipe *recipe, const char *object, NvccCommand *command,
                    Diagnostics *diags);
bool recipe_peer(Arena *arena, const Recipe *recipe, const char *headers, UnitOptions *peer,
                 Diagnostics *diags);
