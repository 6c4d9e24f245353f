// Keeps the builds in progress. On a terminal a thread looks at them, for as long as there are any.
#define _GNU_SOURCE
#include "progress.h"

#include <stdlib.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 2, LOOK_MICROSECONDS = 100000 };

struct Progress {
    const char *name;
    const Device *device;
    cl_event launch; // NULL for a call
    double since;
    bool is_told;
};

static cl_int status_of(const Progress *progress) {
    cl_int status = CL_SUBMITTED;
    if (progress->launch)
        clGetEventInfo(progress->launch, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return status;
}

// Forgets the launches that have started, or all of them.
static void drop_launches(Builds *builds, bool drops_all) {
    for (size_t i = builds->list.count; i-- > 0;) {
        Progress *progress = builds->list.items[i];
        if (!progress->launch || (!drops_all && status_of(progress) > CL_RUNNING))
            continue;
        clReleaseEvent(progress->launch);
        free(progress);
        cu2port_list_remove_at(&builds->list, i);
    }
}

static void look(Progress *progress) {
    if (status_of(progress) != CL_SUBMITTED)
        progress->since = cu2port_seconds();
    if (progress->is_told || cu2port_seconds() - progress->since <= PATIENCE_SECONDS)
        return;
    progress->is_told = true;
    cu2port_warn("still building %s for '%s'", progress->name, progress->device->info.name);
}

static void *watch(void *data) {
    Builds *builds = data;
    for (bool has_work = true; has_work;) {
        usleep(LOOK_MICROSECONDS);
        pthread_mutex_lock(&builds->lock);
        drop_launches(builds, false);
        for (size_t i = 0; i < builds->list.count; i++)
            look(builds->list.items[i]);
        has_work = builds->is_watched = builds->list.count > 0;
        pthread_mutex_unlock(&builds->lock);
    }
    return NULL;
}

static Progress *add(const char *name, const Device *device, cl_event launch) {
    Builds *builds = &cu2port_runtime.builds;
    Progress *progress =
        cu2port_duplicate(&(Progress){name, device, launch, cu2port_seconds(), false}, sizeof *progress);
    pthread_t thread;
    pthread_mutex_lock(&builds->lock);
    drop_launches(builds, false);
    cu2port_list_append(&builds->list, progress);
    if (!builds->is_watched && isatty(STDERR_FILENO) && pthread_create(&thread, NULL, watch, builds) == 0) {
        builds->is_watched = true;
        pthread_detach(thread);
    }
    pthread_mutex_unlock(&builds->lock);
    return progress;
}

Progress *cu2port_progress_begin(const char *name, const Device *device) {
    return add(name, device, NULL);
}

void cu2port_progress_end(Progress *progress) {
    Builds *builds = &cu2port_runtime.builds;
    pthread_mutex_lock(&builds->lock);
    cu2port_list_remove(&builds->list, progress);
    pthread_mutex_unlock(&builds->lock);
    free(progress);
}

void cu2port_progress_watch(const char *name, const Device *device, cl_event launch) {
    clRetainEvent(launch);
    add(name, device, launch);
}

bool cu2port_progress_is_compiling(void) {
    Builds *builds = &cu2port_runtime.builds;
    bool is_compiling = false;
    pthread_mutex_lock(&builds->lock);
    for (size_t i = 0; i < builds->list.count; i++)
        is_compiling = is_compiling || status_of(builds->list.items[i]) == CL_SUBMITTED;
    pthread_mutex_unlock(&builds->lock);
    return is_compiling;
}

void cu2port_progress_stop(void) {
    Builds *builds = &cu2port_runtime.builds;
    pthread_mutex_lock(&builds->lock);
    drop_launches(builds, true);
    pthread_mutex_unlock(&builds->lock);
}
