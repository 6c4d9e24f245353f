// Writes a program and its headers to a temporary folder, and runs `cu2port cc -ptx` there.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cu2port/image.h"
#include "program.h"

#define TEXT(...) cu2port_nvrtc_text(job->program, __VA_ARGS__)
#define MAIN_FILE "cu2port_program.cu"

enum { STATUS_OF_USAGE = 2, OPEN_FOLDERS = 16 };

typedef struct {
    nvrtcProgram program;
    const char *root;   // holds the log and the image
    const char *folder; // of the sources: deep enough in the root for every ".." in their names
    const char *origin; // the process's own folder
    List command;
    const char *includes; // the lines for --pre-include
    bool is_for_device;   // functions are, unless they say otherwise
} Job;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// NULL unless the option is one of the two names. Its value may follow a `=`, a blank or a one-letter name.
static const char *value_of(const char *option, const char *long_name, const char *short_name) {
    const char *name = starts_with(option, long_name) ? long_name : short_name;
    if (!starts_with(option, name))
        return NULL;
    const char *rest = option + strlen(name);
    return strlen(name) == 2 || strchr("= ", *rest) ? rest + strspn(rest, "= ") : NULL;
}

static void add_folder(Job *job, const char *flag, const char *path) {
    cu2port_list_append(&job->command, (void *)flag);
    cu2port_list_append(&job->command, *path == '/' ? TEXT("%s", path) : TEXT("%s/%s", job->origin, path));
}

// The others are nvcc's too.
static bool add_option(Job *job, const char *option) {
    static const char *const without_effect[][2] = {
        {"--builtin-move-forward", "-builtin-move-forward"},
        {"--builtin-initializer-list", "-builtin-initializer-list"},
        {"--device-int128", "-device-int128"},
        {"--minimal", "-minimal"},
        {"--device-c", "-dc"},
        {"--device-w", "-dw"}};
    const char *value = NULL;
    for (size_t i = 0; i < COUNT_OF(without_effect); i++)
        if (value_of(option, without_effect[i][0], without_effect[i][1]))
            return true;
    if (value_of(option, "--device-as-default-execution-space", "-default-device"))
        job->is_for_device = true;
    else if ((value = value_of(option, "--pre-include", "-include")))
        job->includes = TEXT("%s#include \"%s\"\n", job->includes, value);
    else if ((value = value_of(option, "--include-path", "-I")))
        add_folder(job, "-I", value);
    else if ((value = value_of(option, "--define-macro", "-D")))
        cu2port_list_append(&job->command, TEXT("-D%s", value));
    else
        cu2port_list_append(&job->command, (void *)option);
    return *option == '-';
}

// The program's headers come after the system's for #include <>. NVRTC has no C library, so programs bring
// stand-ins for its headers, which must not replace those that cu2port's own use.
static bool make_command(Job *job, int count, const char *const *options) {
    const char *named = getenv("CU2PORT_PROGRAM");
    const char *const start[] = {"cc",
                                 "--to=opencl",
                                 "--color=never",
                                 "-ptx",
                                 "-D__CUDACC_RTC__",
                                 MAIN_FILE,
                                 "-iquote",
                                 ".",
                                 "-idirafter",
                                 ".",
                                 "-o",
                                 TEXT("%s/image", job->root)};
    named = named && *named ? named : "cu2port";
    cu2port_list_append(&job->command, *named != '/' && strchr(named, '/') ? TEXT("%s/%s", job->origin, named)
                                                                           : (void *)named);
    for (size_t i = 0; i < COUNT_OF(start); i++)
        cu2port_list_append(&job->command, (void *)start[i]);
    const char *name = job->program->name;
    add_folder(job, "-iquote", TEXT("%.*s", (int)(basename(name) - name), name));
    for (int i = 0; i < count; i++) {
        if (!add_option(job, options[i])) {
            job->program->log = TEXT("nvrtc: error: '%s' is no option\n", options[i]);
            return false;
        }
    }
    cu2port_list_append(&job->command, NULL);
    return true;
}

