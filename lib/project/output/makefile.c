#include "project/output/makefile.h"

#include "opencl/translate.h"
#include "project/compiler.h"
#include "support/path.h"
#include "support/quote.h"
#include "support/strings.h"
#include "support/text.h"

typedef struct {
    Arena *arena;
    const Translation *translation;
    Project *project;
    bool is_opencl;
    Buffer text;
    Buffer made; // the words that `clean` removes
} Writer;

// A leading dash would read as a flag.
static const char *file_word(Arena *arena, const char *path) {
    return quote_for_recipe(arena, path[0] == '-' ? arena_printf(arena, "./%s", path) : path);
}

static void put_words(Writer *writer, Strings words) {
    FOR_EACH (word, words)
        buffer_printf(&writer->text, " %s", quote_for_recipe(writer->arena, *word));
}

static void note_made(Writer *writer, const char *path) {
    buffer_printf(&writer->made, " %s", quote_for_recipe(writer->arena, path));
}

// Where the output keeps the headers of a folder outside the tree; NULL when it needs none of them.
static const char *find_moved_folder(const Writer *writer, const char *folder) {
    FOR_EACH (item, writer->project->files) {
        const ProjectFile *file = *item;
        const char *rest =
            file->is_written && path_is_inside(file->path, folder) ? file->path + strlen(folder) : NULL;
        if (rest && text_ends_with(file->relative, rest))
            return arena_strndup(writer->arena, file->relative, strlen(file->relative) - strlen(rest));
    }
    return NULL;
}

// An absolute path outside the tree is taken to be there wherever the output goes.
static void add_moved_path(const void *context, const PreprocessorFlag *flag, Strings *words) {
    const Writer *writer = context;
    const char *path = path_real(writer->arena, flag->value);
    const ProjectFile *file = map_get(&writer->project->by_path, path);
    if (file && file->is_written)
        path = file->relative;
    else if (path_is_inside(path, writer->project->root))
        path = path_relative(writer->arena, path, writer->project->root);
    else if (flag->value[0] != '/' && file_is_folder(path))
        path = find_moved_folder(writer, path);
    if (path)
        STRINGS_ADD(writer->arena, words, flag->flag, file_mode(flag->value) ? path : flag->value);
}

static const char *object_of(const Writer *writer, const ProjectFile *source) {
    Arena *arena = writer->arena;
    const ProjectFile *twin =
        map_get(&writer->project->by_path, path_with_extension(arena, source->path, ".cu"));
    bool is_plain = twin == source || (!twin && source->language != LANGUAGE_C);
    return is_plain ? path_with_extension(arena, source->relative, ".o")
                    : arena_printf(arena, "%s.o", source->relative);
}

// Returns the embedded file's name. It is made again when `includer` changes, which decides its form.
static const char *put_embedding(Writer *writer, const char *name, const char *includer) {
    Arena *arena = writer->arena;
    const char *kernels = path_join(arena, path_folder(arena, includer), name);
    const char *embedded = arena_printf(arena, "%s.inc", kernels);
    buffer_printf(&writer->text, "%s: %s %s\n\t(%s) < %s > %s\n", quote_for_rule(arena, embedded),
                  quote_for_rule(arena, kernels), quote_for_rule(arena, includer), OPENCL_EMBED_COMMAND,
                  file_word(arena, kernels), file_word(arena, embedded));
    note_made(writer, embedded);
    return embedded;
}

static void put_object(Writer *writer, ProjectFile *source) {
    Arena *arena = writer->arena;
    Buffer *text = &writer->text;
    const TranslatedUnit *unit = translation_unit(writer->translation, source);
    const char *input = unit ? arena_printf(arena, "%s.cpp", source->relative) : source->relative;
    const char *object = object_of(writer, source);
    Strings needed = {0};
    buffer_putc(text, '\n');
    if (unit) {
        STRINGS_ADD(arena, &needed, input);
        KernelFiles files = translation_kernel_files(arena, unit);
        FOR_EACH (file, files)
            STRINGS_ADD(arena, &needed, put_embedding(writer, file->name, input));
    }
    STRINGS_ADD(arena, &needed, source->relative);
    buffer_printf(text, "%s:", quote_for_rule(arena, object));
    FOR_EACH (name, needed)
        buffer_printf(text, " %s", quote_for_rule(arena, *name));

    Compiler compiler = {.arena = arena,
                         .target = writer->translation->options.target,
                         .add_path = add_moved_path,
                         .context = writer,
                         .headers = writer->is_opencl ? PROJECT_OWN_FOLDER "/runtime-headers" : NULL};
    bool is_c = source->language == LANGUAGE_C;
    bool is_hip = !writer->is_opencl && source->language == LANGUAGE_CUDA;
    buffer_puts(text, !writer->is_opencl ? "\n\t$(HIPCC)" : is_c ? "\n\t$(CC)" : "\n\t$(CXX)");
    put_words(writer, compiler_flags(&compiler, source));
    buffer_printf(text, " $(CPPFLAGS) $(%s) -c -x %s %s -o %s\n",
                  is_c     ? "CFLAGS"
                  : is_hip ? "HIPFLAGS"
                           : "CXXFLAGS",
                  is_c     ? "c"
                  : is_hip ? "hip"
                           : "c++",
                  file_word(arena, input), file_word(arena, object));
    note_made(writer, object);
}

