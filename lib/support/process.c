#include "support/process.h"

#include "support/path.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLITE_ROUNDS = 100, ROUND_MICROSECONDS = 20000 };

static int status_of(int wait_status) {
    return WIFSIGNALED(wait_status) ? PROCESS_SIGNALLED + WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}

int process_wait(int child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return 127;
    return status_of(status);
}

// A compiler's driver does not pass a signal on, but what it has started becomes the guard's when it ends.
// SIGTERM comes first, so that each can remove its files.
static void end_descendants(Arena *arena) {
    FileText children;
    for (int round = 0; file_read(arena, "/proc/thread-self/children", &children) && children.length;
         round++) {
        char *next = (char *)children.bytes;
        for (long child; (child = strtol(next, &next, 10)) > 0;)
            kill((pid_t)child, round < POLITE_ROUNDS ? SIGTERM : SIGKILL);
        usleep(ROUND_MICROSECONDS);
        while (waitpid(-1, NULL, WNOHANG) > 0)
            continue;
    }
}

// Stands between the caller and the program, and ends the program if the caller ends first, by any signal.
// The program stays in the caller's process group, so the terminal's keys reach it as before.
static _Noreturn void guard(Arena *arena, pid_t caller, char **vector,
                            const posix_spawn_file_actions_t *actions, int *cause) {
    sigset_t all, original, awaited;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &original);
    (void)signal(SIGCHLD, SIG_DFL); // if it were ignored, none would come
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGCHLD);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &original);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t child;
    if ((*cause = posix_spawnp(&child, vector[0], actions, &attributes, vector, environ)))
        _exit(127);
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    for (int status; getppid() == caller; sigwaitinfo(&awaited, NULL))
        if (waitpid(child, &status, WNOHANG) == child)
            _exit(status_of(status));
    end_descendants(arena);
    _exit(127);
}

static bool spawn(Arena *arena, Strings arguments, const posix_spawn_file_actions_t *actions, int *status) {
    char **vector = ARENA_ARRAY(arena, char *, arguments.count + 1);
    memcpy((void *)vector, (const void *)arguments.items, arguments.count * sizeof *vector);
    int *shared = mmap(NULL, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return false;
    pid_t caller = getpid();
    pid_t child = fork();
    if (child == 0)
        guard(arena, caller, vector, actions, shared);
    if (child > 0)
        *status = process_wait(child);
    int cause = child < 0 ? errno : *shared;
    munmap(shared, sizeof(int));
    errno = cause;
    return !cause;
}

bool process_run(Arena *arena, Strings arguments, int *status) {
    return spawn(arena, arguments, NULL, status);
}

static bool read_from_start(Arena *arena, FILE *stream, FileText *text) {
    return lseek(fileno(stream), 0, SEEK_SET) == 0 && file_read_descriptor(arena, fileno(stream), text);
}

// Unnamed files, unlike pipes, never fill up and stall the child.
bool process_capture(Arena *arena, Strings arguments, ProcessResult *result) {
    FILE *output = tmpfile();
    FILE *errors = tmpfile();
    bool ok = output && errors;
    if (ok) {
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, fileno(errors), STDERR_FILENO);
        ok = spawn(arena, arguments, &actions, &result->status) &&
             read_from_start(arena, output, &result->output) &&
             read_from_start(arena, errors, &result->errors);
        posix_spawn_file_actions_destroy(&actions);
    }
    int cause = errno;
    if (output)
        (void)fclose(output);
    if (errors)
        (void)fclose(errors);
    errno = cause;
    return ok;
}

static bool is_program(const char *path) {
    return file_exists(path) && access(path, X_OK) == 0;
}

const char *process_find_program(Arena *arena, const char *name) {
    if (strchr(name, '/'))
        return is_program(name) ? name : NULL;
    for (const char *folders = getenv("PATH"); folders && *folders;) {
        size_t length = strcspn(folders, ":");
        const char *path = path_join(arena, arena_strndup(arena, folders, length), name);
        if (is_program(path))
            return path;
        folders += length + (folders[length] == ':');
    }
    return NULL;
}

size_t process_program_length(Strings command) {
    size_t length = 1;
    while (length < command.count && command.items[length][0] != '-')
        length++;
    return length;
}

const char *process_compiler(Strings command) {
    return command.items[process_program_length(command) - 1];
}
