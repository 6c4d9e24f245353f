#include "project/jobs.h"

#include "project/pool.h"
#include "support/path.h"

#include <string.h>

typedef struct {
    Project *project;
    const Jobs *jobs;
    Diagnostics *diags;
    bool ok;
} Run;

Unit *jobs_parse(Arena *arena, const Project *project, const ProjectFile *file, unsigned warp_size,
                 Diagnostics *diags) {
    UnitOptions options = {
        .path = file->shown[0] == '-' ? arena_printf(arena, "./%s", file->shown) : file->shown,
        .flags = nvcc_parser_flags(arena, file->flags),
        .headers = project->options.installation->headers,
        .cuda_arch = file->flags->cuda_arch,
        .warp_size = warp_size,
    };
    return unit_parse(&options, diags);
}

static void work(void *context, size_t job, Buffer *out) {
    const Run *run = context;
    Arena *arena = arena_new();
    Diagnostics diags = {.arena = arena};
    Buffer result = {0};
    run->jobs->work(run->jobs->context, arena, run->jobs->files.items[job], &result, &diags);
    message_put_diagnostics(out, &diags);
    message_put_bytes(out, result.bytes, result.length);
    buffer_free(&result);
    arena_free(arena);
}

static void report_progress(const Run *run, size_t done) {
    const ProjectOptions *options = &run->project->options;
    if (options->progress)
        options->progress(options->context, done, run->jobs->files.count);
}

static void report_crash(const ProjectFile *file, int status, Diagnostics *diags) {
    Diagnostic *error = diag_error(diags, RULE_INTERNAL, (Location){.path = file->shown},
                                   "the work on this file ended early: %s",
                                   status > 128 ? strsignal(status - 128) : "the worker exited");
    diag_advise(
        diags, error,
        "unless memory ran out, this is a fault in cu2port or libclang; other files are not affected");
}

static void collect(void *context, size_t job, FileText bytes, int status) {
    Run *run = context;
    ProjectFile *file = run->jobs->files.items[job];
    if (status) {
        report_crash(file, status, run->diags);
        file->failed = true;
    } else {
        Message message = message_open(bytes);
        file->failed |= !message_diagnostics(&message, run->diags);
        Message result = message_open(message_bytes(&message));
        run->jobs->collect(run->jobs->context, file, &result, run->diags);
    }
    run->ok &= !file->failed;
    report_progress(run, job + 1);
}

bool jobs_run(Project *project, const Jobs *jobs, Diagnostics *diags) {
    Run run = {.project = project, .jobs = jobs, .diags = diags, .ok = true};
    Pool pool = {.count = jobs->files.count,
                 .workers = project->options.jobs,
                 .context = &run,
                 .work = work,
                 .collect = collect};
    report_progress(&run, 0);
    return pool_run(&pool, diags) && run.ok;
}
