// The scheduler of stepped kernels, for the targets whose lanes cannot wait by themselves.

//@ CU_STEPPED
// A stepped kernel runs in rounds. In its turn a thread goes on to its next wait, and says in its slot what it
// waits for. Then the first lane of each warp lets go those whose wait is over.
#define CU_STEPPED __attribute__((noinline))
#ifndef CU_THREADS_EACH // more where the device's blocks are too small
#define CU_THREADS_EACH 1
#endif
#define cu_threads_each() CU_THREADS_EACH
#if CU_WARP_SIZE == 64
typedef ulong cu_lanes;
#else
typedef uint cu_lanes;
#endif
enum { CU_RUNS, CU_PASSES_BARRIER, CU_SPINS, CU_MEETS, CU_AT_BARRIER, CU_EXITED };
typedef struct {
    cu_lanes lanes; // the mask, and then those that came
    uint place;     // rises along the kernel's text, with every call written out
    uint offered, seen;
    uchar state, spins, patience;
} cu_slot;
typedef struct {
    int live, at_barrier, votes;
    bool has_moved, has_spun, goes_on;
} cu_tally;
#define cu_tally_of(scratch) ((CU_SCRATCH cu_tally *)scratch)
#define cu_slot_of(where, scratch) ((CU_SCRATCH cu_slot *)(scratch + 8) + where[12])
#define cu_warp_slots(where, scratch) (cu_slot_of(where, scratch) - cu_step_lane_id(where))
#define cu_step_local_id(where, axis) (ulong)where[axis]
#define cu_step_local_size(where, axis) (ulong)where[3 + (axis)]
#define cu_step_group_id(where, axis) (ulong)where[6 + (axis)]
#define cu_step_num_groups(where, axis) (ulong)where[9 + (axis)]
#define cu_step_lane_id(where) (where[12] % CU_WARP_SIZE)

static void cu_step_locate(uint *where, uint own) {
    uint rank = cu_rank() + own, row = rank / (uint)get_local_size(0), height = get_local_size(1);
    vstore3((uint3)(rank % (uint)get_local_size(0), row % height, row / height), 0, where);
    vstore3((uint3)(get_local_size(0), get_local_size(1), get_local_size(2)), 1, where);
    vstore3((uint3)(get_group_id(0), get_group_id(1), get_group_id(2)), 2, where);
    vstore3((uint3)(get_num_groups(0), get_num_groups(1), get_num_groups(2)), 3, where);
    where[12] = rank;
}

static void cu_step_start(CU_SCRATCH ulong *scratch, bool runs) {
    for (uint rank = cu_rank(); rank < cu_rank() + CU_THREADS_EACH; rank++)
        ((CU_SCRATCH cu_slot *)(scratch + 8))[rank] = (cu_slot){.state = rank < cu_threads() ? CU_RUNS : CU_EXITED};
    if (cu_rank() == 0)
        *cu_tally_of(scratch) = (cu_tally){cu_threads()};
    cu_block_sync();
}

bool cu_step_begins(uint *where, CU_SCRATCH ulong *scratch) {
    CU_SCRATCH cu_slot *own = cu_slot_of(where, scratch);
    if (own->state == CU_PASSES_BARRIER) {
        atomic_dec(&cu_tally_of(scratch)->at_barrier);
        atomic_sub(&cu_tally_of(scratch)->votes, own->offered);
    }
    if (own->state > CU_SPINS)
        return false;
    cu_tally_of(scratch)->has_moved = true;
    return true;
}

void cu_step_exits(uint *where, CU_SCRATCH ulong *scratch) {
    cu_slot_of(where, scratch)->state = CU_EXITED;
    atomic_dec(&cu_tally_of(scratch)->live);
}

// Those of the lanes that wait at that place; for place 0, with that mask.
cu_lanes cu_step_group(CU_SCRATCH cu_slot *slots, cu_lanes among, uint place, cu_lanes mask) {
    cu_lanes group = 0;
    for (uint lane = 0; lane < CU_WARP_SIZE; lane++)
        if (among >> lane & 1 && (place ? slots[lane].place == place : slots[lane].lanes == mask))
            group |= (cu_lanes)1 << lane;
    return group;
}

void cu_step_release(CU_SCRATCH cu_slot *slots, cu_lanes group) {
    for (uint lane = 0; lane < CU_WARP_SIZE; lane++) {
        if (group >> lane & 1) {
            slots[lane].state = CU_RUNS;
            slots[lane].seen = slots[lane].offered;
            slots[lane].lanes = slots[lane].lanes ? slots[lane].lanes & group : group;
        }
    }
}

// Lanes with a mask go when all that it names have come with the same one, or, failing all else, to one place.
bool cu_step_release_masked(CU_SCRATCH cu_slot *slots, cu_lanes masked, cu_lanes live, bool by_place) {
    bool has_released = false;
    while (masked) {
        CU_SCRATCH cu_slot *first = slots + popcount((masked & -masked) - 1);
        cu_lanes group = cu_step_group(slots, masked, by_place ? first->place : 0, first->lanes);
        if (!(first->lanes & live & ~group)) {
            cu_step_release(slots, group);
            has_released = true;
        }
        masked &= ~group;
    }
    return has_released;
}

