// cu2port translate
#include "project/output/depfile.h"
#include "project/output/output.h"
#include "project/overwrite.h"
#include "report.h"
#include "support/path.h"
#include "support/quote.h"
#include "support/text.h"

static int failure_status(const Diagnostics *diags) {
    FOR_EACH (item, diags->list)
        if ((*item)->severity == SEVERITY_ERROR &&
            ((*item)->rule == RULE_USAGE || (*item)->rule == RULE_ENVIRONMENT))
            return STATUS_USAGE;
    return diags->error_count ? STATUS_INPUT : STATUS_OK;
}

static void print_one_file(Command *command, Translation *translation) {
    const ProjectFile *file = translation->project->files.items[0];
    FileText text;
    if ((command->diags.error_count && !command->option[OPTION_KEEP_GOING]) ||
        !translation_text(command->arena, translation, file, &text, &command->diags))
        return;
    (void)fwrite(text.bytes, 1, text.length, stdout);
    if (translation->hip_helpers && !command->option[OPTION_QUIET])
        diag_note(&command->diags, RULE_USAGE, (Location){.path = file->shown},
                  "compile the result with -I%s/hip, or use -o, which copies the helper headers",
                  command->installation.headers);
}

static bool has_result(const Project *project) {
    FOR_EACH (file, project->files)
        if ((*file)->language != LANGUAGE_NONE && !(*file)->failed)
            return true;
    return false;
}

static const char *shown_root(Arena *arena, const Project *project) {
    const char *here = path_real(arena, ".");
    return path_is_inside(project->root, here) ? path_relative(arena, project->root, here) : project->root;
}

// Returns whether anything was written.
static bool deliver(Command *command, Output *output) {
    Diagnostics *diags = &command->diags;
    if (!output_plan(output, diags))
        return false;
    bool is_partial = output->mode == OUTPUT_IN_PLACE || !has_result(output->translation->project);
    if (diags->error_count && is_partial && !command->option[OPTION_KEEP_GOING])
        return false;
    if (output->mode == OUTPUT_FOLDER)
        return output_write(output, command->option[OPTION_OUTPUT], diags);
    if (output->mode == OUTPUT_IN_PLACE)
        return output_write(output, shown_root(command->arena, output->translation->project), diags);
    Buffer diff = {0};
    bool ok = output_diff(output, &diff, diags);
    (void)fwrite(buffer_text(&diff), 1, ok ? diff.length : 0, stdout);
    buffer_free(&diff);
    return ok;
}

static const char *depfile_target(const Command *command) {
    const char *target = command->option[OPTION_DEPFILE_TARGET];
    return quote_for_rule(command->arena, target ? target : command->option[OPTION_DEPFILE]);
}

// Every file of a tree is an input here, but for the depfile of an earlier run.
static bool depfile_spares_inputs(Command *command, const Project *project) {
    const char *path = command->option[OPTION_DEPFILE];
    Strings mirrored = {0};
    FileText text;
    if (path && map_get(&project->by_path, path_real(command->arena, path)) &&
        file_read(command->arena, path, &text) && text.length &&
        !text_starts_with(text.bytes, arena_printf(command->arena, "%s:", depfile_target(command))))
        VECTOR_PUSH(command->arena, &mirrored, path);
    return overwrite_spares_inputs(project, mirrored, path, &command->diags) &&
           overwrite_spares_sources(path, &command->diags);
}

static void write_depfile(Command *command, Translation *translation) {
    const char *path = command->option[OPTION_DEPFILE];
    Buffer rule = {0};
    depfile_append_project(translation->project, depfile_target(command), &rule);
    if (!file_write_output(path, rule.bytes, rule.length))
        file_report(&command->diags, "write", path);
    buffer_free(&rule);
}

static void put_count(Buffer *text, Arena *arena, const char *verb, size_t count, const char *noun) {
    if (count)
        buffer_printf(text, "; %s %s", verb, report_count(arena, count, noun));
}

