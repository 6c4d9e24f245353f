// What the work on one file may use. A short file can expand without end, so its size is no guard.
#pragma once

#include "support/diagnostics.h"

#include <sys/types.h>

typedef struct {
    unsigned seconds;   // of processor time
    unsigned mebibytes; // of resident memory
} Budget;

// Statuses of a worker that was stopped, beside those that process_wait gives.
enum { BUDGET_OUT_OF_STACK = 99, BUDGET_OUT_OF_TIME = -1, BUDGET_OUT_OF_MEMORY = -2 };

// Reads $CU2PORT_SECONDS_LIMIT and $CU2PORT_MEMORY_LIMIT. False when one is no positive number.
bool budget_read(Budget *budget, Diagnostics *diags);
// In a new worker: gives it a large stack, and has it exit with BUDGET_OUT_OF_STACK when that overflows.
void budget_guard_stack(void);
double budget_seconds_used(pid_t worker);
// 0 while the worker is within the budget; `since` is what it had used when the job began.
int budget_overrun(const Budget *budget, pid_t worker, double since);
// Says why the work on a file ended with this status.
void budget_report(const Budget *budget, const char *path, int status, Diagnostics *diags);
