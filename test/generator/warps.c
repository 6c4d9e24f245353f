// Warp operations: of whole warps, under partial masks, and meeting from different branches.
#include "generator.h"

#include <stdio.h>

static void shuffle_run(Generator *g) {
    fill(g,
         PICK(g, "for (int d = 16; d > 0; d /= 2) a += __shfl_down_sync(~0u, a, d, 32);",
              "for (unsigned d = 1; d < 32; d *= 2) { unsigned v = __shfl_up_sync(~0u, b, d); if (t % 32 >= "
              "d) b += v ^ #; }",
              "for (int d = 4; d > 0; d >>= 1) s.word = s.word * 3 + __shfl_xor_sync(~0u, s.word + #, d, 8);",
              "a += __shfl_xor_sync(~0u, b, 1, 8); b ^= __shfl_up_sync(~0u, a + #, 2); a -= __shfl_sync(~0u, "
              "b, a % 32);"),
         THREAD, 1);
}

// A sum over the warp that its first lane makes, as the device library's collectives do.
static void warp_total(Generator *g) {
    printf("for (int k = 0; k < 2; k++) { tile[t] = s.pair[k]; __syncwarp(); "
           "if (t %% 32 == 0) for (int lane = 1; lane < 32; lane++) tile[t] += tile[t + lane]; __syncwarp(); "
           "s.pair[k] = tile[t / 32 * 32]; %s}",
           PICK(g, "__syncwarp(); ", "b += __shfl_sync(~0u, a, 0); "));
}

// Reads no lane by number, so the mask may name lanes that have left. The result is the same in all that
// meet.
static void collective(Generator *g, const char *mask, const char *result) {
    EMIT(g,
         PICK(g, "$2 ^= __ballot_sync($1, # & 1);", "$2 += __ballot_sync($1, # % 3);",
              "$2 += __any_sync($1, # % 29 == 0) != 0;", "$2 -= __all_sync($1, # % 29 != 0) != 0;",
              "$2 += __reduce_add_sync($1, #);", "$2 ^= __reduce_min_sync($1, #);",
              "$2 ^= __reduce_max_sync($1, #);", "$2 += __reduce_min_sync($1, (int)#);",
              "$2 -= __reduce_max_sync($1, (int)#);", "$2 += __reduce_and_sync($1, # | 0xff0u << t % 2);",
              "$2 += __reduce_or_sync($1, 1u << # % 32);", "$2 -= __reduce_xor_sync($1, #);",
              "b += __match_any_sync($1, # % 5);",
              "a ^= __match_any_sync($1, (unsigned long long)(# % 3) << 32 | (t & 1));"),
         mask, result);
}

void warp_operation(Generator *g, Place place) {
    new_line(place);
    unsigned choice = may_have_left(g, place, THREAD) ? 0 : below(g, 8);
    if (choice < 2)
        collective(g, "~0u", "w");
    else if (choice == 2)
        warp_total(g);
    else if (choice < 5)
        shuffle_run(g);
    else
        EMIT(g,
             PICK(g, "a += __shfl_sync(~0u, #, # % 32);", "b ^= __shfl_down_sync(~0u, #, 3, 16);",
                  "a -= __shfl_up_sync(~0u, #, 2);", "b += __shfl_xor_sync(~0u, #, 5, 8);",
                  "w += __shfl_sync(~0u, #, 7);", "s.wide += __shfl_xor_sync(~0u, s.wide * #, 9);",
                  "s.wide ^= __shfl_down_sync(~0u, s.wide << 20 | #, 1, 8);", "a += warp_sum(#);",
                  "__syncwarp(); w += $1;"),
             g->is_device ? "__activemask()" : "~0u");
}

// The arm of a branch that differs by lane, and that every lane must get through.
static Place lane_arm(Place place) {
    return (Place){
        .path = THREAD, .depth = place.depth + 1, .loops = place.loops, .loop_spread = -1, .must_stay = true};
}

// Opens a scope with a condition that later statements cannot change.
static Name open_condition(Generator *g, Place place) {
    Name name = fresh_name(g, "c");
    line(place, "{ bool %s = ", name.text);
    condition(g, THREAD);
    putchar(';');
    return name;
}

static void ballot_branch(Generator *g, Place place, const char *outer_mask);

// Statements for the lanes of a mask, all of which are here.
static void masked_body(Generator *g, Place arm, const char *mask) {
    if (!below(g, 3))
        statement(g, arm);
    if (g->statements_left-- > 0 && !below(g, 5)) {
        ballot_branch(g, arm, mask);
        return;
    }
    new_line(arm);
    if (below(g, 2))
        collective(g, mask, PICK(g, "a", "b", "s.word"));
    else
        EMIT(g,
             PICK(g, "a += __shfl_sync($1, #, __ffs($1) - 1);", "b ^= __shfl_sync($1, #, 31 - __clz($1));",
                  "s.wide += __shfl_sync($1, s.wide * #, __ffs($1) - 1);",
                  "b -= __shfl_sync($1, #, $1 >> (t + 2) % 32 & 1 ? (t + 2) % 32 : t % 32);",
                  "tile[t] = #; __syncwarp($1); b += tile[t / 32 * 32 + __ffs($1) - 1]; __syncwarp($1);"),
             mask);
}

