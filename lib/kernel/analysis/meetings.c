// Follows, along the text, which waits some threads have gone around since the block last waited as one.
#include "kernel/analysis/meetings.h"

// A bit for each operation that waits.
typedef uint32_t Kinds;

static Kinds kind_of(Builtin builtin) {
    return (Kinds)1 << (builtin - BUILTIN_BLOCK_SYNC);
}

#define BARRIERS (kind_of(BUILTIN_BLOCK_SYNC) | kind_of(BUILTIN_BLOCK_COUNT))

// Waits that some threads are at, or were, while others are not.
typedef struct {
    Kinds kinds;
    bool names_whole_warps; // in each mask
} Skipped;

typedef struct {
    Skipped skipped;
    Stmt *branch; // that parts the threads
    Variation test;
    const void *target; // where the others went, while they have not been caught up with
} Debt;

typedef VECTOR(Debt) Debts;

typedef struct {
    Meeting meeting;
    Skipped all;
    Kinds first;        // those that may come before any barrier that all callers reach
    Kinds first_parted; // those of them that stand in a branch on which threads disagree
    bool has_barrier;   // that all callers reach
    Debts debts;        // when it returns
} Summary;

// The numbers of the statements within one, in the order of the text.
typedef struct {
    size_t first, end;
} Extent;

typedef struct {
    Meetings *meetings;
    Arena *arena;
    const Variant *variant;
    Summary *summary;
    Debts open;        // a branch around the statement at hand, or a jump past it
    unsigned optional; // how many branches and loops are around it
    unsigned barriers; // that have settled all debts
    Map extents;
} Search;

static const Summary *summary_of(Meetings *meetings, const Variant *variant);
static void visit(Search *search, Stmt *stmt);

static void add_skipped(Skipped *to, Skipped more) {
    to->names_whole_warps = (to->names_whole_warps || !to->kinds) && (more.names_whole_warps || !more.kinds);
    to->kinds |= more.kinds;
}

static bool is_by_warp(const Debt *debt) {
    return debt->test == VARIES_BY_WARP && debt->skipped.names_whole_warps && debt->branch->expr &&
           debt->branch->kind != STMT_SWITCH;
}

static void owe(Search *search, Debt debt) {
    if (!debt.skipped.kinds)
        return;
    // One debt can stand for all that only stepping will settle.
    FOR_EACH (other, search->summary->debts) {
        if (other->branch == debt.branch || (other->test != VARIES_BY_WARP && debt.test != VARIES_BY_WARP)) {
            add_skipped(&other->skipped, debt.skipped);
            other->test |= debt.test;
            return;
        }
    }
    VECTOR_PUSH(search->arena, &search->summary->debts, debt);
}

// A barrier that the whole block reaches is taken to follow the skipped ones, as the program's author meant.
static void arrive(Search *search, const Stmt *wait, Kinds kinds, Kinds parted) {
    Summary *summary = search->summary;
    parted = search->open.count ? kinds : parted;
    summary->first |= summary->has_barrier ? 0 : kinds;
    summary->first_parted |= summary->has_barrier ? 0 : parted;
    size_t kept = 0;
    FOR_EACH (debt, summary->debts) {
        Kinds met = debt->skipped.kinds & ((kinds & ~BARRIERS) | parted);
        if (met && is_by_warp(debt) && !(met & BARRIERS)) {
            VECTOR_PUSH(search->arena, &search->meetings->assumed, debt->branch);
            summary->meeting.assumes = true;
            debt->skipped.kinds &= BARRIERS;
        } else if (met && !summary->meeting.wait) {
            summary->meeting.wait = wait;
        }
        if (debt->skipped.kinds)
            summary->debts.items[kept++] = *debt;
    }
    summary->debts.count = kept;
}

static void visit_wait(Search *search, const Stmt *stmt) {
    Summary *summary = search->summary;
    const Expr *call = stmt->expr;
    Summary own = {0};
    if (call->kind == EXPR_CALL) {
        own = *summary_of(search->meetings, map_get_pointer(&search->variant->callees, call));
    } else {
        Variation mask = variant_facts(search->variant, stmt)->mask;
        own.has_barrier = builtin_operation(call->builtin)->waiters == WAITS_BLOCK;
        // Lanes with no mask meet only those that are with them.
        own.first = own.has_barrier ? BARRIERS : mask & MAY_BE_NONZERO ? kind_of(call->builtin) : 0;
        own.all = (Skipped){own.first, !(mask & MAY_LACK_LANES)};
    }
    arrive(search, stmt, own.first, own.first_parted);
    summary->meeting.wait = summary->meeting.wait ? summary->meeting.wait : own.meeting.wait;
    summary->meeting.assumes |= own.meeting.assumes;
    add_skipped(&summary->all, own.all);
    FOR_EACH (parting, search->open)
        add_skipped(&parting->skipped, own.all);
    if (own.has_barrier && !search->open.count) {
        summary->debts.count = 0;
        search->barriers++;
        summary->has_barrier |= !search->optional;
    }
    FOR_EACH (debt, own.debts)
        owe(search, *debt);
}

