// The end of the process. As in CUDA, the runtime shuts down after the static objects that were made since it
// started, and before the others.
#define _GNU_SOURCE
#include <errno.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "context.h"
#include "progress.h"
#include "stream.h"

// CUDA does not wait at all, and a kernel or a host function may be waiting for a thread that has stopped.
// But a driver crashes if it is torn down while it compiles.
enum { SECONDS_FOR_WORK = 3, SECONDS_FOR_A_COMPILE = 300, LONGEST_PAUSE_MICROSECONDS = 10000 };

typedef struct {
    double start, last_compile;
    useconds_t pause;
} Patience;

static bool wait_a_little(Patience *patience) {
    double now = cu2port_seconds();
    if (now - patience->start < SECONDS_FOR_A_COMPILE && cu2port_progress_is_compiling())
        patience->last_compile = now;
    patience->pause = (useconds_t)smaller(2 * (size_t)patience->pause + 1, LONGEST_PAUSE_MICROSECONDS);
    usleep(patience->pause);
    return now - patience->last_compile < SECONDS_FOR_WORK;
}

static bool finish_stream(Stream *stream, Patience *patience) {
    if (is_idle(stream))
        return true;
    cl_event end = cu2port_stream_mark(stream);
    while (!cu2port_has_happened(end) && wait_a_little(patience))
        continue;
    bool is_finished = cu2port_has_happened(end);
    clReleaseEvent(end);
    return is_finished;
}

static void finish_device(Device *device, Patience *patience) {
    bool is_finished = true;
    for (size_t i = 0; i < device->streams.count; i++)
        is_finished &= finish_stream(device->streams.items[i], patience);
    if (is_finished)
        cu2port_context_collect(device);
    else if (!this_thread()->is_in_host_function) // which holds up its own stream
        cu2port_warn("warning: the program ends while '%s' still has work to do", device->info.name);
}

// Another thread may hold the lock for a build, and this one if a signal handler has called exit.
static void shut_down(Runtime *runtime) {
    Patience patience = {cu2port_seconds(), cu2port_seconds(), 0};
    int refusal = 0;
    do {
        struct timespec soon;
        clock_gettime(CLOCK_REALTIME, &soon);
        soon.tv_sec++;
        refusal = pthread_mutex_timedlock(&runtime->lock, &soon);
    } while (refusal == ETIMEDOUT && wait_a_little(&patience));
    for (int i = 0; i < runtime->device_count && !refusal; i++)
        finish_device(&runtime->devices[i], &patience);
    runtime->outage = cudaErrorCudartUnloading;
    if (!refusal) {
        cu2port_progress_stop();
        cu2port_unlock();
    }
}

static void handle_exit(int status, void *starter) {
    if ((intptr_t)starter != getpid()) // a forked child has none of the driver's threads
        return;
    shut_down(&cu2port_runtime);
    cudaError_t unread = cu2port_unread_fault();
    if (!unread || (status & 0xff) != EXIT_SUCCESS)
        return;
    cu2port_warn("the exit status is 1, because the program never read the error %s",
                 cu2port_error_name(unread));
    exit(EXIT_FAILURE); // glibc goes on with the remaining handlers
}

void cu2port_arrange_exit(void) {
    on_exit(handle_exit, (void *)(intptr_t)getpid());
}
