// Remembers which lanes last read and wrote each address, and puts a wait where another lane comes to it.
#include "kernel/analysis/samples/samples.h"

// An address may push another out. Each dependence shows at many, and one is enough.
enum { ADDRESSES = 1 << 14, WORD = 4, MOST_WORDS = 8 };

typedef struct {
    uint64_t time, lanes;
    const Expr *store;
    AccessKind kind;
    bool is_volatile;
    bool is_certain; // it happens at these addresses whatever the kernel is given
} Touch;

typedef struct {
    int64_t address;
    unsigned warp;
    Touch read, write;
} Entry;

// The last accesses to an array, for those whose index is open: it comes from data, or is volatile and
// guessed.
typedef struct {
    Touch by[2][2][2]; // whether it writes, is volatile, and has an open index
} History;

typedef struct Ledger {
    Entry entries[ADDRESSES];
    uint64_t now;
    uint64_t ordered_until[WARPS][MOST_LANES]; // no later access of the lane depends on one before this time
    Map histories;
    Touch last_write, fenced_write;
    const Stmt *fence; // the last, which followed fenced_write
} Ledger;

void access_start_kernel(Sampler *sampler) {
    Exchanges *exchanges = sampler->exchanges;
    exchanges->ledger = exchanges->ledger ? exchanges->ledger : ARENA_NEW(exchanges->arena, Ledger);
    exchanges->ledger->histories = (Map){0};
    access_note_wait(sampler);
}

// A lane that goes around a wait may run ahead of those in it.
static void order_until(Sampler *sampler, const Lanes *lanes, uint64_t time) {
    Ledger *ledger = sampler->exchanges->ledger;
    for (unsigned warp = 0; warp < WARPS; warp++)
        for (unsigned lane = 0; lane < sampler->lanes; lane++)
            if (lanes->of[warp] >> lane & 1 && ledger->ordered_until[warp][lane] < time)
                ledger->ordered_until[warp][lane] = time;
}

void access_note_wait(Sampler *sampler) {
    order_until(sampler, &sampler->active, ++sampler->exchanges->ledger->now);
}

void access_note_fence(Sampler *sampler) {
    Ledger *ledger = sampler->exchanges->ledger;
    ledger->fenced_write = ledger->last_write;
    ledger->fence = sampler->visits.items[sampler->visits.count - 1].stmt;
}

void access_enter(Sampler *sampler, const Stmt *stmt) {
    if (map_get_pointer(&sampler->exchanges->before_statements, stmt))
        access_note_wait(sampler);
    VECTOR_PUSH(sampler->arena, &sampler->visits,
                (Visit){.stmt = stmt, .start = ++sampler->exchanges->ledger->now, .lanes = sampler->active});
}

void access_start_other_arm(Sampler *sampler) {
    sampler->visits.items[sampler->visits.count - 1].other_arm_end = ++sampler->exchanges->ledger->now;
}

// The wait goes as far out as it can, so that it stands under few conditions.
static void separate(Sampler *sampler, const Touch *earlier, const Touch *later) {
    Exchanges *exchanges = sampler->exchanges;
    FOR_EACH (visit, sampler->visits) {
        if (visit->start < earlier->time && earlier->time < visit->other_arm_end)
            return; // lanes in two arms are not in step
        if (visit->start > earlier->time) {
            map_put_pointer(exchanges->arena, &exchanges->before_statements, visit->stmt, visit->stmt);
            order_until(sampler, &visit->lanes, visit->start);
            return;
        }
    }
    const Expr *store = later->store ? later->store : earlier->store;
    if (!store)
        return;
    map_put_pointer(exchanges->arena, later->store ? &exchanges->before_stores : &exchanges->after_stores,
                    store, store);
    order_until(sampler, &sampler->active, later->store ? later->time : earlier->time + 1);
}

static bool is_pending(const Sampler *sampler, const Touch *earlier, unsigned warp, uint64_t lanes) {
    for (; lanes; lanes &= lanes - 1)
        if (earlier->time >= sampler->exchanges->ledger->ordered_until[warp][__builtin_ctzll(lanes)])
            return true;
    return false;
}

