// What the parts of exchanges.h share. All sample warps are run at once, and a value has a number for each of
// their lanes. An address is a number too: its upper half tells the array, and its lower half the byte.
#pragma once

#include "kernel/analysis/exchanges.h"
#include "kernel/tree/type.h"

enum { WARPS = 16, MOST_LANES = 64 };

typedef struct {
    uint64_t of[WARPS];
} Lanes;

typedef struct Value {
    bool is_known;       // not from data
    bool is_exact;       // nor from anything made up
    bool is_guessed;     // it depends on a made-up number, beyond the block's shape
    bool is_per_warp;    // `at` has one number for each warp, which is far quicker to compute with
    uint32_t array;      // that a pointer leads into; 0 if unknown
    uint64_t row_length; // in bytes, if it points to the start of a row of an array
    struct Value *next_spare;
    int64_t at[]; // by warp, then lane
} Value;

// A statement that is being run.
typedef struct {
    const Stmt *stmt;
    uint64_t start;
    uint64_t other_arm_end; // once the second arm runs
    Lanes lanes;
    bool is_guessed, parts_by_chance; // of its test, in a block
} Visit;

typedef struct {
    Exchanges *exchanges;
    struct Block *block; // for hazards.h: the warps are the first of this one block
    Arena *arena;
    Waits waits;
    unsigned lanes, count;   // in a warp, and in a value
    bool has_rows;           // the kernel asks for its row
    bool has_volatiles;      // or fences
    unsigned guesses;        // the turns and runs under way that happen only by a made-up number
    unsigned guessed_splits; // the branches under way at which such a number parted a warp
    int runs;                // of the whole kernel, so far
    Lanes active;
    unsigned misfits; // a bit for each warp in which the access at hand leaves its row of an array
    Value *spares;
    Map objects, objects_by_array; // see memory.c
    Map waiting;                   // the lanes that have jumped to each place
    Map coverage, attendance, weights;
    bool has_missed; // an arm or a statement
    VECTOR(Visit) visits;
    const Stmt *breaks, *continues;
    const Function *function;
    uint64_t steps;
} Sampler;

#define EACH_LANE(sampler, i) for (unsigned i = 0; i < (sampler)->count; i++)

static inline bool lanes_have(const Sampler *sampler, const Lanes *lanes, unsigned i) {
    return lanes->of[i / sampler->lanes] >> i % sampler->lanes & 1;
}

// The numbers that it has for each warp.
static inline unsigned value_width(const Sampler *sampler, const Value *value) {
    return value->is_per_warp ? 1 : sampler->lanes;
}

static inline unsigned value_count(const Sampler *sampler, const Value *value) {
    return WARPS * value_width(sampler, value);
}

static inline int64_t value_at(const Sampler *sampler, const Value *value, unsigned i) {
    return value->at[value->is_per_warp ? i / sampler->lanes : i];
}

// values.c
uint64_t sample_hash(uint64_t a, uint64_t b);
bool lanes_any(const Lanes *lanes);
void lanes_add(Lanes *to, const Lanes *more);
void lanes_remove(Lanes *from, const Lanes *some);
// An unknown one. Give it back with value_free.
Value *value_new(Sampler *sampler);
void value_free(Sampler *sampler, Value *value);
void value_set(Value *value, int64_t number);
// Gives each lane a number of its own.
void value_spread(const Sampler *sampler, Value *value);
void value_copy(const Sampler *sampler, Value *to, const Value *from);
// Only those lanes take the new value.
void value_blend(const Sampler *sampler, Value *to, const Value *from, const Lanes *lanes);
// Replaces a key that is the same within each warp with a plausible number or pointer; any other with data.
void value_invent(const Sampler *sampler, Value *key, const Type *type);
void value_convert(const Sampler *sampler, Value *value, const Type *type);
// `left` takes the result. `type` is that of the left operand.
void value_operate(const Sampler *sampler, Operator op, const Type *type, Value *left, const Value *right);
// False if the built-in does not ask where the thread is.
bool value_of_place(const Sampler *sampler, const Expr *call, Value *value);
// The active lanes for which it holds. On data they are picked by lot.
Lanes value_test(const Sampler *sampler, const Value *value);

// memory.c: a thread's own variables are kept, and other memory is data.
void memory_address_of(Sampler *sampler, const void *owner, Space space, Value *address);
bool memory_is_shared(const Sampler *sampler, uint32_t array);
bool memory_is_private(const Sampler *sampler, uint32_t array);
// `place` holds the address, and takes the value. A record's value is its address.
void memory_load(Sampler *sampler, const Type *type, Value *place);
void memory_store(Sampler *sampler, const Type *type, const Value *address, const Value *value);
void memory_forget(Sampler *sampler, uint32_t array);

// accesses.c
typedef enum { ACCESS_READ, ACCESS_WRITE, ACCESS_ATOMIC } AccessKind;

// `store` is the assignment that makes a write.
void access_note(Sampler *sampler, AccessKind kind, const Expr *place, const Value *address,
                 const Expr *store);
void access_note_wait(Sampler *sampler);
void access_note_fence(Sampler *sampler);
// Adds a statement to the visits.
void access_enter(Sampler *sampler, const Stmt *stmt);
void access_start_other_arm(Sampler *sampler);
void access_start_kernel(Sampler *sampler);

// evaluate.c
void sample_expr(Sampler *sampler, const Expr *expr, Value *value);
// run.c
void sample_call(Sampler *sampler, const Expr *call, Value *result);
// One run, by the active lanes.
void sample_kernel(Sampler *sampler, const Function *kernel);

// block.c, for a sampler that has a block.
int64_t block_place(const Sampler *sampler, Builtin query, unsigned axis, unsigned rank);
void block_note_test(Sampler *sampler, const Value *test, const Lanes *taken);
void block_note_barrier(Sampler *sampler);
void block_note_ordering(Sampler *sampler);
void block_note_access(Sampler *sampler, AccessKind kind, const Expr *place, const Value *address);
// Whether a variable that changes here may come to hold what no real run would give it.
bool block_doubts_update(const Sampler *sampler);
