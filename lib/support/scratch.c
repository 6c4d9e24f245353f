#include "support/scratch.h"

#include "support/process.h"

#include <fcntl.h>
#include <unistd.h>

// In its own process group, it outlives an interrupt from the terminal.
static _Noreturn void keep(const char *path, int lifeline) {
    setpgid(0, 0);
    char byte;
    (void)!read(lifeline, &byte, 1);
    file_remove_tree(path);
    _exit(0);
}

bool scratch_open(Arena *arena, Scratch *scratch) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    *scratch = (Scratch){.path = file_make_temporary_folder(arena), .lifeline = ends[1]};
    scratch->janitor = scratch->path ? fork() : -1;
    if (scratch->janitor == 0) {
        close(ends[1]);
        keep(scratch->path, ends[0]);
    }
    close(ends[0]);
    if (scratch->janitor > 0)
        return true;
    close(ends[1]);
    if (scratch->path)
        rmdir(scratch->path);
    return false;
}

void scratch_close(Scratch *scratch) {
    close(scratch->lifeline);
    process_wait(scratch->janitor);
}
