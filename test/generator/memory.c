// Threads that work together through memory: lockstep idioms, spins, locks and retry loops.
//
// `cells` starts as zeros, in shared or global memory: a lock and four totals in its first THREADS words,
// then THREADS flags for each relay. `sums` is laid out like its start, and is global, so it is compared at
// the end.
#include "generator.h"

#include <stdio.h>

enum { MAX_RELAYS = 2 }; // compare.h has the room for them

static void stepwise_loop(Generator *g, const char *loop, const char *guard, const char *source) {
    // Once a loop is unrolled, nvcc may move a plain load above the store of the step before.
    const char *pragma = g->is_device && g->row == PLAIN_SHARED ? "_Pragma(\"unroll 1\") " : "";
    const char *step = g->is_device ? "if ($3) row[t] += row[$4];"
                                    : "{ unsigned n = $3 ? row[$4] : 0;@ if ($3) row[t] += n;@ }";
    EMIT(g, loop, pragma, step, guard, source);
}

static void tree_sum(Generator *g) {
    if (g->row == PLAIN_SHARED || below(g, 4))
        stepwise_loop(g,
                      PICK(g, "$1for (int d = 16; d > 0; d >>= 1) $2",
                           "$1for (unsigned d = 16; d; d = d / 2) $2",
                           "{ int d = 16; $1while (d > 0) { $2 d /= 2; } }",
                           "{ unsigned d = 32; $1do { d >>= 1; $2 } while (d > 1); }",
                           "$1for (int k = 4; k >= 0; k--) { unsigned d = 1u << k; $2 }"),
                      "t % 32 < d", "t + d");
    else if (g->is_device)
        EMIT(g, "if (t % 32 < 16) { $1 16]; $1 8]; $1 4]; $1 2]; $1 1]; }", "row[t] += row[t +");
    else
        stepwise_loop(g, "for (int d = 16; d; d /= 2) $2", "t % 32 < 16", "t + d");
    EMIT(g, PICK(g, " w += row[t / 32 * 32];", " b += row[t];", " if (t % 32 == 0) a ^= row[t];"));
}

static void scan(Generator *g) {
    stepwise_loop(g,
                  PICK(g, "$1for (unsigned d = 1; d < 32; d *= 2) $2",
                       "$1for (int d = 1; d <= 16; d += d) $2",
                       "{ unsigned d = 1; $1while (d != 32) { $2 d <<= 1; } }",
                       "{ unsigned d = 1; $1do { $2 } while ((d *= 2) < 32); }"),
                  "t % 32 >= d", "t - d");
    EMIT(g, PICK(g, " a += row[t];", " b ^= row[t | 31] - row[t];"));
}

static void exchange(Generator *g) {
    EMIT(g, PICK(g, "b += row[t ^ 1];", "a ^= row[t / 32 * 32 + (t + 1) % 32];", "w += row[t / 32 * 32 + 9];",
                 "b -= ((volatile unsigned *)row)[t ^ 31];",
                 "a += row[t ^ 2];@ row[t] = a;@ b ^= row[t ^ 12];"));
}

// Only for volatile memory. With plain, nvcc may give the other lanes' load a branch of its own, and run it
// first.
static void broadcast(Generator *g) {
    EMIT(g, PICK(g, "if (t % 32 == 0) row[t] = b;@ w ^= row[t & ~31u];",
                 "if (t % 32 == w % 32) row[t / 32 * 32] = a;@ b += row[t / 32 * 32];",
                 "b += row[t / 32 * 32 + a % 32];"));
}

void lockstep(Generator *g, Place place, bool follows_barrier) {
    static void (*const idioms[])(Generator *) = {tree_sum, scan, exchange, broadcast};
    if (!follows_barrier)
        line(place, place.path == BLOCK && below(g, 2) ? "__syncthreads();" : "__syncwarp();");
    for (unsigned left = below(g, 4) ? 1 : 2; left; left--) {
        new_line(place);
        EMIT(g, "row[t] = $1;@ ", PICK(g, "a", "b + t", "a ^ s.word"));
        idioms[below(g, g->row == PLAIN_SHARED ? 3 : 4)](g);
        EMIT(g, "@");
    }
}

// Waits until f[flag] is not zero, and leaves it in n.
static void wait_for_flag(Generator *g, const char *flag, bool is_volatile) {
    Name label = fresh_name(g, "again");
    EMIT(g,
         PICK(g, "while ((n = $1) == 0) {$2}", "while (!$1) {$2} n = $1;", "do {$2 n = $1; } while (!n);",
              "for (;;) { n = $1; if (n) break;$2 }", "$3:$2 n = $1; if (!n) goto $3;", "n = $5(f + ($4));"),
         is_volatile ? "f[$4]" : "atomicAdd(f + ($4), 0u)", g->is_device ? "" : " yield();", label.text, flag,
         is_volatile ? "await_volatile" : "await_atomic");
}

