// Each worker reads job numbers from its socket, and answers each with a length and that many bytes.
#include "project/jobs/pool.h"

#include "support/process.h"

#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

// Results wait in memory for their turn, so workers may run only this far ahead of a slow job.
enum { LOOKAHEAD = 256 };
enum { WATCH_MILLISECONDS = 100 };

typedef struct {
    pid_t process; // 0 while there is none
    int socket;
    bool busy;
    size_t job;
    double since; // the processor time that it had used when the job began
} Worker;

typedef struct {
    Buffer bytes;
    int status;
    bool done;
} Result;

typedef struct {
    const Pool *pool;
    Worker *workers;
    struct pollfd *watched;
    size_t worker_count;
    Result *results;
    size_t started, collected;
} Run;

static bool receive(int socket, void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t count = read(socket, (char *)bytes + done, length - done);
        if (count > 0)
            done += (size_t)count;
        else if (count == 0 || errno != EINTR)
            return false;
    }
    return true;
}

static _Noreturn void serve(const Run *run, int socket) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    budget_guard_stack();
    for (size_t i = 0; i < run->worker_count; i++)
        if (run->workers[i].process)
            close(run->workers[i].socket);
    for (size_t job; receive(socket, &job, sizeof job);) {
        Buffer result = {0};
        run->pool->work(run->pool->context, job, &result);
        if (!file_write_descriptor(socket, &result.length, sizeof result.length) ||
            !file_write_descriptor(socket, result.bytes, result.length))
            break;
        buffer_free(&result);
    }
    _exit(0);
}

static bool start_worker(const Run *run, Worker *worker) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    pid_t process = fork();
    if (process == 0) {
        close(ends[0]);
        serve(run, ends[1]);
    }
    close(ends[1]);
    if (process < 0)
        close(ends[0]);
    else
        *worker = (Worker){.process = process, .socket = ends[0]};
    return process > 0;
}

static int stop_worker(Worker *worker) {
    close(worker->socket);
    int status = process_wait(worker->process);
    *worker = (Worker){0};
    return status;
}

// Returns how many workers are busy.
static size_t hand_out_jobs(Run *run) {
    size_t busy = 0;
    for (size_t i = 0; i < run->worker_count; i++) {
        Worker *worker = &run->workers[i];
        bool has_work = run->started < run->pool->count && run->started < run->collected + LOOKAHEAD;
        if (!worker->busy && has_work && (worker->process || start_worker(run, worker))) {
            worker->busy = true;
            worker->job = run->started++;
            worker->since = budget_seconds_used(worker->process);
            send(worker->socket, &worker->job, sizeof worker->job, MSG_NOSIGNAL);
        }
        run->watched[i] = (struct pollfd){.fd = worker->busy ? worker->socket : -1, .events = POLLIN};
        busy += worker->busy;
    }
    return busy;
}

static bool receive_result(int socket, Buffer *bytes) {
    size_t length;
    if (!receive(socket, &length, sizeof length))
        return false;
    char block[1 << 16];
    while (bytes->length < length) {
        size_t size = length - bytes->length < sizeof block ? length - bytes->length : sizeof block;
        if (!receive(socket, block, size))
            return false;
        buffer_append(bytes, block, size);
    }
    return true;
}

static void finish_job(Run *run, Worker *worker) {
    Result *result = &run->results[worker->job];
    result->done = true;
    worker->busy = false;
    if (!receive_result(worker->socket, &result->bytes)) {
        int status = stop_worker(worker);
        result->status = status ? status : 1;
    }
}

static void enforce_budget(Run *run, Worker *worker) {
    int overrun = budget_overrun(&run->pool->budget, worker->process, worker->since);
    if (!overrun)
        return;
    run->results[worker->job] = (Result){.status = overrun, .done = true};
    kill(worker->process, SIGKILL);
    stop_worker(worker);
}

static void collect_in_order(Run *run) {
    for (; run->collected < run->pool->count && run->results[run->collected].done; run->collected++) {
        Result *result = &run->results[run->collected];
        FileText bytes = {buffer_text(&result->bytes), result->bytes.length};
        run->pool->collect(run->pool->context, run->collected, result->status ? (FileText){0} : bytes,
                           result->status);
        buffer_free(&result->bytes);
    }
}

static size_t count_processors(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}

bool pool_run(const Pool *pool, Diagnostics *diags) {
    Arena *arena = arena_new();
    size_t wanted = pool->workers ? pool->workers : count_processors();
    Run run = {.pool = pool, .worker_count = wanted < pool->count ? wanted : pool->count};
    run.workers = ARENA_ARRAY(arena, Worker, run.worker_count);
    run.watched = ARENA_ARRAY(arena, struct pollfd, run.worker_count);
    run.results = ARENA_ARRAY(arena, Result, pool->count);
    while (hand_out_jobs(&run)) {
        if (poll(run.watched, run.worker_count, WATCH_MILLISECONDS) < 0)
            continue;
        for (size_t i = 0; i < run.worker_count; i++) {
            if (run.watched[i].revents)
                finish_job(&run, &run.workers[i]);
            else if (run.workers[i].busy)
                enforce_budget(&run, &run.workers[i]);
        }
        collect_in_order(&run);
    }
    bool ok = run.collected == pool->count || file_report(diags, "start", "a worker process");
    for (size_t i = 0; i < run.worker_count; i++)
        if (run.workers[i].process)
            stop_worker(&run.workers[i]);
    arena_free(arena);
    return ok;
}
