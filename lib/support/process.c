#include "support/process.h"

#include "support/path.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

int process_wait(int child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return 127;
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

static bool spawn(Arena *arena, Strings arguments, const posix_spawn_file_actions_t *actions, int *status) {
    char **vector = ARENA_ARRAY(arena, char *, arguments.count + 1);
    memcpy((void *)vector, (const void *)arguments.items, arguments.count * sizeof *vector);
    pid_t child;
    int cause = posix_spawnp(&child, vector[0], actions, NULL, vector, environ);
    if (cause) {
        errno = cause;
        return false;
    }
    *status = process_wait(child);
    return true;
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