// A value is handed along a chain of lanes or warps. Each flag is stored once, and the value is the flag.
static void relay(Generator *g, Place place, bool between_warps) {
    static const struct {
        const char *waits, *source, *posts, *target;
    } chains[] = {
        {"t % 4 != 0", "t - 1", "true", "t"},
        {"t % 4 != 3", "t + 1", "true", "t"},
        {"t % 32 != 21", "t / 32 * 32 + 21", "t % 32 == 21", "t"},
        {"t % 8 != 5", "t", "t % 8 != 2", "t / 8 * 8 + (t + 3) % 8"},
        // Between warps.
        {"t >= 32", "t - 32", "true", "t"},
        {"t < THREADS - 32", "t / 32 + 1", "t % 32 == 0", "t / 32"},
        {"t != THREADS - 1", "0", "t == THREADS - 1", "0"},
        {"t / 32 != 1", "t % 32", "t / 32 == 1", "t % 32"},
    };
    unsigned chain = below(g, 4) + (between_warps ? 4 : 0);
    bool is_volatile = below(g, 2);
    line(place, "{ %sunsigned *f = cells + %u * THREADS; unsigned n = 0;", is_volatile ? "volatile " : "",
         ++g->relays);
    if (place.loops || g->in_helper)
        EMIT(g, " $1 f[t] = 0; $1", between_warps ? "__syncthreads();" : "__syncwarp();");
    line(place, "if (%s) { ", chains[chain].waits);
    wait_for_flag(g, chains[chain].source, is_volatile);
    printf(" }");
    new_line(place);
    EMIT(g, "if ($1) $2; b += n; }", chains[chain].posts,
         is_volatile ? "f[$3] = (n + #) | 1" : "atomicExch(f + ($3), (n + #) | 1)", chains[chain].target);
}

// A total in `cells` may be in shared memory, so it is used only where the block can read it back.
static bool can_read_back(Generator *g, Place place) {
    return place.path == BLOCK && below(g, 2);
}

static void lock(Generator *g, Place place) {
    Name label = fresh_name(g, "again");
    bool reads_back = can_read_back(g, place);
    const char *update = PICK(g, "$5[1] += #;", "$5[2] ^= #;", "$5[1] += #; $5[2] ^= t;");
    new_line(place);
    EMIT(g,
         PICK(g, "while ($1 != 0) {} $2", "do {} while ($1); $2", "for (;;) if ($1 == 0) { $2 break; }",
              "for (bool done = false; !done;) if (!$1) { $2 done = true; }", "$3: if ($1) goto $3; $2",
              "acquire(cells); $4 release(cells);"),
         "atomicCAS(cells, 0u, 1u)", "__threadfence(); $4 __threadfence(); atomicExch(cells, 0u);",
         label.text, update, reads_back ? "cells" : "sums");
    if (reads_back)
        printf(" __syncthreads(); u += cells[1] - cells[2]; __syncthreads();");
}

void spin(Generator *g, Place place) {
    if (g->relays == MAX_RELAYS || place.path == THREAD || may_have_left(g, place, THREAD) || !below(g, 4))
        lock(g, place);
    else
        relay(g, place, place.path == BLOCK && !may_have_left(g, place, WARP) && below(g, 2));
}

void retry_loop(Generator *g, Place place) {
    Name label = fresh_name(g, "again");
    bool reads_back = can_read_back(g, place), adds = below(g, 2);
    new_line(place);
    EMIT(g, "{ unsigned *p = $1 + $2, n = #; ", reads_back ? "cells" : "sums", adds ? "3" : "4");
    EMIT(g,
         PICK(g, "unsigned old = *p, seen; do { seen = old; old = $1; } while (old != seen);",
              "unsigned old, seen = *p; while ((old = $1) != seen) seen = old;",
              "for (unsigned seen = 0;;) { unsigned old = $1; if (old == seen) break; seen = old; }",
              "unsigned old = *p, seen; $3: seen = old; old = $1; if (old != seen) goto $3;", "$4(p, n);"),
         "atomicCAS(p, seen, $2)", adds ? "seen + n" : "seen > n ? seen : n", label.text,
         adds ? "add_by_swap" : "raise_by_swap");
    printf(reads_back ? " __syncthreads(); u ^= *p; __syncthreads(); }" : " }");
}
