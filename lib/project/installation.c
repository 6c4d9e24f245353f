#include "project/installation.h"

#include "support/file.h"
#include "support/path.h"
#include "support/quote.h"
#include "support/strings.h"

#include <stdlib.h>

// Not $CXX and its kin: under make they may name cu2port itself.
static const char *choose(const char *variable, const char *usual) {
    const char *value = getenv(variable);
    return value && *value ? value : usual;
}

// A program's path may itself hold blanks.
static Strings choose_command(Arena *arena, const char *variable, const char *usual) {
    const char *line = choose(variable, usual);
    Strings words = file_exists(line) ? (Strings){0} : quote_split_words(arena, line);
    if (!words.count)
        STRINGS_ADD(arena, &words, line);
    return words;
}

bool installation_find(Arena *arena, Installation *installation, Diagnostics *diags) {
    const char *program = path_real(arena, "/proc/self/exe");
    const char *prefix = path_folder(arena, path_folder(arena, program));
    const char *shared = path_join(arena, prefix, "share/cu2port");
    *installation = (Installation){
        .program = program,
        .headers = path_real(arena, path_join(arena, shared, "runtime-headers")),
        .runtime = path_real(arena, path_join(arena, shared, "runtime")),
        .shared = shared,
        .archives = path_join(arena, prefix, "lib/cu2port"),
        .clang = choose("CU2PORT_CLANG", CU2PORT_CLANG),
        .cxx = choose_command(arena, "CU2PORT_CXX", "c++"),
        .hipcc = choose_command(arena, "CU2PORT_HIPCC", "hipcc"),
    };
    if (file_is_folder(installation->headers))
        return true;
    Diagnostic *error = diag_error(diags, RULE_ENVIRONMENT, (Location){0},
                                   "cu2port's headers are not in '%s'", installation->headers);
    diag_advise(diags, error,
                "keep bin, lib and share together, or link to the program instead of copying it");
    return false;
}
