// generate FIRST-SEED COUNT: prints a program that compares so many random kernels with reference.h's run of
// them on the host. Each kernel has one possible result. compare.h says how to run the program.
#include "generator.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    unsigned x, y;
} Shape;

static Shape block_shape(unsigned long seed) {
    static const Shape shapes[] = {{64, 1}, {16, 4}, {32, 2},  {96, 1}, {64, 1}, {16, 4},
                                   {32, 2}, {8, 12}, {128, 1}, {64, 1}, {32, 4}};
    return shapes[seed % (sizeof shapes / sizeof *shapes)];
}

// Half of the kernels need the stepped form.
static unsigned choose_features(Generator *g) {
    static const unsigned stepped[] = {SPINS, SPINS, MEETINGS, MEETINGS, SPINS | MEETINGS};
    unsigned features = below(g, 2) ? stepped[below(g, sizeof stepped / sizeof *stepped)] : 0;
    features |= below(g, 2) ? WARPS : 0;
    features |= below(g, 3) ? 0 : MASKS;
    features |= below(g, 3) ? 0 : LOCKSTEP;
    features |= below(g, 6) ? 0 : RETRIES;
    features |= below(g, 3) ? 0 : ARGUMENTS;
    return features;
}

static void common_functions(bool is_device) {
    Generator g = {.is_device = is_device};
    EMIT(&g,
         "\nnamespace $1 {\n"
         "$2unsigned warp_sum(unsigned n) { for (int d = 16; d; d /= 2) n += __shfl_xor_sync(~0u, n, d); "
         "return n; }\n"
         "$2unsigned await_volatile(volatile unsigned *f) { while (*f == 0) {$3} return *f; }\n"
         "$2unsigned peek(unsigned *f) { return atomicAdd(f, 0u); }\n"
         "$2unsigned await_atomic(unsigned *f) { for (;;) { if (unsigned n = peek(f)) return n;$3 } }\n"
         "$2void acquire(unsigned *lock) { while (atomicCAS(lock, 0u, 1u)) {} __threadfence(); }\n"
         "$2void release(unsigned *lock) { __threadfence(); atomicExch(lock, 0u); }\n"
         "$2void add_by_swap(unsigned *p, unsigned n) { unsigned old = *p, seen; "
         "do { seen = old; old = atomicCAS(p, seen, seen + n); } while (old != seen); }\n"
         "$2void raise_by_swap(unsigned *p, unsigned n) { for (unsigned seen = *p; seen < n;) { "
         "unsigned old = atomicCAS(p, seen, n); if (old == seen) return; seen = old; } }\n"
         "}\n",
         is_device ? "device" : "reference", is_device ? "__device__ inline " : "inline ",
         is_device ? "" : " yield();");
}

// Half way, some threads may return. The rest of the helper is then on as fine a path as that return.
static void helper(Generator *g) {
    printf("%sState helper(unsigned *tile, ", g->is_device ? "__device__ " : "");
    if (g->features & LOCKSTEP)
        printf("%sunsigned *row, ", g->row == PLAIN_SHARED ? "" : "volatile ");
    if (g->features & (SPINS | RETRIES))
        printf("unsigned *cells, unsigned *sums, ");
    printf("unsigned t, unsigned u, unsigned w, unsigned &a, unsigned b, State s) {");
    g->in_helper = true;
    Place place = {.path = g->helper_entry, .loop_spread = -1};
    g->helper_path = place.path;
    for (g->statements_left = 2; g->statements_left > 0;)
        statement(g, place);
    if (below(g, 2)) {
        g->helper_path = at_least(g, place.path);
        if (g->helper_path == THREAD && place.path <= WARP && g->features & MEETINGS && below(g, 2)) {
            meeting_with_exit(g, place);
        } else {
            line(place, "if (");
            condition(g, g->helper_path);
            printf(") return s;");
        }
        place.path = g->helper_path;
    }
    g->statements_left = 1;
    statement(g, place);
    g->in_helper = false;
    printf("\n    s.word += u + w + b;\n    return s;\n}\n");
}

