#include "project/jobs/jobs.h"

#include "frontend/lookups.h"
#include "project/jobs/pool.h"
#include "support/cache.h"
#include "support/path.h"
#include "support/process.h"
#include "support/strings.h"
#include "support/text.h"

enum { CACHE_LIMIT_MIB = 500 };

typedef struct {
    Project *project;
    const Jobs *jobs;
    const char *cache, *cache_salt;
    SeenFiles *seen;
    Budget budget;
    Diagnostics *diags;
    bool ok;
} Run;

// What a result rests on beyond the files whose content is in the key: system headers, computed includes, and
// the places where a new header would be found.
void jobs_note_reads(Arena *arena, const Project *project, const ProjectFile *file, const Unit *unit) {
    if (!project->reads)
        return;
    Map known = {0};
    ProjectFiles closure = project_closure(arena, project, file);
    FOR_EACH (item, closure)
        map_put(arena, &known, (*item)->path, *item);
    const char *headers = unit->options.headers;
    Strings folders = lookups_folders(arena, unit->options.flags, headers);
    Strings paths = lookups_watched(arena, unit->reads, folders, headers);
    strings_add_all(arena, &paths, unit->reads);
    FOR_EACH (read, paths) {
        const char *path = path_absolute(arena, *read);
        if (!map_get(&known, path))
            VECTOR_PUSH(arena, project->reads, arena_strdup(arena, *read));
        map_put(arena, &known, path, path);
    }
}

void jobs_keep_no_result(Project *project) {
    project->reads = NULL;
}

UnitOptions jobs_unit_options(Arena *arena, const Project *project, const ProjectFile *file) {
    return (UnitOptions){
        .path = file->shown[0] == '-' ? arena_printf(arena, "./%s", file->shown) : file->shown,
        .flags = nvcc_parser_flags(arena, file->flags),
        .headers = project->options.installation->headers,
        .cuda_arch = file->flags->cuda_arch,
        .is_device_only = file->flags->given[NVCC_MODULE],
    };
}

Unit *jobs_parse(Arena *arena, const Project *project, const ProjectFile *file, unsigned warp_size,
                 Diagnostics *diags) {
    UnitOptions options = jobs_unit_options(arena, project, file);
    options.warp_size = warp_size;
    Unit *unit = unit_parse(&options, diags);
    if (unit)
        jobs_note_reads(arena, project, file, unit);
    return unit;
}

static bool tells_the_time(const char *text) {
    return strstr(text, "__DATE__") || strstr(text, "__TIME__") || strstr(text, "__TIMESTAMP__");
}

// The project's own files count by their content, so a fresh checkout still finds its entries. NULL for a
// file whose result is not to be kept.
static const char *find_entry(Arena *arena, const Run *run, const ProjectFile *file) {
    const NvccCommand *flags = file->flags;
    Buffer key = {0};
    buffer_printf(&key, "%s\n%s\n%s\n%u %d %d\n", run->cache_salt, file->shown,
                  strings_join(arena, nvcc_parser_flags(arena, flags), "\n"), flags->cuda_arch,
                  flags->given[NVCC_FAST_MATH], file->language);
    const char *more = run->jobs->file_key ? run->jobs->file_key(run->jobs->context, arena, file) : "";
    bool is_kept = more && !tells_the_time(buffer_text(&key));
    buffer_puts(&key, more ? more : "");
    ProjectFiles closure = project_closure(arena, run->project, file);
    FOR_EACH (item, closure) {
        FileText text = {"", 0};
        file_read(arena, (*item)->path, &text);
        buffer_printf(&key, "\n%s %s", (*item)->path, cache_digest(arena, text.bytes, text.length));
        FOR_EACH (include, (*item)->includes)
            buffer_printf(&key, " %s", include->found ? include->found : "");
        is_kept &= !tells_the_time(text.bytes);
    }
    const char *entry = path_join(arena, run->cache, cache_digest(arena, key.bytes, key.length));
    buffer_free(&key);
    return is_kept ? entry : NULL;
}

