// Parses the device side, and the host side too where the two can differ.
#include "frontend/unit.h"

#include "frontend/arrays.h"
#include "frontend/children.h"
#include "frontend/cursor.h"
#include "frontend/errors.h"
#include "frontend/launches.h"
#include "frontend/precompiled.h"
#include "frontend/repair.h"
#include "frontend/shared.h"
#include "frontend/templates.h"
#include "support/file.h"
#include "support/path.h"
#include "support/strings.h"

#include <string.h>

// A repair can lead clang into templates that need the next one.
enum { MAX_REPAIR_ROUNDS = 32 };

static CXTranslationUnit parse(Unit *unit, Side side) {
    Strings arguments = unit_clang_arguments(unit->arena, &unit->options, side);
    CXTranslationUnit parsed = NULL;
    clang_parseTranslationUnit2(unit->index, unit->options.path, arguments.items, (int)arguments.count, NULL,
                                0, CXTranslationUnit_DetailedPreprocessingRecord, &parsed);
    return parsed;
}

typedef struct {
    Unit *unit;
    CXTranslationUnit parsed;
} FileCollector;

static void collect_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    FileCollector *collector = data;
    Arena *arena = collector->unit->arena;
    const char *path = cursor_take_string(arena, clang_getFileName(file));
    VECTOR_PUSH(arena, &collector->unit->reads, path);
    if (depth && (clang_Location_isInSystemHeader(stack[0]) ||
                  clang_Location_isInSystemHeader(clang_getLocationForOffset(collector->parsed, file, 0))))
        return;
    if (!path_is_inside(path_absolute(arena, path), path_absolute(arena, collector->unit->options.headers)))
        strings_add_once(arena, &collector->unit->files, path);
}

static void collect_files(Unit *unit, CXTranslationUnit parsed) {
    clang_getInclusions(parsed, collect_file, &(FileCollector){unit, parsed});
}

// Starts from the text that was parsed, which may be an earlier repair.
static bool repair_file(Unit *unit, CXTranslationUnit parsed, size_t index) {
    Arena *arena = unit->arena;
    const char *path = unit->files.items[index];
    CXFile file = clang_getFile(parsed, path);
    size_t length = 0;
    const char *text = file ? clang_getFileContents(parsed, file, &length) : NULL;
    char *repaired = text ? arena_copy(arena, text, length) : NULL;
    if (!text || !(repair_chevrons(repaired, length) || repair_alignas(repaired, length) ||
                   repair_register_names(repaired, length) || repair_operand_commas(repaired, length) ||
                   children_respell(arena, parsed, file, repaired, length) ||
                   arrays_respell(arena, parsed, file, repaired, length) ||
                   launches_respell(arena, parsed, file, repaired, length) ||
                   shared_respell(unit, parsed, file, repaired, length) ||
                   templates_respell(unit, parsed, path, repaired, length)))
        return false;
    if (!unit->scratch && !(unit->scratch = file_make_temporary_folder(arena)))
        return false;
    const char *copy = arena_printf(arena, "%s/%zu", unit->scratch, index);
    if (!file_exists(copy))
        STRINGS_ADD(arena, &unit->options.repairs, "-Xclang", "-remap-file", "-Xclang",
                    arena_printf(arena, "%s;%s", path, copy));
    return file_write(copy, repaired, length, 0);
}

static bool repair_files(Unit *unit, CXTranslationUnit parsed) {
    bool repaired = !unit->has_children && children_are_wanted(unit->arena, parsed);
    unit->has_children |= repaired;
    if (repaired)
        STRINGS_ADD(unit->arena, &unit->options.repairs, "-fdollars-in-identifiers", "-include",
                    path_join(unit->arena, unit->options.headers, CHILDREN_HEADER));
    for (size_t i = 0; i < unit->files.count; i++)
        repaired |= repair_file(unit, parsed, i);
    return repaired;
}

// NULL unless there is a precompiled header, and the unit parses cleanly with it.
static CXTranslationUnit parse_quickly(Unit *unit, Side side) {
    Arena *arena = unit->arena;
    if (unit->options.repairs.count)
        return NULL;
    PrecompiledRequest request = {.headers = unit->options.headers,
                                  .first = "cuda_runtime.h",
                                  .source = unit->options.path,
                                  .extension = ".pch"};
    STRINGS_ADD(arena, &request.command, CU2PORT_CLANG);
    strings_add_all(arena, &request.command, unit_clang_arguments(arena, &unit->options, side));
    STRINGS_ADD(arena, &request.action, "-S", "-Xclang", "-emit-pch", "-fpch-instantiate-templates");
    Precompiled precompiled = precompiled_obtain(arena, &request);
    unit->options.precompiled[side] = precompiled.binary;
    CXTranslationUnit parsed = precompiled.binary ? parse(unit, side) : NULL;
    if (parsed && !errors_exist(parsed)) {
        strings_add_all(arena, &unit->reads, precompiled.files);
        collect_files(unit, parsed);
        return parsed;
    }
    clang_disposeTranslationUnit(parsed);
    unit->options.precompiled[side] = NULL;
    return NULL;
}

