// generate_objects FIRST-SEED COUNT: prints a program that runs so many random C++ functions on the host and
// on the device, and compares them. Operands have side effects only where C++17 gives them an order.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// `$` and a letter stands for a choice among that letter's rules, and `$K` for a number. A rule that starts
// with `.` may stand at any depth.
static const char *const values[] = {".a",
                                     ".b",
                                     ".a++",
                                     ".--b",
                                     ".step(a)",
                                     ".step(*cursor)",
                                     ".log.note(b)",
                                     ".pair.a",
                                     ".$K",
                                     "log.note($E)",
                                     "(0u + $L)",
                                     "($L = $E)",
                                     "($L += $E)",
                                     "($L ^= $E)",
                                     "++$L",
                                     "$L--",
                                     "step($L)",
                                     "($E + $K)",
                                     "($E << ($E & 7))",
                                     "($E >> ($E & 7))",
                                     "((void)$E, $E)",
                                     "($E & 1 ? $E : $E)",
                                     "(0u + ($E & 1 && $E & 2))",
                                     "(0u + ($E & 1 || $E & 2))",
                                     "$P.a",
                                     "$O.mix($E)",
                                     "(0u + $O.LIMIT)",
                                     "$O.triple($E)",
                                     "Nest{{$E, $E}, {$E}}.inner.b",
                                     "Nest{$P, $E, $E}.rest[0]",
                                     "(0u + larger($E, $K))",
                                     "(0u + capped($L))",
                                     "consume($C)",
                                     "$C.value",
                                     "($C ? $E : $K)",
                                     "slice(derived)",
                                     "slice(Derived(log, $E))",
                                     "Derived(log, $E).late",
                                     "[&] { $S return 0u + $E; }()",
                                     "[&, a]() mutable { $S return 0u + $E; }()",
                                     "[&, b = 0u + $E]() mutable { return 0u + $E; }()",
                                     "[&](auto x) { $S return x; }($E)",
                                     "Guard{log, $E}.value",
                                     "Holder{$C, $E}.counted.value",
                                     "sound_of($E)",
                                     "$W.id",
                                     "release($W)",
                                     "peek($W)",
                                     "total($P)",
                                     "(0u + $O.swapped().a)",
                                     "weigh(pair, step(pair.a))",
                                     "pick($E)($E)",
                                     "animals[1 & $E]->legs($E)",
                                     "(0u + $B)",
                                     "(0u + ($B = $E))",
                                     "(0u + ($B += $E))",
                                     "(0u + $B++)",
                                     "(0u + --$B)",
                                     "({ unsigned z = $E; z + log.note(z); })",
                                     "read(Anchored($E))",
                                     NULL};

static const char *const places[] = {".a",
                                     ".b",
                                     ".(*cursor)",
                                     ".pair.b",
                                     ".derived.second",
                                     ".words[a++ & 3]",
                                     "words[3 & $E]",
                                     "$O.a",
                                     "$O[($E)]",
                                     "($E & 1 ? $L : $L)",
                                     "((void)$E, $L)",
                                     "($L = $E)",
                                     "($L += $E)",
                                     "(++$L)",
                                     "derived.pick($E)",
                                     "(cursor = &words[1 & $E])[1 & $E]",
                                     "[&]() -> unsigned & { $S return $L; }()",
                                     NULL};

static const char *const objects[] = {".pair",      ".pairs[b++ & 1]", "pairs[1 & $E]",      "($O += $E)",
                                      "($O << $E)", "($O = $P)",       "($E & 1 ? $O : $O)", NULL};

static const char *const pairs[] = {".pair.swapped()",
                                    ".Pair{pair.b, pair.a}",
                                    "Pair{$E, $E}",
                                    "Pair($O)",
                                    "$P.swapped()",
                                    "($E & 1 ? $P : $P)",
                                    NULL};

static const char *const counted[] = {".Counted(counted)",
                                      ".Counted(log, a)",
                                      "Counted(log, $E)",
                                      "Counted{log, $E, $E}",
                                      "make(log, $E)",
                                      "pass_on($C)",
                                      "pass_on(counted)",
                                      "($E & 1 ? $C : $C)",
                                      "($E & 1 ? $C : counted)",
                                      "((void)$E, $C)",
                                      "Counted((Counted &&)counted)",
                                      "Counted(counted = $C)",
                                      "[&] { return counted; }()",
                                      "[&] { return $C; }()",
                                      "[=] { return counted; }()",
                                      NULL};

static const char *const owners[] = {".Owner(log, a)",
                                     "Owner(log, $E)",
                                     "own(log, $E)",
                                     "hand_on($W)",
                                     "($E & 1 ? $W : $W)",
                                     "((void)$E, $W)",
                                     NULL};

static const char *const bits[] = {".flags[0].low", ".flags[b++ & 1].high", "flags[1 & $E].middle", NULL};

