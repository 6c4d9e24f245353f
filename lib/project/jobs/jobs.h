// One job for each of a project's files, shared among workers.
#pragma once

#include "frontend/unit.h"
#include "project/jobs/message.h"
#include "project/project.h"

typedef struct {
    ProjectFiles files;
    void *context;
    // Runs in a worker, with an arena that ends with the job. An error among its diagnostics fails the file.
    void (*work)(void *context, Arena *arena, const ProjectFile *file, Buffer *result, Diagnostics *diags);
    // Runs in the caller, in the files' order, with what `work` appended. Not called after a crash.
    void (*collect)(void *context, ProjectFile *file, Message *result, Diagnostics *diags);
    // Names the work and every option that changes its result, which is then cached by the content of the
    // file and of all that it includes. NULL for no cache.
    const char *cache_key;
    // What else one file's result depends on, or NULL when that is not known. May itself be NULL.
    const char *(*file_key)(void *context, Arena *arena, const ProjectFile *file);
} Jobs;

// False when any file failed. The diagnostics come in the files' order, for any number of workers.
bool jobs_run(Project *project, const Jobs *jobs, Diagnostics *diags);

UnitOptions jobs_unit_options(Arena *arena, const Project *project, const ProjectFile *file);
// Parses a file with its flags, from inside `work`. The caller frees the unit.
Unit *jobs_parse(Arena *arena, const Project *project, const ProjectFile *file, unsigned warp_size,
                 Diagnostics *diags);
// From inside `work`, when its result rests on a file that is missing.
void jobs_keep_no_result(Project *project);
// For a unit that `work` has parsed by other means.
void jobs_note_reads(Arena *arena, const Project *project, const ProjectFile *file, const Unit *unit);
