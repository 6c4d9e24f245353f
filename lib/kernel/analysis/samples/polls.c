// A block waits for a later one if that writes what it polls, before having polled there itself. A lock, a
// ticket or a turn is written only after the wait, by a block that is already running.
#include "kernel/analysis/samples/block.h"

typedef struct {
    Location spin;
    unsigned last_block; // that has polled the address
} Poll;

// A loop with barriers is one in which the block takes work from a queue.
static bool is_polling(Sampler *sampler) {
    FOR_EACH (visit, sampler->visits)
        if (map_get_pointer(&sampler->block->spins, visit->stmt) &&
            stmt_waiters(&sampler->waits, visit->stmt) != WAITS_BLOCK)
            return true;
    return false;
}

static void note_poll(Sampler *sampler, int64_t address) {
    Block *block = sampler->block;
    Poll *poll = map_get_bytes(&block->polls, &address, sizeof address);
    if (!poll) {
        map_put_bytes(sampler->arena, &block->polls, &address, sizeof address,
                      poll = ARENA_NEW(sampler->arena, Poll));
        poll->spin = block_location(sampler);
    }
    poll->last_block = block->index;
}

static void note_write(Sampler *sampler, int64_t address) {
    Block *block = sampler->block;
    const Poll *poll = map_get_bytes(&block->polls, &address, sizeof address);
    if (poll && poll->last_block < block->index && !block->found.wait.at.path)
        block->found.wait = (Clash){poll->spin, block_location(sampler)};
}

void polls_note(Sampler *sampler, AccessKind kind, const Expr *place, const Value *address) {
    Block *block = sampler->block;
    if (!block->launch->blocks_may_queue || lvalue_space(place) == SPACE_LOCAL ||
        memory_is_shared(sampler, address->array))
        return;
    bool polls = is_polling(sampler);
    for (unsigned i = 0; address->is_known && i < sampler->count; i++) {
        if (!lanes_have(sampler, &sampler->active, i))
            continue;
        if (polls && kind != ACCESS_WRITE)
            note_poll(sampler, value_at(sampler, address, i));
        else if (!polls && kind != ACCESS_READ)
            note_write(sampler, value_at(sampler, address, i));
    }
}
