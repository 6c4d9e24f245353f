// Decides which files the output holds.
#include "project/output/output.h"

#include "project/architecture.h"
#include "project/buildfiles/port.h"
#include "project/output/standalone.h"
#include "project/products.h"
#include "support/path.h"
#include "support/text.h"

static Arena *arena_of(const Output *output) {
    return output->translation->project->arena;
}

static void add(Output *output, OutputFile file) {
    VECTOR_PUSH(arena_of(output), &output->files, file);
    output->added += !file.file;
    output->changed += file.file && translation_changes(output->translation, file.file);
}

void output_add_text(Output *output, const char *relative, const char *text) {
    add(output, (OutputFile){.relative = relative, .text = text});
}

void output_add_own(Output *output, const char *path, const char *relative) {
    Arena *arena = arena_of(output);
    Strings names;
    if (!file_list_folder(arena, path, &names))
        add(output, (OutputFile){.relative = relative, .copied = path});
    FOR_EACH (name, names)
        output_add_own(output, path_join(arena, path, *name), path_join(arena, relative, *name));
}

// An outside header moves in when it changes, when it would be lost in a move, or when what it includes
// moves.
static void choose_outside_headers(const Output *output) {
    const Translation *translation = output->translation;
    ProjectFiles files = translation->project->files;
    FOR_EACH (file, files)
        (*file)->is_written =
            (*file)->is_outside ? translation_changes(translation, *file) : !(*file)->is_product;
    for (bool grew = true; grew;) {
        grew = false;
        FOR_EACH (item, files) {
            ProjectFile *file = *item;
            FOR_EACH (include, file->includes) {
                ProjectFile *header = include->file;
                if (!header || header->is_written == file->is_written ||
                    (file->is_written && !include->is_relative))
                    continue;
                file->is_written = header->is_written = grew = true;
            }
        }
    }
}

static void redirect_includes(Output *output, const ProjectFile *file) {
    Arena *arena = arena_of(output);

    FOR_EACH (include, file->includes) {
        const ProjectFile *header = include->file;
        if (!header || !include->length || !header->is_written || !(header->is_outside || file->is_outside))
            continue;
        const char *folder = path_folder(arena, arena_printf(arena, "/%s", file->relative));
        const char *way = path_relative(arena, arena_printf(arena, "/%s", header->relative), folder);
        if (!include->is_quoted || !text_equal(way, include->name))
            edits_replace(&output->translation->edits, file->path, include->offset, include->length,
                          arena_printf(arena, "\"%s\"", way));
    }
}

// A file that the user did not name is not theirs to have changed.
static void choose_named_files(const Output *output, Diagnostics *diags) {
    const Translation *translation = output->translation;
    FOR_EACH (item, translation->project->files) {
        ProjectFile *file = *item;
        file->is_written = !file->is_found;
        if (file->is_written || !translation_changes(translation, file))
            continue;
        Severity severity = translation->options.target == TARGET_HIP ? SEVERITY_WARNING : SEVERITY_ERROR;
        diag_advise(diags,
                    diag_report(diags, severity, RULE_USAGE, (Location){.path = file->shown},
                                "this header needs translating too, but is not among the paths"),
                    "name it or its folder as well, or use -o, which copies it");
    }
}

// A link within the tree leads to the translated file, and one that leaves it still leads where it led.
static const char *link_target(const Project *project, const ProjectFile *link) {
    Arena *arena = project->arena;
    const char *real = path_real(arena, link->path);
    const char *target = file_read_link(arena, link->path);
    if (!target || !file_mode(real))
        return target;
    if (!path_is_inside(real, project->root))
        return real;
    return target[0] == '/' ? path_relative(arena, real, path_folder(arena, link->path)) : target;
}

static void add_mirrored(Output *output, const ProjectFile *file) {
    const Project *project = output->translation->project;
    OutputFile mirrored = {.relative = file->relative, .file = file, .source = file};
    if (file->role == ROLE_LINK) {
        const ProjectFile *target = map_get(&project->by_path, path_real(project->arena, file->path));
        if (target && target != file && text_equal(target->relative, file->relative))
            return; // the file itself takes the link's place
        mirrored.link = link_target(project, file);
    }
    if (!text_equal(file->relative, "."))
        add(output, mirrored);
}

static void add_unit(Output *output, const TranslatedUnit *unit) {
    Arena *arena = arena_of(output);
    const char *relative = unit->file->relative;
    add(output, (OutputFile){
                    .relative = arena_printf(arena, "%s.cpp", relative),
                    .text = arena_printf(arena, "%s%s", unit->registration,
                                         architecture_guard(arena, output->translation->project, unit->file)),
                    .source = unit->file});
    KernelFiles files = translation_kernel_files(arena, unit);
    FOR_EACH (file, files)
        add(output, (OutputFile){.relative = path_join(arena, path_folder(arena, relative), file->name),
                                 .text = file->text,
                                 .source = unit->file});
}

// Leaves one file for each name. Of what an earlier run left in cu2port's own folder, the new one counts.
static bool settle_names(Output *output, Diagnostics *diags) {
    Arena *arena = arena_new();
    Map places = {0};
    size_t count = 0;
    bool ok = true;
    FOR_EACH (file, output->files) {
        OutputFile *earlier = map_get(&places, file->relative);
        if (earlier && earlier->source && !text_starts_with(file->relative, PROJECT_OWN_FOLDER "/")) {
            diag_advise(diags,
                        diag_error(diags, RULE_USAGE, (Location){.path = earlier->source->shown},
                                   "the translation needs the name '%s' for a file of its own",
                                   file->relative),
                        "rename the file");
            ok = false;
        }
        OutputFile *place = earlier ? earlier : &output->files.items[count++];
        *place = *file;
        map_put(arena, &places, place->relative, place);
    }
    output->files.count = count;
    arena_free(arena);
    return ok;
}

bool output_plan(Output *output, Diagnostics *diags) {
    Translation *translation = output->translation;
    if (output->mode == OUTPUT_FOLDER) {
        products_mark(translation->project, diags);
        choose_outside_headers(output);
    } else {
        choose_named_files(output, diags);
    }
    buildfiles_port(output, diags);
    architecture_warn(translation->project, translation->options.target == TARGET_HIP, diags);
    bool keeps_failed = output->keeps_failed && translation->options.target == TARGET_HIP;
    FOR_EACH (item, translation->project->files) {
        ProjectFile *file = *item;
        file->is_written &= !file->failed || keeps_failed;
        if (!file->is_written)
            continue;
        if (output->mode == OUTPUT_FOLDER)
            redirect_includes(output, file);
        if (output->mode == OUTPUT_FOLDER || translation_changes(translation, file))
            add_mirrored(output, file);
    }
    FOR_EACH (unit, translation->units)
        add_unit(output, unit);
    standalone_add(output, diags);
    return settle_names(output, diags);
}

bool output_content(Arena *arena, const Output *output, const OutputFile *file, FileText *text,
                    Diagnostics *diags) {
    if (file->file)
        return translation_text(arena, output->translation, file->file, text, diags);
    if (file->copied)
        return file_read(arena, file->copied, text) || file_report(diags, "read", file->copied);
    *text = (FileText){file->text, strlen(file->text)};
    return true;
}

unsigned output_file_mode(const OutputFile *file) {
    return file->text ? 0 : file_mode(file->file ? file->file->path : file->copied);
}

bool output_is_plain_copy(const Output *output, const OutputFile *file) {
    return file->file && file->file->role == ROLE_OTHER &&
           !translation_changes(output->translation, file->file);
}
