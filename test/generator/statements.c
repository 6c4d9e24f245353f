// Control flow, and the choice of each statement. A place knows which threads are sure to reach it together.
#include "generator.h"

#include <stdio.h>

static void body(Generator *g, Place place, Spread path) {
    Place inner = place;
    inner.path = path;
    inner.depth++;
    printf(" {");
    for (unsigned left = 1 + below(g, 3); left; left--)
        statement(g, inner);
    line(place, "}");
}

static void assignment(Generator *g, Place place) {
    Spread spread = below(g, 2) ? THREAD : at_least(g, place.path);
    line(place, "%s ", variable(g, spread));
    printf("%s ", PICK(g, "=", "+=", "^=", "-="));
    fill(g, "#;", spread, 2);
}

static void branch(Generator *g, Place place) {
    Spread spread = below(g, 2) ? place.path : at_least(g, place.path);
    if (below(g, 5)) {
        line(place, "if (");
        condition(g, spread);
        putchar(')');
        body(g, place, spread);
        if (below(g, 2)) {
            printf(" else");
            body(g, place, spread);
        }
        return;
    }
    line(place, "switch (");
    fill(g, "# % 4) {", spread, 1);
    place.loop_spread = -1;
    bool has_default = below(g, 2);
    for (int i = 0; i < 4 - has_default; i++) {
        line(place, has_default && i == 2 ? "default:" : "case %d:", i);
        body(g, place, spread);
        printf("%s", below(g, 3) ? " break;" : "");
    }
    line(place, "}");
}

static void loop(Generator *g, Place place) {
    Spread spread = below(g, 2) ? place.path : at_least(g, place.path);
    int counter = place.loops++;
    bool tests_last = !below(g, 4);
    place.loop_spread = (int)spread;
    line(place, tests_last ? "{ unsigned i%d = " : "for (unsigned i%d = ", counter);
    fill(g, "# % 4; ", spread, 1);
    printf(tests_last ? "do" : "i%d > 0; i%d--)", counter, counter);
    body(g, place, spread);
    if (tests_last)
        printf(" while (i%d--); }", counter);
}

static void guarded(Generator *g, Place place, Spread spread, const char *action) {
    line(place, "if (");
    condition(g, spread);
    printf(") %s", action);
}

static void skip_forward(Generator *g, Place place) {
    unsigned label = g->names++;
    Spread spread = at_least(g, place.path);
    char jump[32];
    snprintf(jump, sizeof jump, "goto skip%u;", label);
    guarded(g, place, spread, jump);
    new_line(place);
    body(g, place, spread);
    line(place, "skip%u:;", label);
}

static void block_operation(Generator *g, Place place) {
    new_line(place);
    fill(g,
         below(g, 4) ? "tile[t] = #; __syncthreads(); b += tile[# % THREADS]; __syncthreads();"
                     : "u += __syncthreads_count(# & 1);",
         THREAD, 1);
}

// Values that differ between threads only by the path taken, which a compiler may take to be the same in all.
static void path_dependent_value(Generator *g, Place place) {
    const char *variable = PICK(g, "a", "b", "s.word");
    if (below(g, 2)) {
        line(place, "{ unsigned n = 0; while ((tile[t] >> n %% 32) %% 3 && n < 40) n++; %s = n; }", variable);
        return;
    }
    line(place, "%s = 3; if ((", variable);
    condition(g, BLOCK);
    printf(") %s tile[t] & 8) { %s = 5; s.wide += tile[t]; }", PICK(g, "||", "&&"), variable);
}

bool may_have_left(const Generator *g, Place place, Spread spread) {
    return g->exits >= spread && (g->has_exit || g->in_helper || place.loops);
}

const char *take_exit(Generator *g) {
    if (g->in_helper)
        return "return s;";
    g->has_exit = true;
    return "{ *out = digest(a, b, s) + u + w; return; }";
}

static bool try_return(Generator *g, Place place) {
    Spread spread = g->in_helper ? g->helper_path : g->exits;
    if (place.must_stay || place.path > spread)
        return false;
    guarded(g, place, spread, take_exit(g));
    return true;
}

void helper_call(Generator *g, Place place) {
    line(place, "s = helper(tile, %s%st, u, w, a, b, s);", g->features & LOCKSTEP ? "row, " : "",
         g->features & (SPINS | RETRIES) ? "cells, sums, " : "");
}

static void argument_write(Generator *g, Place place) {
    guarded(g, place, THREAD, "");
    EMIT(g, PICK(g, "v += #;", "o.bias = #;", "o.table[# % 4] = b;", "o.table[t % 4] ^= #;",
                 "{ unsigned *p = t & 1 ? &o.bias : &v; *p -= #; }",
                 "for (int k = 0; k < 3; k++) o.table[k] += o.table[k + 1];"));
}

bool try_feature(Generator *g, Place place, Feature feature) {
    if (!(g->features & feature))
        return false;
    bool has_whole_warps = place.path <= WARP;
    if (feature == WARPS && has_whole_warps)
        warp_operation(g, place);
    else if (feature == MASKS && has_whole_warps)
        masked_operations(g, place);
    else if (feature == MEETINGS && has_whole_warps)
        meeting(g, place);
    else if (feature == LOCKSTEP && has_whole_warps && !may_have_left(g, place, THREAD))
        lockstep(g, place, false);
    else if (feature == SPINS)
        spin(g, place);
    else if (feature == RETRIES)
        retry_loop(g, place);
    else if (feature == ARGUMENTS && !g->in_helper)
        argument_write(g, place);
    else
        return false;
    return true;
}

// Each makes a statement only where its threads are sure to be together.
static bool try_statement(Generator *g, Place place, unsigned kind) {
    static const Feature features[] = {WARPS, WARPS, MASKS, LOCKSTEP, RETRIES, SPINS, MEETINGS};
    if (kind < 3)
        branch(g, place);
    else if (kind < 5 && place.loops < 2)
        loop(g, place);
    else if (kind == 5 && place.loop_spread == (int)place.path)
        guarded(g, place, place.path, PICK(g, "break;", "continue;"));
    else if (kind == 6)
        return try_return(g, place);
    else if (kind == 7 && !below(g, 2))
        skip_forward(g, place);
    else if (kind == 8 && !g->in_helper && place.path <= g->helper_entry)
        helper_call(g, place);
    else if (kind == 9 && place.path == BLOCK)
        block_operation(g, place);
    else if (kind == 10)
        path_dependent_value(g, place);
    else if (kind >= 11)
        return try_feature(g, place, features[kind - 11]);
    else
        return false;
    return true;
}

void statement(Generator *g, Place place) {
    if (g->statements_left-- <= 0 || !try_statement(g, place, below(g, 18)))
        assignment(g, place);
}
