// Keeps what the rules find in a unit, by kernel and by target.
#include "check/analysis/analysis.h"

#include "frontend/cursor.h"

Verdicts verdicts_new(Arena *arena) {
    return (Verdicts){.hip.arena = arena, .opencl.arena = arena};
}

void verdicts_add(Verdicts *verdicts, Targets targets, Diagnostic diagnostic) {
    Diagnostics one = {.list = {&(Diagnostic *){&diagnostic}, 1, 1}};
    if (targets & FOR_HIP)
        diag_append_all(&verdicts->hip, &one);
    if (targets & FOR_OPENCL)
        diag_append_all(&verdicts->opencl, &one);
}

Reading reading_new(Arena *arena, Aim aim) {
    return (Reading){.arena = arena, .aim = aim, .hazards.arena = arena, .of_unit = verdicts_new(arena)};
}

ReadKernel *reading_kernel(Reading *reading, CXCursor kernel) {
    Arena *arena = reading->arena;
    if (clang_Cursor_isNull(kernel) || cursor_is_in_system_header(kernel))
        return NULL;
    Location location = cursor_location(arena, kernel); // an instance has its template's
    if (!location.path)
        return NULL;
    const char *name = cursor_name(arena, kernel);
    const char *place = arena_printf(arena, "%u:%s:%s", location.line, name, location.path);
    ReadKernel *known = map_get(&reading->kernels_by_place, place);
    if (known)
        return known;
    known = arena_copy(arena, &(ReadKernel){name, location, verdicts_new(arena)}, sizeof *known);
    map_put(arena, &reading->kernels_by_place, place, known);
    VECTOR_PUSH(arena, &reading->kernels, known);
    return known;
}
