// A private temporary folder that is removed however this process ends.
#pragma once

#include "support/arena.h"

#include <stdbool.h>

typedef struct {
    const char *path;
    int janitor, lifeline; // a child process, which removes the folder once this descriptor is closed
} Scratch;

// False, with errno, when it cannot be made.
bool scratch_open(Arena *arena, Scratch *scratch);
void scratch_close(Scratch *scratch);
