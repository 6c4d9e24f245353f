// A makefile for loose files: one program when they hold one `main`, and objects otherwise.
#pragma once

#include "project/libraries.h"
#include "project/translation.h"

#define MAKEFILE_MARK "# Made by cu2port."

// NULL when the output holds nothing to compile, or, with a warning, a name that make cannot spell.
const char *makefile_make(const Translation *translation, Libraries libraries, Diagnostics *diags);
