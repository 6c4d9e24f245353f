// cu2port check
#include "project/check/check.h"
#include "check/baseline.h"
#include "check/formats/formats.h"
#include "project/overwrite.h"
#include "report.h"
#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

static const struct {
    const char *name;
    void (*write)(const Report *report, Buffer *out);
} formats[] = {{"summary", format_summary},
               {"json", format_json},
               {"sarif", format_sarif},
               {"github", format_github},
               {"html", format_html}};

static bool is_excluded(void *settings, const char *real_path) {
    return settings_exclude(settings, real_path);
}

// The project file's flags come first, so that the command line's override them.
static bool apply_settings(Command *command, Settings *settings, ProjectOptions *options) {
    Arena *arena = command->arena;
    const char *path = command->option[OPTION_CONFIG];
    if (!path && !(path = settings_find(arena, options->paths.items[0])))
        return true;
    if (!settings_read(arena, path, settings, &command->diags))
        return false;
    NvccCommand *flags = ARENA_NEW(arena, NvccCommand);
    const char *folder = path_relative(arena, settings->folder, path_real(arena, "."));
    if (!nvcc_parse(arena, settings->flags, folder, flags, &command->diags))
        return false;
    nvcc_add(arena, flags, options->flags);
    options->flags = flags;
    options->is_excluded = is_excluded;
    options->context = settings;
    options->paths = (Strings){0};
    FOR_EACH (named, command->words)
        if (!file_mode(*named) || !settings_exclude(settings, path_real(arena, *named)))
            VECTOR_PUSH(arena, &options->paths, *named);
    return true;
}

static bool write_to(Command *command, const char *path, Buffer *text) {
    bool ok = !path || file_write_output(path, buffer_text(text), text->length) ||
              file_report(&command->diags, "write", path);
    if (!path)
        (void)fwrite(buffer_text(text), 1, text->length, stdout);
    buffer_free(text);
    return ok;
}

// With --output the findings are still printed as text, so that a CI job has a log beside its artifact.
static bool print_report(Command *command, const Report *report) {
    const char *format = command->option[OPTION_FORMAT] ? command->option[OPTION_FORMAT] : "text";
    const char *path = command->option[OPTION_REPORT];
    Buffer text = {0};
    if (path || text_equal(format, "text")) {
        Diagnostics shown = {0};
        FOR_EACH (finding, report->findings) {
            Diagnostic *copy = arena_copy(command->arena, &(*finding)->diagnostic, sizeof *copy);
            copy->message = finding_message(command->arena, *finding);
            VECTOR_PUSH(command->arena, &shown.list, copy);
        }
        report_print(command, stdout, &shown, 0);
        if (!command->option[OPTION_QUIET]) {
            format_totals(report, &text);
            format_answer(report, &text);
        }
        write_to(command, NULL, &text);
    }
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (text_equal(format, formats[i].name))
            formats[i].write(report, &text);
    return write_to(command, path, &text);
}

static int status_of(const Report *report) {
    FOR_EACH (finding, report->findings) {
        const Diagnostic *diagnostic = &(*finding)->diagnostic;
        if (diagnostic->severity == SEVERITY_ERROR &&
            (diagnostic->rule == RULE_USAGE || diagnostic->rule == RULE_ENVIRONMENT))
            return STATUS_USAGE;
    }
    return report_count_of(report, SEVERITY_NOTE) < report->findings.count ? STATUS_INPUT : STATUS_OK;
}

static bool spares_inputs(Command *command, const Project *project) {
    const char *written[] = {command->option[OPTION_WRITE_BASELINE], command->option[OPTION_REPORT]};
    Strings others = {0};
    strings_add_all(command->arena, &others, command->words);
    STRINGS_ADD(command->arena, &others, command->option[OPTION_BASELINE], command->option[OPTION_CONFIG]);
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        if (!overwrite_spares_inputs(project, others, written[i], &command->diags) ||
            !overwrite_spares_sources(written[i], &command->diags))
            return false;
        STRINGS_ADD(command->arena, &others, written[i]);
    }
    return true;
}

static bool check_paths(Command *command, const ProjectOptions *options, const Settings *settings,
                        Report *report) {
    report->root = settings->folder;
    if (!options->paths.count) // a hook may name only files that are excluded
        return spares_inputs(command, NULL);
    Diagnostics loading = {.arena = command->arena};
    Project *project = project_load(command->arena, options, &loading);
    if (!project) {
        diag_append_all(&command->diags, &loading);
        return false;
    }
    if (!spares_inputs(command, project))
        return false;
    report->root = settings->folder ? settings->folder : settings_checkout(command->arena, project->root);
    check_project(project, &loading, report);
    report_settle(report, settings);
    return true;
}

int check_main(Command *command) {
    const char *known = command->option[OPTION_BASELINE];
    const char *recorded = command->option[OPTION_WRITE_BASELINE];
    if (known && recorded)
        return command_refuse(command, "give only one of --baseline and --write-baseline");
    if (command->option[OPTION_REPORT] &&
        (!command->option[OPTION_FORMAT] || command_option_is(command, OPTION_FORMAT, "text")))
        return command_refuse(command, "--output needs a --format other than text");
    ProjectOptions options;
    Settings settings = {0};
    Baseline baseline = {0};
    if (!command_project_options(command, &options) || !apply_settings(command, &settings, &options) ||
        (known && !baseline_read(command->arena, known, &baseline, &command->diags)))
        return STATUS_USAGE;
    settings.is_strict = command->option[OPTION_STRICT];
    const char *devices = command->option[OPTION_DEVICE];
    if (devices && !devices_read(strings_split(command->arena, devices, ","), (Location){0},
                                 &settings.devices, &command->diags))
        return STATUS_USAGE;
    Report report = {.arena = command->arena,
                     .targets = settings.targets ? settings.targets : FOR_BOTH,
                     .devices = settings.devices};
    if (command->option[OPTION_TO])
        report.targets = target_named(command->option[OPTION_TO]);
    if (!check_paths(command, &options, &settings, &report))
        return STATUS_USAGE;
    if (recorded) {
        Buffer text = {0};
        baseline_write(&report, &text);
        if (!write_to(command, recorded, &text))
            return STATUS_USAGE;
        baseline_accept_all(&report);
    }
    baseline_apply(&baseline, &report);
    report_merge_repeats(&report, &settings);
    return print_report(command, &report) ? status_of(&report) : STATUS_USAGE;
}
