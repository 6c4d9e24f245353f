// An entry is a header, the whole key and the binary. It is written aside and renamed, so that concurrent
// programs see all of it or none.
#define _GNU_SOURCE
#include "cache.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support.h"

typedef struct {
    char format[16];
    uint64_t key_size, circumstances, binary_size, checksum;
} Header;

// Drivers take compiler flags from variables of many names, so it is the harmless ones that are listed: those
// that shells, terminals, make, job schedulers and CI change from run to run. Ours reach a build as options.
static bool is_harmless(const char *setting) {
    static const char *const patterns[] = {
        "_=*",   "PWD=*",     "OLDPWD=*",   "SHLVL=*",  "COLUMNS=*",     "LINES=*", "TERM*",    "TMUX*",
        "SSH_*", "DISPLAY=*", "WINDOWID=*", "DBUS_*",   "XDG_SESSION_*", "MAKE*",   "MFLAGS=*", "SLURM*",
        "PBS_*", "OMPI_*",    "PMI*",       "GITHUB_*", "RUNNER_*",      "CI_*",    "CU2PORT_*"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], setting, 0) == 0)
            return true;
    return false;
}

uint64_t cu2port_environment_digest(void) {
    uint64_t digest = 0;
    for (char **setting = environ; setting && *setting; setting++) {
        uint64_t hash = is_harmless(*setting) ? 0 : cu2port_hash(*setting, strlen(*setting));
        digest += hash ? cu2port_hash(&hash, sizeof hash) : 0; // a sum, because their order means nothing
    }
    return digest;
}

static Header header_of(CacheKey key, const unsigned char *binary, size_t size) {
    return (Header){"cu2port-cl 2", strlen(key.text), key.circumstances, size, cu2port_hash(binary, size)};
}

static bool name_folder(char folder[PATH_MAX]) {
    static const char *const places[][2] = {
        {"CU2PORT_CACHE", ""}, {"XDG_CACHE_HOME", "/cu2port"}, {"HOME", "/.cache/cu2port"}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *root = getenv(places[i][0]);
        if (root && *root)
            return strcmp(root, "off") != 0 &&
                   snprintf(folder, PATH_MAX, "%s%s/programs/", root, places[i][1]) < PATH_MAX;
    }
    return false;
}

// Binaries are code, so a folder that others can write is not used.
static bool open_folder(char *folder) {
    for (char *slash = strchr(folder + 1, '/'); slash && access(folder, F_OK) != 0;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(folder, S_IRWXU);
        *slash = '/';
    }
    struct stat status;
    return stat(folder, &status) == 0 && status.st_uid == geteuid() &&
           !(status.st_mode & (S_IWGRP | S_IWOTH));
}

static bool name_file(char path[PATH_MAX], CacheKey key, const char *suffix) {
    char folder[PATH_MAX];
    return name_folder(folder) && open_folder(folder) &&
           snprintf(path, PATH_MAX, "%s%016" PRIx64 "%s", folder, cu2port_hash(key.text, strlen(key.text)),
                    suffix) < PATH_MAX;
}

static unsigned char *read_entry(FILE *file, CacheKey key, size_t *size) {
    struct stat status;
    size_t key_size = strlen(key.text);
    size_t start = sizeof(Header) + key_size;
    if (fstat(fileno(file), &status) != 0 || (size_t)status.st_size <= start)
        return NULL;
    unsigned char *entry = malloc(status.st_size);
    *size = status.st_size - start;
    if (entry && fread(entry, status.st_size, 1, file) == 1) {
        Header expected = header_of(key, entry + start, *size);
        if (memcmp(entry, &expected, sizeof expected) == 0 &&
            memcmp(entry + sizeof expected, key.text, key_size) == 0)
            return memmove(entry, entry + start, *size);
    }
    free(entry);
    return NULL;
}

unsigned char *cu2port_cache_load(CacheKey key, size_t *size) {
    char path[PATH_MAX];
    FILE *file = name_file(path, key, ".bin") ? fopen(path, "rbe") : NULL;
    if (!file)
        return NULL;
    unsigned char *binary = read_entry(file, key, size);
    fclose(file);
    return binary;
}

static bool write_all(int descriptor, const void *data, size_t size) {
    return write(descriptor, data, size) == (ssize_t)size;
}

void cu2port_cache_store(CacheKey key, const unsigned char *binary, size_t size) {
    char path[PATH_MAX];
    char aside[PATH_MAX];
    int descriptor = name_file(path, key, ".bin") && name_file(aside, key, ".XXXXXX") ? mkstemp(aside) : -1;
    if (descriptor < 0)
        return;
    Header header = header_of(key, binary, size);
    bool is_written = write_all(descriptor, &header, sizeof header) &&
                      write_all(descriptor, key.text, header.key_size) && write_all(descriptor, binary, size);
    if (close(descriptor) != 0 || !is_written || rename(aside, path) != 0)
        unlink(aside);
    if (name_file(path, key, ".builds"))
        unlink(path);
}

// The count is the length of a file.
size_t cu2port_cache_count_build(CacheKey key) {
    char path[PATH_MAX];
    int descriptor = name_file(path, key, ".builds")
                         ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)
                         : -1;
    if (descriptor < 0)
        return 0;
    off_t count = write_all(descriptor, "\n", 1) ? lseek(descriptor, 0, SEEK_END) : 0;
    close(descriptor);
    return count > 0 ? (size_t)count : 0;
}
