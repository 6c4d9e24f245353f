// Ports a makefile: finds the commands that run nvcc and the variables that flow into them, ports their
// words, and gives each compiler what nvcc and the toolkit supplied unasked.
#include "project/buildfiles/make_lines.h"
#include "project/output/makefile.h"
#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-"

enum { DEEPEST_VARIABLE = 32 };
enum { HOLDS_UNIT = 1, HOLDS_C = 2, HOLDS_OBJECT = 4 };

typedef struct {
    Spans values;
    bool is_nvcc, goes_to_nvcc;
    bool is_measured;
    unsigned holds;
} Variable;

typedef struct {
    BuildFile *build;
    const MakeContext *context; // NULL during the survey
    MakeLines lines;
    Map variables;
} Makefile;

// The names of the variables that the text refers to.
static Strings references(const BuildFile *build, Span span) {
    Strings names = {0};
    for (size_t at = span.start; at + 2 < span.end; at++) {
        const char *text = build->text + at;
        size_t length = text[0] == '$' && strchr("({", text[1]) ? strspn(text + 2, NAME_CHARACTERS) : 0;
        if (length && strchr(")}:", text[2 + length]))
            VECTOR_PUSH(build->arena, &names, arena_strndup(build->arena, text + 2, length));
    }
    return names;
}

static bool runs_nvcc(const Makefile *makefile, Span word) {
    const char *text = buildfile_text(makefile->build, word);
    if (words_is_nvcc(text))
        return true;
    Strings names = references(makefile->build, word);
    if (!names.count || !text_matches("?([@+\"-])$*[)}]?(\")", text) || strchr(text, ' '))
        return false;
    const char *name = names.items[names.count - 1];
    const Variable *variable = map_get(&makefile->variables, name);
    if (variable)
        return variable->is_nvcc;
    // It is set in a file that this one includes, or in one that includes this.
    bool is_alone = text_matches("?(GNU)[Mm]akefile", path_name(makefile->build->file->path)) &&
                    !strstr(makefile->build->text, "include ");
    return text_matches("@(NVCC|CUDACC|CUDACXX)", name) ||
           (!is_alone && makefile->context && strings_contain(makefile->context->nvcc_variables, name));
}

static bool is_message(const BuildFile *build, Spans words) {
    return !words.count || text_matches("*([@+-])@(echo|printf|$\\(@(info|warning|error) *)",
                                        buildfile_text(build, words.items[0]));
}

// The word that runs nvcc, or NULL. It may follow a launcher, such as ccache.
static const Span *find_nvcc(const Makefile *makefile, Span span) {
    Spans words = words_split(makefile->build, span);
    if (is_message(makefile->build, words))
        return NULL;
    for (size_t i = 0;
         i < words.count && !text_starts_with(makefile->build->text + words.items[i].start, "--"); i++)
        if (runs_nvcc(makefile, words.items[i]))
            return &words.items[i];
    return NULL;
}

static bool finds_nvcc(const BuildFile *build, Span value) {
    return text_matches("*( )$\\(shell @(which|command -v|type -p) nvcc*", buildfile_text(build, value));
}

static Makefile read_makefile(BuildFile *build, const MakeContext *context) {
    Makefile makefile = {build, context, make_lines_read(build), {0}};
    FOR_EACH (line, makefile.lines) {
        if (line->kind != LINE_ASSIGNMENT)
            continue;
        Variable *variable = map_get(&makefile.variables, line->name);
        if (!variable)
            map_put(build->arena, &makefile.variables, line->name,
                    variable = ARENA_NEW(build->arena, Variable));
        VECTOR_PUSH(build->arena, &variable->values, line->body);
    }
    for (int round = 0; round < 2; round++) // a variable may refer to a later one
        FOR_EACH (line, makefile.lines)
            if (line->kind == LINE_ASSIGNMENT &&
                (find_nvcc(&makefile, line->body) || finds_nvcc(build, line->body)))
                ((Variable *)map_get(&makefile.variables, line->name))->is_nvcc = true;
    return makefile;
}

// A pattern for the last name of a target, with a wildcard for each stem and reference.
static const char *target_pattern(const BuildFile *build, Span word) {
    Buffer pattern = {0};
    for (size_t at = word.start; at < word.end;) {
        size_t after = words_skip_reference(build, at, word.end);
        buffer_putc(&pattern, after > at || build->text[at] == '%' ? '*' : build->text[at]);
        at = after > at ? after : at + 1;
    }
    return path_name(buffer_finish(&pattern, build->arena));
}

static void note_generated_sources(const BuildFile *build, const MakeLine *recipe) {
    Arena *arena = build->output->translation->project->arena;
    Spans targets = words_split(build, recipe->targets);
    FOR_EACH (target, targets) {
        const char *pattern = target_pattern(build, *target);
        if (nvcc_language_of(pattern) != LANGUAGE_NONE)
            strings_add_once(arena, &build->output->generated_sources, arena_strdup(arena, pattern));
    }
}

