// Runs a grid's blocks one after another, each as wavefronts whose lanes are coroutines.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_LANES = 64, MAX_THREADS = 1024, MAX_SHARED = 64 << 10 };

typedef struct {
    void (*entry)(void **arguments);
    void **arguments;
    uint32_t grid[3], block[3];
} Launch;

// What the lanes that are here together have given.
typedef struct {
    uint64_t active;
    uint32_t values[MAX_LANES];
} Exchange;

typedef struct {
    const Launch *launch;
    uint32_t block[3], thread[3];
    unsigned lane;
} Place;

unsigned wavefronts_width(void);
// False when a thread trapped.
bool wavefronts_run(const Launch *launch);

// These are for the thread that is running.
const Place *wavefronts_place(void);
const Exchange *wavefronts_exchange(uint32_t value);
void wavefronts_barrier(void);
bool wavefronts_is_private(const void *pointer);
bool wavefronts_is_shared(const void *pointer);
_Noreturn void wavefronts_trap(void);

_Noreturn void amd_lacks(const char *what);
