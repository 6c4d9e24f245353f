// What a check learns of one source, in the job that parses it.
#pragma once

#include "check/analysis/analysis.h"
#include "check/coverage.h"
#include "opencl/passes.h"
#include "project/jobs/message.h"
#include "project/project.h"

typedef struct Inspection {
    const ProjectFile *source;
    bool is_parsed; // with no error
    Passes passes;
    Reading reading;
    // Only in the job.
    const Unit *unit;
    const DeviceProgram *program;
    TreeObserver observer; // for the translation that fills `program`
} Inspection;

typedef VECTOR(Inspection *) Inspections;

// Without a unit, `errors` holds the parser's. They are replaced by their likely cause.
Inspection *inspection_start(Arena *arena, Project *project, const ProjectFile *source, Aim aim,
                             const Unit *unit, const DeviceProgram *program, Diagnostics *errors);
// Writes it to the job's result. `refusals` are the translation's for OpenCL.
void inspection_finish(Inspection *inspection, const Diagnostics *refusals, Buffer *result);
// The whole job, for a file that the translation for OpenCL does not parse.
void inspection_run(Arena *arena, Project *project, const ProjectFile *source, Aim aim, Buffer *result);

Inspection *inspection_read(Arena *arena, const ProjectFile *source, Message *result);
