// An OpenCL device for tests, loaded with LD_PRELOAD. It compiles kernels for the host with no optimization,
// which takes a fraction of a driver's time, and runs each work-item as a coroutine in a random order. It
// ends the program if work-items disagree on a barrier or a sub-group's function, or write past the local
// memory that they were given.
#pragma once

#include <stddef.h>

typedef void Entry(void **arguments);

typedef struct {
    size_t offset[3], global[3], local[3];
    unsigned sub_group_size;
} Range;

__attribute__((noreturn)) void simulator_fail(const char *reason);

// compiler.c: returns a library that has a function `call_NAME`, an Entry, for each kernel.
void *compile_program(const char *source, const char *options);

// work_items.c
void run_range(Entry *entry, void **arguments, const Range *range);
