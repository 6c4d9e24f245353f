// Respells what nvcc accepts and clang does not. Every other byte keeps its offset.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Closes up `<< <` and `>> >`, as Visual Studio spaces a launch. Returns whether the text changed.
bool repair_chevrons(char *text, size_t length);
// Turns `__shared__ alignas(16) float` into `alignas(16)__shared__  float`, likewise.
bool repair_alignas(char *text, size_t length);

// Blanks the % of a PTX register that is written %laneid, for which clang wants %%laneid.
bool repair_register_names(char *text, size_t length);
// Puts the comma between the operands `"r"(a) "l"(b)` of an asm statement.
bool repair_operand_commas(char *text, size_t length);