static bool depends(const Touch *earlier, const Touch *later, uint64_t lane) {
    if (earlier->time == later->time || (earlier->kind == ACCESS_ATOMIC && later->kind == ACCESS_ATOMIC))
        return false;
    if (earlier->kind != ACCESS_WRITE)
        return earlier->lanes & ~lane;
    return !(earlier->lanes & lane) && (later->kind != ACCESS_WRITE || earlier->store != later->store);
}

static void touch_address(Sampler *sampler, unsigned warp, uint64_t lane, int64_t address, const Touch *touch,
                          bool is_shared) {
    Ledger *ledger = sampler->exchanges->ledger;
    Entry *entry = &ledger->entries[sample_hash((uint64_t)address, warp) % ADDRESSES];
    if (entry->address != address || entry->warp != warp)
        *entry = (Entry){.address = address, .warp = warp};
    const Touch *earlier[] = {&entry->write, &entry->read};
    for (size_t i = 0; i < (touch->kind == ACCESS_READ ? 1 : COUNT_OF(earlier)); i++)
        if (is_pending(sampler, earlier[i], warp, lane) && depends(earlier[i], touch, lane) &&
            (is_shared || touch->is_volatile || earlier[i]->is_volatile ||
             (touch->kind == ACCESS_READ && touch->is_certain && earlier[i]->is_certain)))
            separate(sampler, earlier[i], touch);
    Touch *own = touch->kind == ACCESS_READ ? &entry->read : &entry->write;
    bool joins = own->time == touch->time || (touch->kind != ACCESS_WRITE && own->kind == touch->kind &&
                                              is_pending(sampler, own, warp, lane));
    uint64_t lanes = lane | (joins ? own->lanes : 0);
    *own = *touch;
    own->lanes = lanes;
}

// Lanes that store to each other's elements show that the made-up block or arguments do not suit the kernel.
static bool is_plausible_store(const Sampler *sampler, const int64_t *addresses, uint64_t active) {
    unsigned clashes = 0, count = (unsigned)__builtin_popcountll(active);
    for (unsigned lane = 1; lane < sampler->lanes; lane++) {
        bool clashed = false;
        for (unsigned other = 0; other < lane; other++)
            clashed |= (addresses[lane] == addresses[other]) & active >> other;
        clashes += clashed & active >> lane;
    }
    return !clashes || clashes == count - 1;
}

static void touch_addresses(Sampler *sampler, const Expr *place, const Value *address, const Touch *touch,
                            bool is_shared) {
    uint64_t size = type_size(place->type);
    // Where no sample stays within its row, the kernel indexes across rows on purpose.
    bool some_fit = false;
    for (unsigned warp = 0; warp < WARPS; warp++)
        some_fit |= sampler->active.of[warp] && !(sampler->misfits >> warp & 1);
    for (unsigned warp = 0; warp < WARPS; warp++) {
        int64_t at[MOST_LANES];
        for (unsigned lane = 0; lane < sampler->lanes; lane++)
            at[lane] = address->at[address->is_per_warp ? warp : warp * sampler->lanes + lane];
        uint64_t active = some_fit && sampler->misfits >> warp & 1 ? 0 : sampler->active.of[warp];
        if (!active ||
            (touch->kind == ACCESS_WRITE && !touch->is_volatile && !is_plausible_store(sampler, at, active)))
            continue;
        for (unsigned lane = 0; lane < sampler->lanes; lane++)
            for (uint64_t byte = 0; active >> lane & 1 && byte < size && byte < WORD * MOST_WORDS;
                 byte += WORD)
                touch_address(sampler, warp, (uint64_t)1 << lane, (int64_t)((uint64_t)at[lane] + byte), touch,
                              is_shared);
    }
}

