// Of a wavefront's waiting lanes, those at the lowest site go on together; sites.py gives the numbers. So a
// lane that spins on another of its wavefront never ends, as on the hardware.
#undef _FORTIFY_SOURCE // it forbids a jump to another stack
#include "wavefronts.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

enum { STACK_SIZE = 256 << 10, MAX_DEPTH = 256 };

typedef struct {
    Place place;
    jmp_buf resume;
    int sites[MAX_DEPTH + 1]; // of each call that it is in, and then its own
    int depth;
    uint32_t value;
    bool has_stack, is_done, wants_barrier;
} Lane;

typedef struct {
    Lane *lanes;
    unsigned count;
    Exchange exchange;
    bool is_at_barrier;
} Wavefront;

_Alignas(256) char amd_dynamic_shared[MAX_SHARED] __attribute__((section("amd_shared")));
extern char shared_start[] __asm__("__start_amd_shared");
extern char shared_end[] __asm__("__stop_amd_shared");

static _Alignas(64) char stacks[MAX_THREADS][STACK_SIZE];
static Lane lanes[MAX_THREADS], *running;
static const Exchange *exchange;
static jmp_buf scheduler;
static unsigned width = MAX_LANES;
static bool has_trapped;

void amd_lacks(const char *what) {
    (void)fprintf(stderr, "the simulated AMD device lacks %s\n", what);
    exit(EXIT_FAILURE);
}

void amd_use_lanes(unsigned count) {
    width = count;
}

unsigned wavefronts_width(void) {
    return width;
}

const Place *wavefronts_place(void) {
    return &running->place;
}

static void yield(void) {
    if (!_setjmp(running->resume))
        _longjmp(scheduler, 1);
}

static void run_lane(void) {
    for (;;) {
        running->place.launch->entry(running->place.launch->arguments);
        running->is_done = true;
        yield();
    }
}

static void resume(Lane *lane) {
    running = lane;
    if (_setjmp(scheduler))
        return;
    if (lane->has_stack)
        _longjmp(lane->resume, 1);
    lane->has_stack = true;
    ucontext_t start;
    getcontext(&start);
    start.uc_stack = (stack_t){.ss_sp = stacks[lane - lanes], .ss_size = STACK_SIZE};
    makecontext(&start, run_lane, 0);
    setcontext(&start);
}

void amd_at(int site) {
    running->sites[running->depth] = site;
}

void amd_step(int site) {
    amd_at(site);
    yield();
}

// A lane that has come round waits for those still in the body.
void amd_loop(int first, int last) {
    int site = running->sites[running->depth];
    if (first <= site && site <= last)
        amd_step(last);
    amd_at(first);
}

void amd_enter(int site) {
    amd_at(site);
    if (++running->depth > MAX_DEPTH)
        amd_lacks("room for such deep calls");
    amd_at(0);
}

void amd_leave(void) {
    running->depth--;
}

const Exchange *wavefronts_exchange(uint32_t value) {
    running->value = value;
    yield();
    return exchange;
}

void wavefronts_barrier(void) {
    running->wants_barrier = true;
    yield();
    running->wants_barrier = false;
}

bool wavefronts_is_private(const void *pointer) {
    return (uintptr_t)pointer - (uintptr_t)stacks < sizeof stacks;
}

bool wavefronts_is_shared(const void *pointer) {
    return (uintptr_t)pointer >= (uintptr_t)shared_start && (uintptr_t)pointer < (uintptr_t)shared_end;
}

void wavefronts_trap(void) {
    has_trapped = true;
    _longjmp(scheduler, 1);
}

static int compare_sites(const Lane *a, const Lane *b) {
    for (int depth = 0; depth <= a->depth && depth <= b->depth; depth++)
        if (a->sites[depth] != b->sites[depth])
            return a->sites[depth] - b->sites[depth];
    return 0;
}

// False when all its lanes are done.
static bool choose_lanes(Wavefront *wavefront) {
    const Lane *first = NULL;
    for (unsigned i = 0; i < wavefront->count; i++) {
        const Lane *lane = &wavefront->lanes[i];
        int order = lane->is_done ? 1 : first ? compare_sites(lane, first) : -1;
        if (order < 0) {
            first = lane;
            wavefront->exchange.active = 0;
        }
        wavefront->exchange.active |= (uint64_t)(order <= 0) << i;
        wavefront->exchange.values[i] = lane->value;
    }
    wavefront->is_at_barrier = first && first->wants_barrier;
    return first;
}

static void advance(const Wavefront *wavefront) {
    exchange = &wavefront->exchange;
    for (unsigned i = 0; i < wavefront->count && !has_trapped; i++)
        if (exchange->active >> i & 1)
            resume(&wavefront->lanes[i]);
}

// A wavefront runs for long before the next has a turn, which shows code that takes them to be in step.
static bool run_to_barrier(Wavefront *wavefront) {
    enum { TURN = 1000 };
    for (int step = 0; step < TURN; step++) {
        if (has_trapped || !choose_lanes(wavefront) || wavefront->is_at_barrier)
            return true;
        advance(wavefront);
    }
    return false;
}

static void run_block(Place place) {
    const uint32_t *size = place.launch->block;
    unsigned threads = size[0] * size[1] * size[2], count = (threads + width - 1) / width;
    Wavefront wavefronts[MAX_THREADS / 32];
    for (unsigned i = 0; i < threads; i++) {
        Lane *lane = &lanes[i];
        lane->place = place;
        memcpy(lane->place.thread, (uint32_t[]){i % size[0], i / size[0] % size[1], i / size[0] / size[1]},
               sizeof place.thread);
        lane->place.lane = i % width;
        lane->depth = lane->sites[0] = 0;
        lane->is_done = lane->wants_barrier = false;
        if (i % width == 0)
            wavefronts[i / width] = (Wavefront){lane, threads - i < width ? threads - i : width};
    }
    for (bool is_live = true; is_live && !has_trapped;) {
        bool all_wait = true;
        for (unsigned i = 0; i < count; i++)
            all_wait &= run_to_barrier(&wavefronts[i]);
        is_live = !all_wait;
        for (unsigned i = 0; i < count && all_wait; i++) {
            is_live |= wavefronts[i].is_at_barrier;
            if (wavefronts[i].is_at_barrier)
                advance(&wavefronts[i]);
        }
    }
}

bool wavefronts_run(const Launch *launch) {
    Place place = {launch};
    has_trapped = false;
    memset(shared_start, 0xa5, (uintptr_t)shared_end - (uintptr_t)shared_start);
    for (place.block[2] = 0; place.block[2] < launch->grid[2]; place.block[2]++)
        for (place.block[1] = 0; place.block[1] < launch->grid[1]; place.block[1]++)
            for (place.block[0] = 0; place.block[0] < launch->grid[0]; place.block[0]++)
                run_block(place);
    for (unsigned i = 0; has_trapped && i < MAX_THREADS; i++)
        lanes[i].has_stack = false;
    return !has_trapped;
}