// Lanes with no mask run in step: the earliest go first, once no other can catch up with them. They wait for
// one that spins only so long, since it may be waiting for them.
void cu_step_schedule_warp(CU_SCRATCH ulong *scratch, uint rank, uint threads) {
    CU_SCRATCH cu_tally *tally = cu_tally_of(scratch);
    CU_SCRATCH cu_slot *slots = (CU_SCRATCH cu_slot *)(scratch + 8) + rank;
    cu_lanes live = 0, masked = 0, unmasked = 0, spinning = 0;
    uint earliest = ~0u;
    for (uint lane = 0; lane < min(threads - rank, (uint)CU_WARP_SIZE); lane++) {
        CU_SCRATCH cu_slot *slot = slots + lane;
        cu_lanes bit = (cu_lanes)1 << lane;
        live |= slot->state != CU_EXITED ? bit : 0;
        spinning |= slot->state == CU_SPINS ? bit : 0;
        if (slot->state == CU_AT_BARRIER && tally->at_barrier == tally->live) {
            slot->state = CU_PASSES_BARRIER;
            slot->seen = tally->votes;
        } else if (slot->state == CU_MEETS && slot->lanes) {
            masked |= bit;
        } else if (slot->state == CU_MEETS) {
            unmasked |= bit;
            earliest = min(earliest, slot->place);
        }
    }
    bool is_busy = cu_step_release_masked(slots, masked, live, false) || spinning;
    slots->patience = unmasked ? slots->patience + (spinning != 0) : 0;
    if (slots->patience > 8) {
        slots->patience = 0;
        while (unmasked) {
            cu_lanes group = cu_step_group(slots, unmasked, slots[popcount((unmasked & -unmasked) - 1)].place, 0);
            cu_step_release(slots, group);
            unmasked &= ~group;
        }
    } else if (unmasked && !is_busy) {
        cu_step_release(slots, cu_step_group(slots, unmasked | masked, earliest, 0)); // a computed mask may be 0
    } else if (!is_busy) {
        cu_step_release_masked(slots, masked, live, true);
    }
}

CU_STEPPED void cu_step_schedule(CU_SCRATCH ulong *scratch, uint rank, uint threads, __global uint *context, int error) {
    CU_SCRATCH cu_tally *tally = cu_tally_of(scratch);
    if (rank % CU_WARP_SIZE == 0)
        cu_step_schedule_warp(scratch, rank, threads);
    if (rank != 0)
        return;
    if (tally->live && !tally->has_moved)
        cu_fault(context, error);
    tally->goes_on = tally->live && tally->has_moved && !(tally->has_spun && atomic_or(context, 0));
    tally->has_moved = tally->has_spun = false;
}

static bool cu_step_round(CU_SCRATCH ulong *scratch, bool runs, __global uint *context, int error) {
    cu_block_sync();
    cu_step_schedule(scratch, cu_rank(), cu_threads(), context, error);
    cu_block_sync();
    return cu_tally_of(scratch)->goes_on;
}

//@ cu_step_meets
bool cu_step_meets(uint *where, CU_SCRATCH ulong *scratch, uint place, ulong mask, uint bits) {
    CU_SCRATCH cu_slot *own = cu_slot_of(where, scratch);
    own->state = CU_MEETS;
    own->place = place;
    own->lanes = mask;
    own->offered = bits;
    return true;
}

//@ cu_step_arrives
bool cu_step_arrives(uint *where, CU_SCRATCH ulong *scratch, int predicate) {
    cu_slot_of(where, scratch)->state = CU_AT_BARRIER;
    cu_slot_of(where, scratch)->offered = predicate != 0;
    atomic_inc(&cu_tally_of(scratch)->at_barrier);
    atomic_add(&cu_tally_of(scratch)->votes, predicate != 0);
    return true;
}

//@ cu_step_yields
// Most loops that could spin do not, so a thread tries a few times before it makes way.
bool cu_step_yields(uint *where, CU_SCRATCH ulong *scratch, __global uint *context) {
    if (++cu_slot_of(where, scratch)->spins % 8)
        return false;
    cu_slot_of(where, scratch)->state = CU_SPINS;
    cu_tally_of(scratch)->has_spun = true;
    return true;
}

//@ cu_met_barrier
#define cu_met_barrier(where, scratch) (void)0

//@ cu_met_count
#define cu_met_count(where, scratch, predicate) ((int)cu_slot_of(where, scratch)->seen)

//@ cu_met_sync
#define cu_met_sync(where, scratch, mask) (void)0

//@ cu_met_shuffle
uint cu_met_shuffle(uint *where, CU_SCRATCH ulong *scratch, ulong mask, uint bits, int kind, uint operand, int width) {
    uint source = cu_source_lane(cu_step_lane_id(where), kind, operand, width) % CU_WARP_SIZE;
    return cu_slot_of(where, scratch)->lanes >> source & 1 ? cu_warp_slots(where, scratch)[source].seen : 0;
}

//@ cu_met_match
ulong cu_met_match(uint *where, CU_SCRATCH ulong *scratch, ulong mask, uint bits) {
    ulong same = 0;
    for (uint lane = 0; lane < CU_WARP_SIZE; lane++)
        if (cu_slot_of(where, scratch)->lanes >> lane & 1 && cu_warp_slots(where, scratch)[lane].seen == bits)
            same |= 1UL << lane;
    return same;
}

//@ cu_met_ballot
#define cu_met_ballot(where, scratch, mask, predicate) (cu_slot_of(where, scratch)->lanes & ~cu_met_match(where, scratch, mask, 0))

//@ cu_met_reduce
uint cu_met_reduce(uint *where, CU_SCRATCH ulong *scratch, ulong mask, uint bits, int kind) {
    for (uint lane = 0; lane < CU_WARP_SIZE; lane++)
        if (cu_slot_of(where, scratch)->lanes >> lane & 1 && lane != cu_step_lane_id(where))
            bits = cu_fold(kind, bits, cu_warp_slots(where, scratch)[lane].seen);
    return bits;
}
