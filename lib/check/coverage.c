#include "check/coverage.h"

#include "support/path.h"

typedef VECTOR(LineRange) LineRanges;

typedef struct {
    CXFile file;
    unsigned count;
} Entries;

static void count_entry(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    (void)stack, (void)depth;
    Entries *entries = data;
    entries->count += clang_File_isEqual(file, entries->file) != 0;
}

// A file may be entered several times, and a line is left out only if it is each time.
static void add_pass(Arena *arena, CXTranslationUnit parsed, const CXSourceRangeList *skipped,
                     const char *path, Passes *passes) {
    Entries entries = {clang_getFile(parsed, path), 0};
    if (entries.file)
        clang_getInclusions(parsed, count_entry, &entries);
    if (!entries.count)
        return;
    LineRanges ranges = {0};
    for (unsigned i = 0; i < skipped->count; i++) {
        CXFile file = NULL;
        LineRange range = {0};
        clang_getFileLocation(clang_getRangeStart(skipped->ranges[i]), &file, &range.first, NULL, NULL);
        if (!file || !clang_File_isEqual(file, entries.file))
            continue;
        clang_getFileLocation(clang_getRangeEnd(skipped->ranges[i]), NULL, &range.last, NULL, NULL);
        VECTOR_PUSH(arena, &ranges, range);
    }
    Pass pass = {.path = path_real(arena, path)};
    FOR_EACH (range, ranges) {
        unsigned times = entries.count == 1;
        for (size_t i = 0; entries.count > 1 && i < ranges.count; i++)
            times += ranges.items[i].first <= range->first && range->last <= ranges.items[i].last;
        if (times >= entries.count)
            VECTOR_PUSH(arena, &pass.left_out, *range);
    }
    VECTOR_PUSH(arena, passes, pass);
}

Passes coverage_of_unit(Arena *arena, const Unit *unit) {
    Passes passes = {0};
    CXTranslationUnit sides[] = {unit->device, unit->host};
    for (int side = 0; side < (unit->host == unit->device ? 1 : 2); side++) {
        CXSourceRangeList *skipped = clang_getAllSkippedRanges(sides[side]);
        FOR_EACH (path, unit->files)
            add_pass(arena, sides[side], skipped, *path, &passes);
        clang_disposeSourceRangeList(skipped);
    }
    return passes;
}

void coverage_add(Coverage *coverage, Passes passes) {
    FOR_EACH (pass, passes) {
        Passes *known = map_get(&coverage->files, pass->path);
        if (!known)
            map_put(coverage->arena, &coverage->files, pass->path,
                    known = ARENA_NEW(coverage->arena, Passes));
        VECTOR_PUSH(coverage->arena, known, *pass);
    }
}

bool coverage_has_file(const Coverage *coverage, const char *real_path) {
    return map_get(&coverage->files, real_path);
}

bool coverage_has_line(const Coverage *coverage, const char *real_path, unsigned line) {
    return coverage_has_file(coverage, real_path) && !coverage_condition(coverage, real_path, line);
}

unsigned coverage_condition(const Coverage *coverage, const char *real_path, unsigned line) {
    const Passes *passes = map_get(&coverage->files, real_path);
    unsigned innermost = 0;
    for (size_t i = 0; passes && i < passes->count; i++) {
        unsigned condition = 0;
        FOR_EACH (range, passes->items[i].left_out)
            condition = range->first < line && line < range->last ? range->first : condition;
        if (!condition)
            return 0;
        innermost = condition > innermost ? condition : innermost;
    }
    return innermost;
}