static const char *const statements[] = {
    ".a += log.note(b);",
    ".cursor = &pair.a;",
    "$L = $E;",
    "$L += $E;",
    "log.note($E);",
    "$O = $P;",
    "$O << $E << $E;",
    "counted = $C;",
    "if ($E & 1) { $S } else { $S }",
    "if (Counted x = $C) { $S }",
    "for (int i = 0; i < 2 && ($E & 3); i++, (void)$E) { $S }",
    "for (unsigned &x : words) x += $E;",
    "switch ($E & 3) { case 0: { $S } case 1: { $S } break; default: { $S } }",
    "{ unsigned &x = $L; $S x += $K; }",
    "{ const unsigned &x = $E + $K; $S log.note(x); }",
    "{ const unsigned &x = capped(a); $S log.note(x); }",
    "{ const Counted &x = $C; $S log.note(x.value); }",
    "{ Counted x = $C; $S log.note(x.value); }",
    "{ Pair &&x = $P; $S log.note(x.b); }",
    "{ unsigned x[3] = {$E, $E}; log.note(x[0] + 3 * x[1] + x[2]); }",
    "{ Base &x = derived; x = Base(log, $E); }",
    "{ auto x = [&](unsigned y) { $S a += y; }; x($E); x($K); }",
    "{ Guard x{log, $E}; $S }",
    "{ Counted x[2] = {$C, counted}; log.note(x[1].value); }",
    "{ Holder x{$C, 1}, y = x; x = y; log.note(y.counted.value); }",
    "{ Owner x = $W; $S log.note(release(x)); }",
    "{ const Owner &x = $W; $S log.note(x.id); }",
    "{ Owners x{$W, {$W, $W}}, y = (Owners &&)x; $S }",
    ("for (Owner x = $W; x.id & 3; x.id++) { Guard y{log, $E}; if (log.note(a) & 1) continue; $S if (b & 2) "
     "break; }"),
    "{ Animal *x = new Cat(log, $E); $S log.note(x->legs(a)); delete x; }",
    "{ auto [x, y] = $P; $S log.note(x + 3 * y); }",
    "{ auto &[x, y] = $O; x += $E; y++; }",
    "for (unsigned &x : Slice{words + 1, words + 3}) x ^= $E;",
    NULL};

typedef struct {
    uint64_t random;
} Generator;

static unsigned below(Generator *g, size_t bound) {
    g->random = g->random * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((g->random >> 33) % bound);
}

static const char *choose(Generator *g, char letter, int depth) {
    static const char *const *const rules[] = {
        ['E'] = values,  ['L'] = places,     ['O'] = objects, ['P'] = pairs,
        ['C'] = counted, ['S'] = statements, ['W'] = owners,  ['B'] = bits};
    const char *const *choices = rules[(int)letter];
    size_t count = 1;
    while (choices[count])
        count++;
    for (;;) {
        const char *rule = choices[below(g, count)];
        if (*rule == '.' || depth > 0)
            return rule + (*rule == '.');
    }
}

static void expand(Generator *g, const char *text, int depth) {
    for (; *text; text++) {
        if (*text != '$')
            putchar(*text);
        else if (*++text == 'K')
            printf("%uu", below(g, 100));
        else
            expand(g, choose(g, *text, depth), depth - 1 - (int)below(g, 2));
    }
}

static void print_function(unsigned long seed) {
    Generator g = {seed * 0x9e3779b97f4a7c15U};
    printf("\nBOTH unsigned program%lu(unsigned a) {\n"
           "    Log log;\n"
           "    unsigned b = 7 * a + 1, words[4] = {1, a}, *cursor = words;\n"
           "    Pair pair = {a, 5}, pairs[2] = {};\n"
           "    Counted counted(log, a);\n"
           "    Derived derived(log, b);\n"
           "    Flags flags[2] = {{1, 2, 3}};\n"
           "    Dog dog;\n"
           "    Cat cat(log, a);\n"
           "    Animal *animals[] = {&dog, &cat};\n",
           seed);
    for (int i = 0; i < 3; i++)
        expand(&g, "    $S\n", 4);
    printf("    unsigned all[] = {a, b, words[0], words[1], words[2], words[3], pair.a, pair.b, pairs[0].a, "
           "pairs[0].b,\n"
           "                      pairs[1].a, pairs[1].b, counted.value, derived.first, derived.second};\n"
           "    for (unsigned value : all) log.note(value);\n"
           "    for (Flags each : flags) log.note(each.low + 9 * each.middle + 99 * each.high);\n"
           "    return log.hash;\n}\n"
           "__global__ void kernel%lu(unsigned *out) { out[threadIdx.x] = program%lu(threadIdx.x); }\n",
           seed, seed);
}

int main(int argc, char **argv) {
    unsigned long first = argc == 3 ? strtoul(argv[1], NULL, 10) : 0;
    unsigned long count = argc == 3 ? strtoul(argv[2], NULL, 10) : 0;
    if (!count) {
        fputs("usage: generate_objects FIRST-SEED COUNT\n", stderr);
        return 2;
    }
    puts("#include \"classes.h\"");
    for (unsigned long seed = first; seed < first + count; seed++)
        print_function(seed);
    puts("\nint main() {\n    bool is_right = true;");
    for (unsigned long seed = first; seed < first + count; seed++)
        printf("    is_right &= agrees(%lu, kernel%lu, program%lu);\n", seed, seed, seed);
    puts("    puts(is_right ? \"PASS\" : \"FAIL\");\n    return !is_right;\n}");
    return 0;
}
