#include "frontend/errors.h"

#include "frontend/cursor.h"
#include "mapping/names.h"
#include "support/text.h"

#include <ctype.h>

bool errors_exist(CXTranslationUnit parsed) {
    bool found = false;
    for (unsigned i = 0; !found && i < clang_getNumDiagnostics(parsed); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(parsed, i);
        found = clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error;
        clang_disposeDiagnostic(diagnostic);
    }
    return found;
}

static const char *first_quoted(Arena *arena, const char *message) {
    const char *start = strchr(message, '\'');
    return start ? arena_strndup(arena, start + 1, strcspn(start + 1, "'")) : "";
}

static bool looks_like_cuda(const char *name) {
    static const char *const prefixes[] = {
        "cuda",     "CUDA",     "cublas",   "CUBLAS",   "cufft", "CUFFT",   "curand", "CURAND",
        "cusparse", "CUSPARSE", "cusolver", "CUSOLVER", "cudnn", "CUDNN",   "nccl",   "nvtx",
        "nvrtc",    "nvml",     "npp",      "CU_",      "__nv",  "thrust/", "cub/",   "cooperative_groups",
        "cupti",    "cutensor", "nvjpeg",   "mma.h"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_with(name, prefixes[i]))
            return true;
    return (text_starts_with(name, "cu") && isupper((unsigned char)name[2])) ||
           (text_starts_with(name, "CU") && islower((unsigned char)name[2]));
}

static bool says_undeclared(const char *message) {
    return text_starts_with(message, "use of undeclared identifier") ||
           text_starts_with(message, "call to undeclared function") ||
           text_starts_with(message, "unknown type name");
}

static bool is_cuda_scope(const char *scope) {
    static const char *const namespaces[] = {"thrust", "cub", "cuda", "cooperative_groups", "nvcuda"};
    size_t length = strcspn(scope, ":");
    for (size_t i = 0; i < COUNT_OF(namespaces); i++)
        if (strlen(namespaces[i]) == length && text_starts_with(scope, namespaces[i]))
            return true;
    return false;
}

// The qualified name, in one of CUDA's C++ libraries, that the message says is not there; or NULL.
static const char *missing_qualified_name(Arena *arena, const char *message) {
    const char *name = first_quoted(arena, message);
    bool is_lookup = text_starts_with(message, "no member named") ||
                     text_starts_with(message, "no type named") ||
                     text_starts_with(message, "no template named");
    const char *in = is_lookup ? strstr(message, "' in ") : NULL;
    if (in) {
        const char *scope = first_quoted(arena, in + 1);
        return is_cuda_scope(scope) ? arena_printf(arena, "%.*s::%s", (int)strcspn(scope, "<"), scope, name)
                                    : NULL;
    }
    // clang drops the namespace of a base class, and a program may have said `using namespace cub`.
    bool is_base = text_starts_with(message, "unknown template name");
    const NameRow *row = is_base ? name_find(arena_printf(arena, "thrust::%s", name)) : NULL;
    if (!row && (is_base || is_lookup || says_undeclared(message)))
        row = name_find(arena_printf(arena, "cub::%s", name));
    return row && !row->on_opencl ? row->cuda : NULL;
}

static void report_missing_name(const char *name, Location location, Diagnostics *diags) {
    bool is_known = name_find(name) != NULL;
    Diagnostic *error =
        diag_error(diags, RULE_UNSUPPORTED_API, location,
                   is_known ? "'%s' is not supported on OpenCL" : "cu2port's headers have no '%s'", name);
    diag_advise(diags, error, "%swrite it with the names that docs/support lists, or as a kernel",
                is_known ? "" : "check the spelling, or ");
}

static Location locate(Arena *arena, CXDiagnostic diagnostic) {
    CXFile file = NULL;
    Location location = {0};
    clang_getFileLocation(clang_getDiagnosticLocation(diagnostic), &file, &location.line, &location.column,
                          NULL);
    if (file)
        location.path = cursor_take_string(arena, clang_getFileName(file));
    return location;
}

