#include "support/file.h"

#include "support/buffer.h"
#include "support/path.h"
#include "support/strings.h"
#include "support/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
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

FileText file_unify_line_ends(Arena *arena, FileText text) {
    char *copy = NULL;
    const char *end = text.bytes + text.length;
    for (const char *at = text.bytes; at < end && (at = memchr(at, '\r', (size_t)(end - at))); at++) {
        if (at + 1 < end && at[1] == '\n')
            continue;
        copy = copy ? copy : arena_strndup(arena, text.bytes, text.length);
        copy[at - text.bytes] = '\n';
    }
    return copy ? (FileText){copy, text.length} : text;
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

bool file_map(const char *path, FileText *text) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    struct stat status;
    *text = (FileText){"", fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0};
    if (text->length)
        text->bytes = mmap(NULL, text->length, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    return text->bytes != MAP_FAILED;
}

void file_unmap(FileText text) {
    if (text.length)
        munmap((void *)text.bytes, text.length);
}

static bool already_holds(const char *path, FileText wanted, unsigned mode) {
    struct stat status;
    FileText text;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode) || (size_t)status.st_size != wanted.length ||
        (status.st_mode & 07777) != mode || !file_map(path, &text))
        return false;
    bool is_same = text.length == wanted.length && memcmp(text.bytes, wanted.bytes, text.length) == 0;
    file_unmap(text);
    return is_same;
}

static bool fill(int descriptor, FileText text, unsigned mode) {
    return (!mode || fchmod(descriptor, mode) == 0) &&
           file_write_descriptor(descriptor, text.bytes, text.length);
}

static int create_beside(Arena *arena, const char *path, const char **name) {
    for (unsigned attempt = 0;; attempt++) {
        *name = arena_printf(arena, "%s/.cu2port-%d-%u", path_folder(arena, path), (int)getpid(), attempt);
        int descriptor = open(*name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

// Closes the new file, and gives it its name; or removes it when it could not be filled.
static bool put_in_place(int descriptor, bool is_filled, const char *temporary, const char *path) {
    bool ok = close(descriptor) == 0 && is_filled && rename(temporary, path) == 0;
    if (!ok) {
        int cause = errno;
        unlink(temporary);
        errno = cause;
    }
    return ok;
}

bool file_write(const char *path, const void *bytes, size_t length, unsigned mode) {
    Arena *arena = arena_new();
    FileText text = {bytes ? bytes : "", length};
    mode = mode ? mode : file_mode(path);
    const char *temporary;
    int descriptor;
    bool ok = already_holds(path, text, mode) ||
              (file_make_folders(path_folder(arena, path), 0777) &&
               (descriptor = create_beside(arena, path, &temporary)) >= 0 &&
               put_in_place(descriptor, fill(descriptor, text, mode), temporary, path));
    arena_free(arena);
    return ok;
}

bool file_write_output(const char *path, const void *bytes, size_t length) {
    struct stat status;
    if (lstat(path, &status) != 0 || S_ISREG(status.st_mode))
        return file_write(path, bytes, length, 0);
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return false;
    bool ok = file_write_descriptor(descriptor, bytes, length);
    return close(descriptor) == 0 && ok;
}

bool file_write_draft(const char *draft, const char *path, FileText text, unsigned mode, bool syncs) {
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode ? 0600 : 0666);
    if (descriptor < 0)
        return false;
    struct stat old;
    if (stat(path, &old) == 0)
        (void)!fchown(descriptor, old.st_uid, old.st_gid); // only root may; others own the file already
    bool ok = fill(descriptor, text, mode) && (!syncs || fsync(descriptor) == 0);
    return close(descriptor) == 0 && ok;
}

const char *file_read_link(Arena *arena, const char *path) {
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length < 0 ? NULL : arena_strndup(arena, target, (size_t)length);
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

bool file_list_folder(Arena *arena, const char *path, Strings *names) {
    *names = (Strings){0};
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (struct dirent *entry; (entry = readdir(folder));)
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
            VECTOR_PUSH(arena, names, arena_strdup(arena, entry->d_name));
    closedir(folder);
    strings_sort(*names);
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