static void declarations(Generator *g, Place place, Shape shape) {
    const char *shared = g->is_device ? "__shared__" : "static";
    line(place, "%s unsigned tile[THREADS];", shared);
    line(place, "unsigned t = %sthreadIdx.x, w = in[t / 32], a = in[t], b = t;",
         shape.y == 1 && below(g, 2) ? "" : "threadIdx.y * blockDim.x + ");
    line(place, "State s = {1, u, {2, 3}, a};");
    line(place, "out += blockIdx.x * THREADS + t;");
    if (g->features & LOCKSTEP && g->row == VOLATILE_GLOBAL)
        line(place, "volatile unsigned *row = scratch[blockIdx.x].row;");
    else if (g->features & LOCKSTEP)
        line(place, "%s %sunsigned row[THREADS];", shared, g->row == PLAIN_SHARED ? "" : "volatile ");
    if (g->features & (SPINS | RETRIES)) {
        line(place, "unsigned *sums = scratch[blockIdx.x].sums;");
        if (below(g, 2))
            line(place, "unsigned *cells = scratch[blockIdx.x].cells;");
        else
            line(place,
                 "%s unsigned cells[3 * THREADS]; for (int k = 0; k < 3; k++) cells[k * THREADS + t] = 0;",
                 shared);
    }
    line(place, "tile[t] = a;");
    line(place, "__syncthreads();");
}

// Each feature is used once outside all branches, where it is likely to run, and by chance elsewhere.
static void kernel_body(Generator *g, Place place) {
    unsigned unused = g->features;
    if (unused & LOCKSTEP && below(g, 2)) {
        lockstep(g, place, true);
        unused &= ~LOCKSTEP;
    }
    bool will_call = below(g, 2);
    for (g->statements_left = 7; g->statements_left > 0 || unused;) {
        unsigned feature = 1U << below(g, 7);
        if (unused & feature) {
            try_feature(g, place, (Feature)feature);
        } else if (will_call && !below(g, 4)) {
            helper_call(g, place);
            will_call = false;
        } else if (g->statements_left > 0) {
            statement(g, place);
        }
        unused &= ~feature;
    }
}

static void kernel(unsigned long seed, bool is_device) {
    Generator g = {.random = seed, .is_device = is_device};
    g.features = choose_features(&g);
    g.row = (RowMemory)below(&g, VOLATILE_GLOBAL + 1);
    g.exits = (Spread)below(&g, g.features & LOCKSTEP ? THREAD : THREAD + 1);
    g.helper_entry = below(&g, 2) ? BLOCK : at_least(&g, BLOCK);
    Shape shape = block_shape(seed);
    printf("\nnamespace %s::seed%lu {\n", is_device ? "device" : "reference", seed);
    printf("constexpr unsigned THREADS = %u;\n", shape.x * shape.y);
    helper(&g);
    printf("%svoid kernel(const unsigned *in, unsigned *out, Scratch *scratch, unsigned u, unsigned v, "
           "Options o) {",
           is_device ? "__global__ " : "");
    Place place = {.loop_spread = -1};
    declarations(&g, place, shape);
    kernel_body(&g, place);
    printf("\n    *out = digest(a, b, s) ^ u ^ w%s;\n}\n}\n",
           g.features & ARGUMENTS ? " ^ digest(v, o)" : "");
}

static void kernels(unsigned long first, unsigned long count, bool is_device) {
    common_functions(is_device);
    for (unsigned long seed = first; seed < first + count; seed++)
        kernel(seed, is_device);
}

int main(int argc, char **argv) {
    unsigned long first = argc == 3 ? strtoul(argv[1], NULL, 10) : 0;
    unsigned long count = argc == 3 ? strtoul(argv[2], NULL, 10) : 0;
    if (!count) {
        fputs("usage: generate FIRST-SEED COUNT\n", stderr);
        return 2;
    }
    puts("#include \"compare.h\"\n\n#ifndef JUDGE_ONLY");
    kernels(first, count, true);
    puts("#endif");
    kernels(first, count, false);
    puts("\nint main(int argc, char **argv) {\n    Comparison comparison(argc, argv);");
    for (unsigned long seed = first; seed < first + count; seed++)
        printf("    comparison.run(%lu, dim3(%u, %u), KERNELS(seed%lu));\n", seed, block_shape(seed).x,
               block_shape(seed).y, seed);
    puts("    return comparison.finish();\n}");
    return 0;
}