// An error inside a system header is shown where the user's code led to it, which a note tells.
static Location locate_for_user(Arena *arena, CXDiagnostic diagnostic) {
    Location location = locate(arena, diagnostic);
    bool found = !clang_Location_isInSystemHeader(clang_getDiagnosticLocation(diagnostic));
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned i = 0; !found && i < clang_getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
        Location place = locate(arena, note);
        found = place.path && !clang_Location_isInSystemHeader(clang_getDiagnosticLocation(note));
        location = found ? place : location;
        clang_disposeDiagnostic(note);
    }
    return location;
}

// Code that uses a name which is not there cannot be parsed either, though it is valid CUDA.
static bool follows_refusal(const Diagnostics *diags) {
    return diags->list.count && diags->list.items[diags->list.count - 1]->rule == RULE_UNSUPPORTED_API;
}

static void report(Arena *arena, const char *message, Location location, Diagnostics *diags) {
    if (text_ends_with(message, "'cu2port_child_of'")) { // see cu2port/device/children.h
        Diagnostic *error =
            diag_error(diags, RULE_UNSUPPORTED_LAUNCH, location,
                       "cannot tell which overload or instantiation this launch in device code means");
        diag_advise(diags, error,
                    "cast each argument to its parameter's type, or write all the template arguments");
        return;
    }
    if (strstr(message, "exceeded maximum") || strstr(message, "nested too deeply")) {
        diag_error(diags, RULE_LIMIT, location, "%s", message);
        return;
    }
    const char *qualified = missing_qualified_name(arena, message);
    if (qualified) {
        report_missing_name(qualified, location, diags);
        return;
    }
    const char *name = first_quoted(arena, message);
    bool is_missing_file = text_ends_with(message, "file not found");
    // Only CUDA's headers are spelled so, and many programs' own helpers.
    bool may_be_cuda = is_missing_file || (says_undeclared(message) && !text_starts_with(name, "cuda_"));
    bool is_cuda = may_be_cuda && looks_like_cuda(name);
    if (!is_cuda && !is_missing_file && follows_refusal(diags))
        return;
    Diagnostic *error =
        diag_error(diags, is_cuda ? RULE_UNSUPPORTED_API : RULE_PARSE, location, "%s", message);
    if (is_cuda && is_missing_file)
        diag_advise(diags, error,
                    "cu2port has no such CUDA header; if it is your own, name its folder with -I");
    else if (is_cuda)
        diag_advise(diags, error, "its header is missing, or it has no translation: see 'cu2port explain %s'",
                    name);
    else if (is_missing_file)
        diag_advise(diags, error, "name its folder with -I");
}

void errors_report(Arena *arena, CXTranslationUnit parsed, const char *path, Diagnostics *diags) {
    for (unsigned i = 0; i < clang_getNumDiagnostics(parsed); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(parsed, i);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
            Location location = locate_for_user(arena, diagnostic);
            report(arena, cursor_take_string(arena, clang_getDiagnosticSpelling(diagnostic)),
                   location.path ? location : (Location){.path = path}, diags);
        }
        clang_disposeDiagnostic(diagnostic);
    }
}

Offsets errors_find(Arena *arena, CXTranslationUnit parsed, CXFile file, const char *words) {
    Offsets offsets = {0};
    for (unsigned i = 0; i < clang_getNumDiagnostics(parsed); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(parsed, i);
        CXFile found = NULL;
        unsigned offset = 0;
        clang_getSpellingLocation(clang_getDiagnosticLocation(diagnostic), &found, NULL, NULL, &offset);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error && found &&
            clang_File_isEqual(found, file) &&
            strstr(cursor_take_string(arena, clang_getDiagnosticSpelling(diagnostic)), words))
            VECTOR_PUSH(arena, &offsets, offset);
        clang_disposeDiagnostic(diagnostic);
    }
    return offsets;
}
