// generate FIRST-SEED COUNT: prints a program that compares so many random kernels with reference.h's run of
// the same text on the host. The kernels have no undefined behaviour and no race.
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Among which threads a value, or the path to a statement, is the same.
typedef enum { BLOCK, WARP, THREAD } Spread;

typedef struct {
    uint64_t random;
    Spread exits;  // how finely threads may return early. A shuffle must not read a lane that has
    bool has_runs; // of shuffles, such as the translator hands to one lane
    unsigned labels;
    int statements_left;
} Generator;

typedef struct {
    Spread path;
    int depth, loops;
    int loop_spread; // of the innermost loop, or -1
    bool in_helper;
} Place;

static unsigned below(Generator *g, unsigned bound) {
    uint64_t z = g->random += 0x9e3779b97f4a7c15U; // SplitMix64
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return (unsigned)((z ^ z >> 31) >> 32) % bound;
}

#define PICK(g, ...)                                                                                         \
    ((const char *[]){__VA_ARGS__})[below(g, sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *))]

static Spread at_least(Generator *g, Spread least) {
    return (Spread)(least + below(g, THREAD + 1 - least));
}

static const char *variable(Generator *g, Spread spread) {
    if (spread == THREAD)
        return PICK(g, "a", "b", "s.word", "s.small", "s.pair[0]", "s.pair[a & 1]", "s.wide");
    return spread == WARP ? "w" : "u";
}

static void expression(Generator *g, Spread spread, int depth);

// Prints the text with an unsigned expression for each #.
static void fill(Generator *g, const char *text, Spread spread, int depth) {
    for (; *text; text++)
        if (*text == '#')
            expression(g, spread, depth);
        else
            putchar(*text);
}

static void leaf(Generator *g, Spread spread) {
    unsigned choice = below(g, 8);
    if (choice == 0)
        printf("%uu", below(g, 2) ? below(g, 9) : below(g, UINT32_MAX));
    else if (choice == 1)
        printf("%s", spread == THREAD ? "t" : spread == WARP ? "(t / 32)" : "blockIdx.x");
    else
        printf("(unsigned)%s", variable(g, choice < 6 ? spread : (Spread)below(g, spread + 1)));
}

static void expression(Generator *g, Spread spread, int depth) {
    if (!depth || !below(g, 5)) {
        leaf(g, spread);
        return;
    }
    const char *form =
        PICK(g, "(# + #)", "(# - #)", "(# * #)", "(# ^ #)", "(# & #)", "(# | #)", "(# << (# & 31))",
             "(# >> (# & 31))", "(unsigned)((int)# >> (# & 31))", "(# / (# | 1))", "(# % (# % 13 + 1))",
             "(unsigned)((int)# / (int)(# % 100 + 2))", "(unsigned)((int)# % (int)(# % 7 + 2))", "(~#)",
             "(-#)", "(unsigned)(signed char)#", "(unsigned)((short)# * (unsigned char)#)",
             "(unsigned)((int)# < (int)#)", "(# < # ? # : #)", "(unsigned)((unsigned long long)# * # >> 29)",
             "(unsigned)((long long)(int)# * (int)# >> 32)", "(unsigned)(# % 3 && # % 5)");
    fill(g, form, spread, depth - 1);
}

static void condition(Generator *g, Spread spread) {
    fill(g, PICK(g, "# % 3 == 0", "# & 4", "(int)# < (int)#", "# % 3 && # & 2", "# % 5 == 1 || # > #"),
         spread, 1);
}

__attribute__((format(printf, 2, 3))) static void line(Place place, const char *format, ...) {
    printf("\n%*s", 4 * (place.depth + 1), "");
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
}

static void statement(Generator *g, Place place);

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
    unsigned label = g->labels++;
    Spread spread = at_least(g, place.path);
    char jump[32];
    snprintf(jump, sizeof jump, "goto skip%u;", label);
    guarded(g, place, spread, jump);
    line(place, "%s", "");
    body(g, place, spread);
    line(place, "skip%u:;", label);
}

static void block_operation(Generator *g, Place place) {
    line(place, "%s", "");
    fill(g,
         below(g, 4) ? "tile[t] = #; __syncthreads(); b += tile[# % THREADS]; __syncthreads();"
                     : "u += __syncthreads_count(# & 1);",
         THREAD, 1);
}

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

