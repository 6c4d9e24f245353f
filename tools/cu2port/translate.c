// cu2port translate
#include "project/output/depfile.h"
#include "project/output/output.h"
#include "report.h"
#include "support/quote.h"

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
    if (translation->uses_helpers && !command->option[OPTION_QUIET])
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

// Returns whether anything was written.
static bool deliver(Command *command, Output *output) {
    Diagnostics *diags = &command->diags;
    if (!output_plan(output, diags))
        return false;
    bool is_partial = output->mode == OUTPUT_IN_PLACE || !has_result(output->translation->project);
    if (diags->error_count && is_partial && !command->option[OPTION_KEEP_GOING])
        return false;
    if (output->mode == OUTPUT_FOLDER)
        return output_write_folder(output, command->option[OPTION_OUTPUT], diags);
    if (output->mode == OUTPUT_IN_PLACE)
        return output_write_in_place(output, diags);
    Buffer diff = {0};
    bool ok = output_diff(output, &diff, diags);
    (void)fwrite(buffer_text(&diff), 1, diff.length, stdout);
    buffer_free(&diff);
    return ok;
}

static void write_depfile(Command *command, Translation *translation) {
    const char *path = command->option[OPTION_DEPFILE];
    const char *target = command->option[OPTION_DEPFILE_TARGET];
    Buffer rule = {0};
    depfile_append_project(translation->project, quote_for_rule(command->arena, target ? target : path),
                           &rule);
    if (!file_write_output(path, rule.bytes, rule.length))
        file_report(&command->diags, "write", path);
    buffer_free(&rule);
}

// Each thing that is left for a person stands above with its place, so they are only counted here.
static void print_summary(Command *command, const Output *output, bool is_delivered) {
    Arena *arena = command->arena;
    size_t sources = 0;
    size_t failed = 0;
    size_t warnings = 0;
    FOR_EACH (file, output->translation->project->files) {
        sources += (*file)->role == ROLE_CODE;
        failed += (*file)->failed;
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
        buffer_puts(&text,
                    output->mode == OUTPUT_IN_PLACE ? "nothing was changed" : "the output was not made");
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
    project_options.skipped = folder;
    Project *project = project_load(command->arena, &project_options, &command->diags);
    if (!project)
        return STATUS_USAGE;
    Translation *translation = translation_run(project, &options, &command->diags);
    FOR_EACH (dump, translation->dumps)
        (void)fputs(*dump, stderr);
    Output output = {.translation = translation,
                     .mode = folder                             ? OUTPUT_FOLDER
                             : command->option[OPTION_IN_PLACE] ? OUTPUT_IN_PLACE
                                                                : OUTPUT_DIFF,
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
