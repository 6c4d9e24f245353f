#define _GNU_SOURCE
#include "text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support.h"

// What follows a word and the blanks before it; NULL if the text has something else.
static const char *after_word(const char *text, const char *word) {
    text = text ? text + strspn(text, " \t") : NULL;
    return text && strncmp(text, word, strlen(word)) == 0 ? text + strlen(word) : NULL;
}

// A file may have been renamed since, so any name with the helpers' ending counts.
static bool includes_helpers(const char *line) {
    static const char ending[] = ".cl" CU2PORT_HELPERS_SUFFIX;
    const char *name = after_word(after_word(after_word(line, "#"), "include"), "\"");
    size_t length = name ? strcspn(name, "\"\n") : 0;
    return length >= strlen(ending) && strncmp(name + length - strlen(ending), ending, strlen(ending)) == 0;
}

static void put_place(FILE *out, unsigned long line, const char *name, const char *suffix) {
    fprintf(out, "\n#line %lu \"", line);
    for (; *name; name++)
        fprintf(out, strchr("\\\"", *name) ? "\\%c" : "%c", *name);
    fprintf(out, "%s\"\n", suffix);
}

// A byte-order mark is one only at the start of the whole text.
static const char *without_mark(const char *text) {
    const char *rest = after_word(text, "\xef\xbb\xbf");
    return rest ? rest : text;
}

char *cu2port_module_text(const cu2port_module *module, const char *prefix) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        cu2port_out_of_memory();
    fputs(prefix, out);
    put_place(out, 1, module->name, "");
    const char *helpers = without_mark(module->helpers);
    unsigned long next = 1;
    for (const char *line = without_mark(module->source), *end = NULL; *line; line = end) {
        end = strchrnul(line, '\n');
        end += *end == '\n';
        const char *number = after_word(line, "#line ");
        next = number ? strtoul(number, NULL, 10) : next + 1;
        if (helpers && includes_helpers(line)) {
            put_place(out, 1, module->name, CU2PORT_HELPERS_SUFFIX);
            fputs(helpers, out);
            put_place(out, next, module->name, "");
            helpers = NULL;
        } else {
            fwrite(line, 1, (size_t)(end - line), out);
        }
    }
    if (fclose(out) != 0)
        cu2port_out_of_memory();
    return text;
}