static void warp_operation(Generator *g, Place place) {
    line(place, "%s", "");
    if (g->exits != THREAD && !below(g, 4)) {
        warp_total(g);
        return;
    }
    if (g->has_runs && g->exits != THREAD && below(g, 2)) {
        shuffle_run(g);
        return;
    }
    const char *form =
        g->exits == THREAD
            ? "w ^= __ballot_sync(~0u, # & 1);"
            : PICK(g, "a += __shfl_sync(~0u, #, # % 32);", "b ^= __shfl_down_sync(~0u, #, 3, 16);",
                   "a -= __shfl_up_sync(~0u, #, 2);", "b += __shfl_xor_sync(~0u, #, 5, 8);",
                   "w += __shfl_sync(~0u, #, 7);", "w ^= __ballot_sync(~0u, # & 1);");
    fill(g, form, THREAD, 1);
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

// Each makes a statement only where its threads are sure to be together.
static bool try_statement(Generator *g, Place place, unsigned kind) {
    if (kind < 3)
        branch(g, place);
    else if (kind < 5 && place.loops < 2)
        loop(g, place);
    else if (kind == 5 && place.loop_spread == (int)place.path)
        guarded(g, place, place.path, PICK(g, "break;", "continue;"));
    else if (kind == 6 && !place.in_helper && place.path <= g->exits)
        guarded(g, place, g->exits, "{ *out = digest(a, b, s) + u + w; return; }");
    else if (kind == 6 && place.in_helper && place.path == BLOCK)
        guarded(g, place, BLOCK, "return s;");
    else if (kind == 7 && !below(g, 2))
        skip_forward(g, place);
    else if (kind == 8 && !place.in_helper && place.path == BLOCK)
        line(place, "s = helper(tile, t, u, w, a, b, s);");
    else if ((kind == 9 || kind == 10) && place.path == BLOCK)
        block_operation(g, place);
    else if ((kind == 11 || kind == 12) && place.path <= WARP)
        warp_operation(g, place);
    else if (kind == 13)
        path_dependent_value(g, place);
    else
        return false;
    return true;
}

static void statement(Generator *g, Place place) {
    if (g->statements_left-- <= 0 || !try_statement(g, place, below(g, 16)))
        assignment(g, place);
}

static void statements(Generator *g, int count, bool in_helper) {
    for (g->statements_left = count; g->statements_left > 0;)
        statement(g, (Place){.loop_spread = -1, .in_helper = in_helper});
}

static void kernel(unsigned long seed, bool has_runs, bool is_device) {
    Generator g = {.random = seed, .has_runs = has_runs};
    g.exits = at_least(&g, BLOCK);
    printf("\nnamespace %s::seed%lu {\n", is_device ? "device" : "reference", seed);
    printf("%sState helper(unsigned *tile, unsigned t, unsigned u, unsigned w, unsigned &a, unsigned b, "
           "State s) {",
           is_device ? "__device__ " : "");
    statements(&g, 3, true);
    printf("\n    s.word += u + w + b;\n    return s;\n}\n");
    printf("%svoid kernel(const unsigned *in, unsigned *out, unsigned u) {\n",
           is_device ? "__global__ " : "");
    printf("    %s unsigned tile[THREADS];\n", is_device ? "__shared__" : "static");
    printf("    unsigned t = threadIdx.y * blockDim.x + threadIdx.x, w = in[t / 32], a = in[t], b = t;\n"
           "    State s = {1, u, {2, 3}, a};\n"
           "    out += blockIdx.x * THREADS + t;\n"
           "    tile[t] = a;\n"
           "    __syncthreads();");
    statements(&g, 10, false);
    printf("\n    *out = digest(a, b, s) ^ u ^ w;\n}\n}\n");
}

int main(int argc, char **argv) {
    bool has_runs = argc > 1 && strcmp(argv[argc - 1], "--shuffle-runs") == 0;
    argc -= has_runs;
    unsigned long first = argc == 3 ? strtoul(argv[1], NULL, 10) : 0;
    unsigned long count = argc == 3 ? strtoul(argv[2], NULL, 10) : 0;
    if (!count) {
        fputs("usage: generate FIRST-SEED COUNT [--shuffle-runs]\n", stderr);
        return 2;
    }
    puts("#include \"reference.h\"");
    for (unsigned long seed = first; seed < first + count; seed++) {
        kernel(seed, has_runs, true);
        kernel(seed, has_runs, false);
    }
    puts("\nint main() {\n    int mismatches = 0;");
    for (unsigned long seed = first; seed < first + count; seed++)
        printf("    mismatches += differs(%lu, device::seed%lu::kernel, reference::seed%lu::kernel);\n", seed,
               seed, seed);
    puts("    puts(mismatches ? \"FAIL\" : \"PASS\");\n    return mismatches != 0;\n}");
    return 0;
}