void make_survey(BuildFile *build, MakeContext *context, Arena *arena) {
    Makefile makefile = read_makefile(build, NULL);
    FOR_EACH (line, makefile.lines)
        if (line->kind == LINE_RECIPE)
            note_generated_sources(build, line);
    FOR_EACH (line, makefile.lines)
        if (line->kind == LINE_ASSIGNMENT && ((Variable *)map_get(&makefile.variables, line->name))->is_nvcc)
            strings_add_once(arena, &context->nvcc_variables, arena_strdup(arena, line->name));
}

static void mark_flow(const Makefile *makefile, Span span, int depth) {
    Strings names = references(makefile->build, span);
    FOR_EACH (name, names) {
        Variable *variable = map_get(&makefile->variables, *name);
        if (!variable || variable->goes_to_nvcc || depth > DEEPEST_VARIABLE)
            continue;
        variable->goes_to_nvcc = true;
        FOR_EACH (value, variable->values)
            mark_flow(makefile, *value, depth + 1);
    }
}

static unsigned files_in(const Makefile *makefile, Span span, Span prerequisites, int depth);

static unsigned files_in_word(const Makefile *makefile, Span word, Span prerequisites, int depth) {
    const char *text = buildfile_text(makefile->build, word);
    if (text_matches("*.[oa]?([),}]*)", text))
        return HOLDS_OBJECT;
    if (text_matches("*.@(cu|cpp|cc|cxx|c)*([)}])", text))
        return text_matches("*.c*([)}])", text) ? HOLDS_C : HOLDS_UNIT;
    if (text_matches("?(-?(-)x=)cu", text)) // as in -x cu
        return HOLDS_UNIT;
    if (text_matches("$[<^+?]", text)) {
        Spans words = words_split(makefile->build, prerequisites);
        return files_in(makefile, text[1] == '<' && words.count ? words.items[0] : prerequisites, (Span){0},
                        depth);
    }
    unsigned holds = 0;
    Strings names = references(makefile->build, word);
    FOR_EACH (name, names) {
        Variable *variable = map_get(&makefile->variables, *name);
        if (variable && !variable->is_measured && depth <= DEEPEST_VARIABLE) {
            variable->is_measured = true;
            FOR_EACH (value, variable->values)
                variable->holds |= files_in(makefile, *value, (Span){0}, depth + 1);
        }
        holds |= variable ? variable->holds : 0;
    }
    return holds;
}

static bool is_output(const BuildFile *build, Spans words, const Span *word) {
    return word > words.items && text_equal(buildfile_text(build, word[-1]), "-o");
}

// Which kinds of input file the text may expand to.
static unsigned files_in(const Makefile *makefile, Span span, Span prerequisites, int depth) {
    Spans words = words_split(makefile->build, span);
    unsigned holds = 0;
    FOR_EACH (word, words)
        if (!is_output(makefile->build, words, word))
            holds |= files_in_word(makefile, *word, prerequisites, depth);
    return holds;
}

// hipcc puts `-x hip` before each source, which would also hold for the objects that follow.
static void separate_objects(const Makefile *makefile, const MakeLine *line) {
    BuildFile *build = makefile->build;
    Spans words = words_split(build, line->body);
    unsigned seen = 0;
    FOR_EACH (word, words) {
        unsigned holds =
            is_output(build, words, word) ? 0 : files_in_word(makefile, *word, line->prerequisites, 0);
        seen |= holds;
        if (!(holds & HOLDS_OBJECT) || seen == HOLDS_OBJECT)
            continue;
        bool is_mixed = holds != HOLDS_OBJECT;
        buildfile_insert(build, word->start, is_mixed ? "$(addprefix -x none ," : "-x none ");
        if (is_mixed)
            buildfile_insert(build, word->end, ")");
        seen = is_mixed ? seen : 0;
    }
}

static void port_nvcc_command(const Makefile *makefile, const MakeLine *line, Span compiler) {
    BuildFile *build = makefile->build;
    Spans words = words_split(build, line->body);
    if (!build->is_hip || words.items[words.count - 1].end == compiler.end)
        return;
    build->uses_preamble = true;
    buildfile_insert(build, compiler.end, " $(CU2PORT_HIPFLAGS)");
    separate_objects(makefile, line);
    // nvcc keeps a C++ standard away from C files. For clang the last one counts.
    if (files_in(makefile, line->body, line->prerequisites, 0) == HOLDS_C)
        buildfile_insert(build, words.items[words.count - 1].end, " -std=gnu17");
}