static void join(Search *search, const void *target) {
    size_t kept = 0;
    FOR_EACH (parting, search->open)
        if (parting->target == target)
            owe(search, *parting);
        else
            search->open.items[kept++] = *parting;
    search->open.count = kept;
}

static void number_statements(Search *search, const Stmt *stmt) {
    if (!stmt)
        return;
    Extent *extent = ARENA_NEW(search->arena, Extent);
    extent->first = search->extents.count;
    map_put_pointer(search->arena, &search->extents,
                    stmt->kind == STMT_LABEL ? (const void *)stmt->label : stmt, extent);
    number_statements(search, stmt->body);
    number_statements(search, stmt->otherwise);
    FOR_EACH (child, stmt->children)
        number_statements(search, *child);
    extent->end = search->extents.count;
}

static bool encloses(const Search *search, const Stmt *branch, const void *target) {
    const Extent *outer = map_get_pointer(&search->extents, branch);
    const Extent *inner = map_get_pointer(&search->extents, target);
    return inner && outer->first <= inner->first && inner->first < outer->end;
}

// Each branch that decides on the jump parts its threads until they reach the target.
static void visit_jump(Search *search, const Stmt *jump) {
    const void *target = variant_facts(search->variant, jump)->target;
    if (target == search->variant->function && search->variant->function->is_kernel)
        return;
    for (size_t i = search->open.count; i-- > 0;) {
        Debt parting = search->open.items[i];
        bool is_new = !encloses(search, parting.branch, target);
        for (size_t k = 0; is_new && k < search->open.count; k++)
            is_new = search->open.items[k].branch != parting.branch || search->open.items[k].target != target;
        if (is_new)
            VECTOR_PUSH(search->arena, &search->open, (Debt){{0}, parting.branch, parting.test, target});
    }
}

// The debts afterwards are those that the part leaves, and those from before, since it may not run.
static void visit_optional(Search *search, Stmt *part, Stmt *branch) {
    Debts before = search->summary->debts;
    before.items = before.count ? arena_copy(search->arena, before.items, before.count * sizeof(Debt)) : NULL;
    Variation test = variant_facts(search->variant, branch)->test;
    if (test & VARIES_BY_LANE)
        map_put_pointer(search->arena, &search->meetings->divided, branch, branch);
    if (test)
        VECTOR_PUSH(search->arena, &search->open, (Debt){{0}, branch, test, branch});
    unsigned barriers = search->barriers;
    search->optional++;
    for (int turn = 0; turn < (branch->kind == STMT_LOOP ? 2 : 1); turn++) {
        visit(search, part);
        join(search, part);
        if (!search->summary->debts.count)
            break;
    }
    search->optional--;
    join(search, branch);
    if (search->barriers != barriers && branch->kind == STMT_IF)
        FOR_EACH (debt, before)
            owe(search, *debt);
}

// Threads that all take one arm or the other owe nothing to each other.
static void visit_branch(Search *search, Stmt *stmt) {
    Summary *summary = search->summary;
    if (!stmt->otherwise || variant_facts(search->variant, stmt)->test) {
        visit_optional(search, stmt->body, stmt);
        if (stmt->otherwise)
            visit_optional(search, stmt->otherwise, stmt);
        return;
    }
    Debts before = {0};
    FOR_EACH (debt, summary->debts)
        VECTOR_PUSH(search->arena, &before, *debt);
    search->optional++;
    visit(search, stmt->body);
    Debts after = summary->debts;
    summary->debts = before;
    visit(search, stmt->otherwise);
    search->optional--;
    FOR_EACH (debt, after)
        owe(search, *debt);
}

static void visit(Search *search, Stmt *stmt) {
    if (stmt_wait_call(&search->meetings->uniformity->waits, stmt))
        visit_wait(search, stmt);
    else if (stmt->kind == STMT_LABEL)
        join(search, stmt->label);
    else if (stmt_is_jump(stmt))
        visit_jump(search, stmt);
    else if (stmt->body)
        visit_branch(search, stmt);
    FOR_EACH (child, stmt->children)
        visit(search, *child);
}

static const Summary *summary_of(Meetings *meetings, const Variant *variant) {
    Arena *arena = meetings->uniformity->waits.arena;
    Summary *summary = map_get_pointer(&meetings->summaries, variant);
    if (summary)
        return summary;
    map_put_pointer(arena, &meetings->summaries, variant, summary = ARENA_NEW(arena, Summary));
    Search search = {.meetings = meetings, .arena = arena, .variant = variant, .summary = summary};
    number_statements(&search, variant->function->body);
    // The second turn stands for the way back along a goto.
    for (int turn = 0; turn <= variant->is_irregular; turn++)
        visit(&search, variant->function->body);
    FOR_EACH (parting, search.open)
        owe(&search, *parting);
    return summary;
}

Meeting meetings_find(Meetings *meetings, Function *kernel) {
    return summary_of(meetings, uniformity_of_kernel(meetings->uniformity, kernel))->meeting;
}
