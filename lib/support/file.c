#include "support/file.h"

#include "support/buffer.h"
#include "support/path.h"
#include "support/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

unsigned file_mode(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mode & 07777 : 0;
}

bool file_read_descriptor(Arena *arena, int descriptor, FileText *text) {
    Buffer buffer = {0};
    char block[1 << 16];
    for (ssize_t count; (count = read(descriptor, block, sizeof block)) != 0;) {
        if (count > 0) {
            buffer_append(&buffer, block, (size_t)count);
        } else if (errno != EINTR) {
            buffer_free(&buffer);
            return false;
        }
    }
    text->length = buffer.length;
    text->bytes = arena_copy(arena, buffer_text(&buffer), buffer.length + 1);
    buffer_free(&buffer);
    return true;
}

bool file_read(Arena *arena, const char *path, FileText *text) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool ok = file_read_descriptor(arena, descriptor, text);
    close(descriptor);
    return ok;
}

bool file_write_descriptor(int descriptor, const void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t count = write(descriptor, (const char *)bytes + done, length - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

static bool already_holds(Arena *arena, const char *path, FileText wanted, unsigned mode) {
    struct stat status;
    FileText text;
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode) && (size_t)status.st_size == wanted.length &&
           (status.st_mode & 07777) == mode && file_read(arena, path, &text) &&
           text.length == wanted.length && memcmp(text.bytes, wanted.bytes, text.length) == 0;
}

static int create_beside(Arena *arena, const char *path, const char **name) {
    for (unsigned attempt = 0;; attempt++) {
        *name = arena_printf(arena, "%s/.cu2port-%d-%u", path_folder(arena, path), (int)getpid(), attempt);
        int descriptor = open(*name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

static bool replace(Arena *arena, const char *path, FileText text, unsigned mode, bool durable) {
    if (!file_make_folders(path_folder(arena, path), 0777))
        return false;
    const char *temporary;
    int descriptor = create_beside(arena, path, &temporary);
    if (descriptor < 0)
        return false;
    bool ok = (!mode || fchmod(descriptor, mode) == 0) &&
              file_write_descriptor(descriptor, text.bytes, text.length) &&
              (!durable || fsync(descriptor) == 0);
    ok = close(descriptor) == 0 && ok && rename(temporary, path) == 0;
    if (!ok) {
        int cause = errno;
        unlink(temporary);
        errno = cause;
    }
    return ok;
}

static bool write_if_changed(const char *path, FileText text, unsigned mode, bool durable) {
    Arena *arena = arena_new();
    text.bytes = text.bytes ? text.bytes : "";
    mode = mode ? mode : file_mode(path);
    bool ok = already_holds(arena, path, text, mode) || replace(arena, path, text, mode, durable);
    arena_free(arena);
    return ok;
}

bool file_write(const char *path, const void *bytes, size_t length, unsigned mode) {
    return write_if_changed(path, (FileText){bytes, length}, mode, false);
}

bool file_write_durably(const char *path, const void *bytes, size_t length, unsigned mode) {
    return write_if_changed(path, (FileText){bytes, length}, mode, true);
}

bool file_copy(const char *from, const char *to) {
    Arena *arena = arena_new();
    FileText text;
    bool ok = file_read(arena, from, &text) && file_write(to, text.bytes, text.length, file_mode(from));
    arena_free(arena);
    return ok;
}

bool file_make_folders(const char *path, unsigned mode) {
    if (file_is_folder(path))
        return true;
    Arena *arena = arena_new();
    const char *parent = path_folder(arena, path);
    bool ok = (text_equal(parent, path) || file_make_folders(parent, mode)) &&
              (mkdir(path, mode) == 0 || (errno == EEXIST && file_is_folder(path)));
    arena_free(arena);
    return ok;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool file_list_folder(Arena *arena, const char *path, Strings *names) {
    *names = (Strings){0};
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (struct dirent *entry; (entry = readdir(folder));)
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
            VECTOR_PUSH(arena, names, arena_strdup(arena, entry->d_name));
    closedir(folder);
    if (names->count)
        qsort((void *)names->items, names->count, sizeof *names->items, compare_names);
    return true;
}

const char *file_make_temporary_folder(Arena *arena) {
    const char *parent = getenv("TMPDIR");
    parent = parent && file_is_folder(parent) ? parent : "/tmp";
    return mkdtemp(arena_printf(arena, "%s/cu2port-XXXXXX", path_real(arena, parent)));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    (void)remove(path);
    return 0;
}

void file_remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

bool file_report(Diagnostics *diags, const char *verb, const char *path) {
    diag_error(diags, RULE_ENVIRONMENT, (Location){0}, "cannot %s '%s': %s", verb, path, strerror(errno));
    return false;
}