// Each thing that is left for a person stands above with its place, so they are only counted here.
static void print_summary(Command *command, const Output *output, bool is_delivered) {
    Arena *arena = command->arena;
    size_t sources = 0;
    size_t failed = 0;
    size_t warnings = 0;
    size_t products = 0;
    FOR_EACH (file, output->translation->project->files) {
        sources += (*file)->role == ROLE_CODE;
        failed += (*file)->failed;
        products += (*file)->is_product && !(*file)->is_written;
    }
    FOR_EACH (item, command->diags.list)
        warnings += (*item)->severity == SEVERITY_WARNING;
    Buffer text = {0};
    buffer_printf(&text, "cu2port: read %s; ", report_count(arena, sources, "source file"));
    if (is_delivered)
        buffer_printf(&text, "%s %s, %s %zu", output->mode == OUTPUT_DIFF ? "the patch changes" : "changed",
                      report_count(arena, output->changed, "file"),
                      output->mode == OUTPUT_DIFF ? "adds" : "added", output->added);
    else
        buffer_puts(&text, output->mode == OUTPUT_DIFF ? "the patch was not made" : "nothing was changed");
    if (is_delivered) {
        put_count(&text, arena, "merged your edits of", output->merged, "file");
        put_count(&text, arena, "removed", output->removed, "old file");
        put_count(&text, arena, "restored", output->restored, "deleted file");
        put_count(&text, arena, "left out", products, "build product");
    }
    if (failed)
        buffer_printf(&text, "; %s failed%s", report_count(arena, failed, "file"),
                      is_delivered && !output->keeps_failed ? ", and left out" : "");
    if (warnings || command->diags.error_count)
        buffer_printf(&text, "\ncu2port: left for you, as listed above: %s, %s",
                      report_count(arena, command->diags.error_count, "error"),
                      report_count(arena, warnings, "warning"));
    report_flush(command);
    (void)fprintf(stderr, "%s\n", buffer_finish(&text, arena));
}

int translate_main(Command *command) {
    const char *folder = command->option[OPTION_OUTPUT];
    int modes = !!folder + !!command->option[OPTION_IN_PLACE] + !!command->option[OPTION_DIFF];
    TranslationOptions options = command_translation_options(command);
    ProjectOptions project_options;
    if (!command->option[OPTION_TO])
        return command_refuse(command, "name the target with --to hip or --to opencl");
    if (!command_project_options(command, &project_options))
        return STATUS_USAGE;
    options.helpers_on_path = !modes;
    bool is_one_file = command->words.count == 1 && !file_is_folder(command->words.items[0]);
    if (modes > 1 || (!modes && (options.target != TARGET_HIP || !is_one_file)))
        return command_refuse(command, "give one of -o DIR, --in-place and --diff");
    if (command->option[OPTION_DIFF] && command_option_is(command, OPTION_CONFLICTS, "replace"))
        return command_refuse(command, "a patch cannot save what --conflicts=replace replaces");
    project_options.skipped = folder;
    project_options.is_in_place = modes && !folder;
    Project *project = project_load(command->arena, &project_options, &command->diags);
    if (!project || !depfile_spares_inputs(command, project))
        return STATUS_USAGE;
    Translation *translation = translation_run(project, &options, &command->diags);
    FOR_EACH (dump, translation->dumps)
        (void)fputs(*dump, stderr);
    Output output = {.translation = translation,
                     .mode = folder                             ? OUTPUT_FOLDER
                             : command->option[OPTION_IN_PLACE] ? OUTPUT_IN_PLACE
                                                                : OUTPUT_DIFF,
                     .conflicts = command_option_is(command, OPTION_CONFLICTS, "mark") ? CONFLICTS_MARK
                                  : command_option_is(command, OPTION_CONFLICTS, "replace")
                                      ? CONFLICTS_REPLACE
                                      : CONFLICTS_STOP,
                     .keeps_failed = command->option[OPTION_KEEP_GOING] && options.target == TARGET_HIP};
    if (!modes)
        print_one_file(command, translation);
    bool is_delivered = modes && deliver(command, &output);
    if (command->option[OPTION_DEPFILE] && !command->diags.error_count)
        write_depfile(command, translation);
    if (modes && !command->option[OPTION_QUIET])
        print_summary(command, &output, is_delivered);
    return failure_status(&command->diags);
}
