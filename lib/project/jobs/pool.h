// Runs jobs in forked workers, so that a crash inside libclang fails one job only.
#pragma once

#include "project/jobs/budget.h"
#include "support/buffer.h"
#include "support/file.h"

typedef struct {
    size_t count;
    unsigned workers; // 0 for one a processor
    Budget budget;    // of each job
    void *context;
    // Runs in a worker, whose changes to memory the caller never sees.
    void (*work)(void *context, size_t job, Buffer *result);
    // Runs in the caller, in the jobs' order whichever ends first. When the worker died, `result` has no
    // bytes and `status` is for budget_report.
    void (*collect)(void *context, size_t job, FileText result, int status);
} Pool;

// False, with an error, when no worker can be started.
bool pool_run(const Pool *pool, Diagnostics *diags);
