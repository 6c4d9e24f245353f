// Has clang compile a program for the host, after builtins.cl and before a caller for each kernel.
#include "simulator.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define KERNEL "__kernel void "

static const char *next_parameter(const char *text) {
    for (int depth = 0; depth || (*text != ',' && *text != ')'); text++)
        depth += (*text == '(') - (*text == ')');
    return text;
}

// Each parameter becomes a variable of the same declaration, which is filled from its argument.
static void print_caller(FILE *out, const char *name) {
    int length = (int)strcspn(name, "(");
    char *list = NULL;
    size_t size = 0;
    FILE *names = open_memstream(&list, &size);
    fprintf(out, "void call_%.*s(void **cu_arguments) {\n", length, name);
    const char *start = name + length + 1;
    for (int i = 0; start[-1] != ')' && strncmp(start, "void)", strlen("void)")) != 0; i++) {
        const char *end = next_parameter(start), *last = end;
        if (end[-1] == ')')
            last = strstr(start, " CU_OFFSET(");
        const char *first = last;
        while (first[-1] != ' ' && first[-1] != '*')
            first--;
        int width = (int)(last - first);
        fprintf(out, "%.*s = *(__typeof__(%.*s) *)cu_arguments[%d];\n", (int)(last - start), start, width,
                first, i);
        fprintf(names, "%s%.*s", i ? ", " : "", width, first);
        start = end + 1;
    }
    fclose(names);
    fprintf(out, "%.*s(%s);\n}\n", length, name, list);
    free(list);
}

void *compile_program(const char *source, const char *options) {
    char library[] = "./simulated-XXXXXX", *command = NULL;
    close(mkstemp(library));
    if (asprintf(&command,
                 "'" SIMULATOR_CLANG
                 "' -x cl %s -cl-no-stdinc -O0 -fPIC -shared -nostdlib -include '" SIMULATOR_BUILTINS
                 "' - -o %s",
                 options, library) < 0)
        simulator_fail("out of memory");
    FILE *out = popen(command, "w"); // NOLINT(cert-env33-c): the options are the runtime's own
    if (!out)
        simulator_fail("cannot start the compiler");
    fputs(source, out);
    for (const char *kernel = strstr(source, KERNEL); kernel; kernel = strstr(kernel + 1, KERNEL))
        if (!strstr(options, "EMULATED") ||
            strncmp(kernel, KERNEL "cu_probe", strlen(KERNEL "cu_probe")) != 0)
            print_caller(out, kernel + strlen(KERNEL));
    void *loaded = pclose(out) == 0 ? dlopen(library, RTLD_NOW) : NULL;
    unlink(library);
    free(command);
    if (!loaded)
        simulator_fail(dlerror());
    return loaded;
}
