// What the parts of the library pass share. Functions that take pointers are built as trees, so that the
// spaces pass gives each caller the version that it needs.
#pragma once

#include "kernel/tree/build.h"

typedef struct {
    KernelTree *tree;
    Arena *arena;
    Map functions; // those built so far, by name
} Library;

// for (ulong index = 0; index < count; index++) body
Stmt *library_count_up(Arena *arena, Variable *index, Expr *count, Stmt *body);
// A call that converts each argument to its parameter's type.
Expr *library_call(Arena *arena, Function *function, Exprs arguments);
// memcpy, memmove or memset.
Function *library_bytes_function(Library *library, Builtin builtin);

typedef enum { STREAM_OUTPUT = 1, STREAM_ERROR = 2 } Stream;

// printf: the format, then its arguments.
Expr *library_print(Library *library, Stream stream, Exprs arguments);
