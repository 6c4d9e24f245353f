// Replaces CUDA's headers, and includes what nvcc included unasked and the helpers that the file now needs.
#include "hip/source.h"

#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

static const char runtime_header[] = "hip/hip_runtime.h";

#define HELPER_FOLDER "cu2port/hip/"

static const struct {
    const char *name, *borrowed;
} helper_files[] = {
#define HELPER(name, file, borrowed) {HELPER_FOLDER file, borrowed},
#include "mapping/helpers.def"
#undef HELPER
};

HipHelperFiles hip_helper_files(Arena *arena, Helpers helpers) {
    Strings borrowed = {0};
    STRINGS_ADD(arena, &borrowed, "cu2port/device/ptx.h"); // borrow_begin.h looks for this one
    for (Helper helper = 0; helper < HELPER_COUNT; helper++) {
        Strings names = strings_split(arena, helpers >> helper & 1 ? helper_files[helper].borrowed : "", " ");
        FOR_EACH (name, names)
            strings_add_once(arena, &borrowed, *name);
    }
    HipHelperFiles files = {0};
    VECTOR_PUSH(arena, &files, (HipHelperFile){"hip/cu2port/hip", "cu2port/hip"});
    FOR_EACH (name, borrowed)
        VECTOR_PUSH(
            arena, &files,
            (HipHelperFile){path_join(arena, "cuda", *name), path_join(arena, "cu2port/cuda", *name)});
    return files;
}

Helpers includes_helper_of(const char *hip_header) {
    const char *name = strstr(hip_header, HELPER_FOLDER);
    for (Helper helper = 0; name && helper < HELPER_COUNT; helper++)
        if (text_equal(name, helper_files[helper].name))
            return HELPER_BIT(helper);
    return 0;
}

const HeaderRow *includes_find_row(const Source *source, size_t index) {
    const char *name = source_header_name(source, index);
    const HeaderRow *row = header_find(name);
    if (!row || source->tokens.text[source->tokens.items[index].offset] != '"')
        return row;
    const char *path = path_normalize(source->arena, source->file->path);
    const SurveyedFile *own = project_resolve(source->project, source->arena, path, name);
    // A stray copy of one of the main headers, somewhere in a large tree, is not what this file means.
    bool is_beside =
        own && text_equal(path_folder(source->arena, own->path), path_folder(source->arena, path));
    return own && (is_beside || !text_starts_with(name, "cuda")) ? NULL : row;
}

static const char *helper_name(const Source *source, const char *destination) {
    const char *root = source->file->helper_root;
    return arena_printf(source->arena, root ? "\"%s%s\"" : "<%s%s>", root ? root : "", destination);
}

void includes_translate(Source *source, size_t index) {
    const HeaderRow *row = includes_find_row(source, index);
    const char *name = source_header_name(source, index);
    source->included |= includes_helper_of(name);
    if (!row)
        return;
    if (!*row->hip) {
        if (source->tokens.items[index].directive == DIRECTIVE_INCLUDE)
            source_report(source, SEVERITY_ERROR, RULE_UNSUPPORTED_API, index,
                          arena_printf(source->arena, "HIP has no counterpart of <%s>", name), row->advice);
    } else if (text_starts_with(row->hip, HELPER_FOLDER)) {
        source->included |= includes_helper_of(row->hip);
        source_replace(source, index, helper_name(source, row->hip));
    } else {
        bool is_quoted = source->tokens.text[source->tokens.items[index].offset] == '"';
        const char *rest = text_ends_with(row->hip, "/") ? name + strlen(row->cuda) - 1 : "";
        bool is_standard = text_equal(row->hip, "/");
        if (is_standard)
            source_need(source, HELPER_LIBCU);
        source_replace(
            source, index,
            arena_printf(source->arena, is_quoted ? "\"%s%s\"" : "<%s%s>", row->hip + is_standard, rest));
    }
}

// A unit includes the helpers of its headers itself, before any of its macros or namespaces can affect them.
static Helpers helpers_to_include(const Source *source, bool is_unit) {
    const HipProject *project = source->project;
    Helpers helpers = source->helpers;
    if (is_unit && !source->is_hip) {
        SurveyedFiles files = project_included(project, source->arena, source_surveyed(source));
        Helpers overloads = HELPER_BIT(HELPER_MIN_MAX) | HELPER_BIT(HELPER_ATOMICS) |
                            HELPER_BIT(HELPER_HOST_MATH) |
                            HELPER_BIT(HELPER_SPECIAL); // which no new name asks for
        bool has_rare_type = false;
        FOR_EACH (file, files) {
            helpers |= (*file)->helpers & (file == files.items ? overloads : ~HELPER_BIT(HELPER_COMPAT));
            has_rare_type |= (*file)->has_rare_atomic_type;
        }
        helpers &= has_rare_type ? ~(Helpers)0 : ~HELPER_BIT(HELPER_ATOMICS);
    }
    if (project->options.native_warps && !source->is_hip && (helpers | source->included) >> HELPER_WAITS)
        helpers |= HELPER_BIT(HELPER_NATIVE_WARP);
    Helpers others = helpers & ~HELPER_BIT(HELPER_COMPAT);
    return others ? others : helpers; // each of the others includes compat.h
}

