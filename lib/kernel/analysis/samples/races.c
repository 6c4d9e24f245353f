// Remembers which warps and lanes have read and written each word since the block's last barrier.
#include "kernel/analysis/samples/block.h"

// An address may push another out. A race shows at many, and one is enough.
enum { WORDS = 1 << 14, WORD = 4, MOST_BYTES = 32 };

typedef struct Word {
    int64_t address;
    unsigned barriers;
    uint32_t readers, writers; // a bit for each warp
    const Location *read, *written;
    unsigned orderings;     // at the last store
    uint64_t storing_lanes; // since then
    bool was_stored_volatile;
} Word;

static Word *word_at(Sampler *sampler, int64_t address) {
    Block *block = sampler->block;
    block->words = block->words ? block->words : ARENA_ARRAY(sampler->arena, Word, WORDS);
    Word *word = &block->words[sample_hash((uint64_t)address, 0) % WORDS];
    if (word->address != address || word->barriers != block->barriers)
        *word = (Word){.address = address, .barriers = block->barriers};
    return word;
}

// Warps that all store to one word are taken to store one value, which each may then read.
static void touch(Hazards *found, Word *word, uint32_t warp, bool reads, const Location *here) {
    bool races =
        reads ? word->writers && !(word->writers & warp) : word->writers == warp && word->readers & ~warp;
    if (races && !found->race.at.path) {
        found->race = (Clash){*here, reads ? *word->written : *word->read};
        found->race_reads = reads;
    }
    word->read = reads && !(word->readers & ~warp) ? here : word->read;
    word->readers |= reads ? warp : 0;
}

static void note_store(Sampler *sampler, Word *word, unsigned thread, bool is_volatile,
                       const Location *here) {
    if (word->orderings != sampler->block->orderings)
        word->storing_lanes = 0;
    word->orderings = sampler->block->orderings;
    word->storing_lanes |= (uint64_t)1 << thread % sampler->lanes;
    word->was_stored_volatile = is_volatile;
    word->writers |= 1U << thread / sampler->lanes;
    word->written = here;
}

// A compiler sees one thread, so it may move this read above the store.
static bool may_be_stale(const Sampler *sampler, const Word *word, unsigned thread, bool is_volatile) {
    return word->writers >> thread / sampler->lanes & 1 && word->orderings == sampler->block->orderings &&
           !(word->storing_lanes >> thread % sampler->lanes & 1) &&
           !(is_volatile && word->was_stored_volatile);
}

// An atomic counts as a read: it races with a plain store, and a plain read beside it is often meant.
void races_note(Sampler *sampler, AccessKind kind, const Expr *place, const Value *address) {
    Hazards *found = &sampler->block->found;
    if (found->race.at.path || !address->is_known || address->is_guessed || block_doubts_lanes(sampler))
        return;
    Location location = block_location(sampler);
    const Location *here = arena_copy(sampler->arena, &location, sizeof location);
    bool is_volatile = expr_qualifiers(place) & QUALIFIER_VOLATILE;
    for (uint64_t byte = 0; byte < type_size(place->type) && byte < MOST_BYTES; byte += WORD) {
        for (unsigned i = 0; kind == ACCESS_WRITE && i < sampler->count; i++)
            if (lanes_have(sampler, &sampler->active, i))
                note_store(sampler,
                           word_at(sampler, (int64_t)((uint64_t)value_at(sampler, address, i) + byte)), i,
                           is_volatile, here);
        EACH_LANE(sampler, i) {
            if (!lanes_have(sampler, &sampler->active, i))
                continue;
            Word *word = word_at(sampler, (int64_t)((uint64_t)value_at(sampler, address, i) + byte));
            if (kind == ACCESS_READ && !found->stale.at.path && may_be_stale(sampler, word, i, is_volatile))
                found->stale = (Clash){*here, *word->written};
            touch(found, word, 1U << i / sampler->lanes, kind != ACCESS_WRITE, here);
        }
    }
}
