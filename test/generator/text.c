// Random choices, expressions, and the templates that statements are printed from.
#include "generator.h"

#include <stdarg.h>
#include <stdio.h>

unsigned below(Generator *g, unsigned bound) {
    uint64_t z = g->random += 0x9e3779b97f4a7c15U; // SplitMix64
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return (unsigned)((z ^ z >> 31) >> 32) % bound;
}

Spread at_least(Generator *g, Spread least) {
    return (Spread)(least + below(g, THREAD + 1 - least));
}

Name fresh_name(Generator *g, const char *stem) {
    Name name;
    snprintf(name.text, sizeof name.text, "%s%u", stem, g->names++);
    return name;
}

const char *variable(Generator *g, Spread spread) {
    if (spread == THREAD && g->features & ARGUMENTS && !g->in_helper && !below(g, 3))
        return PICK(g, "v", "o.bias", "o.tag", "o.table[2]", "o.table[t % 4]", "o.table[b & 3]");
    if (spread == THREAD)
        return PICK(g, "a", "b", "s.word", "s.small", "s.pair[0]", "s.pair[a & 1]", "s.wide");
    return spread == WARP ? "w" : "u";
}

static void expression(Generator *g, Spread spread, int depth);

void fill(Generator *g, const char *text, Spread spread, int depth) {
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

void condition(Generator *g, Spread spread) {
    fill(g, PICK(g, "# % 3 == 0", "# & 4", "(int)# < (int)#", "# % 3 && # & 2", "# % 5 == 1 || # > #"),
         spread, 1);
}

static void expand_one(Generator *g, const char *text, const char *const *texts) {
    for (; *text; text++)
        if (*text == '#')
            expression(g, THREAD, 1);
        else if (*text == '@')
            fputs(g->is_device ? "" : " __syncwarp();", stdout);
        else if (*text == '$')
            expand_one(g, texts[*++text - '0'], texts);
        else
            putchar(*text);
}

void expand(Generator *g, const char *const *texts) {
    expand_one(g, texts[0], texts);
}

void new_line(Place place) {
    printf("\n%*s", 4 * (place.depth + 1), "");
}

void line(Place place, const char *format, ...) {
    new_line(place);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
}