static void ballot_branch(Generator *g, Place place, const char *outer_mask) {
    Name test = open_condition(g, place), taken = fresh_name(g, "m"), rest = fresh_name(g, "m");
    bool has_else = below(g, 2);
    EMIT(g, " unsigned $1 = __ballot_sync($2, $3);", taken.text, outer_mask, test.text);
    if (has_else)
        EMIT(g,
             may_have_left(g, place, THREAD) ? " unsigned $1 = __ballot_sync($2, !$3);"
                                             : " unsigned $1 = $2 & ~$4;",
             rest.text, outer_mask, test.text, taken.text);
    line(place, "if (%s) {", test.text);
    // The ballot has just brought the warp together, and only this branch has parted it.
    if (place.path <= WARP && !below(g, 4))
        printf(" b += %s;", g->is_device ? "__activemask()" : taken.text);
    masked_body(g, lane_arm(place), taken.text);
    if (has_else) {
        line(place, "} else {");
        masked_body(g, lane_arm(place), rest.text);
    }
    line(place, "} }");
}

// Lanes drop out of the mask as their counts run out.
static void ballot_loop(Generator *g, Place place) {
    Name mask = fresh_name(g, "m"), count = fresh_name(g, "n");
    new_line(place);
    EMIT(g, "for (unsigned $1 = ~0u, $2 = # % 4; $1 = __ballot_sync($1, $2 > 0), $2 > 0; $2--) {", mask.text,
         count.text);
    place.loops++;
    masked_body(g, lane_arm(place), mask.text);
    line(place, "}");
}

static void constant_masks(Generator *g, Place place) {
    static const struct {
        const char *test, *taken, *rest;
    } splits[] = {{"t % 32 < 16", "0xffffu", "0xffff0000u"},
                  {"t & 16", "0xffff0000u", "0xffffu"},
                  {"t & 1", "0xaaaaaaaau", "0x55555555u"},
                  {"t % 32 < 8", "0xffu", "0xffffff00u"}};
    unsigned split = below(g, sizeof splits / sizeof *splits);
    line(place, "if (%s) {", splits[split].test);
    masked_body(g, lane_arm(place), splits[split].taken);
    if (below(g, 2)) {
        line(place, "} else {");
        masked_body(g, lane_arm(place), splits[split].rest);
    }
    line(place, "}");
}

// Both halves make one call, each with its own mask, as the tiles of cooperative groups do.
static void both_halves(Generator *g, Place place) {
    new_line(place);
    EMIT(g,
         PICK(g, "a += __shfl_xor_sync($1, #, 5, 16);", "b ^= __shfl_sync($1, #, 3, 16);",
              "b += __reduce_add_sync($1, #);", "a -= __shfl_up_sync($1, #, 1, 16);"),
         "0xffffu << (t & 16)");
}

void masked_operations(Generator *g, Place place) {
    unsigned choice = below(g, may_have_left(g, place, THREAD) ? 5 : 8);
    if (choice < 4)
        ballot_branch(g, place, "~0u");
    else if (choice == 4)
        ballot_loop(g, place);
    else if (choice < 7)
        constant_masks(g, place);
    else
        both_halves(g, place);
}

// What every arm of a meeting does, each with operands of its own. $1 takes the result.
static const char *meeting_operation(Generator *g, Place place) {
    if (may_have_left(g, place, THREAD) || !below(g, 3))
        return PICK(g, "$1 ^= __ballot_sync(~0u, (a ^ #) & 1);",
                    "tile[t] = #; __syncwarp(); $1 += tile[t ^ 5]; __syncwarp();");
    return PICK(g, "$1 += __shfl_sync(~0u, a + #, # % 32);", "$1 ^= __shfl_xor_sync(~0u, b ^ #, 1 + t % 7);",
                "$1 -= __shfl_down_sync(~0u, a - #, 3);", "$1 += warp_sum(b + #);", "$1 ^= warp_sum(a + #);");
}

static void meeting_arm(Generator *g, Place place, const char *operation) {
    Place arm = lane_arm(place);
    printf(" {");
    if (!below(g, 4))
        statement(g, arm);
    new_line(arm);
    EMIT(g, operation, PICK(g, "a", "b", "s.word"));
    line(place, "}");
}

static void meeting_in_chain(Generator *g, Place place, unsigned tests) {
    const char *operation = meeting_operation(g, place);
    new_line(place);
    while (tests--) {
        printf("if (");
        condition(g, THREAD);
        putchar(')');
        meeting_arm(g, place, operation);
        printf(tests ? " else " : " else");
    }
    meeting_arm(g, place, operation);
}

static void meeting_in_sequence(Generator *g, Place place) {
    const char *operation = meeting_operation(g, place);
    Name test = open_condition(g, place);
    line(place, "if (%s)", test.text);
    meeting_arm(g, place, operation);
    line(place, "if (!%s)", test.text);
    meeting_arm(g, place, operation);
    printf(" }");
}

void meeting_with_exit(Generator *g, Place place) {
    const char *operation = meeting_operation(g, place);
    line(place, "if (");
    condition(g, THREAD);
    EMIT(g, ") { $2 $3 }", "a", operation, take_exit(g));
    new_line(place);
    EMIT(g, operation, "b");
}

static void barriers_in_both_arms(Generator *g, Place place) {
    line(place, "if (");
    condition(g, WARP);
    EMIT(g, ") { $1 a += $2 } else { $1 b ^= $2 }", "tile[t] = #; __syncthreads();",
         "tile[# % THREADS]; __syncthreads();");
}

void meeting(Generator *g, Place place) {
    if (g->exits == THREAD && !g->in_helper && !below(g, 3))
        meeting_with_exit(g, place);
    else if (place.path == BLOCK && !below(g, 4))
        barriers_in_both_arms(g, place);
    else if (!below(g, 4))
        meeting_in_sequence(g, place);
    else
        meeting_in_chain(g, place, below(g, 3) ? 1 : 2 + below(g, 2));
}
