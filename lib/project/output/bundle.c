// These files are cu2port's own, so a directive is known by the start of its line.
#include "project/output/bundle.h"

#include "support/buffer.h"
#include "support/file.h"
#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

typedef enum { JOIN_NOTHING, JOIN_UP_TO_BUNDLES, JOIN_ALL } Reach;

typedef struct {
    Arena *arena;
    const char *headers;
    Reach reach;
    Strings present; // the guarded files that are sure to have been read by now
    Strings *needed;
} Bundler;

// An #if that is open.
typedef struct {
    size_t present;
    bool is_guard, tests_parser, is_skipped;
} Branch;

static void join_file(Bundler *bundler, const char *path, Buffer *out);

bool bundle_is_header(const char *path) {
    return text_matches("*/cuda/@(cuda.h|cuda_runtime.h|cu2port/unit.h)", path);
}

// NULL for a header of the system.
static const char *included_path(const Bundler *bundler, const char *includer, const char *line) {
    Arena *arena = bundler->arena;
    const char *start = line + strlen("#include ");
    const char *name = arena_strndup(arena, start + 1, strcspn(start + 1, "\">"));
    const char *beside = path_normalize(arena, path_join(arena, path_folder(arena, includer), name));
    const char *path =
        *start == '"' && file_exists(beside) ? beside : path_join(arena, bundler->headers, name);
    return file_exists(path) ? path : NULL;
}

static void join_include(Bundler *bundler, const char *path, Buffer *out) {
    Buffer unused = {0};
    bool stays =
        bundler->reach == JOIN_NOTHING || (bundler->reach == JOIN_UP_TO_BUNDLES && bundle_is_header(path));
    if (stays) {
        strings_add_once(bundler->arena, bundler->needed, path);
        buffer_printf(out, "#include <%s>\n", path_relative(bundler->arena, path, bundler->headers));
    }
    if (bundler->reach != JOIN_NOTHING && !strings_contain(bundler->present, path))
        join_file(bundler, path, stays ? &unused : out);
    buffer_free(&unused);
}

static void join_file(Bundler *bundler, const char *path, Buffer *out) {
    Arena *arena = bundler->arena;
    FileText text = {"", 0};
    file_read(arena, path, &text);
    VECTOR(Branch) open = {0};
    VECTOR_PUSH(arena, &open, (Branch){0});
    bool is_first = true;
    for (const char *line = text.bytes, *end = NULL; *line; line = end) {
        end = strchrnul(line, '\n');
        end += *end == '\n';
        Branch branch = open.items[open.count - 1];
        bool is_skipped = branch.is_skipped;
        const char *included =
            text_starts_with(line, "#include ") ? included_path(bundler, path, line) : NULL;
        if (text_starts_with(line, "#if")) {
            bool tests_parser = !is_skipped && text_matches("#ifdef __CUDA__[ \n]*",
                                                            arena_strndup(arena, line, (size_t)(end - line)));
            bool is_guard = is_first && text_starts_with(line, "#ifndef") && text_starts_with(end, "#define");
            if (is_guard)
                STRINGS_ADD(arena, &bundler->present, path);
            is_skipped |= tests_parser;
            VECTOR_PUSH(arena, &open, (Branch){bundler->present.count, is_guard, tests_parser, is_skipped});
        } else if (text_starts_with(line, "#el") || text_starts_with(line, "#endif")) {
            bundler->present.count = branch.is_guard ? bundler->present.count : branch.present;
            open.items[open.count - 1].is_skipped &= !branch.tests_parser;
            is_skipped |= branch.tests_parser;
            open.count -= text_starts_with(line, "#endif");
        }
        is_first &= *line != '#';
        if (included && !is_skipped)
            join_include(bundler, included, out);
        else if (!is_skipped && !text_starts_with(line, "#pragma GCC system_header"))
            buffer_append(out, line, (size_t)(end - line));
    }
}

static Bundler bundler_for(Arena *arena, const Installation *installation, Reach reach, Strings *needed) {
    return (Bundler){arena, path_join(arena, installation->headers, "cuda"), reach, {0}, needed};
}

const char *bundle_header(Arena *arena, const Installation *installation, const char *path, Strings *needed) {
    Bundler bundler = bundler_for(arena, installation, JOIN_UP_TO_BUNDLES, needed);
    Buffer out = {0};
    join_file(&bundler, path, &out);
    return buffer_finish(&out, arena);
}

void bundle_list_includes(Arena *arena, const Installation *installation, const char *path, Strings *needed) {
    Bundler bundler = bundler_for(arena, installation, JOIN_NOTHING, needed);
    Buffer unused = {0};
    join_file(&bundler, path, &unused);
    buffer_free(&unused);
}

const char *bundle_runtime_part(Arena *arena, const Installation *installation, const char *part) {
    if (!text_matches("@(core|driver)", part))
        return NULL;
    Bundler bundler = bundler_for(arena, installation, JOIN_ALL, NULL);
    const char *folder = path_join(arena, installation->runtime, part);
    Buffer out = {0};
    buffer_printf(&out, "// The sources of cu2port's runtime/%s, joined.\n#define _GNU_SOURCE\n", part);
    Strings names;
    file_list_folder(arena, folder, &names);
    FOR_EACH (name, names) {
        if (!text_ends_with(*name, ".c"))
            continue;
        buffer_printf(&out, "\n// ---- %s\n\n", *name);
        join_file(&bundler, path_join(arena, folder, *name), &out);
    }
    return buffer_finish(&out, arena);
}
