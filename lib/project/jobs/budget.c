#include "project/jobs/budget.h"

#include "support/file.h"

#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { DEFAULT_SECONDS = 300, DEFAULT_MEBIBYTES = 4096, STACK_SIZE = 64 << 20, HANDLER_STACK_SIZE = 1 << 16 };

static bool read_number(const char *variable, unsigned *number, Diagnostics *diags) {
    const char *text = getenv(variable);
    if (!text || !*text)
        return true;
    char *end;
    long value = strtol(text, &end, 10);
    *number = (unsigned)value;
    if (!*end && value > 0 && value <= INT32_MAX)
        return true;
    diag_error(diags, RULE_USAGE, (Location){0}, "%s takes a positive whole number, not '%s'", variable,
               text);
    return false;
}

bool budget_read(Budget *budget, Diagnostics *diags) {
    *budget = (Budget){DEFAULT_SECONDS, DEFAULT_MEBIBYTES};
    return read_number("CU2PORT_SECONDS_LIMIT", &budget->seconds, diags) &&
           read_number("CU2PORT_MEMORY_LIMIT", &budget->mebibytes, diags);
}

// The handler's own stack starts with the address at which the worker's stack began. Any other fault comes
// again on return, and then ends the worker.
static void handle_fault(int signal, siginfo_t *fault, void *context) {
    (void)signal;
    uintptr_t top = *(const uintptr_t *)((const ucontext_t *)context)->uc_stack.ss_sp;
    if (top - (uintptr_t)fault->si_addr < 2 * (uintptr_t)STACK_SIZE)
        _exit(BUDGET_OUT_OF_STACK);
}

void budget_guard_stack(void) {
    // Otherwise libclang parses in a thread with a small stack, and handles faults itself.
    setenv("LIBCLANG_NOTHREADS", "1", true);
    setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", true);
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = limit.rlim_max < STACK_SIZE ? limit.rlim_max : STACK_SIZE;
    setrlimit(RLIMIT_STACK, &limit);
    uintptr_t *stack =
        mmap(NULL, HANDLER_STACK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (stack == MAP_FAILED)
        return;
    *stack = (uintptr_t)__builtin_frame_address(0);
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = HANDLER_STACK_SIZE}, NULL);
    struct sigaction action = {.sa_sigaction = handle_fault,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    sigaction(SIGSEGV, &action, NULL);
}

double budget_seconds_used(pid_t worker) {
    clockid_t clock;
    struct timespec used = {0};
    if (clock_getcpuclockid(worker, &clock) == 0)
        clock_gettime(clock, &used);
    return (double)used.tv_sec + ((double)used.tv_nsec * 1e-9);
}

static size_t resident_bytes(pid_t worker) {
    Arena *arena = arena_new();
    FileText sizes = {"", 0};
    file_read(arena, arena_printf(arena, "/proc/%d/statm", (int)worker), &sizes);
    size_t pages = strtoul(sizes.bytes + strcspn(sizes.bytes, " "), NULL, 10);
    arena_free(arena);
    return pages * (size_t)sysconf(_SC_PAGESIZE);
}

int budget_overrun(const Budget *budget, pid_t worker, double since) {
    if (budget_seconds_used(worker) - since > budget->seconds)
        return BUDGET_OUT_OF_TIME;
    return resident_bytes(worker) >> 20 > budget->mebibytes ? BUDGET_OUT_OF_MEMORY : 0;
}

void budget_report(const Budget *budget, const char *path, int status, Diagnostics *diags) {
    Location location = {.path = path};
    Diagnostic *error;
    const char *advice;
    if (status == BUDGET_OUT_OF_TIME) {
        error = diag_error(diags, RULE_LIMIT, location, "the work on this file passed the limit of %u s",
                           budget->seconds);
        advice = "split the file, or raise CU2PORT_SECONDS_LIMIT";
    } else if (status == BUDGET_OUT_OF_MEMORY) {
        error = diag_error(diags, RULE_LIMIT, location, "the work on this file passed the limit of %u MiB",
                           budget->mebibytes);
        advice = "split the file, or raise CU2PORT_MEMORY_LIMIT";
    } else if (status == BUDGET_OUT_OF_STACK) {
        error = diag_error(diags, RULE_LIMIT, location, "the code nests too deeply for a stack of %d MiB",
                           STACK_SIZE >> 20);
        advice = "split the longest expression; if none has thousands of terms, this is a fault in cu2port";
    } else {
        error = diag_error(diags, RULE_INTERNAL, location, "the work on this file ended early: %s",
                           status > 128 ? strsignal(status - 128) : "the worker exited");
        advice =
            "unless memory ran out, this is a fault in cu2port or libclang; other files are not affected";
    }
    diag_advise(diags, error, "%s", advice);
}
