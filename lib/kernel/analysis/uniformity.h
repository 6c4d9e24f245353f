// Among which threads each value, and each decision, is the same. A value varies if it comes from a thread's
// place, from an atomic or volatile read, or from one that varies; or if threads that took different paths
// have given it. A load from an address that all share is the same in all, as in a program with no race.
//
// A warp is taken to lie within one row of its block. That is wrong for rows of other widths than a multiple
// of the warp's, so it may be used only to choose between forms that are both right, or be checked at run
// time.
#pragma once

#include "kernel/analysis/waits.h"

// What may be true of a value. Where two values join, their sets do.
enum {
    VARIES_BY_WARP = 1,
    VARIES_IN_LOW_BITS = 2, // between lanes, but not once divided by the warp's size
    VARIES_BY_LANE = 4,
    VARIES_WHEN_IDLE = 8,  // threads that went around its statement do not have it
    MAY_BE_UNALIGNED = 16, // not a multiple of the warp's size
    MAY_BE_NONZERO = 32,
    MAY_LACK_LANES = 64, // as a mask
    VARIES = VARIES_BY_WARP | VARIES_IN_LOW_BITS | VARIES_BY_LANE | VARIES_WHEN_IDLE,
    MAY_BE_ANY = MAY_BE_UNALIGNED | MAY_BE_NONZERO | MAY_LACK_LANES,
};

typedef uint8_t Variation;

// What the analysis found about a statement.
typedef struct {
    Variation test;     // how the threads that reach a branch or a loop may differ on it: by warp, or by lane
    Variation mask;     // of a warp's operation
    bool is_divergent;  // some threads of the block may not reach it
    bool is_flattened;  // a branch or a loop that not every thread of the block can follow
    bool runs_idle;     // a declaration that idle threads can make too, so that its value is the same in all
    bool starts_apart;  // a declaration whose value differs between threads
    const void *target; // of a jump: a label, a loop or switch, a loop's body, or the function
} Facts;

// A function as one kind of caller has it.
typedef struct {
    Function *function;
    const Variation *parameters;
    bool is_divergent;  // only some threads of the block call it
    bool is_irregular;  // threads may disagree on a backward goto
    bool returns_early; // all threads of a kernel may return before its last wait
    Variation result;
    Map facts;   // by statement
    Map callees; // the variant of each call
} Variant;

// Start with `{.waits = {.arena = arena}, .warp_size = warp_size}`.
typedef struct {
    Waits waits;
    unsigned warp_size;
    Map variants;
} Uniformity;

// Needs: spaces known, no recursion.
Variant *uniformity_of_kernel(Uniformity *uniformity, Function *kernel);
// The same variant, of a clone that the caller may change.
Variant *uniformity_of_clone(Uniformity *uniformity, const Variant *variant);
// All false for a statement that was made later.
const Facts *variant_facts(const Variant *variant, const Stmt *stmt);

// variation.c: the rules for single operations.
Variation variation_of_number(const Expr *number, unsigned warp_size);
// Of an operator or a cast. `second` counts only where there is a second operand.
Variation variation_of_arithmetic(const Expr *expr, Variation first, Variation second, unsigned warp_size);
// `operands` has one for each of the built-in's.
Variation variation_of_builtin(const Expr *call, const Variation *operands);
// Of any value that is computed from it.
Variation variation_scrambled(Variation variation);