static bool may_depend(const Sampler *sampler, const Touch *earlier, const Touch *later) {
    if (!earlier->time)
        return false;
    bool is_pending_somewhere = false;
    for (unsigned warp = 0; warp < WARPS; warp++)
        is_pending_somewhere |= is_pending(sampler, earlier, warp, sampler->active.of[warp]);
    bool repeats_store = later->store && earlier->store == later->store;
    return is_pending_somewhere && !repeats_store &&
           __builtin_popcountll(earlier->lanes | later->lanes) > 1 &&
           (earlier->kind != ACCESS_ATOMIC || later->kind != ACCESS_ATOMIC);
}

static void touch_array(Sampler *sampler, const Value *address, const Touch *touch, bool is_shared) {
    Ledger *ledger = sampler->exchanges->ledger;
    uint64_t key = (uint64_t)address->array << 1 | is_shared;
    History *history = map_get_bytes(&ledger->histories, &key, sizeof key);
    if (!history) {
        history = ARENA_NEW(sampler->arena, History);
        map_put_bytes(sampler->arena, &ledger->histories, &key, sizeof key, history);
    }
    bool writes = touch->kind != ACCESS_READ;
    // With other numbers than the made-up ones, other lanes or other addresses might meet.
    bool is_open =
        !address->is_known || (touch->is_volatile && (address->is_guessed || sampler->guessed_splits));
    for (int wrote = !writes; wrote < 2; wrote++)
        for (int was_volatile = !touch->is_volatile; was_volatile < 2; was_volatile++)
            for (int was_open = !is_open; was_open < 2; was_open++)
                if (may_depend(sampler, &history->by[wrote][was_volatile][was_open], touch))
                    separate(sampler, &history->by[wrote][was_volatile][was_open], touch);
    history->by[writes][touch->is_volatile][is_open] = *touch;
}

// A fence after the lanes' stores is an old way to write __syncwarp(): what follows it must follow them all.
static void wait_at_fence(Sampler *sampler, const Touch *touch) {
    Exchanges *exchanges = sampler->exchanges;
    Ledger *ledger = exchanges->ledger;
    if (may_depend(sampler, &ledger->fenced_write, touch)) {
        map_put_pointer(exchanges->arena, &exchanges->before_statements, ledger->fence, ledger->fence);
        order_until(sampler, &sampler->active, ledger->fenced_write.time + 1);
    }
    if (touch->kind == ACCESS_WRITE)
        ledger->last_write = *touch;
}

static bool was_written(const Sampler *sampler, const Value *global) {
    uint64_t key = (uint64_t)global->array << 1;
    return map_get_bytes(&sampler->exchanges->ledger->histories, &key, sizeof key);
}

void access_note(Sampler *sampler, AccessKind kind, const Expr *place, const Value *address,
                 const Expr *store) {
    Exchanges *exchanges = sampler->exchanges;
    Space space = lvalue_space(place);
    if (space == SPACE_PRIVATE || space == SPACE_CONSTANT || memory_is_private(sampler, address->array))
        return;
    if (sampler->block) {
        block_note_access(sampler, kind, place, address);
        return;
    }
    bool is_shared = space == SPACE_LOCAL || memory_is_shared(sampler, address->array);
    bool is_certain = address->is_known && !address->is_guessed && !sampler->guesses && kind != ACCESS_ATOMIC;
    if (!is_shared && !sampler->has_volatiles && !(is_certain && (store || was_written(sampler, address))))
        return;
    if (store && map_get_pointer(&exchanges->before_stores, store))
        access_note_wait(sampler);
    Touch touch = {++exchanges->ledger->now,
                   0,
                   store,
                   kind,
                   kind != ACCESS_ATOMIC && (expr_qualifiers(place) & QUALIFIER_VOLATILE),
                   is_certain};
    for (unsigned warp = 0; warp < WARPS; warp++)
        touch.lanes |= sampler->active.of[warp];
    wait_at_fence(sampler, &touch);
    if (address->is_known)
        touch_addresses(sampler, place, address, &touch, is_shared);
    touch_array(sampler, address, &touch, is_shared);
    if (store && map_get_pointer(&exchanges->after_stores, store))
        access_note_wait(sampler);
}