// What failed for want of a file or a program may succeed when nothing in the key has changed.
static bool is_lasting(const Diagnostics *diags, Strings reads) {
    FOR_EACH (item, diags->list)
        if ((*item)->rule == RULE_PARSE || (*item)->rule == RULE_ENVIRONMENT ||
            (*item)->rule == RULE_INTERNAL)
            return false;
    return reads.count || !diags->error_count;
}

static void work(void *context, size_t job, Buffer *out) {
    const Run *run = context;
    const ProjectFile *file = run->jobs->files.items[job];
    Arena *arena = arena_new();
    const char *entry = run->cache ? find_entry(arena, run, file) : NULL;
    Strings reads;
    FileText cached;
    if (entry && cache_load(arena, entry, run->seen, &reads, &cached)) {
        buffer_append(out, cached.bytes, cached.length);
        arena_free(arena);
        return;
    }
    reads = (Strings){0};
    time_t start = time(NULL);
    run->project->reads = entry ? &reads : NULL;
    Diagnostics diags = {.arena = arena};
    Buffer result = {0};
    run->jobs->work(run->jobs->context, arena, file, &result, &diags);
    entry = run->project->reads ? entry : NULL;
    run->project->reads = NULL;
    message_put_diagnostics(out, &diags);
    message_put_bytes(out, result.bytes, result.length);
    bool is_kept = entry && is_lasting(&diags, reads) && cache_are_older(reads, start);
    const char *entry_now = is_kept ? find_entry(arena, run, file) : NULL;
    if (entry_now && text_equal(entry, entry_now)) {
        cache_store(entry, reads, out->bytes, out->length);
        if (text_ends_with(entry, "00")) // now and then
            cache_trim(run->cache, (size_t)CACHE_LIMIT_MIB << 20);
    }
    buffer_free(&result);
    arena_free(arena);
}

static void report_progress(const Run *run, size_t done) {
    const ProjectOptions *options = &run->project->options;
    if (options->progress)
        options->progress(options->context, done, run->jobs->files.count);
}

static void collect(void *context, size_t job, FileText bytes, int status) {
    Run *run = context;
    ProjectFile *file = run->jobs->files.items[job];
    if (status) {
        budget_report(&run->budget, file->shown, status, run->diags);
        file->failed = true;
    } else {
        Message message = message_open(bytes);
        file->failed |= !message_diagnostics(&message, run->diags);
        Message result = message_open(message_bytes(&message));
        run->jobs->collect(run->jobs->context, file, &result, run->diags);
    }
    run->ok &= !file->failed;
    report_progress(run, job + 1);
}

bool jobs_run(Project *project, const Jobs *jobs, Diagnostics *diags) {
    Run run = {.project = project, .jobs = jobs, .diags = diags, .ok = true};
    if (!budget_read(&run.budget, diags))
        return false;
    if (jobs->cache_key) {
        Arena *arena = project->arena;
        const Installation *installation = project->options.installation;
        const char *clang = process_find_program(arena, installation->clang);
        Strings programs = {0};
        STRINGS_ADD(arena, &programs, installation->program, CU2PORT_CLANG, clang ? clang : "");
        run.cache = cache_folder(arena, "results");
        run.seen = arena_copy(arena, &(SeenFiles){.arena = arena}, sizeof *run.seen);
        run.cache_salt = arena_printf(arena, "%s %u %u %s\n%s%s", cache_stamp(arena, programs),
                                      run.budget.seconds, run.budget.mebibytes, path_real(arena, "."),
                                      lookups_environment(arena), jobs->cache_key);
    }
    Pool pool = {.count = jobs->files.count,
                 .workers = project->options.jobs,
                 .budget = run.budget,
                 .context = &run,
                 .work = work,
                 .collect = collect};
    report_progress(&run, 0);
    return pool_run(&pool, diags) && run.ok;
}