// Among the includes of system headers that open the file, the one that now names HIP's runtime; or 0.
static size_t find_runtime_include(const Source *source) {
    const Tokens *tokens = &source->tokens;
    for (size_t at = source->branches.body; token_get(tokens, at)->directive == DIRECTIVE_INCLUDE;
         at = token_directive_end(tokens, at)) {
        if (token_get(tokens, at + 2)->kind != TOKEN_HEADER_NAME)
            break;
        const HeaderRow *row = includes_find_row(source, at + 2);
        const char *name = source_header_name(source, at + 2);
        if (text_equal(row ? row->hip : name, runtime_header))
            return at + 2;
        if (row || tokens->text[tokens->items[at + 2].offset] == '"' ||
            project_resolve(source->project, source->arena, source->file->path, name))
            break;
    }
    return 0;
}

// Before the token, or before the comment that describes it when that is not the file's first.
static size_t preamble_offset(const Tokens *tokens, size_t index, size_t *line_start) {
    size_t offset = token_get(tokens, index)->offset;
    if (index > 0) {
        size_t after = token_end(tokens, index - 1);
        const char *line_end = memchr(tokens->text + after, '\n', offset - after);
        size_t next_line = line_end ? (size_t)(line_end - tokens->text) + 1 : offset;
        bool is_in_comment = false;
        FOR_EACH (comment, tokens->comments)
            is_in_comment |= comment->offset < next_line && next_line < comment->offset + comment->length;
        offset = is_in_comment ? offset : next_line;
    }
    *line_start = offset;
    while (*line_start > 0 && tokens->text[*line_start - 1] != '\n')
        --*line_start;
    return offset;
}

static void put_default(Buffer *lines, const char *macro, unsigned value, const char *newline) {
    buffer_printf(lines, "#ifndef %s%s#define %s %u%s#endif%s", macro, newline, macro, value, newline,
                  newline);
}

void includes_add_preamble(Source *source) {
    const Tokens *tokens = &source->tokens;
    const char *extension = path_extension(source->file->path);
    bool is_source =
        text_equal(extension, ".cpp") || text_equal(extension, ".cc") || text_equal(extension, ".cxx");
    bool is_unit = source->file->is_cuda_unit || (is_source && source->has_device_code);
    const char *first_end = memchr(tokens->text, '\n', tokens->length);
    const char *newline = first_end && first_end > tokens->text && first_end[-1] == '\r' ? "\r\n" : "\n";
    size_t runtime = find_runtime_include(source);
    Buffer lines = {0};
    if (is_unit && !runtime && !source->is_hip && tokens->count)
        buffer_printf(&lines, "#include <%s>%s", runtime_header, newline);
    Helpers helpers = helpers_to_include(source, is_unit);
    source->included |= helpers;
    const HipOptions *options = &source->project->options;
    if (helpers && options->cuda_arch != HIP_DEFAULT_CUDA_ARCH)
        put_default(&lines, "CU2PORT_ARCH", options->cuda_arch, newline);
    if (helpers && options->cuda_version != HIP_DEFAULT_CUDA_VERSION)
        put_default(&lines, "CU2PORT_CUDA_VERSION", options->cuda_version, newline);
    for (Helper helper = 0; helper < HELPER_COUNT; helper++)
        if (helpers >> helper & 1)
            buffer_printf(&lines, "#include %s%s", helper_name(source, helper_files[helper].name), newline);
    FOR_EACH (alias, source->aliases)
        buffer_printf(&lines, "%s%s", *alias, newline);
    if (!lines.length)
        return;
    size_t next = runtime ? token_directive_end(tokens, runtime) : source->branches.body;
    size_t line_start, offset = preamble_offset(tokens, next, &line_start);
    if (options->keeps_lines) {
        size_t line = 1;
        for (size_t at = 0; at < offset; at++)
            line += tokens->text[at] == '\n';
        buffer_printf(&lines, "#line %zu%s", line, newline);
    }
    if (next > 0 && line_start <= tokens->items[next - 1].offset) // the file ends without a newline
        edits_insert(source->edits, source->file->path, offset, newline);
    edits_insert(source->edits, source->file->path, offset, buffer_finish(&lines, source->arena));
}