static void port_host_command(BuildFile *build, const MakeLine *line) {
    Spans words = words_split(build, line->body);
    if (words.count > 1 && text_matches("?([@+-])@($[({]@(CC|CXX|GCC|CPP|MPICC|MPICXX|LD|LINK|LINKER)[)}]|"
                                        "@(gcc|g++|cc|c++|clang|clang++|mpicc|mpicxx|mpic++)?(-+([0-9])))",
                                        buildfile_text(build, words.items[0]))) {
        build->uses_preamble = true;
        buildfile_insert(build, words.items[0].end, " $(CU2PORT_HOSTFLAGS)");
    }
}

static bool has_host_user(const BuildFile *build, const MakeContext *context) {
    const char *folder = path_folder(build->arena, build->file->path);
    FOR_EACH (path, context->host_users)
        if (path_is_inside(*path, folder))
            return true;
    return false;
}

static const char *preamble(const BuildFile *build) {
    Arena *arena = build->arena;
    const char *folder = arena_printf(arena, "$(dir $(lastword $(MAKEFILE_LIST)))%s" PROJECT_OWN_FOLDER,
                                      translation_way_to_root(arena, build->file));
    if (build->is_hip)
        return arena_printf(
            arena,
            BUILDFILE_MARK
            " To build for another machine: make HIPFLAGS=--offload-arch=gfx90a\n"
            "ROCM_PATH ?= /opt/rocm\n"
            "CU2PORT_HIPFLAGS = -std=gnu++17 -Wno-c++11-narrowing -Xclang -no-enable-noundef-analysis "
            "-Wno-unused-result -Wno-unused-value%s $(HIPFLAGS)\n"
            "CU2PORT_HOSTFLAGS = -D__HIP_PLATFORM_AMD__ -Wno-unused-result -I$(ROCM_PATH)/include "
            "-L$(ROCM_PATH)/lib\n" MAKEFILE_REFRESH("%s") "\n",
            build->is_relocatable ? " -fgpu-rdc" : "", folder);
    // A relative path breaks after a change of folder. An absolute one needs escapes, which only commands
    // read.
    if (strstr(build->text, "cd ") || strstr(build->text, "export") || strstr(build->text, " -C"))
        folder = arena_printf(arena, "$(shell %s/compile --print-folder)", folder);
    return arena_printf(
        arena,
        BUILDFILE_MARK
        "\nCU2PORT_FOLDER := %s\n"
        "CU2PORT_HOSTFLAGS = -isystem $(CU2PORT_FOLDER)/runtime-headers/cuda\n"
        "CU2PORT_LIBRARIES = $(shell $(CU2PORT_FOLDER)/compile --print-libraries)\n" MAKEFILE_REFRESH(
            "$(CU2PORT_FOLDER)") "# NAME.cu is no program to be made of NAME.cu.cpp.\n%%.cu:\n\n",
        folder);
}

static void insert_lines(BuildFile *build, size_t offset, const char *text) {
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        buildfile_insert(
            build, offset,
            arena_printf(build->arena, "%.*s%s", (int)(end - text), text, buildfile_newline(build)));
}

static void port_line(const Makefile *makefile, const MakeLine *line) {
    BuildFile *build = makefile->build;
    const Variable *variable = line->name ? map_get(&makefile->variables, line->name) : NULL;
    const Span *compiler = line->kind == LINE_RECIPE ? find_nvcc(makefile, line->body) : NULL;
    if (compiler)
        port_nvcc_command(makefile, line, *compiler);
    if (!is_message(build, words_split(build, line->body)))
        words_port(build, line->body,
                   compiler || (variable && (variable->goes_to_nvcc || variable->is_nvcc ||
                                             text_matches("*@(NVCC|CUDA|GENCODE)*FLAG*", line->name))));
}

void make_port(BuildFile *build, const MakeContext *context) {
    if (strstr(build->text, BUILDFILE_MARK) || text_starts_with(build->text, MAKEFILE_MARK)) {
        build->output->refreshes |= strstr(build->text, "CU2PORT_FRESH") != NULL;
        return;
    }
    Makefile makefile = read_makefile(build, context);
    FOR_EACH (line, makefile.lines)
        if (line->kind == LINE_RECIPE && find_nvcc(&makefile, line->body))
            mark_flow(&makefile, line->body, 0);
    FOR_EACH (line, makefile.lines)
        port_line(&makefile, line);
    bool serves_host = has_host_user(build, context);
    FOR_EACH (line, makefile.lines)
        if (line->kind == LINE_RECIPE && (serves_host || build->links_toolkit) &&
            !find_nvcc(&makefile, line->body))
            port_host_command(build, line);
    if (serves_host) // for make's own rules
        insert_lines(build, build->length, "\nCPPFLAGS += $(CU2PORT_HOSTFLAGS)\n");
    if (build->uses_preamble || serves_host) {
        insert_lines(build, text_mark_length(build->text), preamble(build));
        build->output->refreshes = true;
    }
}
