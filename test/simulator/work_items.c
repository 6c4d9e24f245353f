// Runs a work-group's items in turn, each until it waits. As on Intel's CPU runtime, a sub-group ends with
// its row.
#undef _FORTIFY_SOURCE // it forbids jumps between stacks
#include "simulator.h"

#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <ucontext.h>

enum { MOST_ITEMS = 1024, STACK_SIZE = 1 << 17, QUERIES = 7 };

typedef enum { READY, AT_BARRIER, IN_SUB_GROUP, ENDED } State;

typedef struct {
    jmp_buf resume;
    bool has_started;
    State state;
    size_t answers[3][QUERIES]; // by axis
    unsigned first, lanes;      // of its sub-group
    uint64_t path;              // tells the calls by which it came to its wait
    uint64_t offered, seen;
    _Alignas(16) char stack[STACK_SIZE];
} Item;

static struct {
    Entry *entry;
    void **arguments;
    const Range *range;
    size_t group[3];
    unsigned count;
    uint64_t random;
    jmp_buf scheduler;
    Item *current;
    Item items[MOST_ITEMS];
} run;

// What builtins.cl calls.
size_t simulated_query(int kind, unsigned axis);
void simulated_wait(int in_sub_group, uint64_t offered, void **frame);
uint64_t simulated_lane(unsigned lane);

size_t simulated_query(int kind, unsigned axis) {
    return run.current->answers[axis][kind];
}

void simulated_wait(int in_sub_group, uint64_t offered, void **frame) {
    Item *item = run.current;
    item->state = in_sub_group ? IN_SUB_GROUP : AT_BARRIER;
    item->offered = offered;
    item->path = 0;
    for (; (uintptr_t)frame - (uintptr_t)item->stack < STACK_SIZE; frame = (void **)frame[0])
        item->path = item->path * 1000003 + (uintptr_t)frame[1];
    if (!_setjmp(item->resume))
        _longjmp(run.scheduler, 1);
}

uint64_t simulated_lane(unsigned lane) {
    if (lane >= run.current->lanes)
        simulator_fail("a shuffle reads a lane that the sub-group lacks");
    return run.items[run.current->first + lane].seen;
}

static void start_item(void) {
    run.entry(run.arguments);
    run.current->state = ENDED;
    _longjmp(run.scheduler, 1);
}

static void resume(Item *item) {
    run.current = item;
    if (_setjmp(run.scheduler))
        return;
    if (item->has_started)
        _longjmp(item->resume, 1);
    item->has_started = true;
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = item->stack, .ss_size = STACK_SIZE};
    context.uc_link = NULL;
    makecontext(&context, start_item, 0);
    setcontext(&context);
}

static bool release(Item *first, unsigned count, State where) {
    for (const Item *item = first; item < first + count; item++)
        if (item->state != where || item->path != first->path)
            return false;
    for (Item *item = first; item < first + count; item++) {
        item->state = READY;
        item->seen = item->offered;
    }
    return true;
}

static void run_group(void) {
    const Range *range = run.range;
    for (unsigned i = 0; i < run.count; i++) {
        Item *item = &run.items[i];
        size_t x = i % range->local[0], row = i / range->local[0], start = x - x % range->sub_group_size;
        size_t id[] = {x, row % range->local[1], row / range->local[1]};
        item->first = i - (unsigned)(x - start);
        item->lanes = (unsigned)(range->local[0] - start);
        item->lanes = item->lanes < range->sub_group_size ? item->lanes : range->sub_group_size;
        for (unsigned axis = 0; axis < 3; axis++)
            memcpy(item->answers[axis],
                   (size_t[QUERIES]){id[axis], range->local[axis], run.group[axis],
                                     range->global[axis] / range->local[axis], range->offset[axis],
                                     i - item->first, item->lanes},
                   sizeof item->answers[axis]);
        item->state = READY;
        item->has_started = false;
    }
    unsigned span = 1;
    while (span < run.count)
        span *= 2;
    for (bool moves = true; moves;) {
        run.random = run.random * 6364136223846793005U + 1442695040888963407U;
        unsigned flipped = (unsigned)(run.random >> 40) % span;
        for (unsigned i = 0; i < span; i++)
            if ((i ^ flipped) < run.count && run.items[i ^ flipped].state == READY)
                resume(&run.items[i ^ flipped]);
        moves = release(run.items, run.count, AT_BARRIER);
        for (unsigned i = 0; i < run.count; i += run.items[i].lanes)
            moves |= release(&run.items[i], run.items[i].lanes, IN_SUB_GROUP);
    }
    for (unsigned i = 0; i < run.count; i++)
        if (run.items[i].state != ENDED)
            simulator_fail("work-items disagree on a barrier or a sub-group's function");
}

void run_range(Entry *entry, void **arguments, const Range *range) {
    run.entry = entry;
    run.arguments = arguments;
    run.range = range;
    run.count = (unsigned)(range->local[0] * range->local[1] * range->local[2]);
    size_t *group = run.group;
    for (group[2] = 0; group[2] < range->global[2] / range->local[2]; group[2]++)
        for (group[1] = 0; group[1] < range->global[1] / range->local[1]; group[1]++)
            for (group[0] = 0; group[0] < range->global[0] / range->local[0]; group[0]++)
                run_group();
}