static CXTranslationUnit parse_side(Unit *unit, Side side, Diagnostics *diags) {
    CXTranslationUnit parsed = parse_quickly(unit, side);
    if (parsed)
        return parsed;
    for (int round = 0; (parsed = parse(unit, side)); round++) {
        collect_files(unit, parsed);
        if (!errors_exist(parsed))
            return parsed;
        bool repaired = round < MAX_REPAIR_ROUNDS && repair_files(unit, parsed);
        if (!repaired)
            errors_report(unit->arena, parsed, unit->options.path, diags);
        clang_disposeTranslationUnit(parsed);
        if (!repaired)
            return NULL;
    }
    diag_error(diags, RULE_PARSE, (Location){.path = unit->options.path},
               "libclang crashed on this file, or rejected its flags");
    return NULL;
}

static bool mentions_side(const char *text, size_t length) {
    static const char *const macros[] = {"__CUDA_ARCH__", "__HIP_DEVICE_COMPILE__"};
    for (size_t i = 0; i < COUNT_OF(macros); i++)
        if (memmem(text, length, macros[i], strlen(macros[i])))
            return true;
    return false;
}

static bool sides_can_differ(const Unit *unit) {
    FOR_EACH (flag, unit->options.flags)
        if (mentions_side(*flag, strlen(*flag)))
            return true;
    FOR_EACH (path, unit->files) {
        size_t length = 0;
        const char *text = clang_getFileContents(unit->device, clang_getFile(unit->device, *path), &length);
        if (text && mentions_side(text, length))
            return true;
    }
    return false;
}

Unit *unit_parse(const UnitOptions *options, Diagnostics *diags) {
    if (!file_exists(options->path)) {
        file_report(diags, "read", options->path);
        return NULL;
    }
    Arena *arena = arena_new();
    Unit *unit = ARENA_NEW(arena, Unit);
    // Excluding precompiled declarations makes libclang list what the compiler saw, instantiations included.
    *unit = (Unit){.arena = arena, .options = *options, .index = clang_createIndex(1, 0)};
    unit->device = parse_side(unit, SIDE_DEVICE, diags);
    if (unit->device)
        unit->host = !options->is_device_only && sides_can_differ(unit) ? parse_side(unit, SIDE_HOST, diags)
                                                                        : unit->device;
    if (unit->host)
        return unit;
    unit_free(unit);
    return NULL;
}

static Unit *parse_leniently(Arena *arena, const UnitOptions *options, Strings arguments) {
    Unit *unit = ARENA_NEW(arena, Unit);
    *unit = (Unit){.arena = arena, .options = *options, .index = clang_createIndex(1, 0)};
    STRINGS_ADD(arena, &arguments, "-ferror-limit=0");
    clang_parseTranslationUnit2(unit->index, options->path, arguments.items, (int)arguments.count, NULL, 0,
                                CXTranslationUnit_KeepGoing | CXTranslationUnit_DetailedPreprocessingRecord,
                                &unit->device);
    unit->host = unit->device;
    if (!unit->device) {
        unit_free(unit);
        return NULL;
    }
    collect_files(unit, unit->device);
    return unit;
}

Unit *unit_parse_despite_errors(const UnitOptions *options) {
    Arena *arena = arena_new();
    return parse_leniently(arena, options, unit_clang_arguments(arena, options, SIDE_DEVICE));
}

Unit *unit_parse_host_source(const UnitOptions *options, bool is_c) {
    Arena *arena = arena_new();
    return parse_leniently(arena, options, unit_host_arguments(arena, options, is_c));
}

void unit_free(Unit *unit) {
    if (!unit)
        return;
    if (unit->host != unit->device)
        clang_disposeTranslationUnit(unit->host);
    clang_disposeTranslationUnit(unit->device);
    clang_disposeIndex(unit->index);
    if (unit->scratch)
        file_remove_tree(unit->scratch);
    arena_free(unit->arena);
}