static bool write_source(Job *job, const char *name, const char *text) {
    char *path = TEXT("%s/%s", job->folder, name);
    for (char *slash = path + strlen(job->root); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    FILE *file = fopen(path, "wbe");
    bool is_written = file && fputs(text, file) >= 0;
    if (file && fclose(file) == 0 && is_written)
        return true;
    job->program->log = TEXT("nvrtc: error: cannot write '%s': %s\n", path, strerror(errno));
    return false;
}

static bool write_sources(Job *job) {
    nvrtcProgram program = job->program;
    const char *name = program->name;
    name = *name == '/' || strpbrk(name, "\"\\\n") ? basename(name) : name;
    name = !*basename(name) || strpbrk(name, "\"\\\n") ? "default_program" : name;
    for (size_t i = 0; i <= program->header_names.count; i++)
        for (const char *up = i ? program->header_names.items[i - 1] : name; (up = strstr(up, "..")); up++)
            job->folder = TEXT("%s/_", job->folder);
    const char *main = TEXT("%s#include \"%s\"\n", job->includes, name);
    if (job->is_for_device)
        main = TEXT(
            "#pragma clang force_cuda_host_device begin\n%s#pragma clang force_cuda_host_device end\n", main);
    for (size_t i = 0; i < program->expressions.count; i++)
        main = TEXT("%sauto *" CU2PORT_NAME_VARIABLE "%zu = %s;\n", main, i,
                    (char *)program->expressions.items[i]);
    bool is_written = true;
    for (size_t i = program->headers.count; is_written && i-- > 0;) // the first of a name counts
        is_written = write_source(job, program->header_names.items[i], program->headers.items[i]);
    return is_written && write_source(job, name, program->source) && write_source(job, MAIN_FILE, main);
}

// NULL if there is none.
static char *read_result(Job *job, const char *name) {
    FILE *file = fopen(TEXT("%s/%s", job->root, name), "rbe");
    if (!file)
        return NULL;
    char *bytes = NULL;
    char *text = TEXT("%s", getdelim(&bytes, &(size_t){0}, '\0', file) > 0 ? bytes : "");
    free(bytes);
    fclose(file);
    return text;
}

// Programs read NVRTC's log to learn which header to supply, so that message has NVRTC's form.
static char *respell_missing_header(Job *job, char *log) {
    const char *end = strstr(log, "' file not found");
    const char *line = end ? memrchr(log, '\n', (size_t)(end - log)) : NULL;
    line = line ? line + 1 : log;
    const char *error = end ? strstr(line, ": error: '") : NULL;
    const char *place = error && error < end ? strchr(line, ':') : NULL;
    if (!place)
        return log;
    const char *name = error + strlen(": error: '");
    line += starts_with(line, "./") ? strlen("./") : 0;
    return TEXT("%.*s(%ld): catastrophic error: cannot open source file \"%.*s\"\n%s", (int)(place - line),
                line, strtol(place + 1, NULL, 10), (int)(end - name), name, log);
}

static nvrtcResult run(Job *job) {
    char *const *command = (char *const *)job->command.items;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, TEXT("%s/log", job->root), O_WRONLY | O_CREAT,
                                     S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_addchdir_np(&actions, job->folder);
    pid_t child = 0;
    int cause = posix_spawnp(&child, command[0], &actions, NULL, command, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (cause) {
        job->program->log =
            TEXT("nvrtc: error: cannot start '%s': %s. NVRTC needs cu2port on the PATH, or named by "
                 "CU2PORT_PROGRAM\n",
                 command[0], strerror(cause));
        fputs(job->program->log, stderr); // few programs show the log for this result
        return NVRTC_ERROR_BUILTIN_OPERATION_FAILURE;
    }
    int status = 0; // it stays so if the program ignores SIGCHLD
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    char *log = read_result(job, "log");
    job->program->log = respell_missing_header(job, log ? log : "");
    job->program->image = read_result(job, "image");
    if (job->program->image)
        return NVRTC_SUCCESS;
    return WIFEXITED(status) && WEXITSTATUS(status) == STATUS_OF_USAGE ? NVRTC_ERROR_INVALID_OPTION
                                                                       : NVRTC_ERROR_COMPILATION;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

nvrtcResult cu2port_nvrtc_translate(nvrtcProgram program, int option_count, const char *const *options) {
    Job *job = &(Job){.program = program, .includes = ""};
    char *origin = realpath(".", NULL);
    const char *temporary = getenv("TMPDIR");
    job->origin = TEXT("%s", origin ? origin : "");
    free(origin);
    job->root = mkdtemp(TEXT("%s/cu2port-nvrtc-XXXXXX", temporary && *temporary == '/' ? temporary : "/tmp"));
    if (!job->root) {
        program->log = TEXT("nvrtc: error: cannot make a temporary folder: %s\n", strerror(errno));
        return NVRTC_ERROR_INTERNAL_ERROR;
    }
    job->folder = TEXT("%s/_", job->root);
    nvrtcResult result = !make_command(job, option_count, options) ? NVRTC_ERROR_INVALID_OPTION
                         : !write_sources(job)                     ? NVRTC_ERROR_INVALID_INPUT
                                                                   : run(job);
    nftw(job->root, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    cu2port_list_clear(&job->command);
    return result;
}