static void put_program(Writer *writer, const char *program, ProjectFiles sources, Libraries libraries) {
    Arena *arena = writer->arena;
    Buffer *text = &writer->text;
    Target target = writer->translation->options.target;
    buffer_printf(text, "\n%s: $(OBJECTS)%s\n\t%s", quote_for_rule(arena, program),
                  writer->is_opencl ? " $(CU2PORT_RUNTIME)" : "",
                  writer->is_opencl ? "$(CXX) $(CXXFLAGS)" : "$(HIPCC) $(HIPFLAGS)");
    put_words(writer, compiler_common_flags(arena, target, sources.items[0]->flags));
    put_words(writer, compiler_link_flags(arena, sources));
    buffer_puts(text, " $(LDFLAGS)");
    FOR_EACH (source, sources)
        buffer_printf(text, " %s", file_word(arena, object_of(writer, *source)));
    FOR_EACH (word, writer->project->options.flags->inputs)
        if (!libraries_find(arena, *word))
            buffer_printf(text, " %s", quote_for_recipe(arena, *word));
    if (writer->is_opencl)
        buffer_puts(text, " $(CU2PORT_RUNTIME)");
    put_words(writer, writer->is_opencl ? libraries_system_flags(arena, libraries)
                                        : libraries_hip_flags(arena, libraries));
    buffer_printf(text, " $(LDLIBS) -o %s\n", file_word(arena, program));
}

// NULL unless exactly one source has a `main`.
static const char *name_program(const Writer *writer, ProjectFiles sources) {
    const ProjectFile *main = NULL;
    FOR_EACH (source, sources) {
        if ((*source)->has_main && main)
            return NULL;
        main = (*source)->has_main ? *source : main;
    }
    if (!main)
        return NULL;
    const char *name = path_with_extension(writer->arena, path_name(main->relative), "");
    bool is_taken = text_equal(name, "all") || text_equal(name, "clean") ||
                    text_equal(name, PROJECT_OWN_FOLDER) || project_is_build_file(name) ||
                    text_ends_with(name, ")"); // make reads a(b) as a member of an archive
    FOR_EACH (file, writer->project->files)
        is_taken |= text_starts_with((*file)->relative, name) && strchr("/", (*file)->relative[strlen(name)]);
    return is_taken ? arena_printf(writer->arena, "%s.out", name) : name;
}

static bool choose_sources(const Writer *writer, ProjectFiles *sources, Diagnostics *diags) {
    FOR_EACH (item, writer->project->files) {
        ProjectFile *file = *item;
        if (file->is_written && file->language != LANGUAGE_NONE &&
            strpbrk(file->relative, MAKE_UNSPELLABLE)) {
            diag_warning(diags, RULE_ENVIRONMENT, (Location){.path = file->shown},
                         "make cannot spell this file's name, so the output has no Makefile");
            return false;
        }
        if (file->is_written && file->language != LANGUAGE_NONE)
            VECTOR_PUSH(writer->arena, sources, file);
    }
    return sources->count;
}

static void put_makefile(Writer *writer, ProjectFiles sources, Libraries libraries) {
    Arena *arena = writer->arena;
    Buffer *text = &writer->text;
    const char *program = name_program(writer, sources);
    buffer_puts(text, MAKEFILE_MARK "\nCFLAGS ?= -O2\nCXXFLAGS ?= -O2\n");
    if (!writer->is_opencl)
        buffer_puts(text,
                    "HIPCC ?= hipcc\n# To build for another machine: make HIPFLAGS=--offload-arch=gfx90a\n"
                    "HIPFLAGS ?=\n");
    buffer_puts(text, MAKEFILE_REFRESH(PROJECT_OWN_FOLDER) "OBJECTS =");
    FOR_EACH (source, sources)
        buffer_printf(text, " %s", quote_for_rule(arena, object_of(writer, *source)));
    buffer_printf(text, "\n\n.PHONY: all clean\n.SUFFIXES:\n.DELETE_ON_ERROR:\nall: %s\n",
                  program ? quote_for_rule(arena, program) : "$(OBJECTS)");
    if (writer->is_opencl)
        buffer_puts(text, "\ninclude " PROJECT_OWN_FOLDER "/runtime.mk\n");
    if (program) {
        put_program(writer, program, sources, libraries);
        note_made(writer, program);
    } else if (writer->is_opencl) {
        buffer_puts(text, "all: $(CU2PORT_RUNTIME)\n");
    }
    FOR_EACH (source, sources) {
        writer->arena = arena_new();
        put_object(writer, *source);
        arena_free(writer->arena);
    }
    writer->arena = arena;
    buffer_printf(text, "\nclean:\n\trm -f --%s", buffer_text(&writer->made));
    buffer_puts(text, writer->is_opencl ? " $(CU2PORT_RUNTIME) $(CU2PORT_RUNTIME_OBJECTS)\n" : "\n");
    // A line that never changes keeps what a person appends apart from the lines that do, for the merge.
    buffer_puts(text, "\n# Your own rules go here. The next translation keeps them.\n");
}

const char *makefile_make(const Translation *translation, Libraries libraries, Diagnostics *diags) {
    Arena *arena = arena_new();
    Writer writer = {.arena = arena,
                     .translation = translation,
                     .project = translation->project,
                     .is_opencl = translation->options.target == TARGET_OPENCL};
    ProjectFiles sources = {0};
    const char *text = NULL;
    if (choose_sources(&writer, &sources, diags)) {
        put_makefile(&writer, sources, libraries);
        text = buffer_finish(&writer.text, translation->project->arena);
    }
    buffer_free(&writer.made);
    arena_free(arena);
    return text;
}
