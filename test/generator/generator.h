// What the parts of the generator share. Each kernel is printed twice from one seed, for the device and for
// the host, so the two texts may differ but the random choices must not.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Among which threads a value, or the path to a statement, is the same.
typedef enum { BLOCK, WARP, THREAD } Spread;

// What a kernel holds besides arithmetic, control flow and barriers. The last two need the stepped form.
typedef enum {
    WARPS = 1,      // warp operations that all lanes reach
    MASKS = 2,      // warp operations with partial masks
    LOCKSTEP = 4,   // exchanges through `row`, with no __syncwarp() between their steps
    RETRIES = 8,    // compare-and-swap loops
    ARGUMENTS = 16, // threads write the kernel's arguments
    SPINS = 32,
    MEETINGS = 64, // of lanes or warps that come from different branches
} Feature;

typedef enum { PLAIN_SHARED, VOLATILE_SHARED, VOLATILE_GLOBAL } RowMemory;

typedef struct {
    uint64_t random;
    bool is_device, in_helper;
    unsigned features;
    RowMemory row;
    Spread exits;        // how finely threads may return from the kernel
    bool has_exit;       // whether such a return has been printed
    Spread helper_entry; // the finest path from which the helper may be called
    Spread helper_path;  // of the helper's outermost statements, which its returns make finer
    unsigned names;      // numbers labels and masks
    unsigned relays;     // each has its own flags in `cells`
    int statements_left;
} Generator;

typedef struct {
    Spread path;
    int depth, loops;
    int loop_spread; // of the innermost loop, or -1 where no thread may leave it
    bool must_stay;  // other lanes count on this one, so it may not return
} Place;

typedef struct {
    char text[24];
} Name;

// text.c

unsigned below(Generator *g, unsigned bound);
Spread at_least(Generator *g, Spread least);
// C leaves the order of arguments open. For a seed to mean one kernel, a call holds at most one random
// choice.
#define PICK(g, ...)                                                                                         \
    ((const char *[]){__VA_ARGS__})[below(g, sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *))]

Name fresh_name(Generator *g, const char *stem);
const char *variable(Generator *g, Spread spread);
void condition(Generator *g, Spread spread);
// Prints the text with an unsigned expression for each #.
void fill(Generator *g, const char *text, Spread spread, int depth);
// Prints texts[0], in which # is a thread's expression, @ is a __syncwarp() that only the host has, and $1 to
// $9 are the other texts, expanded in the same way.
void expand(Generator *g, const char *const *texts);
#define EMIT(g, ...) expand(g, (const char *[10]){__VA_ARGS__})
void new_line(Place place);
__attribute__((format(printf, 2, 3))) void line(Place place, const char *format, ...);

// statements.c

void statement(Generator *g, Place place);
void helper_call(Generator *g, Place place);
// Prints a use of one feature, or returns false if the kernel lacks it or it cannot stand here.
bool try_feature(Generator *g, Place place, Feature feature);
// Whether some threads of a warp (THREAD), or some warps of a block (WARP), may have left the kernel by now.
bool may_have_left(const Generator *g, Place place, Spread spread);
// The statement that leaves the kernel or the helper. The caller must print it.
const char *take_exit(Generator *g);

// warps.c. Each needs a path that whole warps take.

void warp_operation(Generator *g, Place place);
void masked_operations(Generator *g, Place place);
void meeting(Generator *g, Place place);
void meeting_with_exit(Generator *g, Place place);

// memory.c

// Needs whole warps. Unless they come straight from a barrier, it first brings their lanes together.
void lockstep(Generator *g, Place place, bool follows_barrier);
void spin(Generator *g, Place place);
void retry_loop(Generator *g, Place place);
