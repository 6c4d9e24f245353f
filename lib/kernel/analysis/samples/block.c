// Runs a kernel block by block, and follows which threads come to each barrier.
#include "kernel/analysis/samples/block.h"

#include "kernel/analysis/spins.h"
#include "support/strings.h"

#include <string.h>

enum { BLOCKS = 3, WIDEST_WAVEFRONT = 64 };

static bool is_users(const Sampler *sampler, Location location) {
    return location.path && strings_contain(sampler->block->launch->files, location.path);
}

Location block_location(const Sampler *sampler) {
    for (size_t i = sampler->visits.count; i-- > 0;)
        if (is_users(sampler, sampler->visits.items[i].stmt->location))
            return sampler->visits.items[i].stmt->location;
    return sampler->block->kernel->location;
}

bool block_doubts_lanes(const Sampler *sampler) {
    FOR_EACH (visit, sampler->visits)
        if (visit->parts_by_chance || visit->stmt->kind == STMT_SWITCH)
            return true;
    return false;
}

bool block_doubts_update(const Sampler *sampler) {
    for (size_t i = sampler->visits.count; i-- > 0;)
        if (sampler->visits.items[i].stmt->kind == STMT_LOOP)
            return sampler->visits.items[i].is_guessed || block_doubts_lanes(sampler);
    return block_doubts_lanes(sampler);
}

int64_t block_place(const Sampler *sampler, Builtin query, unsigned axis, unsigned rank) {
    const unsigned *size = sampler->block->size;
    // CUDA's libraries ask only to number the threads, which suits any shape.
    Location asker = sampler->function->location;
    if (axis && !rank && (query == BUILTIN_THREAD_INDEX || query == BUILTIN_GLOBAL_INDEX))
        sampler->block->asks_for_row |= !asker.path || is_users(sampler, asker);
    unsigned index[] = {rank % size[0], rank / size[0] % size[1], rank / size[0] / size[1]};
    unsigned block = axis ? 0 : sampler->block->index, blocks = axis ? 1 : BLOCKS;
    unsigned answers[] = {[BUILTIN_THREAD_INDEX] = index[axis],
                          [BUILTIN_BLOCK_INDEX] = block,
                          [BUILTIN_BLOCK_SIZE] = size[axis],
                          [BUILTIN_GRID_SIZE] = blocks,
                          [BUILTIN_GLOBAL_INDEX] = block * size[axis] + index[axis],
                          [BUILTIN_GLOBAL_SIZE] = blocks * size[axis],
                          [BUILTIN_LANE_ID] = rank % sampler->lanes};
    return answers[query];
}

void block_note_test(Sampler *sampler, const Value *test, const Lanes *taken) {
    if (test->is_known && !test->is_guessed)
        return;
    Block *block = sampler->block;
    Visit *visit = &sampler->visits.items[sampler->visits.count - 1];
    Lanes others = sampler->active;
    lanes_remove(&others, taken);
    visit->is_guessed = true;
    visit->parts_by_chance |= !test->is_known || (lanes_any(taken) && lanes_any(&others));
    const Stmt *stmt = visit->stmt;
    bool jumps = stmt_holds(stmt, STMT_RETURN) || stmt_holds(stmt, STMT_GOTO) ||
                 (stmt->kind == STMT_IF && (stmt_holds(stmt, STMT_BREAK) || stmt_holds(stmt, STMT_CONTINUE)));
    block->parted_by_chance |= visit->parts_by_chance && jumps;
    // With real numbers, a barrier that is left out here may be reached.
    block->barriers += !lanes_any(taken) && stmt_waiters(&sampler->waits, stmt) == WAITS_BLOCK;
}

void block_note_barrier(Sampler *sampler) {
    Block *block = sampler->block;
    if (!lanes_any(&sampler->active))
        return;
    block->barriers++;
    if (block->parted_by_chance || block_doubts_lanes(sampler) || block->found.barrier.at.path)
        return;
    Lanes late = block->absent, missing = block->threads;
    lanes_remove(&missing, &sampler->active);
    lanes_remove(&late, &missing);
    // Wavefronts that come whole pair up at barriers as their threads would.
    for (unsigned warp = 0, warps = WIDEST_WAVEFRONT / sampler->lanes; warp < WARPS; warp++) {
        unsigned first = warp - warp % warps;
        missing.of[warp] =
            sampler->active.of[first] | sampler->active.of[first + warps - 1] ? missing.of[warp] : 0;
    }
    if (lanes_any(&late))
        block->found.barrier = (Clash){block->skipped, block_location(sampler)};
    if (lanes_any(&missing) && !lanes_any(&block->absent))
        block->skipped = block_location(sampler);
    lanes_add(&block->absent, &missing);
}

void block_note_ordering(Sampler *sampler) {
    sampler->block->orderings++;
}

// Threads that spin may order their accesses by that.
void block_note_access(Sampler *sampler, AccessKind kind, const Expr *place, const Value *address) {
    if (sampler->block->spins.count)
        polls_note(sampler, kind, place, address);
    else
        races_note(sampler, kind, place, address);
}

static Map spins_of(Arena *arena, Function *kernel) {
    Map spins = {0};
    Polls polls = {.arena = arena};
    Functions functions = function_reachable(arena, kernel);
    FOR_EACH (function, functions) {
        Stmts found = find_spins(&polls, *function);
        FOR_EACH (spin, found)
            map_put_pointer(arena, &spins, *spin, *spin);
    }
    return spins;
}

Hazards hazards_find(Function *kernel, const SampledLaunch *launch) {
    Arena *arena = arena_new();
    Block block = {.launch = launch, .kernel = kernel, .barriers = 1, .spins = spins_of(arena, kernel)};
    memcpy(block.size, launch->size[0] ? launch->size : (unsigned[]){2 * launch->warp_size, 1, 1},
           sizeof block.size);
    Sampler sampler = {.exchanges = &(Exchanges){.arena = arena},
                       .block = &block,
                       .arena = arena,
                       .waits.arena = arena,
                       .lanes = launch->warp_size,
                       .count = WARPS * launch->warp_size};
    for (unsigned i = 0; i < sampler.count && i < block.size[0] * block.size[1] * block.size[2]; i++)
        block.threads.of[i / sampler.lanes] |= (uint64_t)1 << i % sampler.lanes;
    for (; block.index < (block.spins.count && launch->blocks_may_queue ? BLOCKS : 1); block.index++) {
        block.absent = (Lanes){0};
        sampler.active = block.threads;
        sample_kernel(&sampler, kernel);
    }
    if (!launch->size[0] && block.asks_for_row) // and so was not written for the one row that was assumed
        block.found.race = block.found.stale = block.found.barrier = (Clash){0};
    arena_free(arena);
    return block.found;
}
